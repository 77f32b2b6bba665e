package raster

import (
	"math"

	"github.com/playfield/playfield/scene"
)

func fadeTint(fade float64) pixel { return opacity(fade) * 0x01010101 }

func (f *Fitted) image(o *scene.Object, tf *transform) {
	width, height := min(tf.scaleLength(o.Width), maxSpriteSize), min(tf.scaleLength(o.Height), maxSpriteSize)
	t := newRotation(o.Angle)
	boxWidth, boxHeight := t.box(width, height)
	x, y := tf.apply(o.X, o.Y)
	if o.Centered {
		x, y = x-boxWidth/2, y-boxHeight/2
	}
	x, y = math.Round(x), math.Round(y)
	if width <= 0 || height <= 0 || !f.x.visible(x, boxWidth) || !f.y.visible(y, boxHeight) {
		return
	}
	s := spriteSpec{source: f.canvas.sprites.source(o.Image), region: o.Source, width: int(width), height: int(height), flipX: o.FlipX, flipY: o.FlipY}
	if s.source != nil && s.region == (scene.Region{}) {
		s.region = scene.Region{Width: s.source.width, Height: s.source.height}
	}
	switch {
	case s.source == nil || !s.source.contains(s.region):
		f.rect(f.box(x, y, boxWidth, boxHeight), placeholder)
	case t != rotation{0, 1} || s.source.transient || !f.worthCaching(width, height):
		f.supersample(&s, t, x, y, fadeTint(o.Fade))
	default:
		entry := f.scaled.image(&s)
		f.blit(entry, f.x.spriteExtent(x, width, entry.opaque), f.y.spriteExtent(y, height, entry.opaque), fadeTint(o.Fade))
	}
}

// worthCaching reports false for a sprite so large that most of it must be outside the output.
func (f *Fitted) worthCaching(width, height float64) bool {
	return (f.x.toOutput(width)+block)*(f.y.toOutput(height)+1) <= float64(min(max(8*len(f.memory), 1<<16), maxCachedPixels/4))
}

// A sprite is positioned to a quarter of a pixel.
const subpixels = 4

// extent is the interval of the output that a sprite covers on one axis.
type extent struct {
	pixel         int // the first pixel that it touches
	phase, length int // in subpixels; phase is the offset from that pixel's edge
	variant       int // indexes spriteEntry.variants; for a given size on the stage, it determines phase and length
}

// snappedExtent returns the extent of a visible sprite, snapped to whole pixels.
func (a *axis) snappedExtent(from, length float64) extent {
	start, end := a.snap(from, length)
	pixels := int(end - start)
	return extent{pixel: int(start), length: pixels * subpixels, variant: subpixels + pixels%subpixels}
}

// spriteExtent gives a small sprite a subpixel position, so that its total brightness stays
// constant as it moves. An opaque or large sprite may be part of a tiling, so it is snapped to
// whole pixels.
func (a *axis) spriteExtent(from, length float64, isOpaque bool) extent {
	const large = 24
	size := a.toOutput(length)
	if isOpaque || size <= 1 || size >= large || length >= a.stage/4 {
		return a.snappedExtent(from, length)
	}
	start := int(math.Floor(float64(a.toOutput(from)*subpixels) + 0.5))
	phase := start & (subpixels - 1)
	return extent{pixel: (start - phase) / subpixels, phase: phase, length: int(float64(size*subpixels) + 0.5), variant: phase}
}

// blit draws a cached sprite.
func (f *Fitted) blit(entry *spriteEntry, x, y extent, tint pixel) {
	scaled := f.scaled.variant(entry, x, y)
	top := y.pixel + scaled.top
	skipX, skipY := max(-x.pixel, 0)&^(block-1), max(-top, 0)
	width, height := min(scaled.stride, roundUpToBlock(f.x.size-x.pixel))-skipX, min(scaled.rows, f.y.size-top)-skipY
	if width > 0 && height > 0 {
		overBlocks(f.pixelsFrom(x.pixel+skipX, top+skipY), f.canvas.width, f.scaled.pix[scaled.offset+skipY*scaled.stride+skipX:], scaled.stride, width, height, tint)
	}
}

// supersample draws a sprite that is rotated or too large to cache, with the corner of its
// bounding box at x, y. Each output pixel is the mean of a grid of samples, mapped back into
// the source image.
func (f *Fitted) supersample(s *spriteSpec, t rotation, x, y float64, tint pixel) {
	const (
		one        = 1 << 32 // positions in the source are fixed point
		maxSamples = 16      // on each axis, so that the sum of a channel fits 16 bits
	)
	width, height := float64(s.width), float64(s.height)
	boxWidth, boxHeight := t.box(width, height)
	box := f.box(x, y, boxWidth, boxHeight)
	if box.Empty() {
		return
	}
	left, right := f.x.snap(x, boxWidth)
	top, bottom := f.y.snap(y, boxHeight)
	midX, midY := (left+right)/2, (top+bottom)/2
	pixelWidth, pixelHeight := boxWidth/(right-left), boxHeight/(bottom-top) // of an output pixel, in stage pixels
	samplesX, samplesY := max(clampInt(pixelWidth+0.75, maxSamples), 1), max(clampInt(pixelHeight+0.75, maxSamples), 1)
	toU, toV := float64(s.region.Width)/width*one, float64(s.region.Height)/height*one
	if s.flipX {
		toU = -toU
	}
	if s.flipY {
		toV = -toV
	}
	stepU, stepV := int64(t.cos*pixelWidth/float64(samplesX)*toU), int64(t.sin*pixelWidth/float64(samplesX)*toV)
	dx := float64((float64(box.Min.X) + 0.5/float64(samplesX) - midX) * pixelWidth)
	pix := s.source.pix[s.region.Y*s.source.width+s.region.X:]
	row := f.canvas.row[:roundUpToBlock(box.Dx())]
	sampleWeight := uint64(1 << 24 / (samplesX * samplesY))
	clear(row)
	for line := box.Min.Y; line < box.Max.Y; line++ {
		var us, vs [maxSamples]int64
		for j := range samplesY {
			dy := float64((float64(line) + (float64(j)+0.5)/float64(samplesY) - midY) * pixelHeight)
			us[j] = int64(s.region.Width)*one/2 + int64((float64(dx*t.cos)-float64(dy*t.sin))*toU)
			vs[j] = int64(s.region.Height)*one/2 + int64((float64(dx*t.sin)+float64(dy*t.cos))*toV)
		}
		for i := range box.Dx() {
			var sum uint64
			for j := range samplesY {
				u, v := us[j], vs[j]
				for range samplesX {
					if uint64(u>>32) < uint64(s.region.Width) && uint64(v>>32) < uint64(s.region.Height) {
						c := uint64(pix[int(v>>32)*s.source.width+int(u>>32)])
						sum += (c | c<<24) & 0x00ff00ff00ff00ff
					}
					u, v = u+stepU, v+stepV
				}
				us[j], vs[j] = u, v
			}
			mean := func(shift int) pixel { return pixel((sum>>shift&0xffff*sampleWeight + 1<<23) >> 24) }
			row[i] = mean(0) | mean(32)<<8 | mean(16)<<16 | mean(48)<<24
		}
		overBlocks(f.pixelsFrom(box.Min.X, line), 0, row, 0, len(row), 1, tint)
	}
}

// cellEdges is the position of a row or a column of tiles.
type cellEdges struct {
	extent
	from, size float64 // on the stage; size is 0 if it is not visible
}

func (a *axis) cell(start, size float64, i int) cellEdges {
	from := math.Floor(start + float64(float64(i)*size) + 0.5)
	size = math.Floor(start+float64(float64(i+1)*size)+0.5) - from
	if !a.visible(from, size) {
		return cellEdges{}
	}
	return cellEdges{a.snappedExtent(from, size), from, size}
}

func (f *Fitted) tiles(o *scene.Object, tf *transform) {
	s := spriteSpec{source: f.canvas.sprites.source(o.Image), region: o.Source}
	width, height := min(o.Width, maxSpriteSize), min(o.Height, maxSpriteSize)
	if s.source == nil || !s.source.contains(s.region) || o.Columns < 1 || width <= 0 || height <= 0 {
		return
	}
	left, top := tf.apply(o.X, o.Y)
	columns, rows := min(o.Columns, len(o.Cells)), (len(o.Cells)+o.Columns-1)/o.Columns
	first := clampInt(-left/width-1, columns)
	f.columns = f.columns[:0]
	for column := first; column < clampInt((f.x.stage-left)/width+1, columns); column++ {
		f.columns = append(f.columns, f.x.cell(left, width, column))
	}
	sheetColumns := s.source.width / s.region.Width
	tint := fadeTint(o.Fade)
	cacheable := f.worthCaching(width, height)
	var recent [64]struct { // a direct-mapped cache, which saves most cells a map lookup
		tile  scene.Tile
		entry *spriteEntry
	}
	for row := clampInt(-top/height-1, rows); row < clampInt((f.y.stage-top)/height+1, rows); row++ {
		y := f.y.cell(top, height, row)
		cells := o.Cells[min(row*o.Columns+first, len(o.Cells)):]
		for i, tile := range cells[:min(len(cells), len(f.columns))] {
			x := &f.columns[i]
			r := &recent[int(tile)%len(recent)]
			if tile.Cell() == 0 || x.size == 0 || y.size == 0 {
				continue
			}
			s.width, s.height = int(x.size), int(y.size)
			if r.tile != tile || r.entry.width != s.width || r.entry.height != s.height {
				s.region.X, s.region.Y = tile.Cell()%sheetColumns*s.region.Width, tile.Cell()/sheetColumns*s.region.Height
				s.flipX, s.flipY = tile&scene.TileFlipX != 0, tile&scene.TileFlipY != 0
				if !s.source.contains(s.region) {
					continue
				} else if !cacheable {
					f.supersample(&s, rotation{0, 1}, x.from, y.from, tint)
					continue
				}
				r.tile = tile
				r.entry = f.scaled.image(&s)
			}
			f.blit(r.entry, x.extent, y.extent, tint)
		}
	}
}

func (f *Fitted) text(o *scene.Object, tf *transform) {
	font := o.Font
	masks := &f.canvas.glyphs
	font.Size = min(font.Size, scene.MaxFontSize)
	x, y := tf.apply(o.X, o.Y)
	maxExtent := 2 * float64(font.Size) // no glyph extends further from its pen position
	if font.Size < 1 || !f.y.visible(y-maxExtent, 3*maxExtent) {
		return
	}
	face := masks.face(font)
	x = math.Round(x) - alignOffset(o, func(r rune) float64 { return f.scaled.glyph(masks, face, r).advance })
	baseline := math.Round(y) + float64(face.ascent)
	color := scale(solid(o.Color), opacity(o.Fade))
	for _, r := range o.Text {
		if !(x < f.x.stage+maxExtent && x > -maxSpriteSize) {
			return
		}
		g := f.scaled.glyph(masks, face, r)
		left, top := math.Floor(x+0.5)+float64(g.box.Min.X), baseline+float64(g.box.Min.Y)
		width, height := float64(g.box.Dx()), float64(g.box.Dy())
		x += g.advance
		if !f.x.visible(left, width) || !f.y.visible(top, height) {
			continue
		}
		if f.worthCaching(width, height) {
			f.blit(&g.spriteEntry, f.x.spriteExtent(left, width, false), f.y.spriteExtent(top, height, false), color)
		} else {
			f.supersample(&g.spriteSpec, rotation{0, 1}, left, top, color)
		}
	}
}
