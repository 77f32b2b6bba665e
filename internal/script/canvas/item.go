package canvas

import (
	"image"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// itemSize is about what an item takes in memory.
const itemSize = 320

// item is an object in a surface's list. An image shows either a file or a bitmap.
type item struct {
	scene.Object
	bitmap *bitmap
}

// Whole truncates a coordinate, and limits it to a range that every painter can draw. NaN gives 0.
func Whole(v float64) int {
	const limit = 1e7
	if math.Abs(v) <= limit {
		return int(v)
	} else if math.IsNaN(v) {
		return 0
	}
	return int(min(max(v, -limit), limit))
}

// bounds contains every pixel that the item may touch. It is exact for a rect and an unrotated image.
func (it *item) bounds() (box image.Rectangle) {
	if it.Kind == scene.KindRect && it.Style == nil {
		return it.rect()
	}
	var style scene.Style
	if it.Style != nil {
		style = *it.Style
	}
	around := func(x, y, reach float64) image.Rectangle {
		return image.Rect(Whole(x-reach)-1, Whole(y-reach)-1, Whole(x+reach)+2, Whole(y+reach)+2)
	}
	switch it.Kind {
	case scene.KindRect:
		box = it.rect()
	case scene.KindImage:
		width, height := raster.RotatedSize(math.Trunc(it.Width), math.Trunc(it.Height), it.Angle)
		x, y := it.X, it.Y
		if it.Centered {
			x, y = x-width/2, y-height/2
		}
		box = rectangleOf(scene.Region{X: Whole(math.Round(x)), Y: Whole(math.Round(y)), Width: Whole(width), Height: Whole(height)})
	case scene.KindCircle:
		box = around(it.X, it.Y, it.Radius)
	case scene.KindLine:
		box = around(it.X, it.Y, it.Width/2).Union(around(it.X2, it.Y2, it.Width/2))
	case scene.KindText:
		// No glyph is wider than two ems.
		em := 2 * float64(it.Font.Size)
		length := float64(em * float64(utf8.RuneCountInString(it.Text)))
		margin := em + style.Stroke + math.Abs(style.Shadow.X) + math.Abs(style.Shadow.Y)
		left := it.X - float64(length*float64(it.Align)/2)
		box = around(left, it.Y, margin).Union(around(left+length, it.Y, margin))
		if style.Angle != 0 {
			box = around(it.X, it.Y, length+margin)
		}
	default:
		for _, point := range it.Points {
			box = box.Union(around(point.X, point.Y, style.Stroke/2))
		}
	}
	if style.Clip != (scene.Region{}) {
		return box.Intersect(rectangleOf(style.Clip))
	}
	return box
}

func (it *item) rect() image.Rectangle {
	return rectangleOf(scene.Region{X: Whole(it.X), Y: Whole(it.Y), Width: Whole(it.Width), Height: Whole(it.Height)})
}

// isOpaque reports whether the item hides all that is behind its bounds.
func (it *item) isOpaque(in *interp.Interp) bool {
	switch {
	case it.Fade != 0 || it.Style != nil && it.Style.Stroke > 0:
		return false
	case it.Kind == scene.KindRect:
		return it.Color.A == 255 && (it.Style == nil || it.Style.Gradient.A == 255 || it.Style.Gradient == scene.Color{})
	case it.Kind != scene.KindImage || it.Angle != 0:
		return false
	case it.bitmap != nil:
		return it.bitmap.opaque
	}
	return graphicsOf(in).isOpaque(imagePart{it.Image, it.Source})
}

// isPlainImage reports whether the item is an image whose pixels are drawn as they are.
func (it *item) isPlainImage() bool {
	return it.Kind == scene.KindImage && it.Angle == 0 && !it.FlipX && !it.FlipY && !it.Centered && it.Style == nil &&
		it.Width == float64(it.Source.Width) && it.Height == float64(it.Source.Height)
}

func (it *item) restyle(change func(s *scene.Style)) {
	var style scene.Style
	if it.Style != nil {
		style = *it.Style
	}
	change(&style)
	it.Style = &style
}

func (it *item) translate(by image.Point) {
	dx, dy := float64(by.X), float64(by.Y)
	it.X, it.Y, it.X2, it.Y2 = it.X+dx, it.Y+dy, it.X2+dx, it.Y2+dy
	it.Points = slices.Clone(it.Points)
	for i := range it.Points {
		it.Points[i].X += dx
		it.Points[i].Y += dy
	}
	if it.Style != nil && it.Style.Clip != (scene.Region{}) {
		it.restyle(func(s *scene.Style) { s.Clip = regionOf(rectangleOf(s.Clip).Add(by)) })
	}
}

// clip cuts the item to a box, and reports whether anything is left.
func (it *item) clip(to image.Rectangle) bool {
	bounds := it.bounds()
	switch shown := bounds.Intersect(to); {
	case shown.Empty():
		return false
	case shown == bounds:
	case it.isPlainImage() || it.Kind == scene.KindRect && it.Style == nil:
		if it.Kind == scene.KindImage {
			it.Source = regionOf(shown.Sub(bounds.Min).Add(image.Pt(it.Source.X, it.Source.Y)))
		}
		it.X, it.Y, it.Width, it.Height = float64(shown.Min.X), float64(shown.Min.Y), float64(shown.Dx()), float64(shown.Dy())
	default:
		it.restyle(func(s *scene.Style) { s.Clip = regionOf(shown) })
	}
	return true
}

// steps returns the cost of rasterising the item inside a window.
func (it *item) steps(window image.Rectangle) int {
	const pixelsPerStep = 12
	bounds := it.bounds()
	shown := bounds.Intersect(window)
	if shown.Empty() {
		return 4
	}
	pixels := shown.Dx() * shown.Dy()
	switch {
	case it.Kind == scene.KindLine:
		pixels = min(pixels, (shown.Dx()+shown.Dy())*(Whole(it.Width)+pixelsPerStep))
	case it.Kind == scene.KindText:
		pixels = len(it.Text) * it.Font.Size * it.Font.Size
		if it.Style != nil {
			pixels *= 2 + Whole(it.Style.Stroke)/4
		}
	case it.Kind == scene.KindImage && !it.isPlainImage():
		pixels *= 4
	}
	rows := min(bounds.Dy(), scene.MaxSide)
	return 20 + pixels/pixelsPerStep + rows*(1+len(it.Points))
}
