package load

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/textfmt"
)

// CheckScript plays a script for a while, and describes it or returns its first fault.
// It plays with no input, and then with each key and the pointer. Every tick is drawn. An error that the game
// carries on from is a fault too. warn gets the game's other warnings.
func CheckScript(ctx context.Context, loaded *script.Script, warn func(text string)) (string, error) {
	const idleTicks, ticksPerKey = 30, 10
	spec := loaded.Spec
	info := loaded.Info
	var track match.Track
	var keys []string
	track.Append(playfield.Input{}, idleTicks)
	for i, action := range spec.Actions {
		if key := playfield.Action(i); !action.Spare {
			keys = append(keys, action.Name)
			track.Append(playfield.Input{Held: 1 << key, Presses: []playfield.Action{key}}, 1)
			track.Append(playfield.Input{Held: 1 << key}, ticksPerKey-1)
		}
	}
	if spec.Pointer {
		track.Append(playfield.Input{Pointer: playfield.Pointer{X: int32(info.Width / 2), Y: int32(info.Height / 2), Down: true}}, ticksPerKey)
	}
	track.Append(playfield.Input{}, 3*idleTicks)
	m := match.New(spec, playfield.Setup{Rules: spec.Rules}, inTurn(track, spec.Players))
	var survived error
	report := func() {
		for _, w := range m.Game.(*script.Game).Warnings() {
			if w.Fault != nil && survived == nil {
				survived = w.Fault
			} else {
				warn(w.Text)
			}
		}
	}
	for report(); m.Check() == nil; {
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		stepped := m.Step()
		if stepped || m.Check() != nil {
			report()
		}
		if !stepped {
			break
		}
	}
	if err := errors.Join(survived, m.Check()); err != nil {
		return "", err
	}
	description := fmt.Sprintf("a script game of %dx%d", info.Width, info.Height)
	if spec.Players > 1 {
		description += " for " + textfmt.Count(spec.Players, "player")
	}
	if len(info.Hooks) == 0 {
		description += "; it has no update, draw or other hook"
	}
	for _, part := range [][]string{append([]string{"with"}, info.Hooks...), append([]string{"keys"}, keys...)} {
		if len(part) > 1 {
			description += "; " + part[0] + " " + strings.Join(part[1:], ", ")
		}
	}
	return description + "; no fault in " + textfmt.Count(m.Tick, "tick"), nil
}

// inTurn returns seats that play a track one after another, and are idle meanwhile.
func inTurn(track match.Track, players int) (seats []match.Seat) {
	for player := range players {
		var own match.Track
		own.Append(playfield.Input{}, player*track.Ticks())
		start := 0
		for _, run := range track {
			own.Append(run.Input, run.End-start)
			start = run.End
		}
		own.Append(playfield.Input{}, players*track.Ticks()-own.Ticks())
		seats = append(seats, match.Seat{Player: own})
	}
	return seats
}
