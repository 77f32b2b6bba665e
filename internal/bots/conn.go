package bots

import (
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
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/textfmt"
)

const (
	protocol  = 1
	maxAnswer = 4 << 20
)

//go:embed mlplay.py
var mlplay string

// ErrNotStarted is wrapped by a failure that came before any of the bot's code ran.
var ErrNotStarted = errors.New("it never ran")

// Conn is a bot's process. Its errors hold no path of this machine, since they go
// into results and recordings, and wrap child.ErrTimeout if the bot was late.
type Conn struct {
	process *process.Process
	bot     Bot
	options Options
	failed  bool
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

	// These are for a Python bot alone. One of MLGame's own games gives the folders
	// to import from, and its parameters as a pickle. Its ticks then have a pickle as
	// "scene", and are answered with null or with a pickle as "command".
	File   string   `json:"file,omitempty"`
	Path   []string `json:"path,omitempty"`
	Params []byte   `json:"params,omitempty"`
	Group  string   `json:"group,omitempty"`
	Label  string   `json:"label,omitempty"`
}

func (b Bot) open(ctx context.Context, options Options) (*Conn, error) {
	c := &Conn{bot: b, options: options}
	command := process.Command{Args: b.Args, Dir: options.Dir, MaxLine: maxAnswer, Output: options.Output}
	var err error
	if b.Kind == Python {
		c.process, err = python.Start(ctx, options.Python, mlplay, command)
	} else {
		c.process, err = process.Start(ctx, command)
	}
	if err != nil {
		return nil, c.public(fmt.Errorf("%w: %w", ErrNotStarted, err))
	}
	return c, nil
}

// Connect starts a Python bot or a program, and waits until it is ready. It fills
// in the message's Type, Protocol and File. Defer Close.
func (b Bot) Connect(ctx context.Context, options Options, start Start) (*Conn, error) {
	c, err := b.open(ctx, options)
	if err != nil {
		return nil, err
	}
	start.Type, start.Protocol, start.File = "start", protocol, b.File
	ready, err := c.exchange(start, options.LongTimeout(), "starting")
	if version := gjson.GetBytes(ready, "protocol"); err == nil && gjson.GetBytes(ready, "type").Str != "ready" {
		err = fmt.Errorf(`it answered the start with %s, not with {"type": "ready", "protocol": %d}`, textfmt.Quote(string(ready)), protocol)
	} else if err == nil && version.Exists() && version.Raw != fmt.Sprint(protocol) {
		err = fmt.Errorf("it speaks version %.20s of the protocol, and this Playfield speaks version %d", version.Raw, protocol)
	}
	if err != nil {
		c.process.Close(0)
		return nil, err
	}
	return c, nil
}

// Move sends a message and returns the answer, as JSON that is valid until the next call.
func (c *Conn) Move(message any) ([]byte, error) {
	return c.exchange(message, c.options.Timeout, "a move")
}

// End is Move for the last message of a round, after which a bot may take long to save.
func (c *Conn) End(message any) error {
	_, err := c.exchange(message, c.options.LongTimeout(), "ending")
	return err
}

func (c *Conn) exchange(message any, limit time.Duration, work string) ([]byte, error) {
	defer c.process.Within(limit, work)()
	if err := c.process.Send(message); err != nil {
		return nil, err
	}
	return c.receive()
}

func (c *Conn) receive() ([]byte, error) {
	answer, err := c.process.Receive()
	switch {
	case err != nil:
	case !json.Valid(answer):
		err = fmt.Errorf("it answered %s, which is not JSON; anything else that it prints belongs on standard error", textfmt.Quote(string(answer)))
	case answer[0] == '{' && gjson.GetBytes(answer, "error").Type == gjson.String:
		err = errors.New(withAdvice(gjson.GetBytes(answer, "error").Str))
	default:
		return answer, nil
	}
	if c.failed = true; errors.Is(err, process.ErrTimeout) {
		err = fmt.Errorf("%w; --bot-timeout allows more", err)
	}
	return nil, c.public(err)
}

// withAdvice adds to a traceback's last line how to get the package that it lacked.
func withAdvice(traceback string) string {
	if advice := python.Advice(traceback, "python"); advice != "" {
		return traceback + ". " + strings.ReplaceAll(advice, "\n", " ")
	}
	return traceback
}

// Close gives a bot that has not failed time to exit by itself, and then ends it.
func (c *Conn) Close() {
	if c.failed {
		c.process.Close(0)
	} else {
		c.process.Close(2 * time.Second)
	}
}

// failure is an error with its text replaced.
type failure struct {
	text  string
	cause error
}

func (f failure) Error() string { return f.text }
func (f failure) Unwrap() error { return f.cause }

// public cuts an error's paths down to names, and a long one down to its two ends.
func (c *Conn) public(err error) error {
	const head, tail = 1000, 5000
	here, _ := os.Getwd()
	text := files.WithoutPaths(err.Error(), filepath.Dir(c.bot.File), c.options.Dir, here)
	if len(text) > head+tail {
		text = text[:head] + "\n...\n" + text[len(text)-tail:]
	}
	return failure{strings.ToValidUTF8(text, ""), err}
}

// Check says what a Python bot's file is, or what is wrong with it. It does not run it.
func (b Bot) Check(ctx context.Context, options Options) (string, error) {
	c, err := b.open(ctx, options)
	if err != nil {
		return "", err
	}
	defer c.Close()
	answer, err := c.exchange(Start{Type: "check", File: b.File}, time.Minute, "reading the file")
	return gjson.GetBytes(answer, "verdict").Str, err
}
