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

// maxShapes is the most in one picture. A polygon counts by its points.
const maxShapes = 20_000

var drawingWords = []word{
	{usage: `rect(x, y, w, h, color="white")`, when: inDraw, do: func(c *call) starlark.Value {
		at, w, h := c.point(0), near(c.number(2)), near(c.number(3))
		return c.add(scene.Rect(at.X+min(w, 0), at.Y+min(h, 0), math.Abs(w), math.Abs(h), c.paint(4)))
	}},
	{usage: `circle(x, y, r, color="white")`, when: inDraw, do: func(c *call) starlark.Value {
		at := c.point(0)
		return c.add(scene.Circle(at.X, at.Y, near(max(c.number(2), 0)), c.paint(3)))
	}},
	{usage: `line(x1, y1, x2, y2, color="white", width=1)`, when: inDraw, do: func(c *call) starlark.Value {
		from, to := c.point(0), c.point(2)
		return c.add(scene.Line(from.X, from.Y, to.X, to.Y, near(max(c.numberOr(5, 1), 0)), c.paint(4)))
	}},
	{usage: `polygon(points, color="white")`, when: inDraw, do: drawPolygon},
	{usage: `text(value, x, y, color="white", size=24, align="left")`, when: inDraw, do: drawText},
	{usage: `image(name, x, y, scale=1, angle=0, flip=False, flip_y=False, frame=None, frames=1, fps=8)`, when: inDraw, do: drawImage},
	{usage: `tiles(board, x, y, size, looks=None, gap=0)`, when: inDraw, do: drawTiles},
	{usage: `camera(x, y)`, when: inDraw, do: func(c *call) starlark.Value {
		c.camera = scene.Point{X: math.Round(c.number(0)), Y: math.Round(c.number(1))} // whole, so that the scenery moves as one
		return nil
	}},
}

// point returns two arguments as a place on the screen.
func (c *call) point(i int) scene.Point { return c.onScreen(c.number(i), c.number(i+1)) }

func (c *call) onScreen(x, y float64) scene.Point {
	return scene.Point{X: near(x - c.camera.X), Y: near(y - c.camera.Y)}
}

// near keeps a place or a size that has run away within what every viewer can draw.
func near(pixels float64) float64 { return min(max(pixels, -1e7), 1e7) }

func (c *call) paint(i int) scene.Color {
	if !c.given(i) {
		return scene.RGB(0xffffff)
	}
	color, f := c.color(c.args[i])
	c.fail(f)
	return color
}

// add draws an object, and names it after the line that asks for it.
func (c *call) add(o scene.Object) starlark.Value {
	if c.shapes += max(len(o.Points), 1); c.shapes > maxShapes {
		c.fail(fault.New(fmt.Sprintf("The picture has more than the limit of %d shapes.", maxShapes),
			"Draw only what is on the screen, and remove the objects that have left it."))
		return nil
	}
	if at := c.caller.CallFrame(1).Pos; at != c.drawingAt {
		c.drawingAt, c.drawingName = at, at.Filename()+":"+strconv.Itoa(int(at.Line))
	}
	if c.objects == nil {
		c.objects = make(scene.Layer, 0, c.lastDrawn+8)
	}
	c.objects.Add(o.Named(c.drawingName))
	return nil
}

func drawPolygon(c *call) starlark.Value {
	var points []scene.Point
	for _, corner := range c.items(0) {
		pair, _ := corner.(starlark.Indexable)
		var x, y float64
		okX, okY := false, false
		if pair != nil && pair.Len() == 2 {
			x, okX = starlark.AsFloat(pair.Index(0))
			y, okY = starlark.AsFloat(pair.Index(1))
		}
		if !okX || !okY || !finite(x) || !finite(y) {
			c.wrong(0, "a list of (x, y) pairs")
			return nil
		}
		points = append(points, c.onScreen(x, y))
	}
	if len(points) < 3 {
		c.wrong(0, "three or more (x, y) pairs")
	}
	return c.add(scene.Polygon(c.paint(1), points...))
}

func drawText(c *call) starlark.Value {
	const longest = 1000
	at, color, align := c.point(1), c.paint(3), scene.Left
	size := int(min(max(c.numberOr(4, 24), 1), scene.MaxFontSize))
	if c.given(5) {
		i := slices.Index([]string{"left", "center", "right", "centre"}, c.text(5))
		if i < 0 {
			c.wrong(5, `"left", "center" or "right"`)
			return nil
		}
		align = []scene.Align{scene.Left, scene.Center, scene.Right, scene.Center}[i]
	}
	fade := 1 - float64(color.A)/255
	for line := range strings.SplitSeq(display(c.args[0]), "\n") {
		line = strings.ToValidUTF8(line[:min(len(line), longest)], "")
		if c.add(scene.Text(line, at.X, at.Y, scene.PixelFont(size), color.Alpha(1)).Aligned(align).Faded(fade)); c.err != nil {
			break
		}
		at.Y += float64(size * 5 / 4)
	}
	return nil
}

func drawImage(c *call) starlark.Value {
	at, scale, strip := c.point(1), near(c.numberOr(3, 1)), c.wholeOr(8, 1)
	frame := int(math.Mod(math.Floor(c.numberOr(7, float64(c.tick)*near(c.numberOr(9, 8))/TickRate)), 1<<40))
	name := c.args[0]
	if _, isText := name.(starlark.String); !isText {
		if names, isList := name.(starlark.Indexable); isList && names.Len() > 0 {
			name = names.Index(wrap(frame, names.Len()))
		}
	}
	text, isText := name.(starlark.String)
	if !isText {
		c.wrong(0, "a name in quotes, or a list of names,")
		return nil
	}
	p, f := c.picture(string(text))
	if c.fail(f); c.err != nil {
		return nil
	}
	if strip < 1 || strip > p.frames[0].Width {
		c.wrong(8, "the number of pictures that stand side by side in the file")
		return nil
	}
	o := p.frame(frame, strip)
	o.Width, o.Height = o.Width*math.Abs(scale), o.Height*math.Abs(scale)
	o.X, o.Y, o.FlipX, o.FlipY = at.X, at.Y, c.flag(5), c.flag(6)
	if degrees := math.Mod(c.numberOr(4, 0), 360); degrees != 0 {
		o.X, o.Y = o.X+o.Width/2, o.Y+o.Height/2
		o = o.Pivoted(-degrees * math.Pi / 180)
	}
	return c.add(o)
}

func wrap(n, count int) int { return (n%count + count) % count }

// drawTiles draws the cells that are on the screen, so a level may be any length.
func drawTiles(c *call) starlark.Value {
	board, at, size, gap := c.grid(0), c.point(1), near(c.number(3)), near(c.numberOr(5, 0))
	looks, isTable := c.args[4].(starlark.Mapping)
	if c.err != nil {
		return nil
	}
	for cell := range board.Filled() {
		x, y := at.X+float64(cell.X)*size, at.Y+float64(cell.Y)*size
		if x+size <= 0 || y+size <= 0 || x >= float64(c.info.Width) || y >= float64(c.info.Height) {
			continue
		}
		look := cell.Value
		if isTable {
			var found bool
			if look, found, c.err = looks.Get(cell.Value); !found && c.err == nil {
				continue
			}
		} else if c.given(4) {
			look = c.args[4]
		}
		if c.err == nil {
			c.tile(look, x, y, max(size-gap, 0))
		}
		if c.err != nil {
			break
		}
	}
	return nil
}

// tile draws a square of a colour or an image.
func (c *call) tile(look starlark.Value, x, y, size float64) {
	name, isName := starlark.AsString(look)
	if !isName || c.pictures[name].frames == nil || colornames.Map[name].A > 0 { // a known image skips the search for a near colour
		if color, notColor := c.color(look); notColor == nil {
			c.add(scene.Rect(x, y, size, size, color))
			return
		}
	}
	if p, notImage := c.picture(name); notImage == nil {
		o := p.frame(c.tick*8/TickRate, 1)
		o.X, o.Y, o.Width, o.Height = x, y, size, size
		c.add(o)
	} else if strings.Contains(name, ".") {
		c.fail(notImage)
	} else {
		c.fail(fault.New(fmt.Sprintf("A cell would be drawn as %s, which is neither a colour nor an image.", value.Brief(look)),
			fault.Suggest(name, slices.Concat(colorNames, c.imageNames()), "%q", `Say how each value looks: tiles(board, 0, 0, 32, {1: "red", "#": "brick"}).`)))
	}
}
