package vocabulary

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

const textUsage = `text(value, x, y, color="white", size=24, align="left", width=None, font=None, outline=0, outline_color="black", alpha=1)`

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
	font := canvas.PixelFont(size)
	if c.hasArg(7) {
		file, f := c.FindFont(c.stringArg(7))
		c.fail(f)
		font = c.Graphics().Font(file, size)
	}
	style := c.outlineArg(8)
	if style != nil {
		style.StrokeColor = scene.RGB(0)
		if c.hasArg(9) {
			style.StrokeColor = c.colorArg(9).Alpha(1)
		}
	}
	fade := 1 - float64(color.A)/255*c.shareArg(10)
	text := c.in.Str(c.args[0])
	if c.hasArg(6) {
		text = strings.Join(font.Wrap(c.in, text, max(c.floatArg(6), 1)), "\n")
	}
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.ToValidUTF8(line[:min(len(line), maxLen)], "")
		o := font.Line(line, at.X, at.Y, 0, align, color.Alpha(1)).Faded(fade)
		o.Style = style
		c.addObject(&o)
		c.in.Step(len(line) / 4)
		at.Y += float64(font.LineHeight)
	}
	return none
}
