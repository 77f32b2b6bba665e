// Package dataset turns recordings into pairs of observation and action, for
// supervised learning. docs/datasets.md gives the format.
package dataset

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
)

type row struct {
	Seed        uint64 `json:"seed"`
	Frame       int    `json:"frame"`
	Player      int    `json:"player"`
	Observation any    `json:"observation"`
	answer
	Input *input `json:"input,omitempty"` // only if the answer does not give it
}

// answer is an input as a bot would say it.
type answer struct {
	Actions   []string `json:"actions"`
	Placement any      `json:"placement,omitempty"`
	Pointer   *pointer `json:"pointer,omitempty"`
	Text      string   `json:"text,omitempty"`
}

type pointer struct {
	X    int32 `json:"x"`
	Y    int32 `json:"y"`
	Down bool  `json:"down"`
}

// Write adds a line of JSON for each tick on which a player could act, or did.
func Write(ctx context.Context, w io.Writer, recording *replay.Recording) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	seats := make([]match.Seat, len(recording.Players))
	for i, player := range recording.Players {
		seats[i].Player = &rowWriter{track: player.Track, player: i, encoder: encoder, echo: newEcho(i)}
	}
	m := match.New(recording.Spec, recording.Setup, seats)
	m.Run(ctx, recording.Ticks())
	for _, seat := range m.Seats {
		if seat.Err != nil {
			return seat.Err
		}
	}
	return ctx.Err()
}

// rowWriter is a player that replays a track, and writes a row for each of its inputs.
type rowWriter struct {
	track   match.Track
	player  int
	encoder *json.Encoder
	echo    *echo
}

func (w *rowWriter) Input(m *match.Match, in *playfield.Input) error {
	if err := w.track.Input(m, in); err != nil {
		return err
	}
	placer, places := m.Game.(playfield.Placer)
	if places && !placer.Ready(w.player) && replay.SameInput(in, &playfield.Input{}) { // a person may press keys while the game is not ready
		w.echo.gives(m, answer{}, in)
		return nil
	}
	observation, err := match.Observe(m.Game, w.player)
	if err != nil {
		return err
	}
	r := row{Seed: m.Setup.Seed, Frame: m.Tick, Player: w.player, Observation: observation, answer: answer{Actions: []string{}}}
	for _, press := range in.Presses {
		r.Actions = append(r.Actions, m.Spec.Actions[press].Name)
	}
	for i, action := range m.Spec.Actions {
		if !action.Tap && in.Held.Has(playfield.Action(i)) && !slices.Contains(r.Actions, action.Name) {
			r.Actions = append(r.Actions, action.Name)
		}
	}
	r.addKeys(m.Spec, in)
	if m.Spec.Pointer {
		r.Pointer = new(pointer(in.Pointer))
	}
	if places && in.HasValue {
		r.Placement = describe(m, w.player, in.Value)
	}
	if !w.echo.gives(m, r.answer, in) {
		r.Input = newInput(m.Spec, in)
	}
	return w.encoder.Encode(r)
}

// addKeys adds, as a bot would answer them, the keys that are not actions and the characters that no key typed.
func (r *answer) addKeys(spec *playfield.Spec, in *playfield.Input) {
	codes := slices.Clone(in.Keys)
	for _, event := range in.Events {
		if event.Key == "" {
			r.Text += string(event.Char)
		} else if event.Down {
			codes = append(codes, event.Key)
		}
	}
	for _, code := range codes {
		isAction := slices.ContainsFunc(spec.Actions, func(a playfield.ActionSpec) bool { return slices.Contains(a.Keys, code) })
		if name := keys.NameOf(code); !isAction && code != keys.MouseLeft && !slices.Contains(r.Actions, name) {
			r.Actions = append(r.Actions, name)
		}
	}
}
