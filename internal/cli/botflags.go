package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// processFlags are those of every command that runs people's bots.
type processFlags struct {
	Python     string   `placeholder:"PATH" help:"The Python to run bots in; by default the active environment's."`
	BotTimeout duration `placeholder:"TIME" default:"1s" help:"How long a bot may take for a move, such as 500ms; 1s by default, and 0 for ever. It may take 30 times that to start."`
	TimeBank   duration `placeholder:"TIME" help:"Extra time for a bot's whole game, which moves that overrun --bot-timeout draw on; none by default."`
}

// botFlags are those of the commands that take BOT arguments, and show what the bots print.
type botFlags struct {
	processFlags
	BotThink duration `placeholder:"TIME" default:"100ms" help:"How long a tbp: bot searches before it is asked for each move; 100ms by default."`
}

// duration also takes a bare number of seconds.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := textfmt.ParseDuration(string(text))
	*d = duration(parsed)
	return err
}

// options looks for Python only if it is needed.
func (f processFlags) options(ctx context.Context, needsPython bool) (options bots.Options, err error) {
	options.Timeout = time.Duration(f.BotTimeout)
	options.TimeBank = time.Duration(f.TimeBank)
	if needsPython {
		options.Python, err = python.Find(ctx, f.Python)
	}
	return options, err
}

// find checks the BOT arguments for a game.
func (f botFlags) find(ctx context.Context, spec *playfield.Spec, names []string) ([]bots.Bot, bots.Options, error) {
	found := make([]bots.Bot, len(names))
	for i, name := range names {
		var err error
		if found[i], err = bots.Find(spec, name); errors.Is(err, bots.ErrUnknown) {
			return nil, bots.Options{}, usage.Mark(err)
		} else if err != nil {
			return nil, bots.Options{}, err
		}
	}
	options, err := f.options(ctx, slices.ContainsFunc(found, func(b bots.Bot) bool { return b.Kind == bots.Python }))
	options.Think = time.Duration(f.BotThink)
	options.Live = true
	return found, options, err
}

// checkBot returns an error if a bot cannot play with that setup, and otherwise prints its warnings.
func (a *App) checkBot(bot bots.Bot, spec *playfield.Spec, setup playfield.Setup) error {
	if err := bot.CheckGame(spec, setup); err != nil {
		return usage.Mark(err)
	}
	a.printWarnings(bot.Warnings(spec, setup))
	return nil
}

// echo returns a function that prints a line of a bot's or a game's output, after a label.
func (a *App) echo(label string) func(line string) {
	return func(line string) { fmt.Fprintln(a.Stderr, label+textfmt.Printable(line)) }
}
