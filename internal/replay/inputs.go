package replay

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
)

// In a file, a run of inputs is one string: "TICKS HELD", then any of
// "!PRESSES", "@X,Y,DOWN", "=VALUE", "*KEYS" and "^EVENTS".
// Actions are stored by name, so a game may add to its actions or reorder them.

func formatTrack(spec *playfield.Spec, track match.Track) []string {
	lines := make([]string, len(track))
	start := 0
	for i, run := range track {
		in := run.Input
		var held []playfield.Action
		for action := range playfield.Action(len(spec.Actions)) {
			if in.Held.Has(action) {
				held = append(held, action)
			}
		}
		line := strconv.Itoa(run.End-start) + " " + formatActions(spec, held)
		if len(in.Presses) > 0 {
			line += " !" + formatActions(spec, in.Presses)
		}
		if in.Pointer != (playfield.Pointer{}) {
			line += fmt.Sprintf(" @%d,%d,%t", in.Pointer.X, in.Pointer.Y, in.Pointer.Down)
		}
		if in.HasValue {
			line += fmt.Sprintf(" =%d", in.Value)
		}
		if len(in.Keys) > 0 {
			line += " *" + strings.Join(in.Keys, "+")
		}
		if len(in.Events) > 0 {
			line += " ^" + formatEvents(in.Events)
		}
		lines[i], start = line, run.End
	}
	return lines
}

func formatActions(spec *playfield.Spec, actions []playfield.Action) string {
	if len(actions) == 0 {
		return "-"
	}
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = spec.Actions[action].Name
	}
	return strings.Join(names, "+")
}

func parseTrack(spec *playfield.Spec, lines []string) (match.Track, error) {
	if len(lines) > MaxRuns {
		return nil, fmt.Errorf("there are more than the limit of %d changes of input", MaxRuns)
	}
	var track match.Track
	for i, line := range lines {
		ticks, in, err := parseRun(spec, line)
		if err == nil && ticks > MaxTicks-track.Ticks() {
			err = fmt.Errorf("it runs past the limit of %d ticks", MaxTicks)
		}
		if err != nil {
			return nil, fmt.Errorf("input %d, %s: %w", i+1, textfmt.Quote(line), err)
		}
		track.Append(in, ticks)
	}
	return track, nil
}

func parseRun(spec *playfield.Spec, line string) (ticks int, in playfield.Input, err error) {
	fields := strings.SplitN(line, " ", 7)
	ticks, err = strconv.Atoi(fields[0])
	if err != nil || ticks < 1 || len(fields) < 2 {
		return 0, in, errors.New("it must start with a number of ticks and the held actions")
	}
	held, err := parseActions(spec, fields[1])
	if err != nil {
		return 0, in, err
	}
	for _, action := range held {
		in.Held = in.Held.With(action)
	}
	for _, field := range fields[2:] {
		switch {
		case strings.HasPrefix(field, "!"):
			in.Presses, err = parseActions(spec, field[1:])
		case strings.HasPrefix(field, "@"):
			in.Pointer, err = parsePointer(field[1:])
		case strings.HasPrefix(field, "="):
			in.Value, err = parseInt32(field[1:])
			in.HasValue = true
		case strings.HasPrefix(field, "*") && spec.Events:
			in.Keys = strings.SplitN(field[1:], "+", len(keys.Names))
		case strings.HasPrefix(field, "^") && spec.Events:
			in.Events, err = parseEvents(field[1:])
		default:
			err = fmt.Errorf(`%s does not start with "!", "@" or "="`, textfmt.Quote(field))
		}
		if err != nil {
			return 0, in, err
		}
	}
	return ticks, in, keys.Check(in.Keys, in.Events)
}

func parsePointer(text string) (playfield.Pointer, error) {
	xText, rest, _ := strings.Cut(text, ",")
	yText, downText, _ := strings.Cut(rest, ",")
	x, xErr := parseInt32(xText)
	y, yErr := parseInt32(yText)
	down, downErr := strconv.ParseBool(downText)
	if xErr != nil || yErr != nil || downErr != nil {
		return playfield.Pointer{}, errors.New(`a pointer is written like "@10,20,true"`)
	}
	return playfield.Pointer{X: x, Y: y, Down: down}, nil
}

func parseInt32(text string) (int32, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%s is not a whole number of 32 bits", textfmt.Quote(text))
	}
	return int32(n), nil
}

func parseActions(spec *playfield.Spec, field string) (actions []playfield.Action, err error) {
	if field == "-" {
		return nil, nil
	}
	for name := range strings.SplitSeq(field, "+") {
		action, err := spec.Action(name)
		if err != nil {
			return nil, err
		}
		actions = append(actions, action)
		if len(actions) > match.MaxPresses {
			return nil, fmt.Errorf("it has more than %d actions", match.MaxPresses)
		}
	}
	return actions, nil
}

// SameInput reports whether a track stores two inputs alike.
func SameInput(a, b *playfield.Input) bool {
	track := match.Track{{End: 1, Input: *a}}
	track.Append(*b, 1)
	return len(track) == 1
}
