package vocabulary

import (
	"math"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

var drawingBuiltins = []definition{
	{usage: `rect(x, y, w, h, color="white", outline=0, alpha=1)`, phase: inDraw, quick: quickRect, impl: func(c *call) interp.Value {
		at := c.pointArg(0)
		w := clampPixels(c.floatArg(2))
		h := clampPixels(c.floatArg(3))
		return c.addShape(&scene.Object{Kind: scene.KindRect, X: at.X + min(w, 0), Y: at.Y + min(h, 0), Width: math.Abs(w), Height: math.Abs(h), Color: c.colorArg(4)}, 5)
	}},
	{usage: `circle(x, y, r, color="white", outline=0, alpha=1)`, phase: inDraw, impl: func(c *call) interp.Value {
		at := c.pointArg(0)
		return c.addShape(new(scene.Circle(at.X, at.Y, clampPixels(max(c.floatArg(2), 0)), c.colorArg(3))), 4)
	}},
	{usage: `line(x1, y1, x2, y2, color="white", width=1, alpha=1)`, phase: inDraw, impl: func(c *call) interp.Value {
		from, to := c.pointArg(0), c.pointArg(2)
		return c.addObject(new(scene.Line(from.X, from.Y, to.X, to.Y, clampPixels(max(c.floatArgOr(5, 1), 0)), c.colorArg(4)).Faded(1 - c.shareArg(6))))
	}},
	{usage: `polygon(points, color="white", outline=0, alpha=1)`, phase: inDraw, impl: drawPolygon},
	{usage: textUsage, phase: inDraw, impl: drawText},
	{usage: `image(name, x, y, scale=1, angle=0, flip=False, flip_y=False, frame=None, frames=1, fps=8, rows=1, row=None, alpha=1)`, phase: inDraw, impl: drawImage},
	{usage: `image_size(name)`, impl: imageSize},
	{usage: `tiles(board, x, y, size, looks=None, gap=0, frames=None, rows=1)`, phase: inDraw, impl: drawTiles},
	{usage: `camera(x, y)`, phase: inDraw, impl: func(c *call) interp.Value {
		c.Camera = scene.Point{X: math.Round(c.floatArg(0)), Y: math.Round(c.floatArg(1))} // whole pixels, so that all objects round alike and scroll together
		return none
	}},
}

// quickRect draws the usual rect, which has four numbers and the colour that was last named.
func quickRect(in *interp.Interp, args []interp.Value) bool {
	c, _ := host.Of(in).SpareCall.(*call)
	if len(args) != 5 || c == nil || args[4] != c.lastColorName || c.Hook != "draw" || !c.Defers() {
		return false
	}
	var n [4]float64
	for i, v := range args[:4] {
		if v.IsInt() {
			n[i] = float64(v.Int64())
		} else if n[i] = v.Float64(); !v.IsFloat() || !finite(n[i]) {
			return false
		}
	}
	if n[2] <= 0 || n[3] <= 0 {
		return false
	}
	at := c.toScreen(n[0], n[1])
	in.Step(stepsPerCall + stepsPerObject)
	c.DeferRect(in, &canvas.Rect{X: at.X + 0, Y: at.Y + 0, Width: clampPixels(n[2]), Height: clampPixels(n[3]), Color: c.lastColor}) // adding 0 turns -0 into 0
	return true
}

// pointArg returns arguments i and i+1 as a position on the screen.
func (c *call) pointArg(i int) scene.Point { return c.toScreen(c.floatArg(i), c.floatArg(i+1)) }

func (c *call) toScreen(x, y float64) scene.Point {
	return scene.Point{X: clampPixels(x - c.Camera.X), Y: clampPixels(y - c.Camera.Y)}
}

// clampPixels limits a coordinate or a size to a range that every viewer can draw.
func clampPixels(pixels float64) float64 {
	const limit = 1e7
	if math.Abs(pixels) > limit {
		return math.Copysign(limit, pixels)
	}
	return pixels
}

func (c *call) colorArg(i int) scene.Color {
	if !c.hasArg(i) {
		return scene.RGB(0xffffff)
	}
	if c.args[i] == c.lastColorName {
		return c.lastColor
	}
	color, f := Color(c.in, c.args[i])
	c.fail(f)
	if _, isName := c.args[i].Object().(*interp.Str); isName {
		c.lastColorName, c.lastColor = c.args[i], color
	}
	return color
}

func (c *call) addObject(o *scene.Object) interp.Value {
	c.in.Step(stepsPerObject)
	c.AddObject(c.in, o)
	return none
}

// shareArg returns an alpha or a volume, which is 1 if it is left out.
func (c *call) shareArg(i int) float64 {
	if !c.hasArg(i) {
		return 1
	}
	return min(max(c.floatArg(i), 0), 1)
}

// outlineArg returns nil for no outline.
func (c *call) outlineArg(i int) *scene.Style {
	if thickness := clampPixels(c.floatArgOr(i, 0)); thickness > 0 {
		return &scene.Style{Stroke: thickness}
	}
	return nil
}

// addShape adds a shape whose outline and alpha are arguments i and i+1.
func (c *call) addShape(o *scene.Object, i int) interp.Value {
	o.Style = c.outlineArg(i)
	o.Fade = 1 - c.shareArg(i+1)
	return c.addObject(o)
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
	return c.addShape(new(scene.Polygon(c.colorArg(1), points...)), 2)
}
