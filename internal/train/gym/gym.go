// Package gym is the server that the Python package talks to. It reads requests from standard
// input, and steps a batch whose arrays are in shared memory. docs/training.md gives the
// protocol.
package gym

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/train/batch"
	"github.com/playfield/playfield/scene"
)

const protocol = 1

// Host holds the functions that the command line provides to a server.
type Host struct {
	// Game finds a game by its name or path.
	Game func(name string) (*playfield.Spec, error)
	// Settings reads and checks settings, each of which is NAME=VALUE.
	Settings func(spec *playfield.Spec, settings []string) (playfield.Values, error)
	// Opponent finds a bot as --bot does, for that number of games at once.
	Opponent func(spec *playfield.Spec, setup playfield.Setup, name string, games int) (func(playfield.Setup, int) match.Seat, error)
	// Show opens a page on a stream, and returns its address.
	Show func(open func() render.Stream) (string, error)
}

// request is any message but a step. Each type uses a few of the fields. Lists and indexes
// are by game, not by row.
type request struct {
	Type string
	openRequest
	resetRequest
	stateRequest

	Memory string // map: a file descriptor, or on Windows a mapping's name
	Slot   int    // reset, restore, copy: the output to write

	Index    int // picture, show, record, save, restore
	Previous bool
	Path     string // record, echo
}

type server struct {
	host    Host
	batch   *batch.Batch
	spec    *playfield.Spec
	games   int
	layout  memoryLayout
	memory  []byte
	actions []int32
	outputs []*batch.Output
	spins   bool // for the request after a step

	settings playfield.Values            // as open gave them
	setups   map[string]*playfield.Setup // by the settings that a reset gave
	states   stateCache

	stageSize [2]int
	painter   *raster.Painter
	painted   *playfield.Setup // whose stage the painter has
	frame     scene.Frame
	live      *liveView
}

// Serve writes one line in response to each line of input, until the input ends.
func Serve(host Host, in io.Reader, out io.Writer) error {
	s := &server{host: host}
	defer func() {
		if s.batch != nil {
			s.batch.Close()
		}
	}()
	lines := bufio.NewReader(in)
	encoder := json.NewEncoder(out)
	done := []byte("\n")
	spinner := newSpinner(in)
	for {
		first, err := lines.Peek(1)
		if err != nil {
			return nil // Python has closed the pipe
		}
		var response any
		slot := int(first[0] - '0')
		isStep := slot < len(s.outputs)
		if isStep { // a step, which is too frequent for JSON
			_, _ = lines.Discard(2)
			err = s.batch.Step(s.actions, s.outputs[slot])
		} else {
			line, _ := lines.ReadBytes('\n')
			response, err = s.handle(line)
		}
		if err != nil {
			response = errorResponse(err)
		}
		if response == nil {
			_, err = out.Write(done)
		} else {
			err = encoder.Encode(response)
		}
		if err != nil {
			return nil
		}
		if isStep && s.spins && lines.Buffered() == 0 {
			spinner.wait()
		}
	}
}

func (s *server) handle(line []byte) (any, error) {
	var r request
	if err := json.Unmarshal(line, &r); err != nil {
		return nil, fmt.Errorf("cannot read the request: %w", err)
	}
	switch {
	case r.Type == "echo":
		return r.Path, nil
	case r.Type == "open" && s.batch == nil:
		return s.open(&r.openRequest)
	case r.Type == "map" && s.batch != nil && s.memory == nil:
		return nil, s.attach(r.Memory)
	case s.memory == nil || r.Slot < 0 || r.Slot >= len(s.outputs):
		return nil, errors.New("the requests are out of order")
	case r.Type == "reset":
		return s.reset(&r.resetRequest, s.outputs[r.Slot])
	}
	if err := s.checkIndex(r.Index); err != nil {
		return nil, err
	}
	switch r.Type {
	case "picture":
		return nil, s.drawPicture(r.Index)
	case "show":
		return s.show(s.batch.Game(r.Index))
	case "record":
		return nil, s.record(&r)
	case "save":
		return s.save(r.Index)
	case "restore":
		return s.restore(r.Index, &r.stateRequest, s.outputs[r.Slot])
	case "copy":
		return nil, s.copyStates(&r.stateRequest, s.outputs[r.Slot])
	}
	return nil, fmt.Errorf("the request %q is unknown; update the playfield program", r.Type)
}

func (s *server) checkIndex(index int) error {
	if index < 0 || index >= s.games {
		return fmt.Errorf("there is no environment %d; they go from 0 to %d", index, s.games-1)
	} else if s.batch.Game(index) == nil {
		return errors.New("reset the environment first")
	}
	return nil
}

// argumentError is the caller's mistake, which has changed nothing.
type argumentError struct{ error }

func errorResponse(err error) map[string]any {
	_, isArgument := errors.AsType[argumentError](err)
	return map[string]any{"error": err.Error(), "argument": isArgument}
}

func (s *server) attach(name string) (err error) {
	s.memory, err = mapShared(name, s.layout.Size)
	if err != nil {
		return fmt.Errorf("cannot share memory with Python: %w", err)
	}
	s.actions, s.outputs = s.layout.views(s.memory)
	return nil
}

func (s *server) drawPicture(index int) error {
	game := s.batch.Game(index)
	if setup := s.batch.Setup(index); setup != s.painted {
		stage := game.Stage(playfield.View{})
		if [2]int{stage.Width, stage.Height} != s.stageSize {
			return errors.New("that game's settings give its picture another size; render it in an environment of its own")
		}
		s.painter, s.painted = raster.New(stage), setup
	}
	s.frame.Reset()
	game.Draw(&s.frame, playfield.View{})
	copy(view[byte](s.memory, s.layout.Picture), s.painter.Draw(&s.frame, raster.Options{HideToggles: true}).Pix)
	return nil
}

func (s *server) record(r *request) error {
	recording, err := s.batch.Recording(r.Index, r.Previous)
	if err != nil {
		return err
	}
	data, err := recording.Encode()
	if err != nil {
		return err
	}
	return files.Write(r.Path, data)
}
