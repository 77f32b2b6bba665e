package raster

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/playfield/playfield/scene"
)

// fittedStage returns a black stage with three images: "white" is opaque, "dot" is a white
// pixel in a transparent border, and "noise" is random.
func fittedStage(width, height int) scene.Stage {
	plain := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	dot := image.NewNRGBA(image.Rect(0, 0, 3, 3))
	noise := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	copy(plain.Pix, bytes.Repeat([]byte{255}, 16))
	dot.Set(1, 1, white)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	return scene.Stage{Width: width, Height: height, Images: []scene.Asset{scene.PNG("white", plain), scene.PNG("dot", dot), scene.PNG("noise", noise)}}
}

func greyOf(f *Fitted, objects ...scene.Object) []byte {
	grey := make([]byte, f.x.size*f.y.size)
	f.Grey(&scene.Frame{Objects: objects}, grey)
	return grey
}

func TestFittedDrawsOnePixelObjectsAtEveryOffset(t *testing.T) {
	cell := scene.Sheet{Image: "white", Width: 1, Height: 1, Columns: 2}
	for _, size := range [][2]int{{1, 1}, {5, 7}, {16, 21}, {37, 29}, {90, 64}} {
		f := NewFitted(fittedStage(37, 29), size[0], size[1])
		for i := range 37 * 29 {
			x, y := i%37, i/37
			at := scene.Point{X: float64(x), Y: float64(y)}
			for _, o := range []scene.Object{
				scene.Rect(x, y, 1, 1, white), scene.Circle(at.X+0.5, at.Y+0.5, 0.5, white), scene.Line(x, y, x, y, 1, white), scene.Polygon(white, at, at, at),
				scene.Image("white", x, y, 1, 1), scene.Image("white", x, y, 1, 1).Pivoted(1), cell.Tiles(x, y, 1, []scene.Tile{1}),
			} {
				o.Centered = false
				if slices.Max(greyOf(f, o)) < 160 {
					t.Fatalf("at size %v, this is lost: %+v", size, o)
				}
			}
		}
	}
}

func TestFittedSpritesKeepTheirBrightnessAsTheyMove(t *testing.T) {
	f := NewFitted(fittedStage(100, 100), 42, 37)
	var totals []int
	for i := range 400 {
		total := 0
		for _, v := range greyOf(f, scene.Image("dot", 10+i%20, 10+i/20, 6, 6)) {
			total += int(v)
		}
		totals = append(totals, total)
	}
	if low, high := slices.Min(totals), slices.Max(totals); low < 140 || high > low+4 {
		t.Errorf("its total brightness ranges from %d to %d", low, high)
	}
}

func TestFittedLeavesNoSeams(t *testing.T) {
	tiles := scene.Sheet{Image: "white", Width: 1, Height: 1, Columns: 2}.Tiles(0, 0, 12, slices.Repeat([]scene.Tile{1, 2, 3}, 48)).Sized(7, 7)
	for size := 1; size < 100; size += 3 {
		f := NewFitted(fittedStage(60, 50), size, 101-size)
		for shift := range 7 {
			var rects, images []scene.Object
			for i := range 144 {
				x, y := i%12*7-shift, i/12*7-shift
				rects, images = append(rects, scene.Rect(x, y, 7, 7, white)), append(images, scene.Image("white", x, y, 7, 7))
			}
			tiles.X, tiles.Y = rects[0].X, rects[0].Y
			for _, floor := range [][]scene.Object{{tiles}, rects, images} {
				if slices.Min(greyOf(f, floor...)) != 255 {
					t.Fatalf("%s has a seam at width %d, moved by %d", floor[0].Kind, size, shift)
				}
			}
		}
	}
}

// randomFrame returns a frame with every kind of object, for a stage of 60 by 50. number
// supplies the coordinates and sizes.
func randomFrame(r *rand.Rand, number func() float64) *scene.Frame {
	frame := &scene.Frame{HasBias: true, Bias: scene.Point{X: float64(r.IntN(2) * 5)}}
	for _, kind := range []scene.Kind{scene.KindRect, scene.KindCircle, scene.KindLine, scene.KindPolygon, scene.KindOutline, scene.KindImage, scene.KindTiles, scene.KindText} {
		frame.Layers()[[]int{0, 1, 4}[r.IntN(3)]].Add(scene.Object{
			Kind: kind, X: number() - 10, Y: number() - 10, X2: number(), Y2: number(), Width: number() / 3, Height: number() / 2, Radius: number() / 4,
			Points: points(number(), number(), number(), number(), number(), number()), Color: scene.RGB(r.Uint32() >> 8).Alpha(2 * r.Float64()),
			Image: "noise", Source: scene.Region{Width: 2, Height: 2}, Angle: float64(r.IntN(2)) * number(), FlipX: r.IntN(2) == 0, FlipY: r.IntN(2) == 0,
			Columns: 2, Cells: []scene.Tile{1, 0, 2 | scene.TileFlipX, 3 | scene.TileFlipY, 9}, Fade: float64(r.IntN(2)) / 3,
			Text: "Ab 1", Font: scene.PixelFont(8 << r.IntN(2)), Align: scene.Align(r.IntN(3)),
		})
	}
	return frame
}

// The bundled games are compared in package batch.
func TestFittedAtTheStagesSizeIsNearlyPainter(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	stage := fittedStage(60, 50)
	f := NewFitted(stage, 60, 50)
	p := New(stage)
	rgb := make([]byte, 3*60*50)
	brightness, wrong := map[scene.Kind]int{}, map[scene.Kind]int{}
	for range 100 {
		for _, o := range randomFrame(r, func() float64 { return float64(r.IntN(60)) }).Objects {
			frame := &scene.Frame{Objects: scene.Layer{o}}
			f.RGB(frame, rgb)
			whole := p.Draw(frame, Options{}).Pix
			for i, got := range rgb {
				want := whole[i/3*4+i%3]
				brightness[o.Kind] += int(want)
				wrong[o.Kind] += int(max(got, want) - min(got, want))
			}
		}
	}
	for kind, sum := range brightness {
		if share := float64(wrong[kind]) / float64(sum); !(share < 0.15) || kind == scene.KindRect && share > 0 {
			t.Errorf("%s is off by %.2f of its brightness", kind, share)
		}
	}
}

func TestFittedDependsOnTheFrameAloneWhateverItsNumbers(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	stage := fittedStage(60, 50)
	extremes := []float64{0, -7, 0.01, 900, 1e6, -1e6, 1e13, -1e13, 1e300, -1e300, math.Inf(1), math.NaN()}
	number := func() float64 {
		if r.IntN(8) == 0 {
			return extremes[r.IntN(len(extremes))]
		}
		return r.Float64() * 60
	}
	for _, size := range [][2]int{{1, 1}, {9, 70}, {25, 21}, {131, 3}, {150, 110}, {32, 32}} {
		stage.Background = nil
		if size[0]%2 == 1 {
			stage.Background.Add(scene.Image("noise", 3, 3, 40, 40))
		}
		used := NewFitted(stage, size[0], size[1])
		got := make([]byte, 3*size[0]*size[1])
		want := make([]byte, 3*size[0]*size[1])
		for i := range 200 {
			frame := randomFrame(r, number)
			// Background objects that keep their screen position for a few frames, whatever
			// the camera does.
			frame.Background = slices.Insert(frame.Background, 0, scene.Rect(float64(i/7%2)-frame.Bias.X, 0, 30, 30, white.Alpha(0.5)),
				scene.Image("noise", 9-frame.Bias.X, 9, 30, 30).Flipped(i/3%2 == 0, false))
			if i%50 == 49 {
				used.scaled.glyphPixels = maxCachedPixels // as if full
			}
			used.RGB(frame, got)
			NewFitted(stage, size[0], size[1]).RGB(frame, want)
			if !bytes.Equal(got, want) {
				t.Fatalf("at size %v, a new painter draws frame %d differently", size, i)
			}
		}
	}
}

func TestFittedAllocatesNothingOnceWarm(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	f := NewFitted(fittedStage(60, 50), 25, 21)
	into := make([]byte, 3*25*21)
	var frames []*scene.Frame
	for range 50 {
		frames = append(frames, randomFrame(r, func() float64 { return r.Float64() * 60 }))
	}
	if n := testing.AllocsPerRun(2, func() {
		for _, frame := range frames {
			f.RGB(frame, into)
			f.Grey(frame, into)
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestBlockLoopsEqualTheirPortableVersions(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	pixels := func(n int) (list []pixel) {
		for len(list) < n { // in runs, so that some blocks are all transparent or all opaque
			alpha := []uint32{0, 255, r.Uint32N(256)}[r.IntN(3)]
			for range r.IntN(20) {
				list = append(list, scale(r.Uint32()|opaque, alpha))
			}
		}
		return list[:n]
	}
	for n := 1; n < 300; n++ {
		src := pixels(400)
		got := pixels(400)
		tint := []pixel{untinted, pixels(1)[0]}[n%2]
		want := slices.Clone(got)
		width := block * (1 + r.IntN(5))
		height := 1 + r.IntN(6)
		stride := r.IntN(50)
		overBlocks(got[3:], 43, src, stride, width, height, tint)
		overBlocksPortable(want[3:], 43, src, stride, width, height, tint)
		if !slices.Equal(got, want) {
			t.Fatalf("overBlocks differs at %d by %d with tint %x", width, height, tint)
		}
		for i, pair := range [][2]func([]byte, []pixel){{packRGB, packRGBPortable}, {packGrey, packGreyPortable}} {
			a, b := bytes.Repeat([]byte{7}, 1000), bytes.Repeat([]byte{7}, 1000)
			pair[0](a, src[:n])
			pair[1](b, src[:n])
			if !bytes.Equal(a, b) {
				t.Fatalf("packing %d differs for %d pixels", i, n)
			}
		}
	}
}
