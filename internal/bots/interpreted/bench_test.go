package interpreted_test

import (
	"testing"

	"github.com/playfield/playfield/internal/bots/interpreted"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/vm"
)

// BenchmarkLessons plays the start of a game with each bot lesson.
func BenchmarkLessons(b *testing.B) {
	for _, lesson := range []struct {
		game, file string
		ticks      int
	}{{"shooter", "1-shooter.py", 5000}, {"blocks", "2-blocks.py", 200}} {
		spec, bot := findGame(lesson.game), vm.LoadBot(read("../../../examples/lessons/bots/"+lesson.file))
		b.Run(lesson.game, func(b *testing.B) {
			for b.Loop() {
				m := match.New(spec, must(spec.Setup(0, nil)), []match.Seat{{Player: interpreted.New(bot, 0)}})
				if m.Run(b.Context(), lesson.ticks); m.Tick != lesson.ticks {
					b.Fatalf("it played %d ticks", m.Tick)
				}
			}
			b.ReportMetric(float64(b.N*lesson.ticks)/b.Elapsed().Seconds(), "ticks/s")
		})
	}
}
