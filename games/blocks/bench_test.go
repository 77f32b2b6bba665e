package blocks

import (
	"context"
	"testing"
)

func TestPerftGivesThePublishedCounts(t *testing.T) {
	for depth, want := range []int{17, 153, 5266, 188_374, 3_497_187} {
		round, _ := newPerftRound("IOLJSZT"[:depth+1])
		expect(t, "IOLJSZT"[:depth+1], round(t.Context()), want)
	}
}

func TestBenchmarksCheckTheirArgumentAndStop(t *testing.T) {
	for _, queue := range []string{"", "IOX", "IOLJSZTIOLJ"} {
		if _, err := newPerftRound(queue); err == nil {
			t.Errorf("the queue %q is accepted", queue)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	round, _ := newPerftRound("IOLJSZTIOL")
	expect(t, "nodes once stopped", round(stopped), 0)
	round, _ = newDT10Round("")
	expect(t, "placements once stopped", round(stopped), 0)
	expect(t, "a game is played", round(t.Context()) > 0, true)
}

func BenchmarkPerft(b *testing.B) {
	round, _ := newPerftRound("IOLJST")
	for b.Loop() {
		round(b.Context())
	}
}

func BenchmarkDT10(b *testing.B) {
	round, _ := newDT10Round("")
	placements := 0
	for b.Loop() {
		placements += round(b.Context())
	}
	b.ReportMetric(float64(placements)/b.Elapsed().Seconds(), "placements/s")
}
