package vm

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"golang.org/x/image/colornames"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/value"
	"github.com/playfield/playfield/scene"
)

// maxShapes is the limit on shapes in one frame. Each point of a polygon counts as one.
const maxShapes = 20_000

var drawingBuiltins = []builtinDef{
	{usage: `rect(x, y, w, h, color="white")`, phase: inDraw, impl: func(c *call) starlark.Value {
		at := c.pointArg(0)
		w := clampPixels(c.floatArg(2))
		h := clampPixels(c.floatArg(3))
		return c.addObject(scene.Rect(at.X+min(w, 0), at.Y+min(h, 0), math.Abs(w), math.Abs(h), c.colorArg(4)))
	}},
	{usage: `circle(x, y, r, color="white")`, phase: inDraw, impl: func(c *call) starlark.Value {
		at := c.pointArg(0)
		return c.addObject(scene.Circle(at.X, at.Y, clampPixels(max(c.floatArg(2), 0)), c.colorArg(3)))
	}},
	{usage: `line(x1, y1, x2, y2, color="white", width=1)`, phase: inDraw, impl: func(c *call) starlark.Value {
		from, to := c.pointArg(0), c.pointArg(2)
		return c.addObject(scene.Line(from.X, from.Y, to.X, to.Y, clampPixels(max(c.floatArgOr(5, 1), 0)), c.colorArg(4)))
	}},
	{usage: `polygon(points, color="white")`, phase: inDraw, impl: drawPolygon},
	{usage: `text(value, x, y, color="white", size=24, align="left")`, phase: inDraw, impl: drawText},
	{usage: `image(name, x, y, scale=1, angle=0, flip=False, flip_y=False, frame=None, frames=1, fps=8)`, phase: inDraw, impl: drawImage},
	{usage: `tiles(board, x, y, size, looks=None, gap=0)`, phase: inDraw, impl: drawTiles},
	{usage: `camera(x, y)`, phase: inDraw, impl: func(c *call) starlark.Value {
		c.camera = scene.Point{X: math.Round(c.floatArg(0)), Y: math.Round(c.floatArg(1))} // whole pixels, so that all objects round alike and scroll together
		return nil
	}},
}

// pointArg returns arguments i and i+1 as a position on the screen.
func (c *call) pointArg(i int) scene.Point { return c.toScreen(c.floatArg(i), c.floatArg(i+1)) }

func (c *call) toScreen(x, y float64) scene.Point {
	return scene.Point{X: clampPixels(x - c.camera.X), Y: clampPixels(y - c.camera.Y)}
}

// clampPixels limits a coordinate or a size to a range that every viewer can draw.
func clampPixels(pixels float64) float64 { return min(max(pixels, -1e7), 1e7) }

func (c *call) colorArg(i int) scene.Color {
	if !c.hasArg(i) {
		return scene.RGB(0xffffff)
	}
	color, f := c.color(c.args[i])
	c.fail(f)
	return color
}

// addObject adds an object to the frame, and names it after the source line that drew it.
func (c *call) addObject(o scene.Object) starlark.Value {
	c.shapes += max(len(o.Points), 1)
	if c.shapes > maxShapes {
		c.fail(fault.New(fmt.Sprintf("The picture has more than the limit of %d shapes.", maxShapes),
			"Draw only what is on the screen, and remove the objects that have left it."))
		return nil
	}
	if at := c.caller.CallFrame(1).Pos; at != c.lastDrawPos {
		c.lastDrawPos = at
		c.lastDrawName = at.Filename() + ":" + strconv.Itoa(int(at.Line))
	}
	if c.objects == nil {
		c.objects = make(scene.Layer, 0, c.lastObjectCount+8)
	}
	c.objects.Add(o.Named(c.lastDrawName))
	return nil
}

func drawPolygon(c *call) starlark.Value {
	var points []scene.Point
	for _, corner := range c.listArg(0) {
		pair, _ := corner.(starlark.Indexable)
		var x, y float64
		okX, okY := false, false
		if pair != nil && pair.Len() == 2 {
			x, okX = starlark.AsFloat(pair.Index(0))
			y, okY = starlark.AsFloat(pair.Index(1))
		}
		if !okX || !okY || !finite(x) || !finite(y) {
			c.failArg(0, "a list of (x, y) pairs")
			return nil
		}
		points = append(points, c.toScreen(x, y))
	}
	if len(points) < 3 {
		c.failArg(0, "three or more (x, y) pairs")
	}
	return c.addObject(scene.Polygon(c.colorArg(1), points...))
}

func drawText(c *call) starlark.Value {
	const maxLen = 1000
	at := c.pointArg(1)
	color := c.colorArg(3)
	align := scene.Left
	size := int(min(max(c.floatArgOr(4, 24), 1), scene.MaxFontSize))
	if c.hasArg(5) {
		i := slices.Index([]string{"left", "center", "right", "centre"}, c.stringArg(5))
		if i < 0 {
			c.failArg(5, `"left", "center" or "right"`)
			return nil
		}
		align = []scene.Align{scene.Left, scene.Center, scene.Right, scene.Center}[i]
	}
	fade := 1 - float64(color.A)/255
	for line := range strings.SplitSeq(display(c.args[0]), "\n") {
		line = strings.ToValidUTF8(line[:min(len(line), maxLen)], "")
		c.addObject(scene.Text(line, at.X, at.Y, scene.PixelFont(size), color.Alpha(1)).Aligned(align).Faded(fade))
		if c.err != nil {
			break
		}
		at.Y += float64(size * 5 / 4)
	}
	return nil
}

func drawImage(c *call) starlark.Value {
	at := c.pointArg(1)
	scale := clampPixels(c.floatArgOr(3, 1))
	stripFrames := c.intArgOr(8, 1)
	frame := int(math.Mod(math.Floor(c.floatArgOr(7, float64(c.tick)*clampPixels(c.floatArgOr(9, 8))/TickRate)), 1<<40))
	name := c.args[0]
	if _, isString := name.(starlark.String); !isString {
		if names, isList := name.(starlark.Indexable); isList && names.Len() > 0 {
			name = names.Index(wrap(frame, names.Len()))
		}
	}
	text, isString := name.(starlark.String)
	if !isString {
		c.failArg(0, "a name in quotes, or a list of names,")
		return nil
	}
	p, f := c.findImage(string(text))
	c.fail(f)
	if c.err != nil {
		return nil
	}
	if stripFrames < 1 || stripFrames > p.frames[0].Width {
		c.failArg(8, "the number of pictures that stand side by side in the file")
		return nil
	}
	o := p.frame(frame, stripFrames)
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

func wrap(n, count int) int { return (n%count + count) % count }

// drawTiles draws only the cells that are on the screen, so a level may be any length.
func drawTiles(c *call) starlark.Value {
	board := c.gridArg(0)
	at := c.pointArg(1)
	size := clampPixels(c.floatArg(3))
	gap := clampPixels(c.floatArgOr(5, 0))
	looks, isMapping := c.args[4].(starlark.Mapping)
	if c.err != nil {
		return nil
	}
	for cell := range board.Filled() {
		x, y := at.X+float64(cell.X)*size, at.Y+float64(cell.Y)*size
		if x+size <= 0 || y+size <= 0 || x >= float64(c.info.Width) || y >= float64(c.info.Height) {
			continue
		}
		appearance := cell.Value
		if isMapping {
			var found bool
			appearance, found, c.err = looks.Get(cell.Value)
			if !found && c.err == nil {
				continue
			}
		} else if c.hasArg(4) {
			appearance = c.args[4]
		}
		if c.err == nil {
			c.tile(appearance, x, y, max(size-gap, 0))
		}
		if c.err != nil {
			break
		}
	}
	return nil
}

// tile draws a square of a colour or an image.
func (c *call) tile(appearance starlark.Value, x, y, size float64) {
	name, isName := starlark.AsString(appearance)
	if !isName || c.images[name].frames == nil || colornames.Map[name].A > 0 { // skip parsing a known image's name as a colour, which searches for a suggestion when it fails
		if color, notColor := c.color(appearance); notColor == nil {
			c.addObject(scene.Rect(x, y, size, size, color))
			return
		}
	}
	if p, notImage := c.findImage(name); notImage == nil {
		o := p.frame(c.tick*8/TickRate, 1)
		o.X, o.Y, o.Width, o.Height = x, y, size, size
		c.addObject(o)
	} else if strings.Contains(name, ".") {
		c.fail(notImage)
	} else {
		c.fail(fault.New(fmt.Sprintf("A cell would be drawn as %s, which is neither a colour nor an image.", value.Summary(appearance)),
			fault.Suggest(name, slices.Concat(colorNames, c.imageNames()), "%q", `Say how each value looks: tiles(board, 0, 0, 32, {1: "red", "#": "brick"}).`)))
	}
}
