package playfield

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Phrases is a table of a game's translations. The first row holds BCP 47 tags,
// and each other row an English text and its translations in that order:
//
//	var phrases = playfield.Phrases{
//		{"en", "de", "pt"},
//		{"Score", "Punkte", "Pontos"},
//	}
type Phrases [][]string

// In returns an English text in a language, such as a [View]'s. Where the table
// has no translation, or an empty one, "pt-BR" falls back to "pt" and then to
// the text itself. It allocates nothing.
func (p Phrases) In(language, text string) string {
	for ; language != "" && len(p) > 0; language = language[:max(strings.LastIndexByte(language, '-'), 0)] {
		for column, tag := range p[0] {
			if !strings.EqualFold(tag, language) {
				continue
			}
			for _, row := range p[1:] {
				if column < len(row) && row[0] == text && row[column] != "" {
					return row[column]
				}
			}
		}
	}
	return text
}

// Errorf is [fmt.Errorf] for an error that players see, such as one from a [Setting]'s
// Parse. The page shows it in its own language: the format is looked up in the table, and
// arguments that Errorf made are translated too. A translation may reorder the arguments
// with indexes such as %[2]d.
func (p Phrases) Errorf(format string, args ...any) error {
	return &translatableError{error: fmt.Errorf(format, args...), phrases: p, format: format, args: args}
}

type translatableError struct {
	error
	phrases Phrases
	format  string
	args    []any
}

func (e *translatableError) Unwrap() error { return e.error }

// Translate returns the message in a language.
func (e *translatableError) Translate(language string) string {
	args := slices.Clone(e.args)
	for i, arg := range args {
		if inner, ok := arg.(*translatableError); ok {
			args[i] = errors.New(inner.Translate(language))
		}
	}
	return fmt.Errorf(e.phrases.In(language, e.format), args...).Error()
}
