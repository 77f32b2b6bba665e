package bots

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/process"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/textfmt"
)

const (
	protocolVersion = 1
	maxAnswer       = 4 << 20
)

//go:embed mlplay.py
var mlplay string

// ErrNotStarted is wrapped by a failure that came before any of the bot's code ran.
var ErrNotStarted = errors.New("it never ran")

// Conn is a bot's process. Its errors hold no path of this machine, since they go
// into results and recordings, and wrap process.ErrTimeout if the bot was late.
type Conn struct {
	process *process.Process
	bot     Bot
	options Options
	failed  bool

	clock clock
}

// Start is the first message to a bot.
type Start struct {
	Type       string            `json:"type"`
	Protocol   int               `json:"protocol"`
	Game       string            `json:"game"`
	Player     int               `json:"player"`
	Players    int               `json:"players"`
	Seed       uint32            `json:"seed"`
	Settings   map[string]string `json:"settings"`
	Actions    []string          `json:"actions"`
	Placements bool              `json:"placements"`
	Arrays     bool              `json:"arrays,omitempty"` // the bot may ask for them

	// These are for a Python bot alone. One of MLGame's own games gives the folders
	// to import from, MLGame's command line, and its parameters as a pickle. Its ticks then
	// have a pickle as "scene", and are answered with null or with plain data as "command".
	File   string   `json:"file,omitempty"`
	Path   []string `json:"path,omitempty"`
	Args   []string `json:"args,omitempty"`
	Params []byte   `json:"params,omitempty"`
	Group  string   `json:"group,omitempty"`
	Label  string   `json:"label,omitempty"`
	// GameML is the game's folder of bots. The bot may import from it only with ShareML.
	GameML  string `json:"game_ml,omitempty"`
	ShareML bool   `json:"share_ml,omitempty"`
	// WriteMarker, if set, is a folder that the bot creates, and then exits, instead of writing a file.
	WriteMarker string `json:"write_marker,omitempty"`
}

// open starts the process.
func (c *Conn) open(ctx context.Context) (err error) {
	command := process.Command{Args: c.bot.Args, Dir: c.options.Dir, MaxLine: maxAnswer, Output: c.options.Output}
	if c.bot.Kind == Python {
		command.Env = ThreadCounts()
	}
	command.Live = c.options.Live || c.options.Background != nil
	var started *process.Process
	c.unlocked(func() {
		switch sandbox := c.options.Sandbox; {
		case sandbox != nil && c.bot.Kind == Python:
			started, err = sandbox.Start(ctx, mlplay, command, isolate.Folders{Home: c.options.Home, Readable: c.options.Readable})
		case sandbox != nil:
			err = errors.New("only a Python bot can be isolated")
		case c.bot.Kind == Python:
			started, err = python.Start(ctx, c.options.Python, mlplay, command)
		default:
			started, err = process.Start(ctx, command)
		}
	})
	if err != nil {
		c.failed = true
		return c.sanitize(fmt.Errorf("%w: %w", ErrNotStarted, err))
	}
	c.process = started
	return nil
}

// ThreadCounts returns the variables that give numerical libraries one thread, unless the user has set
// one. A sum's rounding depends on the number of threads, and one for each core could exceed a sandbox's caps.
func ThreadCounts() (env []string) {
	fallback := cmp.Or(os.Getenv("OMP_NUM_THREADS"), "1")
	for _, name := range []string{"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"} {
		env = append(env, name+"="+cmp.Or(os.Getenv(name), fallback))
	}
	return env
}

// unlocked runs work that waits for the process, and lets a Background host go on meanwhile.
func (c *Conn) unlocked(work func()) {
	if host := c.options.Background; host != nil {
		host.Unlock()
		defer host.Lock()
	}
	work()
}

// Connect starts a Python bot or a program, and waits until it is ready. It fills
// in the message's Type, Protocol and File. Defer Close.
func (b Bot) Connect(ctx context.Context, options Options, start Start) (*Conn, error) {
	c := &Conn{bot: b, options: options}
	if err := c.open(ctx); err != nil {
		return nil, err
	}
	c.allow(options.LongTimeout(), "starting")
	if _, err := c.handshake(start); err != nil {
		c.process.Close(0)
		return nil, err
	}
	return c, nil
}

// handshake returns the bot's ready message.
func (c *Conn) handshake(start Start) (gjson.Result, error) {
	start.Type, start.Protocol, start.File = "start", protocolVersion, c.bot.File
	line, err := c.Request(start)
	ready := gjson.ParseBytes(line)
	if err != nil {
		return ready, err
	}
	if ready.Get("type").Str != "ready" {
		return ready, fmt.Errorf(`it answered the start with %s, not with {"type": "ready", "protocol": %d}`, textfmt.Quote(string(line)), protocolVersion)
	}
	if version := ready.Get("protocol"); version.Exists() && version.Num != protocolVersion {
		return ready, fmt.Errorf("it speaks version %.20s of the protocol, and this Playfield speaks version %d", version.Raw, protocolVersion)
	}
	return ready, nil
}

// Move is a Request within the time allowed for a move.
func (c *Conn) Move(message any) ([]byte, error) {
	c.allowMove()
	return c.Request(message)
}

// End is Move for the last message of a round, after which a bot may take long to save.
func (c *Conn) End(message any) error {
	c.allow(c.options.LongTimeout(), "ending")
	_, err := c.Request(message)
	return err
}

// allow sets the time that the bot may spend on the requests that follow, in all.
// A limit of 0 is none. The work names them in the error for a bot that is late.
func (c *Conn) allow(limit time.Duration, work string) { c.clock.start(limit, 0, work) }

// allowMove is allow for a move, which may also draw on the time bank.
func (c *Conn) allowMove() { c.clock.start(c.options.Timeout, c.options.TimeBank, "a move") }

// Request sends any number of messages, and returns the bot's next line, as JSON
// that is valid until the next call.
func (c *Conn) Request(messages ...any) ([]byte, error) {
	var answer []byte
	err := c.timed(func() (err error) {
		if err = c.send(messages); err == nil {
			answer, err = c.receive()
		}
		return err
	})
	return answer, err
}

// Send sends messages that get no answer.
func (c *Conn) Send(messages ...any) error {
	return c.timed(func() error { return c.send(messages) })
}

// Sleep lets the bot work for that long, which does not count against its time.
func (c *Conn) Sleep(duration time.Duration) {
	c.unlocked(func() { c.process.Sleep(duration) })
}

// timed runs an exchange with the process. Only that counts against the bot's time, so
// a host that is busy between two exchanges costs it nothing.
func (c *Conn) timed(exchange func() error) (err error) {
	if c.clock.expired() {
		err = process.ErrTimeout
	} else {
		c.unlocked(func() {
			began := time.Now()
			stopTimer := c.process.Within(c.clock.left(), c.clock.work)
			err = exchange()
			stopTimer()
			c.clock.spent += time.Since(began)
		})
	}
	if err == nil {
		return nil
	}
	c.failed = true
	if errors.Is(err, process.ErrTimeout) {
		advice := "--bot-timeout allows more"
		if c.clock.bank > 0 {
			advice = "--bot-timeout or --time-bank allows more"
		}
		if c.bot.Kind != Python { // its answer may be waiting in its own buffer
			advice = "it must end each answer with a newline and flush its output; if it does, " + advice
		}
		err = fmt.Errorf("%w; %s", c.clock.timeout(), advice)
	} else if c.options.Sandbox != nil {
		err = c.options.Sandbox.Explain(err)
	}
	return c.sanitize(err)
}

func (c *Conn) send(messages []any) error {
	for _, message := range messages {
		if err := c.process.Send(message); err != nil {
			return err
		}
	}
	return nil
}

func (c *Conn) receive() ([]byte, error) {
	answer, err := c.process.Receive()
	switch {
	case err != nil:
		return nil, err
	case !json.Valid(answer) && c.bot.Kind == Python: // the only way in which Python's json module breaks the format
		return nil, fmt.Errorf("it answered %s, in which a number is NaN or infinite", textfmt.Cut(string(answer), 200))
	case !json.Valid(answer):
		return nil, fmt.Errorf("it answered %s, which is not JSON; anything else that it prints belongs on standard error", textfmt.Quote(string(answer)))
	case answer[0] == '{' && gjson.GetBytes(answer, "error").Type == gjson.String:
		return nil, errors.New(withAdvice(gjson.GetBytes(answer, "error").Str))
	}
	return answer, nil
}

// withAdvice adds a line to a traceback about the module that it lacked.
func withAdvice(traceback string) string {
	if advice := python.Advice(traceback, "python"); advice != "" {
		return traceback + "\n" + advice
	}
	return traceback
}

// Close gives a bot that has not failed time to exit by itself, and then ends it.
func (c *Conn) Close() {
	if c.process == nil {
		return
	}
	grace := 2 * time.Second
	if c.failed {
		grace = 0
	}
	c.unlocked(func() { c.process.Close(grace) })
}

// rewordedError is an error with its text replaced.
type rewordedError struct {
	text  string
	cause error
}

func (f rewordedError) Error() string { return f.text }
func (f rewordedError) Unwrap() error { return f.cause }

// sanitize reduces the paths in an error to file names, and shortens a long error to its
// beginning and its end.
func (c *Conn) sanitize(err error) error {
	here, _ := os.Getwd()
	text := files.WithoutPaths(err.Error(), filepath.Dir(c.bot.File), c.options.Dir, c.options.Home, here)
	return rewordedError{strings.ToValidUTF8(shorten(text), ""), err}
}

// shorten cuts the middle out of a long error, in such a way that its summary stays.
func shorten(text string) string {
	const head, tail = 1000, 5000
	if len(text) <= head+tail {
		return text
	}
	summary := textfmt.ErrorSummary(text)
	end := text[len(text)-tail:]
	if short := text[:head] + "\n...\n" + end[strings.Index(end, "\n")+1:]; textfmt.ErrorSummary(short) == summary {
		return short
	}
	// The exception's own message is long, so keep its beginning and the frames that lead to it.
	at := max(strings.LastIndex(text, "\n"+summary), 0)
	before := text[max(at-tail, 0):at]
	if at > tail {
		before = "...\n" + before[strings.Index(before, "\n")+1:]
	}
	return before + textfmt.Cut(text[at:], head)
}

// Check says what a Python bot's file is, or what is wrong with it. It does not run it.
func (b Bot) Check(ctx context.Context, options Options) (string, error) {
	c := &Conn{bot: b, options: options}
	if err := c.open(ctx); err != nil {
		return "", err
	}
	defer c.Close()
	c.allow(time.Minute, "reading the file")
	answer, err := c.Request(Start{Type: "check", File: b.File})
	return gjson.GetBytes(answer, "verdict").Str, err
}
