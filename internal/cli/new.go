package cli

import (
	"cmp"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield/examples/lessons"
	"github.com/playfield/playfield/internal/files"
)

//go:embed starter.star
var starter []byte

type newCommand struct {
	Name   string `arg:"" optional:"" help:"The file to write; .star is added. A lesson has a name of its own."`
	Lesson *int   `placeholder:"N" help:"Copy out this lesson in place of the starter."`
}

func (c *newCommand) Run(app *App) error {
	path, content := c.Name, starter
	if c.Lesson != nil {
		name, err := lessonFile(*c.Lesson)
		if err != nil {
			return err
		}
		if content, err = lessons.Files.ReadFile(name); err != nil {
			return err
		}
		if path == "." || strings.HasSuffix(filepath.ToSlash(path), "/") {
			path = filepath.Join(path, name)
		}
		path = cmp.Or(path, name)
	}
	if base := filepath.Base(path); strings.Trim(base, ". ") == "" || os.IsPathSeparator(path[len(path)-1]) {
		return usagef("new needs a name for the game, such as: %s new mygame", app.Name)
	}
	if !isScript(path) {
		path += ".star"
	}
	if err := files.WriteNew(path, content); err != nil {
		return err
	}
	fmt.Fprintln(app.Stdout, path)
	if strings.ContainsAny(path, " &()';") {
		path = `"` + path + `"`
	}
	fmt.Fprintf(app.Stderr, "Open it in your editor, and run: %s play %s\n", app.Name, path)
	return nil
}

func lessonFile(number int) (string, error) {
	names, _ := fs.Glob(lessons.Files, "*.star") // the pattern is sound
	if number < 1 || number > len(names) {
		return "", usagef("there is no lesson %d; choose from: %s", number, strings.ReplaceAll(strings.Join(names, ", "), ".star", ""))
	}
	return names[number-1], nil
}
