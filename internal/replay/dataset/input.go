package dataset

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/native"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
)

// input is all of a [playfield.Input] but the pointer, which every row has.
type input struct {
	Held    []string `json:"held"`
	Presses []string `json:"presses"`
	Value   *int32   `json:"value,omitempty"`
	Keys    []string `json:"keys,omitempty"`
	Events  []event  `json:"events,omitempty"`
}

type event struct {
	Key  string `json:"key"`
	Down bool   `json:"down"`
	Char rune   `json:"char,omitempty"`
	X    int32  `json:"x,omitempty"`
	Y    int32  `json:"y,omitempty"`
}

func newInput(spec *playfield.Spec, in *playfield.Input) *input {
	whole := &input{Held: []string{}, Presses: []string{}, Keys: in.Keys}
	for i, action := range spec.Actions {
		if in.Held.Has(playfield.Action(i)) {
			whole.Held = append(whole.Held, action.Name)
		}
	}
	for _, press := range in.Presses {
		whole.Presses = append(whole.Presses, spec.Actions[press].Name)
	}
	if in.HasValue {
		whole.Value = &in.Value
	}
	for _, e := range in.Events {
		whole.Events = append(whole.Events, event(e))
	}
	return whole
}

// echo is a bot that answers with the rows. It finds those that do not say all of their input.
type echo struct {
	reader native.Reader
	player match.Player
	move   playfield.Move
}

func newEcho(player int) *echo {
	e := &echo{reader: native.Reader{Player: player}}
	e.player = match.BotPlayer(e, player)
	return e
}

func (e *echo) Act(playfield.Game) (playfield.Move, error) { return e.move, nil }

// gives reports whether a bot's answer on this tick comes to the recorded input. It must be
// called on every tick, since an answer's meaning depends on what the last one held.
func (e *echo) gives(m *match.Match, a answer, recorded *playfield.Input) bool {
	text, err := json.Marshal(a)
	if err != nil {
		return false
	}
	var in playfield.Input
	e.move, err = e.reader.Read(m, gjson.ParseBytes(text))
	return e.player.Input(m, &in) == nil && err == nil && replay.SameInput(&in, recorded)
}
