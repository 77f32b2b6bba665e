package rings

import (
	"image"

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
	ground := w.Max.Y
	if p.view.ReducedMotion { // a backdrop that never changes is cached for pixel observations
		drift, scroll, rise = 0, 0, 0
	} else {
		ground = p.groundLine()
	}
	far, near := &s.hills[0], &s.hills[1]
	farTop, nearTop := horizon+far.top+rise/2, horizon+near.top+rise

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
			if l.hasRoom(x, y, prop.Height) {
				p.addIfSeen(prop.At(x*cellSize+(cellSize-prop.Width)/2, y*cellSize-prop.Height+1))
			}
		}
	}
}

// hasRoom reports whether a prop of a height can stand on three cells of ground round x, y.
func (l *level) hasRoom(x, y, height int) bool {
	for column := x - 1; column <= x+1; column++ {
		if !l.openGround(column, y) || l.art().at(column, y).loop {
			return false
		}
		for row := cellOf(y*cellSize - height); row < y; row++ {
			if l.At(column, row).terrain != [2]cell{} {
				return false
			}
		}
	}
	return true
}

// terrain draws the rock, in slabs where they fit and otherwise in cells, and the soil over it.
func (p *painter) terrain() {
	terrain, s := p.level.art(), sceneryOf(p.level.theme)
	area := terrain.withoutSky(p.cells)
	slabs := image.Rect(area.Min.X>>1, area.Min.Y>>1, (area.Max.X+1)>>1, (area.Max.Y+1)>>1)
	p.tiles(s.slabs, slabs, func(x, y int) scene.Tile {
		if terrain.at(2*x, 2*y).slab {
			return rockTile(x, y, slabSize)
		}
		return 0
	})
	p.tiles(s.rock, area, func(x, y int) scene.Tile {
		if c := terrain.at(x, y); c.rock && !c.slab {
			return rockTile(x, y, cellSize)
		}
		return 0
	})
	p.tiles(terrain.sheet, area, func(x, y int) scene.Tile { return terrain.at(x, y).tile })
}

// tiles draws an area of a matrix, without the blank rows at its top and bottom.
func (p *painter) tiles(sheet scene.Sheet, area image.Rectangle, tileAt func(x, y int) scene.Tile) {
	var tiles []scene.Tile
	top, rows, columns := 0, 0, area.Dx()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if tile := tileAt(x, y); tile != 0 {
				if tiles == nil {
					top, tiles = y, p.frame.Cells(columns*(area.Max.Y-y))
				}
				tiles[(y-top)*columns+x-area.Min.X], rows = tile, y-top+1
			}
		}
	}
	if rows > 0 {
		p.frame.Objects.Add(sheet.Tiles(area.Min.X*sheet.Width, top*sheet.Height, columns, tiles[:rows*columns]).Named("terrain"))
	}
}

func (p *painter) loops(half int) {
	for _, loop := range inColumns(p.level.art().loops, p.cells.Min.X-loopCells, p.cells.Max.X) {
		at := loop.corner.Mul(cellSize).Add(frontCorner.Mul(half))
		p.addIfSeen(loop.halves[half].At(at.X, at.Y).Named("loop"))
	}
}
