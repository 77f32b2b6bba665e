package raster

import (
	"hash/maphash"
	"slices"

	"github.com/playfield/playfield/scene"
)

// backdrop is a copy of what frames begin with: the stage's colour and
// background, and as much of the frames' own background layer as stays the same.
// It is made only once the camera has stood still, so scrolling pays nothing.
type backdrop struct {
	camera placement // of the last frame
	noText bool
	// before and now are the hashes of the background objects of two frames.
	before, now []uint64

	pix   []pixel
	valid bool
	count int // of the frame's objects in pix
}

// background starts a frame, and draws up to the end of its background layer.
func (p *Painter) background(layer scene.Layer, camera *placement) {
	b := &p.backdrop
	still := b.camera == *camera && b.noText == p.noText
	b.camera, b.noText = *camera, p.noText
	b.before, b.now = b.now, b.before[:0]
	same := 0
	for i := 0; still && i < len(layer); i++ {
		if b.now = append(b.now, hashObject(&layer[i])); same == i && i < len(b.before) && b.before[i] == b.now[i] {
			same++
		}
	}

	if b.valid = b.valid && still && b.count <= same; b.valid {
		// Row by row: one huge copy would bypass the cache that drawing then needs.
		for y := range p.height {
			copy(p.span(y, 0, p.width), b.pix[y*p.width:])
		}
	} else {
		fill(p.pix, solid(p.stage.Color))
		p.layer(p.stage.Background, camera)
		b.count = 0
	}
	p.layer(layer[b.count:same], camera)
	// A bare colour is quicker to fill than to copy.
	if still && len(p.stage.Background)+same > 0 && (!b.valid || same > b.count) {
		b.pix = append(slices.Grow(b.pix[:0], len(p.pix)), p.pix...)
		b.valid, b.count = true, same
	}
	p.layer(layer[same:], camera)
}

var hashSeed = maphash.MakeSeed()

// hashObject covers all that an object's pixels depend on.
func hashObject(o *scene.Object) uint64 {
	var h maphash.Hash
	h.SetSeed(hashSeed)
	maphash.WriteComparable(&h, [...]float64{o.X, o.Y, o.Width, o.Height, o.X2, o.Y2, o.Radius, o.Angle, o.Fade})
	maphash.WriteComparable(&h, [...]int{o.Columns, o.Font.Size, int(o.Align), len(o.Kind), len(o.Image), len(o.Text), len(o.Points)})
	maphash.WriteComparable(&h, [...]bool{o.FlipX, o.FlipY, o.Centered, o.Font.Bold, o.Font.Italic})
	maphash.WriteComparable(&h, o.Color)
	maphash.WriteComparable(&h, o.Source)
	for _, text := range [...]string{string(o.Kind), o.Image, o.Text, o.Font.Family} {
		_, _ = h.WriteString(text)
	}
	for _, point := range o.Points {
		maphash.WriteComparable(&h, point)
	}
	for _, cell := range o.Cells {
		maphash.WriteComparable(&h, cell)
	}
	return h.Sum64()
}
