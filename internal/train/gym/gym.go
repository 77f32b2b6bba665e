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
	"runtime"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/train/batch"
	"github.com/playfield/playfield/scene"
)

const protocol = 1

// Host holds the functions that the command line provides to a server.
type Host struct {
	// Setup finds a game and checks its settings, each of which is NAME=VALUE.
	Setup func(game string, settings []string) (*playfield.Spec, playfield.Setup, error)
	// Show opens a page on a stream, and returns its address.
	Show func(open func() render.Stream) (string, error)
}

// request is any message but a step. Each type uses a few of the fields.
type request struct {
	Type string

	Protocol   int // open: this field and those down to Threads
	Game       string
	Settings   []string
	Games      int
	Pixels     batch.Pixels
	Placements bool
	FrameSkip  int `json:"frame_skip"`
	MaxTicks   int `json:"max_ticks"`
	Opponent   string
	Manual     bool
	Threads    int

	Memory string // map: a file descriptor, or on Windows a mapping's name

	Slot   int // reset: this field, Seeds and Chosen
	Seeds  []*uint64
	Chosen []bool

	Index    int // picture, show, record
	Previous bool
	Path     string // record, echo
}

type server struct {
	host    Host
	batch   *batch.Batch
	spec    *playfield.Spec
	layout  memoryLayout
	memory  []byte
	actions []int32
	outputs []*batch.Output

	painter *raster.Painter
	frame   scene.Frame
	live    *liveView
}

// Serve writes one line in response to each line of input, until the input ends.
func Serve(host Host, in io.Reader, out io.Writer) error {
	s := &server{host: host}
	lines := bufio.NewReader(in)
	encoder := json.NewEncoder(out)
	done := []byte("\n")
	for {
		first, err := lines.Peek(1)
		if err != nil {
			return nil // Python has closed the pipe
		}
		var response any
		if slot := int(first[0] - '0'); slot < len(s.outputs) { // a step, which is too frequent for JSON
			_, _ = lines.Discard(2)
			err = s.batch.Step(s.actions, s.outputs[slot])
		} else {
			line, _ := lines.ReadBytes('\n')
			response, err = s.handle(line)
		}
		if err != nil {
			response = map[string]string{"error": err.Error()}
		}
		if response == nil {
			_, err = out.Write(done)
		} else {
			err = encoder.Encode(response)
		}
		if err != nil {
			return nil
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
		return s.open(&r)
	case r.Type == "map" && s.batch != nil && s.memory == nil:
		return nil, s.attach(r.Memory)
	case s.memory == nil || r.Slot < 0 || r.Slot >= len(s.outputs):
		return nil, errors.New("the requests are out of order")
	case r.Type == "reset":
		return nil, s.batch.Reset(r.Chosen, r.Seeds, s.outputs[r.Slot])
	case r.Index < 0 || r.Index >= len(s.actions):
		return nil, fmt.Errorf("there is no environment %d; they go from 0 to %d", r.Index, len(s.actions)-1)
	case s.batch.Game(r.Index) == nil:
		return nil, errors.New("reset the environment first")
	case r.Type == "picture":
		s.drawPicture(s.batch.Game(r.Index))
		return nil, nil
	case r.Type == "show":
		return s.show(s.batch.Game(r.Index))
	case r.Type == "record":
		return nil, s.record(&r)
	}
	return nil, fmt.Errorf("the request %q is unknown; update the playfield program", r.Type)
}

func (s *server) open(r *request) (any, error) {
	if r.Protocol != protocol {
		return nil, fmt.Errorf("the Python package speaks version %d of the protocol, and the program version %d; update the older", r.Protocol, protocol)
	}
	spec, setup, err := s.host.Setup(r.Game, r.Settings)
	if err != nil {
		return nil, err
	}
	b, err := batch.New(batch.Config{
		Spec: spec, Setup: setup, Games: r.Games, Pixels: r.Pixels, Placements: r.Placements,
		FrameSkip: r.FrameSkip, MaxTicks: r.MaxTicks, Opponent: r.Opponent, ManualReset: r.Manual, Threads: r.Threads,
	})
	if err != nil {
		return nil, err
	}
	stage := spec.New(setup).Stage(playfield.View{})
	s.layout, err = newMemoryLayout(b.Shape, r.Games, stage)
	if err != nil {
		b.Close()
		return nil, err
	}
	s.batch = b
	s.spec = spec
	return map[string]any{
		"bytes": b.Bytes, "high": b.High, "floats": b.Floats, "names": b.Names, "actions": b.Actions, "slots": b.Slots, "features": b.Features,
		"rate": spec.TickRate, "width": stage.Width, "height": stage.Height, "memory": s.layout,
		"spare_cores": runtime.GOMAXPROCS(0) - b.Threads(),
	}, nil
}

func (s *server) attach(name string) (err error) {
	s.memory, err = mapShared(name, s.layout.Size)
	if err != nil {
		return fmt.Errorf("cannot share memory with Python: %w", err)
	}
	s.actions, s.outputs = s.layout.views(s.memory)
	return nil
}

func (s *server) drawPicture(game playfield.Game) {
	if s.painter == nil {
		s.painter = raster.New(game.Stage(playfield.View{}))
	}
	s.frame.Reset()
	game.Draw(&s.frame, playfield.View{})
	copy(view[byte](s.memory, s.layout.Picture), s.painter.Draw(&s.frame, raster.Options{HideToggles: true}).Pix)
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
