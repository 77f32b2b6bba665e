package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/scaffold"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/toolchain"
	"github.com/playfield/playfield/internal/usage"
)

type newCommand struct {
	Name      string `arg:"" optional:"" help:"The file to write, or with --go the folder. A game is in Python if its name ends in .py, and otherwise in Starlark. A lesson and a bot have names of their own."`
	Lesson    *int   `placeholder:"N" xor:"kind" help:"Copy out this lesson in place of the starter."`
	Bot       string `placeholder:"GAME" xor:"kind" help:"Write a Python bot for this game."`
	BotLesson *int   `placeholder:"N" xor:"kind" help:"Copy out this bot lesson."`
	Go        bool   `xor:"kind" help:"Write a Go module with a game and its test. It builds into a program with all these commands."`
}

func (*newCommand) examples(s sample) []example {
	return []example{
		{"new mygame.py", "Write a whole game in one Python file."},
		{"new --lesson 1 square.py", "Copy out the first lesson."},
		{"new --bot " + s.game, "Write bot.py, a bot in Python."},
		{"new --go mygame", "Write a game in Go, in the folder mygame."},
	}
}

func (c *newCommand) Run(ctx context.Context, app *App) (err error) {
	if c.Go {
		return app.newModule(ctx, c.Name)
	}
	python := strings.EqualFold(filepath.Ext(c.Name), ".py")
	path, content := c.path("", ".star"), scaffold.StarlarkScript
	if python {
		path, content = c.Name, scaffold.PythonScript
	}
	nextCommand := "play "
	switch {
	case c.Bot != "":
		path = c.path("bot.py", ".py")
		nextCommand = "play " + textfmt.ShellQuote(c.Bot) + " --bot "
		var spec *playfield.Spec
		if spec, err = app.game(c.Bot); err == nil {
			content, err = scaffold.Bot(spec, app.Name, c.Bot, path)
		}
	case c.BotLesson != nil:
		var game string
		game, content, err = scaffold.BotLesson(*c.BotLesson)
		path = c.path("bot.py", ".py")
		nextCommand = "play " + game + " --bot "
	case c.Lesson != nil:
		var name string
		name, content, err = scaffold.Lesson(*c.Lesson, python)
		path = c.path(name, filepath.Ext(name))
		if filepath.Ext(name) == ".py" && strings.EqualFold(filepath.Ext(c.Name), ".star") {
			err = usage.Errorf("lesson %d needs Python, so give it a name that ends in .py", *c.Lesson)
		}
	case path == "":
		err = usage.Errorf("new needs a name for the game, such as: %s new mygame.py", app.Name)
	}
	if err == nil {
		err = files.WriteNew(path, content)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(app.Stdout, path)
	if filepath.Ext(path) == ".star" && !strings.EqualFold(filepath.Ext(c.Name), ".star") {
		fmt.Fprintln(app.Stderr, "This file is in Starlark. For Python, give a name that ends in .py.")
	}
	fmt.Fprintf(app.Stderr, "Open it in your editor, and run: %s %s%s\n", app.Name, nextCommand, textfmt.ShellQuote(path))
	return nil
}

// path returns the file to write. If Name gives only a folder, the file gets the default
// name; with no default name either, the path is empty.
func (c *newCommand) path(defaultName, extension string) string {
	switch _, base := filepath.Split(c.Name); {
	case strings.Trim(base, ". ") == "" && defaultName == "":
		return ""
	case strings.Trim(base, ". ") == "":
		return filepath.Join(c.Name, defaultName)
	case strings.EqualFold(filepath.Ext(base), extension):
		return c.Name
	}
	return c.Name + extension
}

// newModule writes a game in Go, in a folder that holds no Go yet.
func (a *App) newModule(ctx context.Context, folder string) error {
	if strings.TrimSpace(folder) == "" {
		return usage.Errorf("new --go needs a name for the game's folder, such as: %s new --go mygame", a.Name)
	}
	if err := scaffold.WriteModule(ctx, folder); err != nil {
		return err
	}
	fmt.Fprintln(a.Stdout, folder)
	fmt.Fprintln(a.Stderr, "Running go mod tidy, which fetches what the game needs.")
	switch _, err := (toolchain.Go{Dir: folder}).Run(ctx, "mod", "tidy"); {
	case errors.Is(err, toolchain.ErrMissing):
		fmt.Fprintf(a.Stderr, "The game is written, but %v\nThen, in %s, run \"go mod tidy\" and \"go run .\"\n", err, textfmt.ShellQuote(folder))
	case err != nil:
		return fmt.Errorf("%w\nThe game is written. Run \"go mod tidy\" in %s when that is mended", err, textfmt.ShellQuote(folder))
	default:
		fmt.Fprintf(a.Stderr, "Open main.go in your editor, and in %s run: go run .\n", textfmt.ShellQuote(folder))
	}
	return nil
}
