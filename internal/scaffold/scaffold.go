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

// The starter script game, in each dialect.
var (
	//go:embed starters/game.py
	PythonScript []byte
	//go:embed starters/game.star
	StarlarkScript []byte
)

// Lesson returns the file name and the script of a lesson, counting from 1. It is in Python if that
// is asked for, or if the lesson has no version in Starlark.
func Lesson(number int, python bool) (name string, content []byte, err error) {
	names, _ := fs.Glob(lessons.Python, "*.py") // the pattern is valid
	if number < 1 || number > len(names) {
		return "", nil, usage.Errorf("there is no lesson %d; choose from: %s", number, strings.ReplaceAll(strings.Join(names, ", "), ".py", ""))
	}
	name = strings.TrimSuffix(names[number-1], ".py") + ".star"
	if content, err = lessons.Files.ReadFile(name); python || err != nil {
		name = names[number-1]
		content, err = lessons.Python.ReadFile(name)
	}
	return name, content, err
}

// BotLesson returns the name of the game that a bot lesson plays, and the bot, counting from 1.
func BotLesson(number int) (game string, content []byte, err error) {
	names, _ := fs.Glob(lessons.Bots, "bots/*.py") // the pattern is valid
	if number < 1 || number > len(names) {
		choices := strings.NewReplacer("bots/", "", ".py", "").Replace(strings.Join(names, ", "))
		return "", nil, usage.Errorf("there is no bot lesson %d; choose from: %s", number, choices)
	}
	_, game, _ = strings.Cut(strings.TrimSuffix(names[number-1], ".py"), "-")
	content, err = lessons.Bots.ReadFile(names[number-1])
	return game, content, err
}
