package runner

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/process"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/textfmt"
)

//go:embed host.py
var hostSource string

const maxReply = 32 << 20

// host is a game's process.
type host struct {
	process *process.Process
	timeout time.Duration // for a reply; 0 is none
	frame   []byte        // the game_progress message of the last step, if it is watched
}

type request struct {
	Type       string   `json:"type"`
	Reset      bool     `json:"reset,omitempty"`
	Unfinished bool     `json:"unfinished,omitempty"`
	Commands   []string `json:"commands,omitempty"` // for each seat, plain data or ""
	Replayed   bool     `json:"replayed,omitempty"` // so its frame is not wanted
}

// reply has the fields of every reply from host.py. Scenes, Out, Statuses and Refused have an
// item for each seat.
type reply struct {
	Error string
	// Malformed marks each command held by the function that raised a type or lookup error.
	Malformed []bool
	Players   int // set only if the game has another number of players than of seats

	Params []byte
	Path   []string
	Init   json.RawMessage

	Scenes      []string // pickles in base 64; none while the game has switched the bots off
	Out         []bool   // whose own game is over, if anyone's is
	Statuses    []string // in the last scenes of a round
	Refused     []string // why the game could not take a command
	Ended, Quit bool

	Result json.RawMessage
}

// seatsError is the number of players of a game that has too few or too many seats.
type seatsError int

func (e seatsError) Error() string {
	return "it has " + textfmt.Count(int(e), "player") + " with these parameters"
}

// startHost loads the game. Unless there is an error, defer closing its process.
func (g *Game) startHost(ctx context.Context, job Job) (*host, reply, error) {
	process, err := g.startProcess(ctx, job)
	if err != nil {
		return nil, reply{}, err
	}
	seats := make([]map[string]string, len(job.Seats))
	// MLGame's list of bots has a file for each. The game gets one of its own, so that it never reads a bot's.
	file := filepath.Join(g.Folder, setupFile)
	for i, seat := range job.Seats {
		name := playerName(i)
		seats[i] = map[string]string{"ai_name": name, "ai_path": file, "group": seat.group(), "ai_label": cmp.Or(seat.Label, name)}
	}
	params := job.Params
	if params == nil {
		params = Params{}
	}
	h := &host{process: process, timeout: cmp.Or(job.Timeout, job.Seats[0].Options.LongTimeout())}
	var loadTimeout time.Duration
	if h.timeout > 0 {
		loadTimeout = max(h.timeout, 30*time.Second)
	}
	loaded, err := h.exchange(map[string]any{
		"folder": g.Folder, "params": params, "seed": job.Seed, "seats": seats, "args": job.Args,
		"watched": job.Scenes != nil || job.Watch != nil, "validate": job.Validate,
		"import_from_cwd": job.Dir == "", "write_marker": job.WriteMarker,
	}, loadTimeout, "starting")
	if err != nil {
		process.Close(0)
	}
	return h, loaded, err
}

// ErrNoSandbox is wrapped by the error for a game whose sandbox could not be set up. That is never the game's doing.
var ErrNoSandbox = errors.New("the machine cannot isolate it")

func (g *Game) startProcess(ctx context.Context, job Job) (*process.Process, error) {
	command := process.Command{Dir: job.Dir, MaxLine: maxReply, Output: job.Output, Live: job.Live}
	if job.Sandbox == nil {
		return python.Start(ctx, job.Python, hostSource, command)
	}
	command.Dir = "/tmp"
	command.Env = bots.ThreadCounts()
	started, err := job.Sandbox.Start(ctx, hostSource, command, isolate.Folders{Home: g.Folder, Readable: job.Readable})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoSandbox, err)
	}
	return started, nil
}

func playerName(seat int) string { return fmt.Sprintf("%dP", seat+1) }

func (h *host) call(r request, work string) (reply, error) { return h.exchange(r, h.timeout, work) }

func (h *host) exchange(message any, timeout time.Duration, work string) (a reply, err error) {
	defer h.process.Within(timeout, work)()
	if err := h.process.Send(message); err != nil {
		return a, err
	}
	line, err := h.process.Receive()
	h.frame = h.frame[:0]
	if bytes.HasPrefix(line, []byte(`{"type":"game_progress"`)) {
		h.frame = append(h.frame, line...)
		line, err = h.process.Receive()
	}
	if err == nil {
		err = json.Unmarshal(line, &a)
	}
	if err == nil && a.Error != "" {
		err = errors.New(a.Error)
	} else if err == nil && a.Players > 0 {
		err = seatsError(a.Players)
	}
	return a, err
}

// explain describes the game's failure, and says what to install if that may help.
func (g *Game) explain(err error, when string, job Job) error {
	if players, is := errors.AsType[seatsError](err); is {
		return fmt.Errorf("the game %s cannot be played by %s: %w; seat %d, or change the parameters",
			g.Name, textfmt.Count(len(job.Seats), "bot"), err, int(players))
	}
	interpreter := job.Python
	advice := python.Advice(err.Error(), interpreter)
	if strings.HasSuffix(advice, " pygame") { // pygame is only the first import to fail; a game needs both
		advice += " mlgame"
	}
	if advice == "" && versionMismatch.MatchString(err.Error()) {
		requirements, _ := os.ReadFile(filepath.Join(g.Folder, "requirements.txt"))
		if release := mlgameRelease.Find(requirements); release != nil {
			advice = fmt.Sprintf("Its requirements.txt asks for %s; if yours differs, run: %s \"%[1]s\"", release, python.PipInstall(interpreter))
		}
	}
	if advice != "" {
		advice = "\n" + advice
	}
	return fmt.Errorf("the game %s failed %s: %w%s", g.Name, when, err, advice)
}

var (
	versionMismatch = regexp.MustCompile(`(?m)^(ImportError|AttributeError: (type object|module))|mlgame.view.decorator\.py.*, in assert`)
	mlgameRelease   = regexp.MustCompile(`(?im)^mlgame *[<>=~]=? *[\w.]+`)
)
