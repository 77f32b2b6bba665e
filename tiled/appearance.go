package tiled

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
)

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// skip records a feature that the reader leaves out.
func (r *reader) skip(feature string) {
	if !slices.Contains(r.result.Skipped, feature) {
		r.result.Skipped = append(r.result.Skipped, feature)
	}
}

// skipUnless records a feature as left out, unless its attribute is absent or has the default.
func (r *reader) skipUnless(n *node, attr, usual, feature string) {
	if cmp.Or(n.attrs[attr], usual) != usual {
		r.skip(feature)
	}
}

// readAppearance fills in how a layer inside group is drawn.
func (r *reader) readAppearance(n *node, layer *Layer, group Layer) {
	tint, opacity := n.color("tintcolor", white), min(max(n.number("opacity", 1), 0), 1)
	tint.A = uint8(math.Round(float64(tint.A) * opacity))
	times := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
	layer.Tint = color.NRGBA{R: times(tint.R, group.Tint.R), G: times(tint.G, group.Tint.G), B: times(tint.B, group.Tint.B), A: times(tint.A, group.Tint.A)}
	parallax := n.point("parallax", 1)
	layer.Parallax = Point{parallax.X * group.Parallax.X, parallax.Y * group.Parallax.Y}
	layer.Image = r.readImage(n)
	layer.RepeatX, layer.RepeatY = n.flag("repeatx", false), n.flag("repeaty", false)
	r.skipUnless(n, "mode", "normal", "blend modes")
	if n.point("", 0) != (Point{}) {
		r.skip("a layer's x and y, which its offset has replaced")
	}
}

// readImage returns the whole image of a tileset, tile or layer. It is an element in TMX, and
// a few fields in JSON.
func (r *reader) readImage(n *node) (picture Image) {
	source, prefix, key := "image", "image", "transparentcolor"
	if element := n.child("image"); element != nil {
		n, source, prefix, key = element, "source", "", "trans"
		if n.child("data") != nil {
			r.skip("embedded images")
		}
	}
	if n.attrs[source] != "" {
		picture.Path = n.resolve(source)
	}
	picture.Region.Max = image.Pt(n.pixels(prefix+"width", 0), n.pixels(prefix+"height", 0))
	picture.Transparent = n.color(key, color.NRGBA{})
	return picture
}

// drawOrder returns the indexes of a layer's objects from back to front.
func drawOrder(layer *node) (order []int) {
	var y []float64
	for object := range layer.all("object") {
		order = append(order, len(y))
		y = append(y, object.number("y", 0))
	}
	if layer.attrs["draworder"] != "index" {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(y[a], y[b]) })
	}
	return order
}
