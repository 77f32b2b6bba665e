package font

import (
	"image"
	"math"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"github.com/playfield/playfield/scene"
)

// Face is a font at a size.
type Face struct {
	// Ascent is the distance from the top of the line box to the baseline.
	Ascent int

	requested scene.Font
	font      *parsedFont
}

// Open returns the face for a font. An unknown family gives a plain sans serif.
func Open(want scene.Font) *Face {
	f := &Face{requested: want, font: find(want)}
	if f.font == nil {
		f.font = substitute(want, sans)
	}
	extents, _ := font.NewFace(f.font.Font).FontHExtents()
	f.Ascent = int(math.Ceil(float64(extents.Ascender) * float64(want.Size) / float64(f.font.Upem())))
	return f
}

// Glyph rasterises a character, from a fallback font if this one lacks it. The mask's origin
// is the pen position on the baseline. A control character is drawn as a space.
func (f *Face) Glyph(r rune) (mask *image.Alpha, advance float64) {
	if unicode.IsControl(r) {
		r = ' '
	}
	from := f.font
	id, ok := from.NominalGlyph(r)
	if !ok {
		if other := fallbackFor(f.requested, r); other != nil {
			from = other
			id, _ = from.NominalGlyph(r)
		}
	}
	face := font.NewFace(from.Font)
	scale := float32(f.requested.Size) / float32(from.Upem())
	outline, _ := face.GlyphData(id).(font.GlyphOutline)

	// If the font lacks the style, italic is synthesised by slanting the glyph, and bold by
	// drawing it twice with an offset.
	var slant, embolden float32
	if f.requested.Italic && from.aspect.Style != font.StyleItalic {
		slant = 0.25
	}
	if f.requested.Bold && from.aspect.Weight < font.WeightSemibold {
		embolden = float32(f.requested.Size) / 24
	}
	transform := func(p opentype.SegmentPoint) (x, y float32) { return (p.X + slant*p.Y) * scale, -p.Y * scale }
	advance = float64(face.HorizontalAdvance(id) * scale)
	if from.family != scene.PixelFamily {
		advance = math.Round(advance) // pygame uses whole-pixel advances
	}
	return rasterize(outline.Segments, transform, embolden, 2*f.requested.Size), advance
}

// rasterize fills an outline, clipped to maxExtent pixels from the pen position.
func rasterize(segments []opentype.Segment, transform func(opentype.SegmentPoint) (x, y float32), embolden float32, maxExtent int) *image.Alpha {
	var box image.Rectangle
	for _, segment := range segments {
		for _, point := range segment.ArgsSlice() {
			x, y := transform(point)
			left, top := int(math.Floor(float64(x))), int(math.Floor(float64(y)))
			box = box.Union(image.Rect(left, top, int(math.Floor(float64(x+embolden)))+1, top+1))
		}
	}
	mask := image.NewAlpha(box.Intersect(image.Rect(-maxExtent, -maxExtent, maxExtent, maxExtent)))
	box = mask.Rect
	if box.Empty() {
		return mask
	}
	for _, shift := range []float32{0, embolden} {
		rasterizer := vector.NewRasterizer(box.Dx(), box.Dy())
		for _, segment := range segments {
			var xs, ys [3]float32
			for i, point := range segment.ArgsSlice() {
				x, y := transform(point)
				xs[i], ys[i] = x+shift-float32(box.Min.X), y-float32(box.Min.Y)
			}
			switch segment.Op {
			case opentype.SegmentOpMoveTo:
				rasterizer.ClosePath()
				rasterizer.MoveTo(xs[0], ys[0])
			case opentype.SegmentOpLineTo:
				rasterizer.LineTo(xs[0], ys[0])
			case opentype.SegmentOpQuadTo:
				rasterizer.QuadTo(xs[0], ys[0], xs[1], ys[1])
			case opentype.SegmentOpCubeTo:
				rasterizer.CubeTo(xs[0], ys[0], xs[1], ys[1], xs[2], ys[2])
			}
		}
		rasterizer.ClosePath()
		rasterizer.Draw(mask, box, image.Opaque, image.Point{})
		if embolden == 0 {
			break
		}
	}
	return mask
}
