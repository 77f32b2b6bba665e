package rings

import (
	"image"
	"slices"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// backdrop draws the sky and the parallax strips. Nearer strips scroll faster. Each is cut off
// where the next, or the ground, hides it.
func (p *painter) backdrop() {
	w := p.window
	if colour := p.level.picture.background; colour.A != 0 {
		p.fill(w, colour)
		return
	}
	s := sceneryOf(p.level.theme)
	out := &p.frame.Background
	horizon := w.Max.Y - 100 - (w.Dy()-wideHeight)/5
	drift, scroll := p.tick/12, w.Min.X
	rise := min(max((p.level.start.Y*cellSize-horizon)/16, -10), 24)
	if p.view.ReducedMotion {
		drift, scroll, rise = 0, 0, 0
	}
	far, near := &s.hills[0], &s.hills[1]
	farTop, nearTop, ground := horizon+far.top+rise/2, horizon+near.top+rise, p.groundLine()

	out.Add(topRows(s.sky, min(farTop+far.opaque, ground)-(horizon-skyHorizon)).At(w.Min.X+(w.Dx()-skyWidth)/2, horizon-skyHorizon))
	const cloudsApart = 190
	for i, left := 0, scroll/20+drift; i <= w.Dx()/cloudsApart+1; i++ {
		n := (left-modulo(left, cloudsApart))/cloudsApart + i
		random := randomAt(n, 0, 'c')
		cloud := s.clouds[random.IntN(len(s.clouds))]
		if x := n*cloudsApart + random.IntN(cloudsApart-cloud.Width) - left; x > -cloud.Width && x < w.Dx() {
			out.Add(cloud.At(w.Min.X+x, random.Between(w.Min.Y+hudBottom, horizon-48)+rise/2))
		}
	}
	p.hills(far, farTop, min(nearTop+near.opaque, ground), scroll/10)
	p.hills(near, nearTop, ground, scroll/4)
}

// hills draws a strip between two heights.
func (p *painter) hills(strip *hillStrip, top, bottom, scroll int) {
	w := p.window
	if top < bottom {
		topRows(strip.Sprite, bottom-top).Strip(&p.frame.Background, w.Min.X, top, w.Dx(), scroll)
	}
	p.fill(image.Rectangle{Min: image.Pt(w.Min.X, top+strip.Height), Max: image.Pt(w.Max.X, bottom)}, strip.base)
}

// topRows returns at least some rows of a sprite. It cuts only at a few places, since the
// rasteriser keeps a scaled copy of each cut.
func topRows(s sprite.Sprite, rows int) sprite.Sprite {
	s.Height = min(max(rows+7, 8)&^7, s.Height)
	return s
}

// groundLine returns the height below which the terrain fills the view.
func (p *painter) groundLine() int {
	terrain := p.level.art()
	for y := p.cells.Max.Y - 1; y >= p.cells.Min.Y; y-- {
		for x := p.cells.Min.X; x < p.cells.Max.X; x++ {
			if !terrain.at(x, y).opaque {
				return min((y+1)*cellSize, p.window.Max.Y)
			}
		}
	}
	return p.window.Min.Y
}

// props draws trees, bushes and landmarks at pseudo-random places on open, level ground.
func (p *painter) props() {
	l := p.level
	if len(l.picture.planes) > 0 {
		return
	}
	props := &sceneryOf(l.theme).props
	for x := p.cells.Min.X - 2; x < p.cells.Max.X+2; x++ {
		random := randomAt(x, 0, 'p')
		kind := [20]int{1, 1, 2, 2, 3}[random.IntN(20)] - 1
		if kind < 0 || x&1 != 0 {
			continue
		}
		prop := props[kind]
		for y := p.cells.Min.Y; y < p.cells.Max.Y+5; y++ {
			if l.openGround(x, y) && !l.art().at(x, y).loop && l.openGround(x-1, y) && l.openGround(x+1, y) && l.At(x, y-3).terrain == [2]cell{} && l.At(x, y-5).terrain == [2]cell{} {
				p.addIfSeen(prop.At(x*cellSize+(cellSize-prop.Width)/2, y*cellSize-prop.Height+1))
			}
		}
	}
}

func (p *painter) terrain() {
	terrain := p.level.art()
	tiles := make([]scene.Tile, 0, p.cells.Dx()*p.cells.Dy())
	rock := make([]bool, 0, cap(tiles))
	for y := p.cells.Min.Y; y < p.cells.Max.Y; y++ {
		for x := p.cells.Min.X; x < p.cells.Max.X; x++ {
			c := terrain.at(x, y)
			tiles, rock = append(tiles, c.tile), append(rock, c.rock)
		}
	}
	texture := sceneryOf(p.level.theme).rock
	eachBlock(rock, p.cells.Dx(), func(block image.Rectangle) {
		texture.cover(&p.frame.Objects, pixelsOf(block.Add(p.cells.Min)), "terrain")
	})
	p.tiles(terrain.sheet, tiles)
}

// tiles draws a tile for each cell in view, without the blank rows at the top and bottom.
func (p *painter) tiles(sheet scene.Sheet, tiles []scene.Tile) {
	first, last := 0, len(tiles)-1
	for first <= last && tiles[first] == 0 {
		first++
	}
	for first <= last && tiles[last] == 0 {
		last--
	}
	if columns := p.cells.Dx(); first <= last {
		top := first / columns
		tiles = tiles[top*columns : (last/columns+1)*columns]
		p.frame.Objects.Add(sheet.Tiles(p.cells.Min.X*cellSize, (p.cells.Min.Y+top)*cellSize, columns, tiles).Named("terrain"))
	}
}

// eachBlock visits a few rectangles that together cover the marked cells of a matrix. It clears
// the marks.
func eachBlock(marked []bool, columns int, visit func(image.Rectangle)) {
	for i := len(marked) - 1; i >= 0; i-- { // from the bottom, where the ground is widest
		if !marked[i] {
			continue
		}
		block := image.Rect(i%columns, i/columns+1, i%columns+1, i/columns+1)
		for block.Min.X > 0 && marked[i-block.Dx()] {
			block.Min.X--
		}
		for ; block.Min.Y > 0; block.Min.Y-- {
			row := marked[(block.Min.Y-1)*columns+block.Min.X:][:block.Dx()]
			if slices.Contains(row, false) {
				break
			}
			clear(row)
		}
		visit(block)
	}
}

func (p *painter) loops(half int) {
	for _, loop := range inColumns(p.level.art().loops, p.cells.Min.X-loopCells, p.cells.Max.X) {
		at := loop.corner.Mul(cellSize).Add(frontCorner.Mul(half))
		p.addIfSeen(loop.halves[half].At(at.X, at.Y).Named("loop"))
	}
}
