package blocks

import (
	"math"

	"github.com/playfield/playfield"
)

// policy values a placement by a weighted sum of its features.
type policy struct {
	weights [featureCount]int32 // in any one unit; the published ones are in hundredths
	wells   wellRule
}

var (
	dellacherie = policy{[...]int32{-100, 100, -100, -100, -400, -100, 0, 0, 0}, flankedCells}
	bcts        = policy{[...]int32{-1263, 660, -922, -1977, -1308, -1049, -161, -2404, 0}, flankedCells}
	dt10        = policy{[...]int32{-218, 242, -217, -331, 95, -222, -81, -965, 127}, wholeShafts}
	dt20        = policy{[...]int32{-268, 138, -241, -632, 203, -271, -43, -948, 89}, wholeShafts}
)

// controllers returns the bots of the literature.
func controllers() []playfield.BotSpec {
	return []playfield.BotSpec{
		dellacherie.bot("dellacherie", "places each piece by Pierre Dellacherie's six features"),
		bcts.bot("bcts", "places each piece by the eight features of Thiery and Scherrer"),
		dt10.bot("dt10", "places each piece by nine features, with weights learnt in a well 10 high"),
		dt20.bot("dt20", "places each piece by nine features, with weights learnt in a well 20 high"),
	}
}

func (w *policy) bot(name, help string) playfield.BotSpec {
	return playfield.BotSpec{Name: name, Help: help, New: func(player int, _ uint64) playfield.Bot {
		return &controller{policy: w, player: player}
	}}
}

// value returns twice the weighted sum for locking p. A piece that sticks out of
// the well is worth less than any other, and the less the further it does.
func (w *policy) value(t *terrain, p piece) int64 {
	var f features
	if !t.measure(&f, p, w.wells) {
		_, top := p.span()
		return math.MinInt64/2 - int64(top)
	}
	term := func(i int) int64 { return int64(w.weights[i]) * int64(f[i]) }
	return term(landingHeight) + 2*(term(erodedCells)+term(rowTransitions)+term(columnTransitions)+
		term(holeCount)+term(wellSum)+term(holeDepth)+term(rowsWithHoles)+term(diversity))
}

// controller is a bot that makes the straight drop that its policy values most.
type controller struct {
	*policy
	player  int
	terrain terrain
	keys    []playfield.Action
}

func (c *controller) Act(playing playfield.Game) (playfield.Move, error) {
	if g := boardOf(playing, c.player); g != nil {
		return c.steer(g), nil
	}
	r := playing.(*research)
	if !r.Ready(c.player) {
		return playfield.Move{}, nil
	}
	c.terrain.survey(&r.board.field.columns, r.board.rules.rows)
	best, most := piece{}, int64(math.MinInt64)
	for _, p := range drops[r.board.piece.kind] {
		p = c.terrain.dropped(p)
		if value := c.value(&c.terrain, p); value > most {
			best, most = p, value
		}
	}
	return placing(best), nil
}

func placing(p piece) playfield.Move {
	return playfield.Move{Value: landing{p, noTurn}.value(false), HasValue: true}
}

// keyEvery paces the keys, in ticks, so that they can be watched.
const keyEvery = 4

// steer plays a piece under gravity. It plans afresh before each key, so a fall
// cannot put it off. Under a speed limit it drops at the very end of its turn,
// which leaves it the next piece from the moment that appears.
func (c *controller) steer(g *game) playfield.Move {
	limited := g.rules.pace > 0
	due := limited && int(g.wait) <= 1-g.rules.pace
	hurried := g.speed()*keyEvery > oneRow/2 || g.field.usedRows()>>12 != 0
	if !g.Ready(c.player) || !due && !hurried && g.tick%keyEvery != 0 {
		return playfield.Move{}
	}
	if to := c.plan(g); due {
		if move := placing(to); g.accepts(move.Value) {
			return move
		}
		return playfield.Move{Actions: c.keys} // it has turned into a spin
	}
	keys := c.keys
	if limited {
		keys = keys[:len(keys)-1]
	}
	if !hurried {
		keys = keys[:min(len(keys), 1)]
	}
	return playfield.Move{Actions: keys}
}

func (g *game) accepts(value int32) bool {
	_, _, _, ok := g.resolve(value)
	return ok
}

// plan returns the best place that a turn, shifts and a drop lead to, and sets
// keys to the shortest such way.
func (c *controller) plan(g *game) (best piece) {
	field := &g.field.columns
	c.terrain.survey(field, visible)
	most, fewest := int64(math.MinInt64), int8(0)
	for quarters := range uint8(4) {
		turned, kick := g.piece, 0
		if quarters > 0 {
			turned, kick = field.turn(g.piece, quarters, g.rules.kickTries())
		}
		for step := int8(-1); step <= 1 && kick >= 0; step += 2 {
			for p := turned; field.fits(p); p.x += step {
				to := p.moved(0, -field.room(p))
				value, presses := c.value(&c.terrain, to), (p.x-turned.x)*step+int8(min(quarters, 1))
				if value > most || value == most && presses < fewest {
					best, most, fewest = to, value, presses
					c.keys = appendDrop(c.keys[:0], quarters, p.x-turned.x)
				}
			}
		}
	}
	return best
}

// appendDrop appends the keys that turn a piece clockwise, shift it to the right and drop it.
func appendDrop(keys []playfield.Action, quarters uint8, shift int8) []playfield.Action {
	for _, turn := range turnKeys {
		if turn.quarters == quarters {
			keys = append(keys, turn.action)
		}
	}
	for range -shift {
		keys = append(keys, left)
	}
	for range shift {
		keys = append(keys, right)
	}
	return append(keys, hardDrop)
}
