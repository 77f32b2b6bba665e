package raster

import (
	"image"
	"math"

	"github.com/playfield/playfield/scene"
)

// placeholder marks an image that is missing.
const placeholder = opaque | 0xff00ff

// maxSpriteSize keeps the arithmetic of scaling a sprite within 64 bits.
const maxSpriteSize = 1 << 40

func (p *Painter) image(o *scene.Object, tf *transform) {
	width, height := min(tf.scaleLength(o.Width), maxSpriteSize), min(tf.scaleLength(o.Height), maxSpriteSize)
	if width <= 0 || height <= 0 {
		return
	}
	t := newRotation(o.Angle)
	boxWidth, boxHeight := t.box(width, height)
	x, y := tf.apply(o.X, o.Y)
	if o.Centered {
		x, y = x-boxWidth/2, y-boxHeight/2
	}
	x, y = math.Round(x), math.Round(y)
	box := p.clip(x, y, boxWidth, boxHeight)
	if box.Empty() {
		return
	}
	s := spriteSpec{source: p.sprites.source(o.Image), region: o.Source, width: int(width), height: int(height), flipX: o.FlipX, flipY: o.FlipY}
	if s.source != nil && s.region == (scene.Region{}) {
		s.region = scene.Region{Width: s.source.width, Height: s.source.height}
	}
	switch {
	case s.source == nil || !s.source.contains(s.region):
		p.rect(box, placeholder)
	case t.cos == 1 && t.sin == 0:
		p.blit(&s, int(x), int(y), box, opacity(o.Fade))
	default:
		// At angles other than right angles, pygame's pivot is half a pixel lower if the box's
		// height is even.
		pivotY := (boxHeight - 1) / 2
		if t.sin != 0 && t.cos != 0 {
			pivotY = math.Floor(boxHeight / 2)
		}
		p.blitRotated(&s, t, x+(boxWidth-1)/2, y+pivotY, box, opacity(o.Fade))
	}
}

// RotatedSize returns the size of the bounding box of an image that is turned by an angle in radians.
func RotatedSize(width, height, angle float64) (float64, float64) {
	return newRotation(angle).box(width, height)
}

type rotation struct{ sin, cos float64 }

// box returns the size of a rotated image's bounding box.
func (t rotation) box(width, height float64) (float64, float64) {
	sin, cos := math.Abs(t.sin), math.Abs(t.cos)
	return math.Trunc(float64(width*cos) + float64(height*sin)), math.Trunc(float64(width*sin) + float64(height*cos))
}

// newRotation is exact for angles that are a multiple of 90 degrees when rounded to a float32.
func newRotation(radians float64) rotation {
	if radians == 0 {
		return rotation{0, 1}
	}
	degrees := math.Mod(math.Mod(radians, 1e9)*180/math.Pi, 360)
	if degrees < 0 {
		degrees += 360
	}
	degrees = float64(float32(degrees))
	if quarterTurns := degrees / 90; quarterTurns == math.Trunc(quarterTurns) {
		return [4]rotation{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[int(quarterTurns)%4]
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return rotation{sin, cos}
}

// worthCaching reports false for a sprite so large that most of it must be outside the
// picture.
func (p *Painter) worthCaching(s *spriteSpec) bool {
	return !s.source.transient && float64(s.width)*float64(s.height) <= float64(min(max(8*len(p.pix), 1<<16), maxCachedPixels/4))
}

// blit draws a sprite with its top left corner at x, y, clipped to box.
func (p *Painter) blit(s *spriteSpec, x, y int, box image.Rectangle, alpha uint32) {
	if !p.worthCaching(s) {
		for row := box.Min.Y; row < box.Max.Y; row++ {
			from := s.sourceRow(row - y)
			samples := p.row[:box.Dx()]
			if s.width == s.region.Width && !s.flipX {
				samples = from[box.Min.X-x:]
			} else {
				for i := range samples {
					samples[i] = from[s.sourceColumn(box.Min.X+i-x)]
				}
			}
			p.blend(p.span(row, box.Min.X, box.Max.X), samples, alpha)
		}
		return
	}
	pix, rows := p.sprites.get(s)
	for row := box.Min.Y; row < box.Max.Y; row++ {
		used := rows[row-y]
		from, to := max(x+int(used.from), box.Min.X), min(x+int(used.to), box.Max.X)
		if from >= to {
			continue
		}
		if dst, src := p.span(row, from, to), pix[(row-y)*s.width+from-x:]; used.opaque && alpha == 255 {
			copy(dst, src)
		} else {
			p.blend(dst, src, alpha)
		}
	}
}

// blitRotated draws a sprite rotated about its centre, which lands on pixel x, y. Each pixel
// of the box is mapped back into the unrotated sprite, so angles need no cache entries.
func (p *Painter) blitRotated(s *spriteSpec, t rotation, x, y float64, box image.Rectangle, alpha uint32) {
	const one = 1 << 16 // positions in the sprite are fixed point
	var cached []pixel
	if p.worthCaching(s) {
		cached, _ = p.sprites.get(s)
	}
	stepU, stepV := int(t.cos*one), int(t.sin*one)
	for row := box.Min.Y; row < box.Max.Y; row++ {
		dx, dy := float64(box.Min.X)-x, float64(row)-y
		u := int((float64(s.width)/2 + float64(dx*t.cos) - float64(dy*t.sin)) * one)
		v := int((float64(s.height)/2 + float64(dx*t.sin) + float64(dy*t.cos)) * one)
		samples := p.row[:box.Dx()]
		for i := range samples {
			switch column, line := u>>16, v>>16; {
			case uint(column) >= uint(s.width) || uint(line) >= uint(s.height):
				samples[i] = 0
			case cached != nil:
				samples[i] = cached[line*s.width+column]
			default:
				samples[i] = s.at(column, line)
			}
			u, v = u+stepU, v+stepV
		}
		p.blend(p.span(row, box.Min.X, box.Max.X), samples, alpha)
	}
}

// blend composites src over dst with an extra opacity. src may be the scratch row.
func (p *Painter) blend(dst, src []pixel, alpha uint32) {
	if alpha < 255 {
		for i, c := range src[:len(dst)] {
			p.row[i] = scale(c, alpha)
		}
		src = p.row
	}
	over(dst, src)
}

// tiles rounds the edges of each cell, so that zoomed cells leave no gaps.
func (p *Painter) tiles(o *scene.Object, tf *transform) {
	s := spriteSpec{source: p.sprites.source(o.Image), region: o.Source}
	width, height := min(o.Width*tf.zoom, maxSpriteSize), min(o.Height*tf.zoom, maxSpriteSize)
	if s.source == nil || !s.source.contains(s.region) || o.Columns < 1 || width <= 0 || height <= 0 {
		return
	}
	left, top := tf.apply(o.X, o.Y)
	edge := func(start, size float64, i int) float64 { return math.Floor(start + float64(float64(i)*size) + 0.5) }
	sheetColumns := s.source.width / s.region.Width
	rows := (len(o.Cells) + o.Columns - 1) / o.Columns
	firstColumn, endColumn := clampInt(-left/width-1, o.Columns), clampInt((float64(p.width)-left)/width+1, o.Columns)
	for row := clampInt(-top/height-1, rows); row < clampInt((float64(p.height)-top)/height+1, rows) && !p.cancelled(); row++ {
		y, nextY := edge(top, height, row), edge(top, height, row+1)
		for column := firstColumn; column < min(endColumn, len(o.Cells)-row*o.Columns); column++ {
			tile := o.Cells[row*o.Columns+column]
			if tile.Cell() == 0 {
				continue
			}
			x, nextX := edge(left, width, column), edge(left, width, column+1)
			s.region.X, s.region.Y = tile.Cell()%sheetColumns*s.region.Width, tile.Cell()/sheetColumns*s.region.Height
			if box := p.clip(x, y, nextX-x, nextY-y); !box.Empty() && s.source.contains(s.region) {
				s.width, s.height = int(nextX-x), int(nextY-y)
				s.flipX, s.flipY = tile&scene.TileFlipX != 0, tile&scene.TileFlipY != 0
				p.blit(&s, int(x), int(y), box, opacity(o.Fade))
			}
		}
	}
}
