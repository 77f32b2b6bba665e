package replay

import (
	"runtime"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// largeGame reports a size of one megabyte, and scores the sum of its inputs' values.
type largeGame struct {
	playfield.Game
	sum   int
	steps *int
}

func (h *largeGame) Step(in []playfield.Input) { h.sum, *h.steps = h.sum+int(in[0].Value), *h.steps+1 }
func (h *largeGame) Status() playfield.Status  { return playfield.Running }
func (h *largeGame) Score(int) int             { return h.sum }
func (h *largeGame) Hash(*playfield.Hash)      {}
func (h *largeGame) Clone() playfield.Game     { return new(*h) }
func (h *largeGame) Size() int                 { return 1 << 20 }

func TestSnapshotsKeepToTheirBudgetAndFollowARewind(t *testing.T) {
	runtime.GC() // frees the other tests' snapshots, which share the budget
	steps := 0
	spec := &playfield.Spec{New: func(playfield.Setup) playfield.Game { return &largeGame{steps: &steps} }}
	m := match.New(spec, playfield.Setup{}, []match.Seat{{Player: match.Track{{End: 1000, Input: playfield.Input{Value: 1}}}}})
	recorder := Record(m)
	recorder.KeepSnapshots()
	defer recorder.Snapshots().Release()
	m.Run(t.Context(), 1000)
	if err := recorder.Rewind(500); err != nil {
		t.Fatal(err)
	}
	m.Seats[0].Player = match.Track{{End: 1000, Input: playfield.Input{Value: 2}}}
	m.Run(t.Context(), 1000)
	if len(recorder.snapshots.list) > budget.limit>>20 {
		t.Errorf("%d snapshots are kept", len(recorder.snapshots.list))
	}
	for tick := range 1001 {
		steps = 0
		if got, want := recorder.At(tick).Game.Score(0), tick+max(tick-500, 0); got != want || steps > 8 || steps == 0 && tick > 0 {
			t.Fatalf("tick %d has %d after %d steps, want %d", tick, got, steps, want)
		}
	}
}

func TestAllMatchesShareOneBudgetAndIdleOnesGiveWayFirst(t *testing.T) {
	defer func(limit int) { budget.limit = limit }(budget.limit)
	budget.limit = 600 << 20
	spec := &playfield.Spec{New: func(playfield.Setup) playfield.Game { return &largeGame{steps: new(int)} }}
	var recorders []*Recorder
	for range 8 {
		m := match.New(spec, playfield.Setup{}, []match.Seat{{Player: match.Track{{End: 1000, Input: playfield.Input{Value: 1}}}}})
		recorder := Record(m)
		recorder.KeepSnapshots()
		defer recorder.Snapshots().Release()
		m.Run(t.Context(), 1000)
		if kept := len(recorder.snapshots.list); kept != 1000/scriptInterval+1 {
			t.Errorf("match %d has %d snapshots, though the others are idle", len(recorders), kept)
		}
		recorder.Snapshots().SetIdle(true)
		recorders = append(recorders, recorder)
	}
	total := 0
	for i, recorder := range recorders {
		total += len(recorder.snapshots.list) << 20
		if got := recorder.At(777).Game.Score(0); got != 777 || len(recorder.snapshots.list) < minIdleSnapshots {
			t.Errorf("match %d has %d snapshots, and the score %d at tick 777", i, len(recorder.snapshots.list), got)
		}
	}
	if total > budget.limit {
		t.Errorf("%d MB are kept", total>>20)
	}
}
