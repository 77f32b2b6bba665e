package dataset_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/bots/native"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/replay/dataset"
)

type row struct {
	Frame, Player int
	answer
	Input *struct {
		Held, Presses, Keys []string
		Value               *int32
		Events              []playfield.Event
	}
}

type answer struct {
	Actions   []string           `json:"actions"`
	Placement *json.RawMessage   `json:"placement,omitempty"`
	Pointer   *playfield.Pointer `json:"pointer,omitempty"`
	Text      string             `json:"text,omitempty"`
}

// rowPlayer plays rows as the manual says: each as a bot's answer, unless it has an input.
type rowPlayer struct {
	rows   map[int]row
	reader native.Reader
	bot    match.Player
	match  *match.Match
}

func (p *rowPlayer) Act(playfield.Game) (playfield.Move, error) {
	text, _ := json.Marshal(p.rows[p.match.Tick].answer)
	return p.reader.Read(p.match, gjson.ParseBytes(text))
}

func (p *rowPlayer) Input(m *match.Match, in *playfield.Input) error {
	p.match = m
	r, err := p.rows[m.Tick], p.bot.Input(m, in)
	if r.Input == nil {
		return err
	}
	*in = playfield.Input{Keys: r.Input.Keys, Events: r.Input.Events}
	if r.Pointer != nil {
		in.Pointer = *r.Pointer
	}
	if r.Input.Value != nil {
		in.Value, in.HasValue = *r.Input.Value, true
	}
	for _, name := range r.Input.Held {
		action, _ := m.Spec.Action(name)
		in.Held = in.Held.With(action)
	}
	for _, name := range r.Input.Presses {
		action, _ := m.Spec.Action(name)
		in.Presses = append(in.Presses, action)
	}
	return nil
}

// checkReplay plays a recording's rows to its last state, and returns how many have an input
// and no placement.
func checkReplay(t *testing.T, recording *replay.Recording) (inputs int) {
	t.Helper()
	var text bytes.Buffer
	if err := dataset.Write(t.Context(), &text, recording); err != nil {
		t.Fatal(err)
	}
	seats := make([]match.Seat, len(recording.Players))
	for i := range seats {
		p := &rowPlayer{rows: map[int]row{}, reader: native.Reader{Player: i}}
		p.bot = match.BotPlayer(p, i)
		seats[i].Player = p
	}
	for line := range bytes.Lines(text.Bytes()) {
		var r row
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		seats[r.Player].Player.(*rowPlayer).rows[r.Frame] = r
		if r.Input != nil && r.Placement == nil {
			inputs++
		}
	}
	m := match.New(recording.Spec, recording.Setup, seats)
	m.Run(t.Context(), recording.Ticks())
	if want := recording.Checks[len(recording.Checks)-1]; m.Tick != want.Tick || match.Hash(m.Game) != want.Hash {
		t.Errorf("the rows score %d in %d ticks, and not the state recorded after %d; error: %v", m.Game.Score(0), m.Tick, want.Tick, m.Seats[0].Err)
	}
	return inputs
}

func TestABotsRowsAreItsAnswers(t *testing.T) {
	for _, spec := range games.All() {
		mode, _ := spec.Mode(nil)
		settings := []playfield.Values{}
		for _, choice := range mode.Choices {
			settings = append(settings, playfield.Values{mode.Name: choice.Value})
		}
		if spec.Name == "blocks" {
			settings = append(settings, playfield.Values{"speed": "10"})
		}
		if len(settings) == 0 {
			settings = append(settings, nil)
		}
		for _, values := range settings {
			setup, err := spec.Setup(1, values)
			if err != nil {
				t.Fatal(err)
			}
			for _, bot := range match.Bots(spec) {
				seats := make([]match.Seat, spec.PlayersIn(setup))
				for i := range seats {
					seats[i], _ = match.BotSeat(spec, bot.Name, i, setup.Seed)
				}
				m := match.New(spec, setup, seats)
				recorder := replay.Record(m)
				m.Run(t.Context(), 80)
				if n := checkReplay(t, recorder.Recording()); n > 0 {
					t.Errorf("%d rows of %s in %s %v are not its answer", n, bot.Name, spec.Name, values)
				}
			}
		}
	}
}

func TestStoredRecordingsRowsReplay(t *testing.T) {
	people, _ := filepath.Glob("../../../games/testdata/blocks-1-*-*.json")
	scripts, _ := filepath.Glob("../testdata/*.json")
	inputs := 0
	for _, path := range append(people, scripts...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			recording, err := load.Loader{Games: games.All()}.Library().Load(path)
			if err != nil {
				t.Fatal(err)
			}
			n := checkReplay(t, recording)
			t.Log(n)
			inputs += n
		})
	}
	if inputs == 0 {
		t.Error("no row needed an input, though people hold left and right")
	}
}
