package vocabulary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/scene"
)

var drawingBuiltins = []definition{
	{usage: `rect(x, y, w, h, color="white")`, phase: inDraw, impl: func(c *call) interp.Value {
		at := c.pointArg(0)
		w := clampPixels(c.floatArg(2))
		h := clampPixels(c.floatArg(3))
		return c.addObject(scene.Rect(at.X+min(w, 0), at.Y+min(h, 0), math.Abs(w), math.Abs(h), c.colorArg(4)))
	}},
	{usage: `circle(x, y, r, color="white")`, phase: inDraw, impl: func(c *call) interp.Value {
		at := c.pointArg(0)
		return c.addObject(scene.Circle(at.X, at.Y, clampPixels(max(c.floatArg(2), 0)), c.colorArg(3)))
	}},
	{usage: `line(x1, y1, x2, y2, color="white", width=1)`, phase: inDraw, impl: func(c *call) interp.Value {
		from, to := c.pointArg(0), c.pointArg(2)
		return c.addObject(scene.Line(from.X, from.Y, to.X, to.Y, clampPixels(max(c.floatArgOr(5, 1), 0)), c.colorArg(4)))
	}},
	{usage: `polygon(points, color="white")`, phase: inDraw, impl: drawPolygon},
	{usage: `text(value, x, y, color="white", size=24, align="left")`, phase: inDraw, impl: drawText},
	{usage: `image(name, x, y, scale=1, angle=0, flip=False, flip_y=False, frame=None, frames=1, fps=8)`, phase: inDraw, impl: drawImage},
	{usage: `tiles(board, x, y, size, looks=None, gap=0)`, phase: inDraw, impl: drawTiles},
	{usage: `camera(x, y)`, phase: inDraw, impl: func(c *call) interp.Value {
		c.Camera = scene.Point{X: math.Round(c.floatArg(0)), Y: math.Round(c.floatArg(1))} // whole pixels, so that all objects round alike and scroll together
		return none
	}},
}

// pointArg returns arguments i and i+1 as a position on the screen.
func (c *call) pointArg(i int) scene.Point { return c.toScreen(c.floatArg(i), c.floatArg(i+1)) }

func (c *call) toScreen(x, y float64) scene.Point {
	return scene.Point{X: clampPixels(x - c.Camera.X), Y: clampPixels(y - c.Camera.Y)}
}

// clampPixels limits a coordinate or a size to a range that every viewer can draw.
func clampPixels(pixels float64) float64 { return min(max(pixels, -1e7), 1e7) }

func (c *call) colorArg(i int) scene.Color {
	if !c.hasArg(i) {
		return scene.RGB(0xffffff)
	}
	color, f := Color(c.in, c.args[i])
	c.fail(f)
	return color
}

func (c *call) addObject(o scene.Object) interp.Value {
	const stepsPerObject = 30
	c.in.Step(stepsPerObject)
	c.AddObject(c.in, o)
	return none
}

func drawPolygon(c *call) interp.Value {
	var points []scene.Point
	for _, corner := range c.listArg(0) {
		var x, y float64
		okX, okY := false, false
		if sequenceLen(c.in, corner) == 2 {
			x, okX = asFloat(c.in, c.in.GetItem(corner, interp.Int(0)))
			y, okY = asFloat(c.in, c.in.GetItem(corner, interp.Int(1)))
		}
		if !okX || !okY || !finite(x) || !finite(y) {
			c.failArg(0, "a list of (x, y) pairs")
		}
		points = append(points, c.toScreen(x, y))
	}
	if len(points) < 3 {
		c.failArg(0, "three or more (x, y) pairs")
	}
	return c.addObject(scene.Polygon(c.colorArg(1), points...))
}

func drawText(c *call) interp.Value {
	const maxLen = 1000
	at := c.pointArg(1)
	color := c.colorArg(3)
	align := scene.Left
	size := int(min(max(c.floatArgOr(4, 24), 1), scene.MaxFontSize))
	if c.hasArg(5) {
		i := slices.Index([]string{"left", "center", "right", "centre"}, c.stringArg(5))
		if i < 0 {
			c.failArg(5, `"left", "center" or "right"`)
		}
		align = []scene.Align{scene.Left, scene.Center, scene.Right, scene.Center}[i]
	}
	fade := 1 - float64(color.A)/255
	for line := range strings.SplitSeq(c.in.Str(c.args[0]), "\n") {
		line = strings.ToValidUTF8(line[:min(len(line), maxLen)], "")
		c.addObject(scene.Text(line, at.X, at.Y, scene.PixelFont(size), color.Alpha(1)).Aligned(align).Faded(fade))
		c.in.Step(len(line) / 4)
		at.Y += float64(size * 5 / 4)
	}
	return none
}

func drawImage(c *call) interp.Value {
	at := c.pointArg(1)
	scale := clampPixels(c.floatArgOr(3, 1))
	stripFrames := c.intArgOr(8, 1)
	frame := int(math.Mod(math.Floor(c.floatArgOr(7, float64(c.Tick)*clampPixels(c.floatArgOr(9, 8))/host.TickRate)), 1<<40))
	name := c.args[0]
	if _, isString := name.Text(); !isString {
		if n := sequenceLen(c.in, name); n > 0 {
			name = c.in.GetItem(name, interp.Int(wrap(frame, n)))
		}
	}
	text, isString := name.Text()
	if !isString {
		c.failArg(0, "a name in quotes, or a list of names,")
	}
	p, f := c.FindImage(text)
	c.fail(f)
	if stripFrames < 1 || stripFrames > p.Frames[0].Width {
		c.failArg(8, "the number of pictures that stand side by side in the file")
	}
	o := imageFrame(p, frame, stripFrames)
	o.Width, o.Height = o.Width*math.Abs(scale), o.Height*math.Abs(scale)
	o.X = at.X
	o.Y = at.Y
	o.FlipX = c.boolArg(5)
	o.FlipY = c.boolArg(6)
	if degrees := math.Mod(c.floatArgOr(4, 0), 360); degrees != 0 {
		o.X, o.Y = o.X+o.Width/2, o.Y+o.Height/2
		o = o.Pivoted(-degrees * math.Pi / 180)
	}
	return c.addObject(o)
}

// imageFrame returns frame n at its default size. The image is treated as a horizontal strip of the
// given number of frames.
func imageFrame(p host.Image, n, stripFrames int) scene.Object {
	s := p.Frames[wrap(n, len(p.Frames))]
	s.Width /= stripFrames
	s.X += wrap(n, stripFrames) * s.Width
	o := s.At(0, 0)
	o.Width, o.Height = o.Width*p.Scale, o.Height*p.Scale
	return o
}

func wrap(n, count int) int { return (n%count + count) % count }

// drawTiles draws only the cells that are on the screen, so a level may be any length.
func drawTiles(c *call) interp.Value {
	board := c.gridArg(0)
	at := c.pointArg(1)
	size := clampPixels(c.floatArg(3))
	gap := clampPixels(c.floatArgOr(5, 0))
	drawn := map[interp.Value]scene.Object{} // since finding what a name stands for can be slow
	for cell := range board.Filled(c.in) {
		x, y := at.X+float64(cell.X)*size, at.Y+float64(cell.Y)*size
		if x+size <= 0 || y+size <= 0 || x >= float64(c.Width) || y >= float64(c.Height) {
			continue
		}
		appearance := c.appearance(cell.Value, c.args[4])
		if !appearance.IsSet() {
			continue
		}
		o, known := drawn[appearance]
		if !known {
			o = c.tile(appearance, max(size-gap, 0))
			drawn[appearance] = o
		}
		o.X, o.Y = x, y
		c.addObject(o)
	}
	return none
}

// appearance returns how a cell looks, which is unset if it is not drawn.
func (c *call) appearance(cell, looks interp.Value) interp.Value {
	switch table := looks.Unwrap().Object().(type) {
	case *interp.Dict:
		return table.Get(c.in, cell)
	case *state.Grid:
		return c.in.GetItem(looks, cell)
	}
	if looks.Given() {
		return looks
	}
	return cell
}

// tile returns a square of a colour or an image.
func (c *call) tile(appearance interp.Value, size float64) scene.Object {
	name, _ := appearance.Text()
	if color, err := scene.ParseColor(name); err == nil {
		return scene.Rect(0, 0, size, size, color)
	} else if name == "" {
		if color, notColor := Color(c.in, appearance); notColor == nil {
			return scene.Rect(0, 0, size, size, color)
		}
	}
	p, notImage := c.FindImage(name)
	if notImage != nil && strings.Contains(name, ".") {
		c.fail(notImage)
	} else if notImage != nil {
		c.fail(fault.New(fmt.Sprintf("A cell would be drawn as %s, which is neither a colour nor an image.", c.summary(appearance)),
			fault.Suggest(name, slices.Concat(ColorNames, c.ImageNames()), "%q", `Say how each value looks: tiles(board, 0, 0, 32, {1: "red", "#": "brick"}).`)))
	}
	o := imageFrame(p, c.Tick*8/host.TickRate, 1)
	o.Width, o.Height = size, size
	return o
}
