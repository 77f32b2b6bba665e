package blocks

import (
	"math"
	"math/bits"

	"github.com/playfield/playfield"
)

// stacker is the dellacherie bot. It turns, shifts and drops each piece, and
// plans afresh before each key, so gravity cannot put it off.
type stacker struct {
	keys []playfield.Action
}

// keyEvery paces the bot, in ticks, so that it can be watched.
const keyEvery = 4

func (s *stacker) Act(playing playfield.Game) (playfield.Move, error) {
	g := playing.(*game)
	hurried := g.speed()*keyEvery > oneRow/2 || g.field.usedRows()>>12 != 0
	if !hurried && g.tick%keyEvery != 0 {
		return playfield.Move{}, nil
	}
	s.plan(g)
	if hurried {
		return playfield.Move{Actions: s.keys}, nil
	}
	return playfield.Move{Actions: s.keys[:1]}, nil
}

// plan sets keys to the shortest way to the best placement.
func (s *stacker) plan(g *game) {
	c := &g.field.columns
	best := math.MinInt
	for quarters := range uint8(4) {
		turned, kick := g.piece, 0
		if quarters > 0 {
			turned, kick = c.turn(g.piece, quarters, g.rules.kickTries())
		}
		for direction := left; direction <= right && kick >= 0; direction++ {
			for p, shifts := turned, 0; c.fits(p); p, shifts = p.moved(int8(direction)*2-1, 0), shifts+1 {
				const perKey = 32 // more than any plan's keys, which only break ties
				value := perKey*judge(*c, p.moved(0, -c.room(p))) - shifts - int(min(quarters, 1))
				if value > best {
					best = value
					s.spell(quarters, direction, shifts)
				}
			}
		}
	}
}

func (s *stacker) spell(quarters uint8, direction playfield.Action, shifts int) {
	s.keys = s.keys[:0]
	if quarters > 0 {
		s.keys = append(s.keys, [...]playfield.Action{1: rotateCW, 2: rotate180, 3: rotateCCW}[quarters])
	}
	for range shifts {
		s.keys = append(s.keys, direction)
	}
	s.keys = append(s.keys, hardDrop)
}

// judge returns twice Dellacherie's value of locking p: eroded cells, less the
// landing height, row and column transitions, wells, and four for each hole.
func judge(c columns, p piece) int {
	c.stamp(p)
	full := c.fullRows()
	value := 0
	for _, s := range p.cells() {
		value += int(full>>(p.y+s.y)&1) * bits.OnesCount64(full)
	}
	c.remove(full)
	value -= bits.OnesCount64(^c[width-1] & rowsMask) // transitions at the right wall
	for x := range width {
		column, before, after := c[x]&rowsMask, c[(x-1)&15], c[x+1]
		value -= bits.OnesCount64((column ^ before) & rowsMask)
		value -= bits.OnesCount64(column ^ (column<<1 | 1))
		value -= 4 * (bits.Len64(column) - bits.OnesCount64(column))
		for wells := before & after &^ c[x]; wells != 0; wells &= wells - 1 {
			y := bits.TrailingZeros64(wells)
			value -= 1 + y - bits.Len64(column&(1<<y-1))
		}
	}
	bottom, top := p.span()
	return 2*value - int(bottom+top)
}
