package headless_test

import (
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match/headless"
)

func TestTheRecordingReproducesTheResult(t *testing.T) {
	spec := blocks.Spec()
	setup, err := spec.Setup(7, nil)
	if err != nil {
		t.Fatal(err)
	}
	job := headless.Job{Spec: spec, Setup: setup, Bots: []headless.Bot{{Bot: bots.Bot{Name: "random"}}}, MaxTicks: 20, Record: true}
	outcome, err := headless.Play(t.Context(), job)
	if err != nil || outcome.Ticks != 20 || outcome.Result.Seed != 7 {
		t.Fatalf("got %+v, %v", outcome, err)
	}
	timeline, err := outcome.Recording.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got := timeline.Result().Hash; got != outcome.Result.Hash {
		t.Errorf("the recording ends in %s, and the match in %s", got, outcome.Result.Hash)
	}
}

func TestProgressCountsEveryTickInFewSteps(t *testing.T) {
	const ticks = 100_000
	spec := blocks.Spec()
	setup, _ := spec.Setup(0, playfield.Values{"mode": "research"})
	total, calls := 0, 0
	job := headless.Job{Spec: spec, Setup: setup, Bots: []headless.Bot{{Bot: bots.Bot{Name: "idle"}}}, MaxTicks: ticks}
	job.Progress = func(more int) { total, calls = total+more, calls+1 }
	if _, err := headless.Play(t.Context(), job); err != nil || total != ticks || calls < 100 || calls > 1000 {
		t.Errorf("%d calls counted %d ticks: %v", calls, total, err)
	}
}
