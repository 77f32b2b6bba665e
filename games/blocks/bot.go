package blocks

import (
	"math"

	"github.com/playfield/playfield"
)

// policy is a linear evaluation function: it scores a placement by a weighted sum of its
// features.
type policy struct {
	weights [featureCount]int32 // the scale is arbitrary; published weights are multiplied by 100
	wells   wellRule
}

var (
	dellacherie = policy{[...]int32{-100, 100, -100, -100, -400, -100, 0, 0, 0}, flankedCells}
	bcts        = policy{[...]int32{-1263, 660, -922, -1977, -1308, -1049, -161, -2404, 0}, flankedCells}
	dt10        = policy{[...]int32{-218, 242, -217, -331, 95, -222, -81, -965, 127}, flankedAndBelow}
	dt20        = policy{[...]int32{-268, 138, -241, -632, 203, -271, -43, -948, 89}, flankedAndBelow}
)

// controllers returns the bots that play published policies.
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

// value returns twice the weighted sum of the features after locking p. Doubling keeps the
// landing height, which is in half rows, an integer. A placement above the top row scores
// below every other, and lower the higher it reaches.
func (w *policy) value(e *featureExtractor, p piece) int64 {
	var f features
	if !e.extract(&f, p, w.wells) {
		_, top := p.rowSpan()
		return math.MinInt64/2 - int64(top)
	}
	term := func(i int) int64 { return int64(w.weights[i]) * int64(f[i]) }
	return term(landingHeight) + 2*(term(erodedCells)+term(rowTransitions)+term(columnTransitions)+
		term(holeCount)+term(wellSum)+term(holeDepth)+term(rowsWithHoles)+term(diversity))
}

// controller is a greedy bot: it makes the straight drop that its policy scores highest.
type controller struct {
	*policy
	player    int
	extractor featureExtractor
	keys      []playfield.Action
	errors    misjudgement
}

func (c *controller) CloneBot() playfield.Bot {
	clone := *c
	clone.keys = nil
	return &clone
}

func (c *controller) Restart(seed uint64) { c.errors.seed = seed }

func (c *controller) Act(state playfield.Game) (playfield.Move, error) {
	if g := boardOf(state, c.player); g != nil {
		return c.nextMove(g), nil
	}
	r := state.(*research)
	if !r.Ready(c.player) {
		return playfield.Move{}, nil
	}
	c.extractor.load(&r.board.field.columns, r.board.rules.rows)
	best, bestValue := piece{}, int64(math.MinInt64)
	for _, p := range straightDrops[r.board.piece.kind] {
		p = c.extractor.dropped(p)
		if value := c.value(&c.extractor, p) + c.errors.of(p, r.board.pieces); value > bestValue {
			best, bestValue = p, value
		}
	}
	return placementMove(best), nil
}

func placementMove(p piece) playfield.Move {
	return playfield.Move{Value: landing{p, notRotated}.encode(false), HasValue: true}
}

// keyInterval is the number of ticks between key presses, so that a viewer can follow them.
const keyInterval = 4

// nextMove chooses this tick's input in the modes that have gravity. It plans again before
// each key press, so the plan stays valid as the piece falls. Under a speed limit it drops the
// piece on the last tick of its time slot, so that it controls the next piece from the moment
// that one spawns.
func (c *controller) nextMove(g *game) playfield.Move {
	limited := g.rules.botInterval > 0
	due := limited && int(g.botCooldown) <= 1-g.rules.botInterval
	urgent := g.speed()*keyInterval > oneRow/2 || g.field.usedRows()>>12 != 0
	if !g.Ready(c.player) || !due && !urgent && g.tick%keyInterval != 0 {
		return playfield.Move{}
	}
	to := c.plan(g)
	if due {
		if move := placementMove(to); g.accepts(move.Value) {
			return move
		}
		return playfield.Move{Actions: c.keys} // the drop would now count as a spin, so make it with keys
	}
	keys := c.keys
	if limited {
		keys = keys[:len(keys)-1]
	}
	if !urgent {
		keys = keys[:min(len(keys), 1)]
	}
	return playfield.Move{Actions: keys}
}

func (g *game) accepts(value int32) bool {
	_, _, _, ok := g.resolve(value)
	return ok
}

// plan returns the best placement that one rotation, then shifts, then a hard drop can reach.
// It sets c.keys to the shortest such sequence.
func (c *controller) plan(g *game) (best piece) {
	field := &g.field.columns
	c.extractor.load(field, visible)
	bestValue, fewestPresses := int64(math.MinInt64), int8(0)
	for quarters := range uint8(4) {
		rotated := g.piece
		kick := 0
		if quarters > 0 {
			rotated, kick = field.rotate(g.piece, quarters, g.rules.kickTries())
		}
		for step := int8(-1); step <= 1 && kick >= 0; step += 2 {
			for p := rotated; field.fits(p); p.x += step {
				to := p.moved(0, -field.dropDistance(p))
				value := c.value(&c.extractor, to) + c.errors.of(to, g.pieces)
				presses := (p.x-rotated.x)*step + int8(min(quarters, 1))
				if value > bestValue || value == bestValue && presses < fewestPresses {
					best, bestValue, fewestPresses = to, value, presses
					c.keys = appendDrop(c.keys[:0], quarters, p.x-rotated.x)
				}
			}
		}
	}
	return best
}

// appendDrop appends the keys that rotate a piece clockwise by quarters, shift it (right if
// shift is positive, left if negative) and hard-drop it.
func appendDrop(keys []playfield.Action, quarters uint8, shift int8) []playfield.Action {
	for _, key := range rotationKeys {
		if key.quarters == quarters {
			keys = append(keys, key.action)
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
