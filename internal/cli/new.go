package cli

import (
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield/examples/lessons"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/usage"
)

//go:embed starters/game.star
var starter []byte

type newCommand struct {
	Name   string `arg:"" optional:"" help:"The file to write, to which .star or .py is added, or with --go the folder. A lesson and a bot have names of their own."`
	Lesson *int   `placeholder:"N" xor:"kind" help:"Copy out this lesson in place of the starter."`
	Bot    string `placeholder:"GAME" xor:"kind" help:"Write a Python bot for this game."`
	Go     bool   `xor:"kind" help:"Write a Go module with a game and its test. It builds into a program with all these commands."`
}

func (*newCommand) examples(s sample) []example {
	return []example{
		{"new mygame", "Write mygame.star, a whole game in one file."},
		{"new --lesson 1", "Copy out the first lesson."},
		{"new --bot " + s.game, "Write bot.py, a bot in Python."},
		{"new --go mygame", "Write a game in Go, in the folder mygame."},
	}
}

func (c *newCommand) Run(ctx context.Context, app *App) (err error) {
	if c.Go {
		return app.newModule(ctx, c.Name)
	}
	path, content, next := c.path("", ".star"), starter, "play "
	switch {
	case c.Bot != "":
		path, next = c.path("bot.py", ".py"), "play "+quoted(c.Bot)+" --bot "
		content, err = app.starterBot(c.Bot, path)
	case c.Lesson != nil:
		var name string
		if name, err = lessonFile(*c.Lesson); err == nil {
			path = c.path(name, ".star")
			content, err = lessons.Files.ReadFile(name)
		}
	case path == "":
		err = usage.Errorf("new needs a name for the game, such as: %s new mygame", app.Name)
	}
	if err == nil {
		err = files.WriteNew(path, content)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(app.Stdout, path)
	fmt.Fprintf(app.Stderr, "Open it in your editor, and run: %s %s%s\n", app.Name, next, quoted(path))
	return nil
}

// path returns the file to write. Where Name gives only a folder, it has the usual name, if any.
func (c *newCommand) path(usual, extension string) string {
	switch _, base := filepath.Split(c.Name); {
	case strings.Trim(base, ". ") == "" && usual == "":
		return ""
	case strings.Trim(base, ". ") == "":
		return filepath.Join(c.Name, usual)
	case strings.EqualFold(filepath.Ext(base), extension):
		return c.Name
	}
	return c.Name + extension
}

// quoted returns a path as it can be typed in a command.
func quoted(path string) string {
	if strings.ContainsAny(path, "$`\"!") { // double quotes would not keep these from a shell
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	if strings.ContainsAny(path, " &()';|<>*?#") {
		return `"` + path + `"`
	}
	return path
}

func lessonFile(number int) (string, error) {
	names, _ := fs.Glob(lessons.Files, "*.star") // the pattern is sound
	if number < 1 || number > len(names) {
		return "", usage.Errorf("there is no lesson %d; choose from: %s", number, strings.ReplaceAll(strings.Join(names, ", "), ".star", ""))
	}
	return names[number-1], nil
}
