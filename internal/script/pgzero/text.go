package pgzero

import (
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/scene"
)

// The keywords of screen.draw.textbox. screen.draw.text has the same ones first.
const (
	textboxParameters = "fontname=None, sysfontname=None, bold=None, italic=None, underline=None, antialias=True, color=None, background=None, " +
		"gcolor=None, owidth=None, ocolor=None, shadow=None, scolor=None, alpha=1.0, lineheight=None, align=None, anchor=None, angle=0, cache=True"
	textParameters = textboxParameters + ", fontsize=None, width=None, widthem=None, left=None, centerx=None, right=None, top=None, centery=None, bottom=None, " +
		"topleft=None, midtop=None, topright=None, midleft=None, center=None, midright=None, bottomleft=None, midbottom=None, bottomright=None"
)

// The keywords' places among the arguments.
const (
	argFontname = iota + 3
	argSysfontname
	argBold
	argItalic
	argUnderline
	_ // antialias: edges are always smooth
	argColor
	argBackground
	argGcolor
	argOwidth
	argOcolor
	argShadow
	argScolor
	argAlpha
	argLineheight
	argAlign
	argAnchor
	argAngle
	_ // cache
	argFontsize
	argWidth
	argWidthem
	argLeft                  // and centerx, right, top, centery, bottom
	argTopleft = argLeft + 6 // and the other eight points, in reading order
)

const defaultFontSize = 24

// textBlock is a text that has been broken into lines.
type textBlock struct {
	font          canvas.Font
	lines         []string
	widths        []int
	spacing       float64 // from one line to the next
	width, height int
}

// textCall is one call of screen.draw.text or textbox.
type textCall struct {
	in   *machine
	args []value
	text string
}

func newTextCall(in *machine, args []value) textCall {
	text, isText := args[1].Text()
	if !isText {
		in.Teach(interp.AttributeError, "screen.draw.text draws only text, but this is "+describe(in, args[1])+".", `Turn it into text first: str(score), or f"Score: {score}".`)
	}
	in.Step(100)
	return textCall{in, args, strings.ReplaceAll(text, "\t", "    ")}
}

// number returns an argument, limited to a range that can be drawn.
func (t textCall) number(arg int, fallback float64) float64 {
	if !t.args[arg].Given() {
		return fallback
	}
	return bounded(toNumber(t.in, t.args[arg]).f)
}

func bounded(v float64) float64 {
	const limit = 1e6
	if math.IsNaN(v) {
		return 0
	}
	return min(max(v, -limit), limit)
}

func (t textCall) flag(arg int) bool { return t.args[arg].IsSet() && t.in.Truth(t.args[arg]) }

func (t textCall) color(arg int, fallback scene.Color) scene.Color {
	if !t.args[arg].Given() {
		return fallback
	}
	return toSceneColor(t.in, t.args[arg])
}

func (t textCall) font() fontSpec {
	spec := fontSpec{bold: t.flag(argBold), italic: t.flag(argItalic)}
	if t.args[argFontname].Given() {
		spec.file = findFont(t.in, t.args[argFontname], interp.KeyError)
		checkPortable(t.in, source.Font, source.Folders[source.Font], t.in.ToText(t.args[argFontname], "a font's name"))
	} else if t.args[argSysfontname].Given() {
		spec.family = toFamily(t.in, t.args[argSysfontname])
	}
	return spec
}

func (t textCall) layOut(font canvas.Font, maxWidth float64) textBlock {
	b := textBlock{font: font, lines: font.Wrap(t.in, t.text, maxWidth), spacing: float64(t.number(argLineheight, 1) * float64(font.LineHeight))}
	for _, line := range b.lines {
		b.widths = append(b.widths, font.Width(t.in, line))
	}
	b.width, b.height = slices.Max(b.widths), canvas.Whole(math.RoundToEven(float64(len(b.lines)-1)*b.spacing))+font.Height
	return b
}

func (t textCall) anchor(fallback float64) [2]float64 {
	if !t.args[argAnchor].Given() {
		return [2]float64{fallback, fallback}
	}
	x, y := toPoint(t.in, t.args[argAnchor])
	return [2]float64{bounded(x), bounded(y)}
}

// position returns the point that the text is placed by, and where that is in the text's box, from 0 to 1.
func (t textCall) position() (at, anchor [2]float64) {
	anchor = t.anchor(0)
	var known [2]bool
	place := func(axis int, to, share float64) { at[axis], anchor[axis], known[axis] = bounded(to), share, true }
	if t.args[2].Given() {
		x, y := toPoint(t.in, t.args[2])
		place(0, x, anchor[0])
		place(1, y, anchor[1])
	}
	for i, v := range t.args[argLeft:argTopleft] {
		if v.Given() {
			place(i/3, toNumber(t.in, v).f, float64(i%3)/2)
		}
	}
	for i, v := range t.args[argTopleft:] {
		if v.Given() {
			x, y := toPoint(t.in, v)
			place(0, x, float64(i%3)/2)
			place(1, y, float64(i/3)/2)
		}
	}
	if !known[0] || !known[1] {
		t.in.Teach(interp.ValueError, "screen.draw.text needs a position, both across and down.",
			`Write screen.draw.text("Hello", (10, 20)), or give center=(400, 300).`)
	}
	return at, anchor
}

func drawText(in *machine, args []value) value {
	t := newTextCall(in, args)
	at, anchor := t.position()
	spec := t.font()
	spec.size = canvas.Whole(math.RoundToEven(t.number(argFontsize, defaultFontSize)))
	maxWidth := t.number(argWidth, t.number(argWidthem, 0)*float64(spec.size))
	t.draw(t.layOut(spec.open(in), maxWidth), spec.size, at, anchor)
	return interp.None
}

func drawTextbox(in *machine, args []value) value {
	const maxSize = 256
	t := newTextCall(in, args)
	box, anchor, spec := toPixels(in, args[2]), t.anchor(0.5), t.font()
	layOut := func(size int) textBlock {
		spec.size = size
		return t.layOut(spec.open(in), float64(box.Dx()))
	}
	fits, tooLarge := 1, maxSize+1
	for tooLarge-fits > 1 {
		size := (fits + tooLarge) / 2
		if b := layOut(size); b.width <= box.Dx() && b.height <= box.Dy() {
			fits = size
		} else {
			tooLarge = size
		}
	}
	at := [2]float64{float64(box.Min.X) + float64(anchor[0]*float64(box.Dx())), float64(box.Min.Y) + float64(anchor[1]*float64(box.Dy()))}
	t.draw(layOut(fits), fits, at, anchor)
	return interp.None
}

// style returns the effects. Their units are shares of the font's size.
func (t textCall) style(size int) (s scene.Style) {
	const outlineUnits, shadowUnits, maxPixels, angleStep = 24, 18, 128, 3
	pixels := func(units float64, perEm float64) float64 {
		return min(max(math.Ceil(bounded(units)*float64(size)/perEm), -maxPixels), maxPixels)
	}
	if s.Stroke = max(pixels(t.number(argOwidth, 0), outlineUnits), 0); s.Stroke > 0 {
		s.StrokeColor = t.color(argOcolor, scene.RGB(0)).Alpha(1)
	}
	if t.args[argShadow].Given() {
		x, y := toPoint(t.in, t.args[argShadow])
		s.Shadow, s.ShadowColor = scene.Point{X: pixels(x, shadowUnits), Y: pixels(y, shadowUnits)}, t.color(argScolor, scene.RGB(0)).Alpha(1)
	}
	if t.args[argGcolor].Given() {
		s.Gradient = t.color(argGcolor, scene.Color{}).Alpha(1)
	}
	s.Angle = radians(math.RoundToEven(t.number(argAngle, 0)/angleStep) * angleStep)
	return s
}

// alignment returns where shorter lines stand, from 0 to 1.
func (t textCall) alignment(fallback float64) float64 {
	name, isName := t.args[argAlign].Or(interp.None).Text()
	if !isName {
		return t.number(argAlign, fallback)
	}
	i := slices.Index([]string{"left", "center", "right"}, name)
	if i < 0 {
		warnOnce(t.in, `align must be "left", "center" or "right", so `+describe(t.in, t.args[argAlign])+" is ignored.")
		return fallback
	}
	return float64(i) / 2
}

func (t textCall) draw(b textBlock, size int, at, anchor [2]float64) {
	if b.width == 0 {
		return
	}
	in, style, align := t.in, t.style(size), t.alignment(anchor[0])
	// The box has room for the outline and the shadow.
	width, height := float64(b.width)+float64(2*style.Stroke)+math.Abs(style.Shadow.X), float64(b.height)+float64(2*style.Stroke)+math.Abs(style.Shadow.Y)
	left, top := math.RoundToEven(at[0]-float64(anchor[0]*width)), math.RoundToEven(at[1]-float64(anchor[1]*height))
	pen := textPen{in: in, pivot: scene.Point{X: at[0], Y: at[1]}, angle: style.Angle, fade: 1 - min(max(t.number(argAlpha, 1), 0), 1)}
	if t.args[argBackground].Given() {
		pen.box(left, top, width, height, t.color(argBackground, scene.Color{}))
	}
	left, top = left+style.Stroke+max(-style.Shadow.X, 0), top+style.Stroke+max(-style.Shadow.Y, 0)
	color := t.color(argColor, scene.RGB(0xffffff))
	if color.A > 0 || style.Stroke == 0 && style.ShadowColor.A == 0 { // only a hollow text has a use for the alpha
		color.A = 255
	}
	for i, line := range b.lines {
		if line == "" {
			continue
		}
		x, y := left+math.RoundToEven(align*float64(b.width-b.widths[i])), top+math.RoundToEven(float64(i)*b.spacing)
		o := b.font.Line(line, x, y, float64(b.widths[i]), scene.Align(math.Round(2*min(max(align, 0), 1))), color)
		if style != (scene.Style{}) {
			o.Style = &style
		}
		pen.add(o)
		if t.flag(argUnderline) {
			thickness := float64(max(b.font.Height/14, 1))
			pen.box(x, y+float64(b.font.Ascent)+thickness, float64(b.widths[i]), thickness, color)
		}
	}
}

// textPen adds the parts of a text to the screen, turned about a pivot.
type textPen struct {
	in          *machine
	pivot       scene.Point
	angle, fade float64
}

func (p textPen) turn(x, y float64) scene.Point {
	if p.angle == 0 {
		return scene.Point{X: x, Y: y}
	}
	sin, cos := sinCos(p.angle * (180 / math.Pi))
	dx, dy := x-p.pivot.X, y-p.pivot.Y
	return scene.Point{X: math.Round(p.pivot.X + float64(dx*cos) + float64(dy*sin)), Y: math.Round(p.pivot.Y - float64(dx*sin) + float64(dy*cos))}
}

func (p textPen) add(o scene.Object) {
	if o.Kind == scene.KindText {
		at := p.turn(o.X, o.Y)
		o.X, o.Y = at.X, at.Y
	}
	screenOf(p.in).Add(p.in, new(o.Faded(p.fade).Named(p.in.CallerLine())))
}

func (p textPen) box(x, y, width, height float64, c scene.Color) {
	if p.angle == 0 {
		p.add(scene.Rect(x, y, width, height, c.Alpha(1)))
		return
	}
	right, bottom := x+width-1, y+height-1
	p.add(scene.Polygon(c.Alpha(1), p.turn(x, y), p.turn(right, y), p.turn(right, bottom), p.turn(x, bottom)))
}
