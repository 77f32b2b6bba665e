package raster

import (
	"bytes"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

var (
	white = scene.RGB(0xffffff)
	// asciiOf gives the character that stands for each colour in the expected pictures.
	asciiOf = map[pixel]byte{opaque: '.', solid(white): '#', opaque | 0xff: 'r', opaque | 0xff00: 'g', opaque | 0x808080: '+', placeholder: '?'}
	sheet   = scene.Sheet{Image: "i", Width: 2, Height: 1, Columns: 1}
)

// newPainter returns a painter with one 2x2 image, "i": the row "#." above "rg", where "." is
// transparent.
func newPainter(width, height int, background ...scene.Object) *Painter {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	picture.Set(0, 0, white)
	picture.Set(0, 1, scene.RGB(0xff0000))
	picture.Set(1, 1, scene.RGB(0x00ff00))
	return New(scene.Stage{Width: width, Height: height, Images: []scene.Asset{scene.PNG("i", picture)}, Background: background})
}

func (p *Painter) ascii() string {
	var rows []string
	for row := range slices.Chunk(p.pix, p.width) {
		var text []byte
		for _, c := range row {
			text = append(text, max(asciiOf[c], '!'))
		}
		rows = append(rows, string(text))
	}
	return strings.Join(rows, " ")
}

func points(xy ...float64) (list []scene.Point) {
	for pair := range slices.Chunk(xy, 2) {
		list = append(list, scene.Point{X: pair[0], Y: pair[1]})
	}
	return list
}

func TestGeometry(t *testing.T) {
	rotated := func(o scene.Object, angle float64) scene.Object {
		o.Angle = angle
		return o
	}
	for name, c := range map[string]struct {
		object scene.Object
		want   string
	}{
		"a rect is truncated, and ignores its angle": {rotated(scene.Rect(0.9, -0.9, 2.9, 2, white), 1), "##... ##... ..... ....."},
		"a negative size":                      {scene.Rect(3, 3, -2, -2, white), "..... ..... ..... ....."},
		"a rect blends":                        {scene.Rect(0, 0, 1, 1, white.Alpha(0.5)), "+.... ..... ..... ....."},
		"a line does not, and has both ends":   {scene.Line(0, 0, 4, 2, 1, white.Alpha(0)), "##... ..##. ....# ....."},
		"an even width grows downwards":        {scene.Line(1, 1, 3, 1, 2, white), "..... .###. .###. ....."},
		"a diagonal is thick along x":          {scene.Line(1, 0, 3, 2, 3, white), "###.. .###. ..### ....."},
		"a polygon has its boundary":           {scene.Polygon(white, points(0, 0, 3, 0, 0, 3)...), "####. ###.. ##... #...."},
		"a circle":                             {scene.Circle(2, 2, 2, white), ".##.. ####. ####. .##.."},
		"an image is rounded and stretched":    {scene.Image("i", 0.5, -0.4, 4, 3), ".##.. .##.. .rrgg ....."},
		"a quarter turn is anticlockwise":      {rotated(scene.Image("i", 0, 0, 4, 2), math.Pi/2), ".g... .g... #r... #r..."},
		"flipped and centred":                  {scene.Image("i", 3, 2, 2, 2).Flipped(true, true).Pivoted(0), "..... ..gr. ...#. ....."},
		"faded":                                {sheet.Sprite(0, 0, 0).Faded(0.5), "+.... ..... ..... ....."},
		"tiles":                                {sheet.Tiles(0, 1, 2, []scene.Tile{1, 0, 1 | scene.TileFlipX, 1, 9}), "..... rg... grrg. ....."},
		"a missing image":                      {scene.Image("no", 1, 1, 2, 1), "..... .??.. ..... ....."},
		"a region outside its image":           {sheet.Sprite(7, 0, 0), "??... ..... ..... ....."},
		"a rect far larger than the picture":   {scene.Rect(-1e18, 3, 2e18, 1e300, white), "..... ..... ..... #####"},
		"a line far longer than the picture":   {scene.Line(-1e12, 1, 1e12, 1, 1, white), "..... ##### ..... ....."},
		"an image far larger than the picture": {scene.Image("i", 2-1e9, 2-1e9, 2e9, 2e9), "##... ##... rrggg rrggg"},
		"pixel text":                           {scene.Text("T", 0, 0, scene.PixelFont(8), white), "..... ##### ..#.. ..#.."},
		"right-aligned text":                   {scene.Text("!", 5, 0, scene.PixelFont(8), white).Aligned(scene.Right), "..... ...#. ...#. ...#."},
	} {
		p := newPainter(5, 4)
		p.Draw(&scene.Frame{Objects: scene.Layer{c.object}}, Options{})
		if p.ascii() != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, p.ascii(), c.want)
		}
	}
}

func TestLayersAndCamera(t *testing.T) {
	dot := func(x int, hex uint32) scene.Layer { return scene.Layer{scene.Rect(x, 0, 1, 1, scene.RGB(hex))} }
	frame := scene.Frame{Objects: dot(0, 0xffffff), Toggle: dot(2, 0xff0000), ToggleWithBias: dot(1, 0x00ff00), Foreground: dot(5, 0x808080)}
	for want, options := range map[string]Options{
		"#gr..+": {},
		".#g..+": {Pan: scene.Point{X: 1}},
		"#....+": {HideToggles: true},
		".#rgg+": {Pan: scene.Point{X: 2, Y: 0.25}, Zoom: 2},
	} {
		p := newPainter(6, 1)
		p.Draw(&frame, options)
		if p.ascii() != want {
			t.Errorf("%+v: got %s, want %s", options, p.ascii(), want)
		}
	}
}

func TestChineseFallsBackToAFontThatHasIt(t *testing.T) {
	draw := func(text string) []byte {
		return newPainter(40, 40).Draw(&scene.Frame{Objects: scene.Layer{scene.Text(text, 2, 2, scene.Font{Size: 24, Family: "Arial"}, white)}}, Options{}).Pix
	}
	if bytes.Equal(draw("遊"), draw("\U0010fffd")) && bytes.Equal(draw("戲"), draw("\U0010fffd")) {
		t.Skip("this machine has no Chinese font")
	}
	if bytes.Equal(draw("遊"), draw("戲")) || bytes.Equal(draw("遊"), draw("")) {
		t.Error("two characters look the same, or like nothing")
	}
}

// randomObject returns an object of any kind. With extreme set, its numbers may be huge,
// infinite or NaN.
func randomObject(r *playfield.Rand, extreme bool) scene.Object {
	extremes := []float64{0, -1, 1e9, -1e9, 1e18, -1e18, 1e300, -1e300, 1e-300, math.NaN(), math.Inf(1), math.Inf(-1)}
	n := func() float64 {
		if extreme && r.IntN(4) == 0 {
			return extremes[r.IntN(len(extremes))]
		}
		return float64(r.Between(-40, 400)) / 8
	}
	kinds := []scene.Kind{scene.KindRect, scene.KindLine, scene.KindPolygon, scene.KindOutline, scene.KindCircle, scene.KindImage, scene.KindTiles, scene.KindText}
	return scene.Object{
		Kind: kinds[r.IntN(len(kinds))], X: n(), Y: n(), X2: n(), Y2: n(), Width: n(), Height: n(), Radius: n(),
		Points: points(n(), n(), n(), n(), n(), n()), Color: scene.Color{R: uint8(r.Uint64()), G: 99, A: uint8(r.Uint64())},
		Image: "i", Source: scene.Region{Width: r.IntN(3), Height: r.IntN(3)}, Angle: n() * float64(r.IntN(2)), FlipX: r.IntN(2) == 0,
		Columns: r.IntN(3), Cells: []scene.Tile{1, 2, 3 | scene.TileFlipY, 0xffff}, Fade: n() / 100,
		Text: "Ag", Font: scene.PixelFont(r.Between(-1, 20)), Align: scene.Align(r.IntN(3)),
	}
}

// If drawing took time in proportion to these coordinates, this test would never end.
func TestExtremeNumbersAreDrawnSafely(t *testing.T) {
	r := playfield.NewRand(1)
	p := newPainter(37, 29)
	for range 30_000 {
		o := randomObject(&r, true)
		picture := p.Draw(&scene.Frame{Objects: scene.Layer{o}, HasBias: r.IntN(9) == 0, Bias: o.Points[0]}, Options{Zoom: float64(r.IntN(4)) * 0.7})
		if !picture.Opaque() {
			t.Fatalf("%+v left a hole", o)
		}
	}
}

func TestCachesNeverChangeAPicture(t *testing.T) {
	r := playfield.NewRand(2)
	fixed := randomObject(&r, false)
	cached := newPainter(37, 29, fixed)
	frame := scene.Frame{Background: scene.Layer{fixed, fixed, fixed}}
	var options Options
	for i := range 1500 {
		switch r.IntN(12) {
		case 0, 1:
			frame.Background[r.IntN(len(frame.Background))] = randomObject(&r, false)
		case 2:
			frame.Background = frame.Background[:r.Between(1, 3)]
		case 3:
			frame.Scroll(r.IntN(2), 0)
		case 4:
			options = Options{NoText: r.IntN(2) == 0, Zoom: float64(r.IntN(3))}
		case 5:
			frame.Background[0].Points[0].X++
		}
		frame.Objects = scene.Layer{randomObject(&r, false)}
		if !bytes.Equal(cached.Draw(&frame, options).Pix, newPainter(37, 29, fixed).Draw(&frame, options).Pix) {
			t.Fatalf("frame %d differs from a fresh painter's", i)
		}
	}
}

func TestSteadyFramesAllocateNothingAndCachesAreBounded(t *testing.T) {
	r := playfield.NewRand(3)
	p := newPainter(400, 300)
	var frame scene.Frame
	for range 100 {
		frame.Background.Add(randomObject(&r, false))
		frame.Objects.Add(randomObject(&r, false))
	}
	draw := func() {
		for i := range frame.Objects {
			frame.Objects[i].Angle += 0.1
		}
		p.Draw(&frame, Options{})
	}
	for range 70 {
		draw()
	}
	if n := testing.AllocsPerRun(20, draw); n != 0 {
		t.Errorf("%v allocations in a frame", n)
	}
	for size := 700; size < 760; size++ {
		p.Draw(&scene.Frame{Objects: scene.Layer{scene.Image("i", 0, 0, size, size), scene.Text("M", 0, 0, scene.PixelFont(size), white)}}, Options{})
	}
	if cap(p.sprites.pix) > maxCachedPixels || cap(p.glyphs.coverage) > maxCachedCoverage {
		t.Errorf("the caches hold %d pixels and %d bytes", cap(p.sprites.pix), cap(p.glyphs.coverage))
	}
}

func TestAssemblyAgreesWithThePortableLoops(t *testing.T) {
	r := playfield.NewRand(4)
	color := func() pixel { return scale(pixel(r.Uint64())|opaque, uint32(min(max(r.Between(-60, 320), 0), 255))) }
	for range 3000 {
		n := r.IntN(40)
		c := color()
		got := make([]pixel, n+8)
		src := make([]pixel, n)
		mask := make([]uint8, n+maskSlack)
		for i := range n {
			got[i] = color() | opaque
			src[i] = color()
			mask[i] = uint8(color() >> 24)
		}
		want := slices.Clone(got)
		over(got[:n], src)
		overPortable(want[:n], src)
		tint(got[:n], mask, c)
		tintPortable(want[:n], mask, c)
		fill(got[:n/2], c)
		fillPortable(want[:n/2], c)
		if !slices.Equal(got, want) {
			t.Fatalf("%d pixels:\ngot  %x\nwant %x", n, got, want)
		}
	}
}

func TestClipHidesWhatIsBeyondTheStage(t *testing.T) {
	p, world := newPainter(4, 4), &scene.Frame{Objects: scene.Layer{scene.Rect(-20, -20, 60, 60, white)}}
	for options, want := range map[Options]string{
		{Zoom: 0.5}: "################", {Zoom: 0.5, Clip: true}: ".....##..##.....", {Zoom: 2, Clip: true}: "################",
		{Pan: scene.Point{X: 3, Y: -1}, Clip: true}: "...#...#...#....",
	} {
		p.Draw(world, options)
		if got := strings.Join(strings.Fields(p.ascii()), ""); got != want {
			t.Errorf("%+v gives %s, want %s", options, got, want)
		}
	}
}
