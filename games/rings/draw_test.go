package rings

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/scene"
)

var views = []playfield.View{{}, {Portrait: true}}

func drawFrame(g *game, view playfield.View) *scene.Frame {
	var frame scene.Frame
	g.Draw(&frame, view)
	return &frame
}

// named returns the places in a frame's objects of those with a name.
func named(frame *scene.Frame, name string) (places []int) {
	for i, o := range frame.Objects {
		if o.Name == name {
			places = append(places, i)
		}
	}
	return places
}

// lookAt centres the view on a pixel.
func (g *game) lookAt(x, y int) *game {
	g.fx.reset(fixed.Vec{X: fixed.Of(x), Y: fixed.Of(y)})
	g.fx.drop = maxLift
	return g
}

// stencil draws only some objects of frames, to find which pixels they cover.
type stencil struct {
	*game
	painter *raster.Painter
	view    playfield.View
}

var uncovered = scene.RGB(0xff00fe)

func newStencil(g *game, view playfield.View) stencil {
	stage := g.Stage(view)
	stage.Color = uncovered
	return stencil{game: g, painter: raster.New(stage), view: view}
}

// covered returns a function of a pixel of the level.
func (s stencil) covered(frame *scene.Frame) func(x, y int) bool {
	picture := s.painter.Draw(frame, raster.Options{})
	return func(x, y int) bool {
		return scene.Color(picture.RGBAAt(x+int(frame.Bias.X), y+int(frame.Bias.Y))) != uncovered
	}
}

func (s stencil) terrain() (func(x, y int) bool, image.Rectangle) {
	frame := drawFrame(s.game, s.view)
	frame.Background, frame.Foreground = nil, nil
	frame.Objects = slices.DeleteFunc(frame.Objects, func(o scene.Object) bool { return o.Name != "terrain" && o.Name != "loop" })
	return s.covered(frame), s.cameraWindow(viewSize(s.view))
}

func (l *level) solidPixel(x, y int, on layer) bool {
	return l.mask(l.At(cellOf(x), cellOf(y)).terrain[on]).has(x&15, y&15)
}

func TestWhatIsDrawnIsWhatIsSolid(t *testing.T) {
	template, _ := readShipped("template.tmx")
	for name, g := range map[string]*game{
		"text": startOn(t, "run", "S.........O.........#.#..../\\..", "#####################.#rR#####)", "###############################"),
		"map":  imported(t, template),
	} {
		l, s := g.level, newStencil(g, playfield.View{Portrait: true})
		expect(t, name+": loops", len(l.art().loops), map[string]int{"text": 1, "map": 2}[name])
		for left := 0; left < l.width*cellSize; left += 300 {
			g.lookAt(left, l.height*cellSize-140)
			covered, window := s.terrain()
			window = window.Intersect(pixelsOf(l.Bounds()).Inset(1))
			for i := range window.Dx() * window.Dy() {
				x, y := window.Min.X+i%window.Dx(), window.Min.Y+i/window.Dx()
				either := func(x, y int) bool { return l.solidPixel(x, y, layerA) || l.solidPixel(x, y, layerB) }
				wall := l.solidPixel(x, y, layerA) && l.solidPixel(x, y, layerB)
				surface := !either(x-1, y) || !either(x+1, y) || !either(x, y-1) || !either(x, y+1)
				if wall && !covered(x, y) && (surface || !l.art().at(cellOf(x), cellOf(y)).loop) {
					t.Fatalf("%s: an invisible wall at %d, %d", name, x, y)
				}
				ornament := l.openGround(cellOf(x), cellOf(y)+1) || l.terrain(cellOf(x), cellOf(y), layerA) == platform
				if covered(x, y) && !either(x, y) && !ornament {
					t.Fatalf("%s: %d, %d looks solid", name, x, y)
				}
			}
		}
	}
}

func TestALoopIsARingThatTheRunnerPassesThrough(t *testing.T) {
	g := startOn(t, "run", "......S...O.........", "####################")
	covered, _ := newStencil(g, playfield.View{Portrait: true}).terrain()
	middle := image.Pt(10*cellSize, (g.level.height-1)*cellSize-curveRadius)
	for angle := range 128 {
		at := fixed.Angle(2 * angle).Vec(fixed.Of(curveRadius + cellSize/2))
		expect(t, fmt.Sprint("track at angle ", 2*angle), covered(middle.X+at.X.Int(), middle.Y+at.Y.Int()), true)
	}
	for _, corner := range []image.Point{{-66, -58}, {65, -58}, {-78, 50}, {77, 50}} {
		expect(t, fmt.Sprint("sky at ", corner), covered(middle.X+corner.X, middle.Y+corner.Y), false)
	}
	frame := drawFrame(g, playfield.View{})
	halves, player := named(frame, "loop"), named(frame, "player")[0]
	expect(t, "the runner is between the halves", len(halves) == 2 && halves[0] < player && player < halves[1], true)
}

func TestTheBackdropLeavesNoGaps(t *testing.T) {
	for _, view := range views {
		for _, act := range acts() {
			g := gameOn([]*level{act}, false)
			s := newStencil(g, view)
			for i := range 12 {
				frame := drawFrame(g.lookAt(200+1201*i, 400+41*i), view)
				picture := s.painter.Draw(frame, raster.Options{})
				if bytes.Contains(picture.Pix, []byte{uncovered.R, uncovered.G, uncovered.B, 255}) {
					t.Errorf("%s has a gap at %v, portrait %v", act.name, frame.Bias, view.Portrait)
				}
			}
		}
	}
}

func TestTheViewShowsLittleGroundUnlessThereIsADrop(t *testing.T) {
	deep := slices.Repeat([]string{strings.Repeat("#", 60)}, 24)
	for _, view := range views {
		size := viewSize(view)
		g := startOn(t, "run", append([]string{"S"}, deep...)...).hold(60, 0)
		if share := 100 * (g.cameraWindow(size).Max.Y - cellSize) / size.Y; share < 20 || share > 26 {
			t.Errorf("level ground fills %d%% of the view", share)
		}
		for g.hold(1, keyJump, jump); !g.runner.grounded; g.hold(1, keyJump) {
			expect(t, "the ground is in view during a jump", g.cameraWindow(size).Max.Y > cellSize, true)
		}
		g = startOn(t, "run", append([]string{"..S", "#####", "#####", "#####", "#####", "#####...^"}, deep...)...).hold(60, 0)
		expect(t, "spikes five cells down are in view", g.cameraWindow(size).Max.Y >= 6*cellSize, true)
	}
}

func TestTheWalkerFacesItsWayAndStrides(t *testing.T) {
	type look struct {
		source  scene.Region
		flipped bool
	}
	g := startOn(t, "walk", slices.Insert(slices.Repeat([]string{strings.Repeat(".", 41)}, 40), 20, strings.Repeat(".", 20)+"S")...)
	current := func() look {
		frame := drawFrame(g, playfield.View{})
		o := frame.Objects[named(frame, "player")[0]]
		return look{o.Source, o.FlipX}
	}
	first, seen := current(), map[look]bool{}
	for _, heading := range []playfield.Action{left, right, up, down} {
		g.hold(1, 1<<heading, heading)
		for range 50 {
			g.hold(1, 1<<heading)
			seen[current()] = true
		}
	}
	expect(t, "pictures", len(seen), 16)
	g.hold(20, 0)
	expect(t, "it starts and stops facing the viewer", current(), first)
}

// frameCost returns how many times a frame paints each pixel, and how many pictures it copies.
func frameCost(frame *scene.Frame, size image.Point) (overdraw float64, draws int) {
	area := 0
	for _, layer := range frame.Layers() {
		window := image.Rectangle{Max: size}
		if layer != &frame.Foreground {
			window = window.Sub(image.Pt(int(frame.Bias.X), int(frame.Bias.Y)))
		}
		for _, o := range *layer {
			box := image.Rect(int(o.X), int(o.Y), int(o.X+o.Width), int(o.Y+o.Height))
			add := func(box image.Rectangle) {
				box = box.Intersect(window)
				area += box.Dx() * box.Dy()
				draws++
			}
			if o.Kind != scene.KindTiles {
				add(box)
			}
			for i, tile := range o.Cells {
				if tile != 0 {
					add(box.Add(image.Pt(i%o.Columns, i/o.Columns).Mul(cellSize)))
				}
			}
		}
	}
	return float64(area) / float64(size.X*size.Y), draws
}

// An exported site paints its art at start-up, and may have no GPU.
func TestThePictureIsCheap(t *testing.T) {
	g := newGame(playfield.Values{"mode": "run"})
	pixels := 0
	for _, asset := range g.Stage(playfield.View{}).Images {
		size, _ := png.DecodeConfig(bytes.NewReader(asset.Data))
		pixels += size.Width * size.Height
	}
	const frames = 60
	overdraw, draws := 0.0, 0
	for range frames {
		o, d := frameCost(drawFrame(g.hold(15, keyRight), playfield.View{}), viewSize(playfield.View{}))
		overdraw, draws = overdraw+o/frames, draws+d
	}
	if pixels > 1_900_000 || overdraw > 2.2 || draws/frames > 130 {
		t.Errorf("the stage has %d pixels; a frame paints each of its own %.2f times, in %d draws", pixels, overdraw, draws/frames)
	}
}
