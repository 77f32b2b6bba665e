package agent_test

import (
	"slices"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/train/agent"
	"github.com/playfield/playfield/internal/train/batch"
)

// hashingPolicy chooses by all that it has ever seen, so one wrong element changes the rest of the game.
type hashingPolicy struct {
	hash      playfield.Hash
	actions   int
	decisions int
}

func (p *hashingPolicy) Act(seen *agent.Observation) (int, error) {
	for _, b := range slices.Concat(seen.Bytes, seen.Mask, seen.Boards) {
		p.hash.Uint64(uint64(b))
	}
	for _, f := range slices.Concat(seen.Floats, seen.Features) {
		p.hash.Uint64(uint64(int64(f * 1024)))
	}
	p.decisions++
	return int(p.hash.Sum() >> 8 % uint64(p.actions)), nil
}

func TestAPlayerPlaysTheBatchsGame(t *testing.T) {
	for name, c := range map[string]struct {
		game     string
		settings playfield.Values
		options  agent.Options
	}{
		"keys":              {"blocks", nil, agent.Options{}},
		"held keys":         {"rings", nil, agent.Options{FrameSkip: 4}},
		"entry delays":      {"blocks", playfield.Values{"mode": "classic"}, agent.Options{FrameSkip: 7}},
		"versus by keys":    {"blocks", playfield.Values{"mode": "versus", "speed": "3"}, agent.Options{FrameSkip: 30}},
		"versus by placing": {"blocks", playfield.Values{"mode": "versus", "speed": "3"}, agent.Options{Placements: true}},
		"boards":            {"blocks", playfield.Values{"mode": "research"}, agent.Options{Placements: true, Boards: true}},
		"pixels":            {"blocks", nil, agent.Options{FrameSkip: 150, Pixels: agent.Pixels{Width: 20, Height: 12, Grey: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			const ticks = 1500
			spec, err := match.FindGame(games.All(), c.game)
			check(err)
			setup, err := spec.Setup(7, c.settings)
			check(err)
			b, err := batch.New(batch.Config{Spec: spec, Setup: setup, Games: 1, Options: c.options, MaxTicks: ticks, ManualReset: true})
			check(err)
			defer b.Close()
			out, trained := b.NewOutput(), &hashingPolicy{actions: len(b.Actions)}
			check(b.Reset([]*batch.Start{{Seed: &setup.Seed}}, out))
			for !out.Terminated[0] && !out.Truncated[0] {
				action, _ := trained.Act(&agent.Observation{Bytes: out.Bytes, Floats: out.Floats, Mask: out.Mask, Features: out.Features, Boards: out.Boards})
				check(b.Step([]int32{int32(action)}, out))
			}

			seated := &hashingPolicy{actions: len(b.Actions)}
			player := b.NewPlayer(0, seated)
			seats := []match.Seat{{Player: player}}
			if spec.PlayersIn(setup) == 2 {
				opponent, err := match.BotSeat(spec, spec.Bots[0].Name, 1, setup.Seed)
				check(err)
				seats = append(seats, opponent)
			}
			m := match.New(spec, setup, seats)
			m.Run(t.Context(), 9)
			m.Seats[0].Player = player.Fork(seated)
			m.Run(t.Context(), ticks)
			check(m.Seats[0].Err)
			if seated.decisions != trained.decisions || match.Hash(m.Game) != match.Hash(b.Game(0)) || trained.decisions < 5 {
				t.Errorf("the player ends at %s after %d decisions, and the batch at %s after %d", match.Hash(m.Game), seated.decisions, match.Hash(b.Game(0)), trained.decisions)
			}
		})
	}
}
