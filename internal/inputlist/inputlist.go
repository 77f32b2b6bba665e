// Package inputlist reads the typed list of inputs that tests and bug reports
// use. Each line is a number of ticks and the actions held through them:
//
//	20 left+soft_drop  # a comment
//	5 -
package inputlist

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/words"
)

// The limits of an input list.
const (
	MaxSize  = 16 << 20
	MaxTicks = 100_000_000
)

const example = `a line is a number of ticks and then actions joined by "+", or "-" for none`

// earlyEntry is an entry among the first three lines that say anything.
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
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		ticks, in, err := parseLine(spec, line, held)
		if err == nil && ticks > MaxTicks-track.Ticks() {
			err = fmt.Errorf("the list is longer than the limit of %d ticks", MaxTicks)
		}
		if err != nil {
			return nil, &Error{Line: number, Err: err}
		}
		held = in.Held
		track.Append(in, 1)
		track.Append(playfield.Input{Held: held}, ticks-1)
	}
	return track, nil
}

func parseLine(spec *playfield.Spec, line string, before playfield.ActionSet) (int, playfield.Input, error) {
	var in playfield.Input
	count := strings.Fields(line)[0]
	ticks, err := strconv.Atoi(count)
	if err != nil && !errors.Is(err, strconv.ErrRange) || ticks < 1 {
		return 0, in, fmt.Errorf("%s is not a number of ticks from 1 up; %s", words.Quote(count), example)
	}
	actions := strings.TrimSpace(line[len(count):])
	if actions == "-" {
		return ticks, in, nil
	}
	for name := range strings.SplitSeq(actions, "+") {
		if len(strings.Fields(name)) != 1 {
			return 0, in, fmt.Errorf("cannot read %s; %s", words.Quote(line), example)
		}
		action, err := spec.Action(strings.TrimSpace(name))
		if err != nil {
			return 0, in, err
		}
		if !(before | in.Held).Has(action) {
			in.Presses = append(in.Presses, action)
		}
		in.Held = in.Held.With(action)
	}
	return ticks, in, nil
}
