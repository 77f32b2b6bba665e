package raster

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/scene"
)

// Text with effects is composed into an image, so that it fades and turns as one picture.

const (
	maxLabelPixels  = 4 << 20 // of one label, and of the cache
	maxCachedLabels = 1 << 10
	maxEffectSize   = 128 // of a text's outline and of its shadow's offset
	// gradientHeight is how far above the baseline a gradient starts, in ems.
	gradientHeight = 0.4
)

func hasTextEffects(s *scene.Style) bool { return *s != scene.Style{Clip: s.Clip} }

type labelKey struct {
	text  string
	font  scene.Font
	align scene.Align
	color scene.Color
	style scene.Style
}

// label is a composed text. Its box is relative to the object's X, Y.
type label struct {
	source *sourceImage
	box    image.Rectangle
}

type labelCache struct {
	labels map[labelKey]label
	pixels int
}

// placeLabel returns a text's picture, its rotation, and where its centre lands.
func (p *Painter) placeLabel(o *scene.Object, tf *transform) (s spriteSpec, t rotation, centre scene.Point) {
	key := labelKey{o.Text, o.Font, o.Align, o.Color, *o.Style}
	key.style.Angle, key.style.Clip = 0, scene.Region{}
	c := &p.labels
	l, cached := c.labels[key]
	if !cached {
		l = p.compose(o)
		if c.labels == nil || c.pixels > maxLabelPixels || len(c.labels) == maxCachedLabels {
			*c = labelCache{labels: map[labelKey]label{}}
		}
		key.text, key.font.Family = strings.Clone(key.text), strings.Clone(key.font.Family)
		c.labels[key] = l
		c.pixels += len(l.source.pix)
	}
	width, height := l.box.Dx(), l.box.Dy()
	t = newRotation(o.Style.Angle)
	x, y := tf.apply(o.X, o.Y)
	dx, dy := float64(l.box.Min.X+l.box.Max.X)/2, float64(l.box.Min.Y+l.box.Max.Y)/2
	centre = scene.Point{X: math.Round(x) + float64(dx*t.cos) + float64(dy*t.sin), Y: math.Round(y) - float64(dx*t.sin) + float64(dy*t.cos)}
	return spriteSpec{source: l.source, region: scene.Region{Width: width, Height: height}, width: width, height: height}, t, centre
}

func (p *Painter) label(o *scene.Object, tf *transform) {
	s, t, centre := p.placeLabel(o, tf)
	width, height := t.box(float64(s.width), float64(s.height))
	box := p.clip(math.Floor(centre.X-width/2), math.Floor(centre.Y-height/2), width+1, height+1)
	if !box.Empty() {
		p.blitRotated(&s, t, centre.X-0.5, centre.Y-0.5, box, opacity(o.Fade))
	}
}

func (p *Painter) compose(o *scene.Object) label {
	style := o.Style
	pixels := func(v float64) int { return int(math.Round(min(max(v, -maxEffectSize), maxEffectSize))) }
	stroke, shadow := max(pixels(style.Stroke), 0), image.Pt(pixels(style.Shadow.X), pixels(style.Shadow.Y))
	letters, baseline := p.lineMask(o, stroke)
	box := letters.Rect.Union(letters.Rect.Add(shadow))
	source := &sourceImage{pix: make([]pixel, box.Dx()*box.Dy()), width: box.Dx(), height: box.Dy(), transient: true}
	eachRow := func(mask *image.Alpha, offset image.Point, paint func(y int, dst []pixel, coverage []uint8)) {
		for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
			at := image.Pt(mask.Rect.Min.X, y).Add(offset).Sub(box.Min)
			paint(y, source.pix[at.Y*source.width+at.X:][:mask.Rect.Dx()], mask.Pix[mask.PixOffset(mask.Rect.Min.X, y):])
		}
	}
	outline := dilate(letters, stroke)
	if style.ShadowColor.A > 0 {
		eachRow(outline, shadow, func(_ int, dst []pixel, coverage []uint8) { tintPortable(dst, coverage, solid(style.ShadowColor)) })
	}
	if stroke > 0 {
		eachRow(outline, image.Point{}, func(_ int, dst []pixel, coverage []uint8) { tintPortable(dst, coverage, solid(style.StrokeColor)) })
	}
	eachRow(letters, image.Point{}, func(y int, dst []pixel, coverage []uint8) {
		color := o.Color
		if color.A == 0 { // the letters are holes
			for x := range dst {
				dst[x] = scale(dst[x], 255-uint32(coverage[x]))
			}
			return
		}
		if style.Gradient != (scene.Color{}) {
			color = mix(color, style.Gradient, 1+(float64(y-baseline)+0.5)/(gradientHeight*float64(o.Font.Size)))
		}
		tintPortable(dst, coverage, solid(color))
	})
	return label{source, box}
}

// lineMask returns a line's coverage with a margin around it, and its baseline. Both are
// relative to the object's X, Y. A line that would exceed maxLabelPixels is cut short.
func (p *Painter) lineMask(o *scene.Object, margin int) (*image.Alpha, int) {
	font := o.Font
	font.Size = min(font.Size, scene.MaxFontSize)
	if font.Size < 1 {
		return new(image.Alpha), 0
	}
	f := p.glyphs.face(font)
	start := -alignOffset(o, func(r rune) float64 { return p.glyphs.mask(f, r).advance })
	eachGlyph := func(visit func(box image.Rectangle, coverage []uint8)) {
		x := start
		for _, r := range o.Text {
			g := p.glyphs.mask(f, r)
			visit(g.box.Add(image.Pt(int(math.Floor(x+0.5)), f.ascent)), p.glyphs.coverage[g.offset:])
			x += g.advance
		}
	}
	var whole image.Rectangle
	eachGlyph(func(box image.Rectangle, _ []uint8) {
		if wider := whole.Union(box); (wider.Dx()+2*margin)*(wider.Dy()+2*margin) <= maxLabelPixels {
			whole = wider
		}
	})
	mask := image.NewAlpha(whole.Inset(-margin))
	eachGlyph(func(box image.Rectangle, coverage []uint8) {
		for y := box.Min.Y; y < box.Max.Y && !box.Empty() && box.In(whole); y++ {
			keepHigher(mask.Pix[mask.PixOffset(box.Min.X, y):][:box.Dx()], coverage[(y-box.Min.Y)*box.Dx():])
		}
	})
	return mask, f.ascent
}

func keepHigher(dst, src []uint8) {
	for i, v := range src[:len(dst)] {
		dst[i] = max(dst[i], v)
	}
}

// dilate spreads a mask by a disc. The mask has a blank margin of that radius.
func dilate(mask *image.Alpha, radius int) *image.Alpha {
	if radius == 0 {
		return mask
	}
	result, widened := image.NewAlpha(mask.Rect), slices.Clone(mask.Pix)
	size, reach := len(widened), 0
	for dy := radius; dy >= 0; dy-- {
		for ; (reach+1)*(reach+1)+dy*dy <= radius*radius+radius; reach++ {
			keepHigher(widened[:size-reach-1], mask.Pix[reach+1:])
			keepHigher(widened[reach+1:], mask.Pix)
		}
		shift := dy * mask.Stride
		keepHigher(result.Pix[shift:], widened)
		keepHigher(result.Pix[:size-shift], widened[shift:])
	}
	return result
}
