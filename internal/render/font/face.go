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

	want scene.Font
	font *loaded
}

// Open returns the face for a font. An unknown family gives a plain sans serif.
func Open(want scene.Font) *Face {
	f := &Face{want: want, font: find(want)}
	if f.font == nil {
		f.font = standIn(want, sans)
	}
	extents, _ := font.NewFace(f.font.Font).FontHExtents()
	f.Ascent = int(math.Ceil(float64(extents.Ascender) * float64(want.Size) / float64(f.font.Upem())))
	return f
}

// Glyph draws a character, from another font if this one lacks it. The mask's
// origin is the pen on the baseline. A control character is a space.
func (f *Face) Glyph(r rune) (mask *image.Alpha, advance float64) {
	if unicode.IsControl(r) {
		r = ' '
	}
	from := f.font
	id, ok := from.NominalGlyph(r)
	if !ok {
		if other := withRune(f.want, r); other != nil {
			from = other
			id, _ = from.NominalGlyph(r)
		}
	}
	face, scale := font.NewFace(from.Font), float32(f.want.Size)/float32(from.Upem())
	outline, _ := face.GlyphData(id).(font.GlyphOutline)

	// A style that the font lacks is made by leaning and smearing its letters.
	var lean, smear float32
	if f.want.Italic && from.aspect.Style != font.StyleItalic {
		lean = 0.25
	}
	if f.want.Bold && from.aspect.Weight < font.WeightSemibold {
		smear = float32(f.want.Size) / 24
	}
	place := func(p opentype.SegmentPoint) (x, y float32) { return (p.X + lean*p.Y) * scale, -p.Y * scale }
	if advance = float64(face.HorizontalAdvance(id) * scale); from.family != scene.PixelFamily {
		advance = math.Round(advance) // as pygame spaces letters
	}
	return draw(outline.Segments, place, smear, 2*f.want.Size), advance
}

// draw fills an outline, as far as reach from the pen.
func draw(segments []opentype.Segment, place func(opentype.SegmentPoint) (x, y float32), smear float32, reach int) *image.Alpha {
	var box image.Rectangle
	for _, segment := range segments {
		for _, point := range segment.ArgsSlice() {
			x, y := place(point)
			left, top := int(math.Floor(float64(x))), int(math.Floor(float64(y)))
			box = box.Union(image.Rect(left, top, int(math.Floor(float64(x+smear)))+1, top+1))
		}
	}
	mask := image.NewAlpha(box.Intersect(image.Rect(-reach, -reach, reach, reach)))
	if box = mask.Rect; box.Empty() {
		return mask
	}
	for _, shift := range []float32{0, smear} {
		pen := vector.NewRasterizer(box.Dx(), box.Dy())
		for _, segment := range segments {
			var xs, ys [3]float32
			for i, point := range segment.ArgsSlice() {
				x, y := place(point)
				xs[i], ys[i] = x+shift-float32(box.Min.X), y-float32(box.Min.Y)
			}
			switch segment.Op {
			case opentype.SegmentOpMoveTo:
				pen.ClosePath()
				pen.MoveTo(xs[0], ys[0])
			case opentype.SegmentOpLineTo:
				pen.LineTo(xs[0], ys[0])
			case opentype.SegmentOpQuadTo:
				pen.QuadTo(xs[0], ys[0], xs[1], ys[1])
			case opentype.SegmentOpCubeTo:
				pen.CubeTo(xs[0], ys[0], xs[1], ys[1], xs[2], ys[2])
			}
		}
		pen.ClosePath()
		if pen.Draw(mask, box, image.Opaque, image.Point{}); smear == 0 {
			break
		}
	}
	return mask
}
