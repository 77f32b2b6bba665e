package raster

import (
	"hash/maphash"
	"slices"

	"github.com/playfield/playfield/scene"
)

// backgroundCache holds the pixels that consecutive frames start with: the stage's colour and
// background, and the leading objects of the frame's background layer that have not changed.
// It is filled only while the camera is still, so it costs nothing during scrolling.
type backgroundCache struct {
	camera transform // of the last frame
	noText bool
	// previous and current are the hashes of the background objects of the last two frames.
	previous, current []uint64

	pix   []pixel
	valid bool
	count int // how many of the frame's background objects are drawn in pix
}

// background starts a frame, and draws up to the end of its background layer.
func (p *Painter) background(layer scene.Layer, camera *transform) {
	b := &p.backgroundCache
	cameraStill := b.camera == *camera && b.noText == p.noText
	b.camera = *camera
	b.noText = p.noText
	b.previous, b.current = b.current, b.previous[:0]
	same := 0
	for i := 0; cameraStill && i < len(layer); i++ {
		b.current = append(b.current, hashObject(&layer[i]))
		if same == i && i < len(b.previous) && b.previous[i] == b.current[i] {
			same++
		}
	}

	b.valid = b.valid && cameraStill && b.count <= same
	if b.valid {
		// Copy row by row: one huge copy would bypass the CPU cache, where drawing needs the
		// pixels next.
		for y := range p.height {
			copy(p.span(y, 0, p.width), b.pix[y*p.width:])
		}
	} else {
		fill(p.pix, solid(p.stage.Color))
		p.layer(p.stage.Background, camera)
		b.count = 0
	}
	p.layer(layer[b.count:same], camera)
	// A plain colour is not cached, since filling is quicker than copying.
	if cameraStill && len(p.stage.Background)+same > 0 && (!b.valid || same > b.count) {
		b.pix = append(slices.Grow(b.pix[:0], len(p.pix)), p.pix...)
		b.valid = true
		b.count = same
	}
	p.layer(layer[same:], camera)
}

var hashSeed = maphash.MakeSeed()

// hashObject hashes every field that an object's pixels depend on.
func hashObject(o *scene.Object) uint64 {
	var h maphash.Hash
	h.SetSeed(hashSeed)
	maphash.WriteComparable(&h, [...]float64{o.X, o.Y, o.Width, o.Height, o.X2, o.Y2, o.Radius, o.Angle, o.Fade})
	maphash.WriteComparable(&h, [...]int{o.Columns, o.Font.Size, int(o.Align), len(o.Kind), len(o.Image), len(o.Text), len(o.Points)})
	maphash.WriteComparable(&h, [...]bool{o.FlipX, o.FlipY, o.Centered, o.Font.Bold, o.Font.Italic})
	maphash.WriteComparable(&h, o.Color)
	maphash.WriteComparable(&h, o.Source)
	if o.Style != nil {
		maphash.WriteComparable(&h, *o.Style)
	}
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
