package raster_test

import (
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/testutil"
	"github.com/playfield/playfield/scene"
)

// BenchmarkCorpus is "playfield bench raster" in a form that can be profiled.
func BenchmarkCorpus(b *testing.B) {
	for _, name := range []string{"arkanoid", "dont-touch", "swimming-squid"} {
		b.Run(name, func(b *testing.B) {
			run, err := stream.Open(b.Context(), testutil.SharedPath(b, "mlgame/corpus/game-"+name), stream.Options{})
			if err != nil {
				b.Fatal(err)
			}
			defer run.Close()
			source := run.NewSource()
			frames := make([]scene.Frame, source.Len())
			for i := range frames {
				if err := source.Seek(i); err != nil {
					b.Fatal(err)
				}
				source.Draw(&frames[i], playfield.View{})
			}
			painter := raster.New(source.Stage(playfield.View{}))
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				painter.Draw(&frames[i%len(frames)], raster.Options{})
			}
		})
	}
}
