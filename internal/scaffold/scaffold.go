// Package scaffold makes the files that a new project starts from: a script game, a
// lesson, a Python bot or a Go module.
package scaffold

import (
	_ "embed"
	"io/fs"
	"strings"

	"github.com/playfield/playfield/examples/lessons"
	"github.com/playfield/playfield/internal/usage"
)

// Script is the starter script game.
//
//go:embed starters/game.star
var Script []byte

// Lesson returns the file name and the script of a lesson, counting from 1.
func Lesson(number int) (name string, content []byte, err error) {
	names, _ := fs.Glob(lessons.Files, "*.star") // the pattern is valid
	if number < 1 || number > len(names) {
		return "", nil, usage.Errorf("there is no lesson %d; choose from: %s", number, strings.ReplaceAll(strings.Join(names, ", "), ".star", ""))
	}
	name = names[number-1]
	content, err = lessons.Files.ReadFile(name)
	return name, content, err
}
