// Package inputlist reads the typed list of inputs that tests and bug reports
// use. Each line is a number of ticks and the actions held through them:
//
//	20 left+soft_drop  # a comment
//	5 -
//	1 - @320,240,down  # for a game that uses the pointer
//	1 - "Amy"          # for a game that reads typed text
package inputlist

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
)

// The limits of an input list.
const (
	MaxSize  = 16 << 20
	MaxTicks = 100_000_000
)

const example = `a line is a number of ticks and then actions joined by "+", or "-" for none`

// earlyEntry matches an entry among the first three lines that are not blank or comments.
var earlyEntry = regexp.MustCompile(`^(\s*#.*\n)*(\s*[\w +]+\n){0,2}\s*-?\d+(\s+[\w-]|\s*$)`)

// Resembles reports whether text is meant as an input list, even a faulty one.
func Resembles(text string) bool { return earlyEntry.MatchString(text) }

// Error is a fault in one line of a list.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Parse reads an input list for a game. An action is pressed on the tick it
// starts being held, and actions that start together in the order written.
// Every error is an *Error.
func Parse(spec *playfield.Spec, text string) (match.Track, error) {
	var track match.Track
	var held playfield.ActionSet
	var pointer playfield.Pointer
	anyLength := 2*len(text) + 2 // the text is in memory already, so no line is too long
	err := files.Lines(strings.NewReader(text), anyLength, func(number int, raw []byte) error {
		line, typed, err := cutText(spec, string(raw))
		if err != nil {
			return &Error{Line: number, Err: err}
		}
		line, _, _ = strings.Cut(line, "#")
		if line == "" && typed == nil {
			return nil
		}
		line, place, hasPointer := strings.Cut(strings.TrimSpace(line), "@")
		ticks, in, err := parseLine(spec, strings.TrimSpace(line), held)
		pointer.Down = false
		if err == nil && hasPointer {
			pointer, err = parsePointer(spec, place)
		}
		if err == nil && ticks > MaxTicks-track.Ticks() {
			err = fmt.Errorf("the list is longer than the limit of %d ticks", MaxTicks)
		}
		if err != nil {
			return &Error{Line: number, Err: err}
		}
		held = in.Held
		in.Pointer, in.Events = pointer, typed
		track.Append(in, 1)
		track.Append(playfield.Input{Held: held, Pointer: pointer, Keys: in.Keys}, ticks-1)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return track, nil
}

// cutText takes the quoted text out of a line, and returns the events of typing it.
func cutText(spec *playfield.Spec, line string) (rest string, typed []playfield.Event, err error) {
	start := strings.IndexAny(line, `"#`)
	if start < 0 || line[start] == '#' || !spec.Events {
		return line, nil, nil
	}
	quoted, err := strconv.QuotedPrefix(line[start:])
	if err != nil {
		return "", nil, errors.New(`cannot read the typed text; write it in double quotes, with \" for a quote and \\ for a backslash`)
	}
	text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
	typed, err = keys.Type(spec, text)
	return line[:start] + line[start+len(quoted):], typed, err
}

var pointerPlace = regexp.MustCompile(`^\s*(-?\d{1,6})\s*,\s*(-?\d{1,6})(\s*,\s*down)?$`)

func parsePointer(spec *playfield.Spec, place string) (playfield.Pointer, error) {
	found := pointerPlace.FindStringSubmatch(place)
	if !spec.Pointer {
		return playfield.Pointer{}, fmt.Errorf("%s does not use the pointer; remove the @ and what follows it", spec.Name)
	} else if found == nil {
		return playfield.Pointer{}, fmt.Errorf(`cannot read the pointer %s; write "@X,Y", or "@X,Y,down" to press it`, textfmt.Quote("@"+place))
	}
	x, _ := strconv.Atoi(found[1]) // the pattern has checked them
	y, _ := strconv.Atoi(found[2])
	return playfield.Pointer{X: int32(x), Y: int32(y), Down: found[3] != ""}, nil
}

func parseLine(spec *playfield.Spec, line string, before playfield.ActionSet) (int, playfield.Input, error) {
	var in playfield.Input
	count := append(strings.Fields(line), "")[0]
	ticks, err := strconv.Atoi(count)
	if err != nil && !errors.Is(err, strconv.ErrRange) || ticks < 1 {
		return 0, in, fmt.Errorf("%s is not a number of ticks from 1 up; %s", textfmt.Quote(count), example)
	}
	actions := strings.TrimSpace(line[len(count):])
	if actions == "-" {
		return ticks, in, nil
	}
	for name := range strings.SplitSeq(actions, "+") {
		if len(strings.Fields(name)) != 1 {
			return 0, in, fmt.Errorf("cannot read %s; %s", textfmt.Quote(line), example)
		}
		action, err := spec.Action(strings.TrimSpace(name))
		if err != nil {
			var isKey bool
			in.Keys, isKey = keys.Hold(spec, strings.TrimSpace(name), in.Keys)
			if isKey {
				continue
			}
			return 0, in, suggestKey(spec, strings.TrimSpace(name), err)
		}
		if !(before | in.Held).Has(action) {
			in.Presses = append(in.Presses, action)
		}
		in.Held = in.Held.With(action)
	}
	return ticks, in, nil
}

// suggestKey returns a better error for an unknown action, if the game has a key that is probably meant.
func suggestKey(spec *playfield.Spec, name string, unknown error) error {
	nearest := keys.Nearest(name)
	_, err := spec.Action(nearest)
	if _, isKey := keys.Hold(spec, nearest, playfield.Input{}.Keys); nearest == "" || err != nil && !isKey {
		return unknown
	}
	return fmt.Errorf("%w. Did you mean %q?", unknown, nearest)
}
