// Package bots seats any kind of bot in a match: one that comes with the game, a
// Python file, a program, or a file of weights or of a network. docs/bots.md gives their protocols.
package bots

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/tbp"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/train/network"
)

// Kind is the way that a bot is run.
type Kind uint8

// The kinds of bot.
const (
	BuiltIn Kind = iota
	Python
	Program
	TBP
	Weights
	Network
)

// Bot is a bot as the command line names it.
type Bot struct {
	Kind Kind
	Name string   // for results; it holds no path
	File string   // the path of the weights or the network, or the absolute path of a Python bot
	Args []string // of a program

	weights []float64
	network *network.Network
	fault   error // of the file of weights
}

// Options say how a bot that is a process runs. A built-in one needs none.
type Options struct {
	Python  string        // the interpreter, from python.Find
	Timeout time.Duration // for a move; 0 is none
	Think   time.Duration // how long a tbp: bot searches before it is asked for a move
	Dir     string        // the working directory; empty for the present one
	// Output, if set, gets each line that the bot prints, from another goroutine.
	Output func(line string)
	// Live says that someone is reading Output as it comes, as in process.Command. Background implies it.
	Live bool
	// Keyboard, if set, returns the keys that a watcher holds, as pygame's codes.
	Keyboard func() []int
	// Background, if set, makes a seat answer match.ErrNotReady instead of waiting for the process.
	Background Background
	// TimeBank is extra time for the whole match, which moves that overrun Timeout draw on.
	TimeBank time.Duration

	Sandbox  *isolate.Sandbox // if set, a Python bot runs inside it
	Home     string           // with Sandbox: the folder that holds its File and Dir; it works on a private copy
	Readable []string         // with Sandbox: folders that it may read, such as an MLGame game's
}

// LongTimeout is for work that takes longer than a move, such as loading and saving. 0 is none.
func (o Options) LongTimeout() time.Duration {
	if o.Timeout <= 0 {
		return 0
	}
	return max(30*o.Timeout, 5*time.Second)
}

// ErrUnknown is wrapped by the error for a text that names no bot of any kind.
var ErrUnknown = errors.New(`or name a .py file, "exec:COMMAND" or "tbp:COMMAND"`)

// Find reads a BOT argument for a game, and checks that there is such a bot.
func Find(spec *playfield.Spec, text string) (Bot, error) {
	prefix, command, _ := strings.Cut(text, ":")
	switch {
	case prefix == "exec":
		return program(Program, prefix, command)
	case prefix == "tbp":
		return program(TBP, prefix, command)
	case RoleOf(text) == RoleGame:
		return Bot{}, fmt.Errorf("%s is a game, not a bot; a bot is a class MLPlay with a method update(self, scene_info, keyboard), and \"new --bot GAME\" writes one", text)
	case IsPython(text):
		return PythonFile(text)
	case strings.EqualFold(filepath.Ext(text), ".json"):
		return dataFile(spec, text)
	}
	if _, err := match.BotSeat(spec, text, 0, 0); err != nil {
		return Bot{}, fmt.Errorf("%w; %w", err, ErrUnknown)
	}
	return Bot{Name: text}, nil
}

const maxPythonSize = 64 << 20

// IsPython reports whether a name is that of a Python file.
func IsPython(name string) bool { return strings.EqualFold(filepath.Ext(name), ".py") }

// PythonFile returns the bot in a file, if the file can be read.
func PythonFile(path string) (Bot, error) {
	err := files.RefuseSpecial(path)
	if err == nil {
		_, err = files.Read(path, maxPythonSize)
	}
	if err != nil {
		return Bot{}, err
	}
	file, err := filepath.Abs(path)
	return Bot{Kind: Python, Name: filepath.Base(path), File: file}, err
}

func program(kind Kind, prefix, command string) (Bot, error) {
	args, err := split(command)
	if err != nil {
		return Bot{}, fmt.Errorf("%s:%s: %w", prefix, command, err)
	}
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = filepath.Base(arg)
	}
	path, err := exec.LookPath(args[0])
	if err != nil {
		return Bot{}, fmt.Errorf("%s:%s: %s", prefix, command, whyNotRunnable(prefix, args[0]))
	}
	args[0], err = filepath.Abs(path)
	return Bot{Kind: kind, Name: fmt.Sprintf("%s:%.80s", prefix, strings.Join(names, " ")), Args: args}, err
}

// whyNotRunnable says what to do about a program that exec.LookPath has refused.
func whyNotRunnable(prefix, name string) string {
	here := "." + string(filepath.Separator) + name
	if _, err := exec.LookPath(here); err == nil && filepath.Base(name) == name {
		return fmt.Sprintf("%s is not on PATH; for the one in this folder, write %s", name, here)
	}
	return fmt.Sprintf(`%s is not a program that can be run; for a script, name what runs it, as in "%s:node bot.js"`, name, prefix)
}

// CheckGame returns an error if the bot cannot play a game with that setup. A bot that
// is seated all the same forfeits with that error.
func (b Bot) CheckGame(spec *playfield.Spec, setup playfield.Setup) error {
	if b.Kind == Network {
		return files.Explain(b.Name, b.network.Check(spec, setup))
	}
	if b.Kind == TBP {
		return tbp.CheckGame(spec, setup)
	}
	return nil
}

// Warnings say what the bot ignores of a game that it can play.
func (b Bot) Warnings(spec *playfield.Spec, setup playfield.Setup) (warnings []string) {
	if b.Kind == Network {
		for _, warning := range b.network.Warnings(spec, setup) {
			warnings = append(warnings, b.Name+": "+warning)
		}
	}
	return warnings
}

// SeesPixels reports whether the bot is a network whose observation is the game's picture.
func (b Bot) SeesPixels() bool { return b.Kind == Network && b.network.SeesPixels() }

// split cuts a command at spaces, except inside quotes. No shell reads it, and a
// backslash is an ordinary character, as Windows' paths need.
func split(command string) (args []string, err error) {
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote == 0 && unicode.IsSpace(r):
			if inWord {
				args, inWord = append(args, word.String()), false
				word.Reset()
			}
		default:
			word.WriteRune(r)
			inWord = true
		}
	}
	if quote != 0 {
		return nil, errors.New("a quote is not closed")
	} else if len(args) == 0 {
		return nil, errors.New("the command is missing")
	}
	return args, nil
}

// Seat seats the bot as a player of a match with that setup. A process starts when
// it is first asked, ends with ctx or with the match's Close, and forfeits if it fails.
func (b Bot) Seat(ctx context.Context, spec *playfield.Spec, setup playfield.Setup, player int, options Options) match.Seat {
	if b.Kind == BuiltIn {
		seat, _ := match.BotSeat(spec, b.Name, player, setup.Seed) // Find has checked its name
		return seat
	}
	if b.Kind == Weights {
		return match.Seat{Name: b.Name, Player: match.BotPlayer(&linearBot{weights: b.weights, fault: b.fault, player: player}, player)}
	}
	if b.Kind == Network {
		return match.Seat{Name: b.Name, Player: b.network.Player(spec, setup, player)}
	}
	if options.Background != nil {
		p := &backgroundPlayer{ctx: ctx, bot: b, options: options, player: player}
		p.inputs = match.BotPlayer(p, player)
		return match.Seat{Name: b.Name, Player: p}
	}
	p := &processPlayer{ctx: ctx, bot: b, options: options, player: player}
	p.inputs = match.BotPlayer(p, player)
	return match.Seat{Name: b.Name, Player: p}
}
