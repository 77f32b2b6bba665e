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

func drawImage(c *call) interp.Value {
	at := c.pointArg(1)
	scale := clampPixels(c.floatArgOr(3, 1))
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
	layout := c.sheetArgs(p, 8, 10)
	if c.hasArg(11) {
		frame = wrap(c.intArg(11), layout.rows)*layout.columns + wrap(frame, layout.columns)
	}
	o := imageFrame(p, frame, layout).Faded(1 - c.shareArg(12))
	o.Width, o.Height = o.Width*math.Abs(scale), o.Height*math.Abs(scale)
	o.X = at.X
	o.Y = at.Y
	o.FlipX = c.boolArg(5)
	o.FlipY = c.boolArg(6)
	return c.addObject(new(turned(o, c.floatArgOr(4, 0))))
}

// turned rotates an image clockwise about its centre.
func turned(o scene.Object, degrees float64) scene.Object {
	if degrees = math.Mod(degrees, 360); degrees == 0 {
		return o
	}
	o.X, o.Y = o.X+float64(o.Width/2), o.Y+float64(o.Height/2)
	return o.Pivoted(-degrees * math.Pi / 180)
}

func imageSize(c *call) interp.Value {
	p, f := c.FindImage(c.stringArg(0))
	c.fail(f)
	o := imageFrame(p, 0, wholeImage)
	return c.in.NewTuple(interp.Int(int(o.Width)), interp.Int(int(o.Height)))
}

// sheet says how an image is cut into pictures, which are numbered in reading order.
type sheet struct{ columns, rows int }

var wholeImage = sheet{1, 1}

// sheetArgs reads the arguments frames and rows.
func (c *call) sheetArgs(p host.Image, frames, rows int) sheet {
	s := sheet{c.intArgOr(frames, 1), c.intArgOr(rows, 1)}
	if s.columns < 1 || s.columns > p.Frames[0].Width {
		c.failArg(frames, "the number of pictures that stand side by side in the file")
	}
	if s.rows < 1 || s.rows > p.Frames[0].Height {
		c.failArg(rows, "the number of rows of pictures in the file")
	}
	return s
}

// imageFrame returns frame n at its default size.
func imageFrame(p host.Image, n int, layout sheet) scene.Object {
	s := p.Frames[wrap(n, len(p.Frames))]
	s.Width /= layout.columns
	s.Height /= layout.rows
	n = wrap(n, layout.columns*layout.rows)
	s.X += n % layout.columns * s.Width
	s.Y += n / layout.columns * s.Height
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
		if c.hasArg(6) {
			o := c.sheetTile(cell.Value)
			o.X, o.Y, o.Width, o.Height = x, y, max(size-gap, 0), max(size-gap, 0)
			c.addObject(&o)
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
		c.addObject(&o)
	}
	return none
}

// sheetTile returns the picture that a cell's number stands for, in the sheet that is the argument looks of tiles.
func (c *call) sheetTile(cell interp.Value) scene.Object {
	if !c.hasArg(4) {
		c.failUsage(`With "frames", tiles needs the name of the sheet for "looks".`)
	}
	p, f := c.FindImage(c.stringArg(4))
	c.fail(f)
	layout := c.sheetArgs(p, 6, 7)
	if count := layout.columns * layout.rows; !cell.IsInt() || cell.Int64() < 1 || cell.Int64() > int64(count) {
		c.fail(fault.New(fmt.Sprintf("A cell holds %s, and the sheet's pictures are numbered from 1 to %d.", c.summary(cell), count),
			"Put a picture's number in each cell, or 0 for none."))
	}
	return imageFrame(p, int(cell.Int64())-1, layout)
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
	o := imageFrame(p, c.Tick*8/host.TickRate, wholeImage)
	o.Width, o.Height = size, size
	return o
}
