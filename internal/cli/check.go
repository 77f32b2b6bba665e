package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/playfield/playfield/internal/contest/assignment"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/textfmt"
)

type checkCommand struct {
	File   string `arg:"" help:"A script, a Python bot, a recording, MLGame's scenes, an input list, an assignment, or a file that a game's setting takes, such as a board or a level."`
	Python string `placeholder:"PATH" help:"The Python that reads a bot; by default the active environment's."`
	sourceFlags
}

func (*checkCommand) examples(sample) []example {
	return []example{
		{"check mygame.py", "Look for faults in a script."},
		{"check bot.py", "Read a bot, without running it."},
		{"check game.json", "Say what a recording holds."},
	}
}

func (c *checkCommand) Run(ctx context.Context, app *App) error {
	description, err := c.describe(ctx, app)
	if err == nil {
		_, err = fmt.Fprintf(app.Stdout, "%s: %s\n", c.File, description)
	}
	return err
}

// describe says what the file is, or returns what is wrong with it.
func (c *checkCommand) describe(ctx context.Context, app *App) (string, error) {
	if assignment.IsFile(c.File) {
		return assignment.Check(ctx, app.loader(), c.File, func(warning string) { app.printWarnings([]string{warning}) })
	}
	switch load.KindOf(c.File) {
	case load.KindScript:
		game, err := app.loader().Game(c.File)
		description := ""
		if err == nil {
			description, err = load.CheckScript(ctx, game.Script, app.printRunWarning)
		}
		app.printLoading(game.Script, err)
		return description, err
	case load.KindPythonBot:
		return load.CheckBot(ctx, c.File, c.Python)
	case load.KindMLGame:
		return app.loader().CheckMLGame(c.File)
	case load.KindScenes:
		frames, err := c.open(ctx, app, c.File)
		if err != nil {
			return "", err
		}
		defer frames.Close()
		return load.DescribeScenes(frames), nil
	}
	return app.loader().Identify(ctx, c.File)
}

// printDiagnostics prints a script's fault and its warnings, and reports whether it loads.
func (a *App) printDiagnostics(loaded *script.Script) bool {
	if loaded.Fault != nil {
		fmt.Fprintln(a.Stderr, loaded.Fault)
	}
	a.printHints(loaded, nil)
	return loaded.Fault == nil
}

// printLoading prints what a script printed if it does not load, and its warnings. The script may be nil.
func (a *App) printLoading(loaded *script.Script, failure error) {
	if loaded == nil {
		return
	}
	for _, line := range loaded.Printed() {
		fmt.Fprintln(a.Stderr, textfmt.Printable(line))
	}
	a.printHints(loaded, failure)
}

// printRunWarning prints a warning that a script gave while it ran.
func (a *App) printRunWarning(text string) {
	for line := range strings.SplitSeq("warning: "+text, "\n") {
		fmt.Fprintln(a.Stderr, textfmt.Printable(line))
	}
}

// printHints prints a script's warnings, except one that failure repeats.
func (a *App) printHints(loaded *script.Script, failure error) {
	met, _ := errors.AsType[*fault.Fault](failure)
	for _, hint := range loaded.Info.Hints {
		if met == nil || hint.Cause != met.Cause || hint.File != met.File || hint.Line != met.Line {
			fmt.Fprintf(a.Stderr, "warning: %v\n", hint)
		}
	}
}
