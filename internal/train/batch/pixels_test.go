package batch_test

import (
	"bytes"
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/games/rings"
	"github.com/playfield/playfield/games/shooter"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/train/agent"
	"github.com/playfield/playfield/internal/train/batch"
	"github.com/playfield/playfield/scene"
)

// distance is the mean difference, in 8-bit levels, between an observation and a full-size
// picture downscaled to match it.
func distance(rgb []byte, size agent.Pixels, fullSize *image.RGBA) float64 {
	const points, every = 6, 7 // samples per pixel on each axis; only every seventh byte is compared
	sum := 0.0
	for i := 0; i < len(rgb); i += every {
		x := i / 3 % size.Width
		y := i / 3 / size.Width
		want := 0.0
		for j := range points * points {
			column := (2*(x*points+j%points) + 1) * fullSize.Rect.Dx() / (2 * points * size.Width)
			row := (2*(y*points+j/points) + 1) * fullSize.Rect.Dy() / (2 * points * size.Height)
			want += float64(fullSize.Pix[fullSize.PixOffset(column, row)+i%3]) / (points * points)
		}
		sum += math.Abs(float64(rgb[i]) - want)
	}
	return sum * every / float64(len(rgb))
}

func TestPixelsMatchTheDownscaledPictureOnAnyNumberOfThreads(t *testing.T) {
	size := agent.Pixels{Width: 160, Height: 210}
	for _, spec := range []*playfield.Spec{blocks.Spec(), shooter.Spec(), rings.Spec()} {
		view := playfield.View{ReducedMotion: true, Portrait: spec.Name == "blocks"}
		c := configure(spec, "", batch.Config{Games: 2, Threads: 1, Options: agent.Options{FrameSkip: 30, Pixels: size}})
		one := start(t, c)
		c.Threads = 2
		two := start(t, c)
		for range 10 {
			one.step(t)
			two.step(t)
			if !bytes.Equal(one.out.Bytes, two.out.Bytes) {
				t.Fatalf("%s differs on one thread and two", spec.Name)
			}
		}
		var frame scene.Frame
		one.Game(0).Draw(&frame, view)
		fullSize := raster.New(one.Game(0).Stage(view)).Draw(&frame, raster.Options{HideToggles: true})
		if d := distance(one.out.Bytes[:one.Bytes], size, fullSize); d > 3 {
			t.Errorf("%s is off by %.1f levels", spec.Name, d)
		}
	}
}

// The rasteriser caches a sprite or a glyph when it first meets it, so the count is of the same steps played again.
func TestPixelSteppingAllocatesNothing(t *testing.T) {
	options := agent.Options{FrameSkip: 8, Pixels: agent.Pixels{Width: 84, Height: 84}}
	for _, c := range []batch.Config{
		configure(blocks.Spec(), "", batch.Config{}),
		configure(blocks.Spec(), "versus", batch.Config{}),
		configure(blocks.Spec(), "versus", batch.Config{SelfPlay: true}),
		configure(shooter.Spec(), "", batch.Config{}),
		configure(rings.Spec(), "", batch.Config{}),
	} {
		c.Games, c.Threads, c.Options = 1, 1, options
		r := start(t, c)
		var before, after runtime.MemStats
		for try := 0; try == 0 || try < 4 && after.Mallocs > before.Mallocs; try++ { // the runtime allocates now and then too
			r.rand = playfield.Rand{}
			if err := r.Reset([]*batch.Start{{Seed: new(uint64(0))}}, r.out); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&before)
			for range 300 {
				r.step(t)
			}
			runtime.ReadMemStats(&after)
		}
		if n := after.Mallocs - before.Mallocs; n > 0 {
			t.Errorf("%s %v allocates %d times in 300 steps", c.Spec.Name, c.Setup.Settings["mode"], n)
		}
	}
}
