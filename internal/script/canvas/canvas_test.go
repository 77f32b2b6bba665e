package canvas

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/scene"
)

var red, blue = scene.RGB(0xff0000), scene.RGB(0x0000ff)

type testHost struct{ graphics *Graphics }

func (h testHost) Graphics() *Graphics { return h.graphics }
func (testHost) Backdrop() scene.Color { return blue }

// run calls f in a game that has the opaque image "wall.png", of 40 by 30 pixels.
func run(t testing.TB, f func(in *interp.Interp)) *interp.Interp {
	t.Helper()
	src := &source.Source{Main: "a.py", Media: map[string][]byte{"wall.png": scene.PNG("", image.NewGray(image.Rect(0, 0, 40, 30))).Data}}
	in := interp.New(interp.Options{Host: testHost{NewGraphics(src)}})
	in.SetSteps(1 << 40)
	if err := in.Try(func() { f(in) }); err != nil {
		t.Fatal(err)
	}
	return in
}

func paintFrame(in *interp.Interp, frame *scene.Frame) []byte {
	stage := graphicsOf(in).Stage()
	stage.Width, stage.Height, stage.Color = 80, 30, blue
	return raster.New(stage).Draw(frame, raster.Options{}).Pix
}

func picture(in *interp.Interp, s *Surface) []byte {
	var frame scene.Frame
	s.Draw(&frame)
	return paintFrame(in, &frame)
}

func randomObject(r *rand.Rand) scene.Object {
	x, y, c := r.IntN(12)*8-8, r.IntN(5)*8-8, scene.RGB(uint32(r.IntN(2))*0xff00+0xff0000)
	switch r.IntN(12) {
	case 0:
		return scene.Rect(x, y, 70, 9, c)
	case 1:
		return scene.Rect(0, 0, 80, 30, c).Faded(0.9)
	case 2, 3:
		return scene.Line(x, y, r.IntN(80), r.IntN(30), 2, c)
	case 4:
		return scene.Polygon(c, scene.Point{}, scene.Point{X: float64(x), Y: float64(y)}, scene.Point{Y: 20})
	case 5:
		return scene.Image("wall.png", x, y, 10, 10)
	}
	return scene.Circle(x, y, 5, c)
}

func TestTheScreenKeepsItsPictureInBoundedRoom(t *testing.T) {
	run(t, func(in *interp.Interp) {
		var screen, clone Surface
		var all scene.Frame
		var atClone []byte
		screen.Resize(80, 30)
		r := rand.New(rand.NewPCG(1, 2))
		for frame := range 600 {
			for range 5 {
				o := randomObject(r)
				screen.Add(in, &o)
				all.Objects.Add(o)
			}
			screen.EndFrame(in)
			screen.Publish()
			if len(screen.items) > maxKeptItems+5 {
				t.Fatalf("the screen has %d items", len(screen.items))
			}
			if frame%50 != 0 {
				continue
			}
			want := paintFrame(in, &all)
			if !bytes.Equal(picture(in, &screen), want) {
				t.Fatalf("frame %d differs from all that was drawn", frame)
			}
			if got := screen.At(in, image.Pt(9, 1)); got != (scene.Color{R: want[356], G: want[357], B: want[358], A: 255}) {
				t.Errorf("frame %d: a pixel is read as %v", frame, got)
			}
			if frame == 300 {
				clone, atClone = screen.Clone(), want
			}
		}
		if screen.items[0].bitmap == nil || !bytes.Equal(picture(in, &clone), atClone) {
			t.Error("nothing was flattened, or a clone has changed")
		}
	})
}

func TestCoveredAndRepeatedItemsAreDropped(t *testing.T) {
	run(t, func(in *interp.Interp) {
		for name, draw := range map[string]func(frame int) []scene.Object{
			"tiled": func(frame int) []scene.Object {
				return []scene.Object{scene.Image("wall.png", 0, 0, 40, 30), scene.Image("wall.png", 40, 0, 40, 30), scene.Circle(frame, 5, 3, red)}
			},
			"still": func(int) []scene.Object {
				return []scene.Object{scene.Circle(5, 5, 3, red), DefaultFont(24).Line("a", 0, 0, 9, scene.Left, red), scene.Line(0, 0, 9, 9, 1, red)}
			},
		} {
			var screen Surface
			screen.Resize(80, 30)
			for frame := range 20 {
				for _, o := range draw(frame) {
					screen.Add(in, &o)
				}
				screen.EndFrame(in)
			}
			if len(screen.items) != 3 {
				t.Errorf("%s: %d items are left", name, len(screen.items))
			}
		}
	})
}

func TestPixelsAreCopiedBeforeTheyChange(t *testing.T) {
	run(t, func(in *interp.Interp) {
		from, to := New(in, 4, 4, true), New(in, 4, 4, false)
		from.Set(in, image.Pt(1, 1), red, "")
		to.Blit(in, from, Placement{At: image.Pt(1, 0), Part: from.Bounds()})
		flipped := from.Flipped(in, true, false)
		from.Paint(in, scene.Rect(0, 0, 2, 2, blue.Alpha(0.2)))
		got := []scene.Color{to.At(in, image.Pt(2, 1)), to.At(in, image.Pt(1, 1)), flipped.At(in, image.Pt(2, 1)), from.At(in, image.Pt(1, 1))}
		if want := []scene.Color{red, scene.RGB(0), red, blue.Alpha(0.2)}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestWrap(t *testing.T) {
	run(t, func(in *interp.Interp) {
		// A digit is 6 pixels wide.
		if got := strings.Join(PixelFont(8).Wrap(in, " 1 22 4444444444  5 \n\n66", 36), "|"); got != " 1 22|4444444444|5||66" {
			t.Errorf("got %q", got)
		}
	})
}

type stored struct{ *Surface }

func (*stored) Type() *interp.Type { return interp.ObjectType }

func (s *stored) State(c *interp.Codec) {
	if c.Decoding() {
		s.Surface = new(Surface)
	}
	s.Surface.State(c)
}

func init() { interp.Register[stored]("canvas.stored") }

func FuzzSnapshot(f *testing.F) {
	var want []byte
	in := run(f, func(in *interp.Interp) {
		s, r := New(in, 80, 30, true), rand.New(rand.NewPCG(3, 4))
		s.Set(in, image.Pt(70, 2), red, "")
		s.Clip = image.Rect(2, 2, 60, 28)
		for range 12 {
			s.Add(in, new(randomObject(r)))
		}
		s.Add(in, new(DefaultFont(24).Line("a", 0, 0, 9, scene.Right, red)))
		in.SetRoot("s", interp.Of(&stored{s}))
		want = picture(in, s)
	})
	sound := in.Snapshot()
	f.Add(sound)
	f.Fuzz(func(t *testing.T, data []byte) {
		restored, err := interp.Restore(data, nil, interp.Options{Host: in.Host()})
		if err != nil && !bytes.Equal(data, sound) {
			return
		}
		s, ok := restored.Root("s").Object().(*stored)
		if bytes.Equal(data, sound) && !bytes.Equal(picture(restored, s.Surface), want) {
			t.Error("the picture has changed")
		}
		restored.SetSteps(1e6)
		if failure := restored.Try(func() {
			if ok {
				s.Set(restored, image.Pt(3, 3), red, "")
			}
		}); failure != nil && failure.Kind == interp.Internal {
			t.Error(failure)
		}
	})
}

func TestAJPEGIsOpaqueWithoutBeingDecoded(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		t.Fatal(err)
	}
	g := NewGraphics(&source.Source{Main: "a.py", Media: map[string][]byte{"photo.jpg": photo.Bytes()}})
	g.compositors.New = func() any {
		t.Error("it was decoded")
		return raster.NewCompositor(g.Stage())
	}
	if !g.isOpaque(imagePart{id: "photo.jpg"}) {
		t.Error("it is not opaque")
	}
}
