package raster

import (
	"math"

	"github.com/playfield/playfield/scene"
)

func fading(fade float64) pixel { return opacity(fade) * 0x01010101 }

func (f *Fitted) image(o *scene.Object, at *placement) {
	width, height := min(at.size(o.Width), maxStretch), min(at.size(o.Height), maxStretch)
	t := turnBy(o.Angle)
	boxWidth, boxHeight := t.box(width, height)
	x, y := at.at(o.X, o.Y)
	if o.Centered {
		x, y = x-boxWidth/2, y-boxHeight/2
	}
	x, y = math.Round(x), math.Round(y)
	if width <= 0 || height <= 0 || !f.x.shows(x, boxWidth) || !f.y.shows(y, boxHeight) {
		return
	}
	s := stretch{source: f.canvas.sprites.source(o.Image), region: o.Source, width: int(width), height: int(height), flipX: o.FlipX, flipY: o.FlipY}
	if s.source != nil && s.region == (scene.Region{}) {
		s.region = scene.Region{Width: s.source.width, Height: s.source.height}
	}
	switch {
	case s.source == nil || !s.source.holds(s.region):
		f.rect(f.box(x, y, boxWidth, boxHeight), placeholder)
	case t != turn{0, 1} || !f.worthKeeping(width, height):
		f.sample(&s, t, x, y, fading(o.Fade))
	default:
		l := f.looks.image(&s)
		f.stamp(l, f.x.place(x, width, l.solid), f.y.place(y, height, l.solid), fading(o.Fade))
	}
}

// worthKeeping leaves out sprites so large that they are mostly off the picture.
func (f *Fitted) worthKeeping(width, height float64) bool {
	return (f.x.at(width)+block)*(f.y.at(height)+1) <= float64(min(max(8*len(f.memory), 1<<16), maxCachedPixels/4))
}

// A sprite's edges fall on quarters of a pixel.
const quarters = 4

// extent is where a sprite lies on one axis.
type extent struct {
	pixel         int // the first that it touches
	phase, length int // in quarters, from that pixel's edge
	form          int // of a look's forms; for one size on the stage, it settles phase and length
}

// wholly places a sprite that shows on whole pixels.
func (a *axis) wholly(from, length float64) extent {
	start, end := a.whole(from, length)
	pixels := int(end - start)
	return extent{pixel: int(start), length: pixels * quarters, form: quarters + pixels%quarters}
}

// place lets a small sprite glide between pixels, so that it keeps its weight as it
// moves. One that is solid or large may have neighbours, and gets whole pixels.
func (a *axis) place(from, length float64, solid bool) extent {
	const large = 24
	size := a.at(length)
	if solid || size <= 1 || size >= large || length >= a.stage/4 {
		return a.wholly(from, length)
	}
	start := int(math.Floor(float64(a.at(from)*quarters) + 0.5))
	phase := start & (quarters - 1)
	return extent{pixel: (start - phase) / quarters, phase: phase, length: int(float64(size*quarters) + 0.5), form: phase}
}

// stamp draws a look.
func (f *Fitted) stamp(l *look, x, y extent, tint pixel) {
	form := f.looks.form(l, x, y)
	top := y.pixel + form.top
	skipX, skipY := max(-x.pixel, 0)&^(block-1), max(-top, 0)
	width, height := min(form.stride, wholeBlocks(f.x.size-x.pixel))-skipX, min(form.rows, f.y.size-top)-skipY
	if width > 0 && height > 0 {
		overBlocks(f.from(x.pixel+skipX, top+skipY), f.canvas.width, f.looks.pix[form.at+skipY*form.stride+skipX:], form.stride, width, height, tint)
	}
}

// sample draws a stretch that may be turned or huge, with its box's corner at x, y.
// Each pixel is the mean of a grid of points traced back, and nothing is kept.
func (f *Fitted) sample(s *stretch, t turn, x, y float64, tint pixel) {
	const (
		one  = 1 << 32 // positions in the source are fixed point
		most = 16      // points each way; a sum of their channels fits 16 bits
	)
	width, height := float64(s.width), float64(s.height)
	boxWidth, boxHeight := t.box(width, height)
	box := f.box(x, y, boxWidth, boxHeight)
	if box.Empty() {
		return
	}
	left, right := f.x.whole(x, boxWidth)
	top, bottom := f.y.whole(y, boxHeight)
	midX, midY := (left+right)/2, (top+bottom)/2
	wide, high := boxWidth/(right-left), boxHeight/(bottom-top) // a pixel's size on the stage
	across, down := max(within(wide+0.75, most), 1), max(within(high+0.75, most), 1)
	toU, toV := float64(s.region.Width)/width*one, float64(s.region.Height)/height*one
	if s.flipX {
		toU = -toU
	}
	if s.flipY {
		toV = -toV
	}
	stepU, stepV := int64(t.cos*wide/float64(across)*toU), int64(t.sin*wide/float64(across)*toV)
	dx := float64((float64(box.Min.X) + 0.5/float64(across) - midX) * wide)
	pix := s.source.pix[s.region.Y*s.source.width+s.region.X:]
	row, share := f.canvas.row[:wholeBlocks(box.Dx())], uint64(1<<24/(across*down))
	clear(row)
	for line := box.Min.Y; line < box.Max.Y; line++ {
		var us, vs [most]int64
		for j := range down {
			dy := float64((float64(line) + (float64(j)+0.5)/float64(down) - midY) * high)
			us[j] = int64(s.region.Width)*one/2 + int64((float64(dx*t.cos)-float64(dy*t.sin))*toU)
			vs[j] = int64(s.region.Height)*one/2 + int64((float64(dx*t.sin)+float64(dy*t.cos))*toV)
		}
		for i := range box.Dx() {
			var sum uint64
			for j := range down {
				u, v := us[j], vs[j]
				for range across {
					if uint64(u>>32) < uint64(s.region.Width) && uint64(v>>32) < uint64(s.region.Height) {
						c := uint64(pix[int(v>>32)*s.source.width+int(u>>32)])
						sum += (c | c<<24) & 0x00ff00ff00ff00ff
					}
					u, v = u+stepU, v+stepV
				}
				us[j], vs[j] = u, v
			}
			mean := func(shift int) pixel { return pixel((sum>>shift&0xffff*share + 1<<23) >> 24) }
			row[i] = mean(0) | mean(32)<<8 | mean(16)<<16 | mean(48)<<24
		}
		overBlocks(f.from(box.Min.X, line), 0, row, 0, len(row), 1, tint)
	}
}

// cellEdges is where a row or a column of tiles lies.
type cellEdges struct {
	extent
	from, size float64 // on the stage; size is 0 if it does not show
}

func (a *axis) cell(start, size float64, i int) cellEdges {
	from := math.Floor(start + float64(float64(i)*size) + 0.5)
	size = math.Floor(start+float64(float64(i+1)*size)+0.5) - from
	if !a.shows(from, size) {
		return cellEdges{}
	}
	return cellEdges{a.wholly(from, size), from, size}
}

func (f *Fitted) tiles(o *scene.Object, at *placement) {
	s := stretch{source: f.canvas.sprites.source(o.Image), region: o.Source}
	width, height := min(o.Width, maxStretch), min(o.Height, maxStretch)
	if s.source == nil || !s.source.holds(s.region) || o.Columns < 1 || width <= 0 || height <= 0 {
		return
	}
	left, top := at.at(o.X, o.Y)
	columns, rows := min(o.Columns, len(o.Cells)), (len(o.Cells)+o.Columns-1)/o.Columns
	first := within(-left/width-1, columns)
	f.columns = f.columns[:0]
	for column := first; column < within((f.x.stage-left)/width+1, columns); column++ {
		f.columns = append(f.columns, f.x.cell(left, width, column))
	}
	across, tint, keep := s.source.width/s.region.Width, fading(o.Fade), f.worthKeeping(width, height)
	var recent [64]struct { // spares most cells a search
		tile scene.Tile
		look *look
	}
	for row := within(-top/height-1, rows); row < within((f.y.stage-top)/height+1, rows); row++ {
		y, cells := f.y.cell(top, height, row), o.Cells[min(row*o.Columns+first, len(o.Cells)):]
		for i, tile := range cells[:min(len(cells), len(f.columns))] {
			x, r := &f.columns[i], &recent[int(tile)%len(recent)]
			if tile.Cell() == 0 || x.size == 0 || y.size == 0 {
				continue
			}
			if s.width, s.height = int(x.size), int(y.size); r.tile != tile || r.look.width != s.width || r.look.height != s.height {
				s.region.X, s.region.Y = tile.Cell()%across*s.region.Width, tile.Cell()/across*s.region.Height
				s.flipX, s.flipY = tile&scene.TileFlipX != 0, tile&scene.TileFlipY != 0
				if !s.source.holds(s.region) {
					continue
				} else if !keep {
					f.sample(&s, turn{0, 1}, x.from, y.from, tint)
					continue
				}
				r.tile, r.look = tile, f.looks.image(&s)
			}
			f.stamp(r.look, x.extent, y.extent, tint)
		}
	}
}

func (f *Fitted) text(o *scene.Object, at *placement) {
	font, letters := o.Font, &f.canvas.letters
	font.Size = min(font.Size, scene.MaxFontSize)
	x, y := at.at(o.X, o.Y)
	reach := 2 * float64(font.Size) // no letter strays further from its pen
	if font.Size < 1 || !f.y.shows(y-reach, 3*reach) {
		return
	}
	face := letters.face(font)
	x = math.Round(x) - indent(o, func(r rune) float64 { return f.looks.glyph(letters, face, r).advance })
	baseline, ink := math.Round(y)+float64(face.Ascent), scale(solid(o.Color), opacity(o.Fade))
	for _, r := range o.Text {
		if !(x < f.x.stage+reach && x > -maxStretch) {
			return
		}
		l := f.looks.glyph(letters, face, r)
		left, top := math.Floor(x+0.5)+float64(l.box.Min.X), baseline+float64(l.box.Min.Y)
		width, height := float64(l.box.Dx()), float64(l.box.Dy())
		if x += l.advance; !f.x.shows(left, width) || !f.y.shows(top, height) {
			continue
		}
		if f.worthKeeping(width, height) {
			f.stamp(&l.look, f.x.place(left, width, false), f.y.place(top, height, false), ink)
		} else {
			f.sample(&l.stretch, turn{0, 1}, left, top, ink)
		}
	}
}
