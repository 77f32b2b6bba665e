package batch_test

import (
	"reflect"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/games/rings"
	"github.com/playfield/playfield/games/shooter"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/train/agent"
	"github.com/playfield/playfield/internal/train/batch"
)

func TestGroupsStepAsSingleGamesDo(t *testing.T) {
	type values = playfield.Values
	skip := agent.Options{FrameSkip: 3}
	weights := map[string]float64{"score": 0.1, "survival": 0.01, "win": 2, "loss": -3}
	for name, c := range map[string]struct {
		spec   *playfield.Spec
		mode   string
		config batch.Config
		others []values // settings that the games take in turn
	}{
		"plain":        {spec: blocks.Spec()},
		"weights":      {spec: blocks.Spec(), config: batch.Config{Rewards: weights, MaxSteps: 90}},
		"measures":     {spec: blocks.Spec(), config: batch.Config{Rewards: map[string]float64{"pieces": 0.3, "loss": -1}}},
		"manual reset": {spec: blocks.Spec(), config: batch.Config{ManualReset: true, Rewards: weights, MaxTicks: 100}},
		"speed limits": {spec: blocks.Spec(), config: batch.Config{Options: skip, MaxTicks: 400}, others: []values{{"speed": "2"}, {"level": "15"}, {"mode": "classic"}}},
		"mixed types":  {spec: blocks.Spec(), others: []values{{}, {"mode": "research", "height": "20"}}},
		"self-play": {
			spec: blocks.Spec(), mode: "versus", config: batch.Config{SelfPlay: true, Rewards: weights},
			others: []values{{"mode": "versus"}, {"mode": "versus", "speed": "max", "first_to": "2"}},
		},
		"self-play with skips": {spec: blocks.Spec(), mode: "versus", config: batch.Config{SelfPlay: true, Options: skip, MaxTicks: 700}},
		"shooter":              {spec: shooter.Spec(), config: batch.Config{Options: skip, MaxSteps: 50}},
		"rings":                {spec: rings.Spec(), config: batch.Config{MaxTicks: 70}},
	} {
		t.Run(name, func(t *testing.T) {
			config := configure(c.spec, c.mode, c.config)
			config.Games, config.Threads = 70, 1
			quick, plain := start(t, config), start(t, config)
			if !plain.StepSingly() {
				t.Fatal("the batch does not step in groups")
			}
			ends := 0
			for step := range 260 {
				for _, r := range []*run{quick, plain} {
					switch {
					case step == 5 && c.others != nil:
						r.resetTo(t, c.spec, c.others)
					case step%60 == 40:
						r.copyGame(t, step%7, config.Games-1-step%11)
					}
					r.step(t)
				}
				if !reflect.DeepEqual(quick.out, plain.out) {
					t.Fatalf("the outputs differ at step %d", step)
				}
				for row := range quick.Rows {
					if quick.out.Terminated[row] || quick.out.Truncated[row] {
						ends++
					}
				}
			}
			for i := range config.Games {
				if match.Hash(quick.Game(i)) != match.Hash(plain.Game(i)) {
					t.Errorf("game %d differs", i)
				}
			}
			if ends == 0 || !quick.StepSingly() {
				t.Errorf("%d episodes ended, or the batch stopped stepping in groups", ends)
			}
		})
	}
}

func (r *run) resetTo(t *testing.T, spec *playfield.Spec, settings []playfield.Values) {
	t.Helper()
	starts := make([]*batch.Start, r.Rows/r.Agents)
	for i := range starts {
		setup, err := spec.Setup(0, settings[i%len(settings)])
		if err != nil || r.CheckSetup(setup) != nil {
			t.Fatal(err, r.CheckSetup(setup))
		}
		starts[i] = &batch.Start{Setup: &setup}
	}
	if err := r.Reset(starts, r.out); err != nil {
		t.Fatal(err)
	}
}

func (r *run) copyGame(t *testing.T, from, to int) {
	t.Helper()
	state, err := r.Save(from)
	if err == nil {
		err = r.Restore(to, state, batch.Restoration{})
	}
	if err == nil {
		err = r.Write(r.out)
	}
	if err != nil {
		t.Fatal(err)
	}
}
