package rings

import (
	"image"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// overheadView draws the walk mode.
func (p *painter) overheadView() {
	o := overheadOf(p.level.theme)
	land := pixelsOf(p.level.Bounds())
	if colour := p.level.picture.background; colour.A != 0 {
		p.fill(p.window, colour)
	} else {
		if !p.window.In(land) {
			p.fill(p.window, o.water)
		}
		p.floor(o.floor, land)
	}
	p.planes(false)
	p.tiles(o.sheet, p.cells, func(x, y int) scene.Tile { return o.tile(p.level, image.Pt(x, y)) })
	p.eachEntity(p.cells.Inset(-1), p.entity)
	p.walkingPlayer(o)
}

// floor repeats a picture over the land that is in view.
func (p *painter) floor(picture sprite.Sprite, land image.Rectangle) {
	seen := p.window.Intersect(land)
	for y := seen.Min.Y / picture.Height * picture.Height; y < seen.Max.Y; y += picture.Height {
		for x := seen.Min.X / picture.Width * picture.Width; x < seen.Max.X; x += picture.Width {
			part := picture
			part.Width, part.Height = min(part.Width, land.Max.X-x), min(part.Height, land.Max.Y-y)
			p.frame.Background.Add(part.At(x, y))
		}
	}
}

func (o *overhead) tile(l *level, at image.Point) scene.Tile {
	content := l.At(at.X, at.Y)
	switch {
	case content.pictured:
		return 0
	case content.filled():
		open := 0
		for heading, step := range headings {
			if next := at.Add(step); !l.At(next.X, next.Y).filled() {
				open |= 1 << heading
			}
		}
		// Growth comes in clumps, since its odds are the same over a few cells.
		if kind := chance(at.X, at.Y, 4+3*chance(at.X/3, at.Y/2, 7)); open == 0 && kind < len(o.growth) {
			return o.growth[kind]
		}
		return o.walls[open][chance(at.X, at.Y, wallVariants)]
	case content.terrain[layerA] == platform:
		return o.planks
	case content.terrain != [2]cell{}:
		return o.paving
	case len(l.picture.planes) > 0 || l.picture.background.A != 0: // the map has its own ornaments
		return 0
	case at.Y == l.height && l.Contains(at.X, at.Y-1):
		return o.shore
	case l.At(at.X, at.Y-1).filled():
		return o.shadow
	}
	if kind := chance(at.X, at.Y, 16*len(o.tufts)); kind < len(o.tufts) && content.entity == noEntity && l.Contains(at.X, at.Y) {
		return o.tufts[kind]
	}
	return 0
}

func (p *painter) walkingPlayer(o *overhead) {
	at, facing := p.fx.walkerPos, p.fx.walkerFacing
	picture := o.walker[facing][0]
	switch {
	case p.phase == tallying: // the game may end before the picture has caught up
		picture, at, facing = o.cheer, p.position(), down
	case p.fx.striding > 0:
		picture = o.walker[facing].Loop(p.fx.stride.Int(), strideTicks)
	}
	p.frame.Objects.Add(picture.At(at.X.Int()-picture.Width/2, at.Y.Int()+cellSize/2+1-picture.Height).Flipped(facing == left, false).Named("player"))
}
