package replay

import (
	"fmt"

	"github.com/playfield/playfield/internal/textfmt"
)

// Kind says what is wrong with a recording. Each comment lists the Args of that kind.
type Kind int

// The kinds of Error.
const (
	NotRecording  Kind = iota // none
	NoScripts                 // none
	Truncated                 // none
	Altered                   // none
	Malformed                 // the cause, an error: the JSON is invalid, or a field has the wrong type
	Damaged                   // the cause, an error
	NewerFormat               // the recording's version, and this program's
	NewerRules                // the recording's version, the game's name, and this program's version
	UnknownGame               // the game's name, and the cause, an error
	NotReproduced             // the last tick that matched, and the first that did not
	ScriptFails               // the number of ticks played, and the cause, an error
	TooLarge                  // the limit, as text such as "128 MB"
	TooManyInputs             // the limit
	Outgrown                  // none
)

var messages = [...]string{
	NotRecording: `this is not a Playfield recording; "playfield run GAME --record FILE" makes one`,
	NoScripts:    `this is a script's recording, and this site runs no scripts; use "playfield view FILE"`,
	Truncated:    "the recording is truncated: it ends too soon; copy or download it again",
	Altered:      "the recording has been altered or damaged: its checksum does not match; use an unedited copy",
	Malformed:    "the recording is damaged: %v; use an unedited copy",
	Damaged:      "the recording is damaged: %v",
	NewerFormat:  "the recording has format version %d, newer than this program's version %d; update Playfield",
	NewerRules:   "the recording uses version %d of the rules of %s, newer than this program's version %d; update Playfield",
	UnknownGame:  "this program does not have the recording's game: %[2]v",
	NotReproduced: "the recording does not reproduce: the game goes another way between ticks %d and %d; " +
		"either the file was altered, or the rules changed without a new rules version",
	ScriptFails:   "the recording's script fails after %s: %v",
	TooLarge:      "the recording is larger than the limit of %s; record fewer ticks",
	TooManyInputs: "the recording has more than the limit of %d changes of input",
	Outgrown:      "this game has outgrown its recording, so it cannot go back",
}

// Error is a fault that is shown to the user. Its text is English, and its fields let
// the page word it in another language.
type Error struct {
	Kind Kind
	Args []any
}

var (
	// ErrNotRecording is the error for a text that does not look like a recording at all.
	ErrNotRecording = newError(NotRecording)
	// ErrNoScripts is the error for a script's recording in a Library that runs none.
	ErrNoScripts = newError(NoScripts)
)

func newError(kind Kind, args ...any) error { return &Error{Kind: kind, Args: args} }

func (e *Error) Error() string {
	if e.Kind == ScriptFails {
		ticks, _ := e.Args[0].(int)
		return fmt.Sprintf(messages[e.Kind], textfmt.Count(ticks, "tick"), e.Args[1])
	}
	return fmt.Sprintf(messages[e.Kind], e.Args...)
}

// Unwrap returns the cause, or nil for a kind that has none.
func (e *Error) Unwrap() error {
	for _, arg := range e.Args {
		if cause, ok := arg.(error); ok {
			return cause
		}
	}
	return nil
}
