package blocks

import (
	"math/bits"

	"github.com/playfield/playfield"
)

const (
	spawnX, spawnY = 4, 20

	lockDelay = 30 // ticks on the ground
	maxResets = 15

	oneRow = 1 << 16 // gravity counts in 1/65536 of a row
)

// gravity is the fall in one tick at each level from 1: a row takes
// (0.8 - 0.007 (level-1)) ^ (level-1) seconds, up to 20 rows a tick.
var gravity = [...]int32{
	1093, 1378, 1769, 2311, 3076, 4169, 5759, 8107, 11635, 17027,
	25416, 38709, 60169, 95484, 154743, 256187, 433425, 749597, 1310720,
}

// game is one match. It holds no pointer to anything that changes, so
// assignment copies it.
type game struct {
	rules  *rules
	dealer dealer

	piece    piece
	aloft    piece // where it was last seen to have room beneath, which saves looking again
	fall     int32 // progress towards the next row
	rested   int8  // ticks on the ground since the lock delay last restarted
	resets   int8  // restarts used since the piece reached its lowest row
	lowest   int8
	landed   bool // it has touched the ground since reaching its lowest row
	lastKick int8 // if the last action was a turn, the kick it used; else -1
	// still is set once the piece has spawned or been soft-dropped by a press,
	// either of which stands in for the gravity of that tick.
	still bool

	held     kind
	holdUsed bool
	repeat   repeat
	guard    int32 // subticks until hard drop works again
	// wait is the ticks until a bot's next turn. It goes below 0 by less than one
	// turn, so that a bot loses no speed by taking its time over a piece.
	wait     int32
	exchange exchange

	tally
	tick   int
	status playfield.Status
	fx     effects
	field  field // last, since a tick seldom needs its upper rows
}

func newGame(setup playfield.Setup) *game {
	g := &game{rules: newRules(setup.Settings)}
	g.Restart(setup.Seed)
	return g
}

func (g *game) Restart(seed uint64) {
	r := g.rules
	*g = game{}
	g.rules, g.field, g.dealer, g.level = r, *r.board, newDealer(seed, r), r.startLevel
	g.spawn(g.dealer.deal(r))
}

// Step carries out a placement, the presses in order, then key repeat, gravity and locking.
func (g *game) Step(inputs []playfield.Input) {
	in := &inputs[0]
	g.tick++
	g.fx.sounds = 0
	g.still = false
	if g.landed && g.grounded() {
		g.rested++
	}
	if in.HasValue && g.wait <= 0 {
		if g.put(in.Value); g.status != playfield.Running {
			return
		}
	}
	for _, action := range in.Presses {
		if g.press(action, in.Held); g.status != playfield.Running {
			return
		}
	}
	g.guard = max(g.guard-subticksPerTick, 0)
	g.autoShift(in.Held)
	if !g.still {
		g.applyGravity(in.Held.Has(softDrop))
	}
	if g.grounded() {
		g.landed = true
		if g.rested >= lockDelay || g.resets >= maxResets {
			g.lock()
			g.guard = g.rules.guard
		}
	} else {
		g.aloft = g.piece
	}
	if pace := int32(g.rules.pace); pace > 0 {
		g.wait = max(g.wait-1, 1-pace)
	}
	if g.tick == g.rules.ticks && g.status == playfield.Running {
		g.end(playfield.Won)
	}
}

// put makes a placement, if the piece can reach it. It scores as a hard drop.
func (g *game) put(value int32) {
	to, kick, swaps, ok := g.resolve(value)
	if !ok {
		return
	}
	if swaps {
		if g.swap(); g.status != playfield.Running {
			return
		}
	}
	rows := max(g.piece.y-to.y, 0)
	if !g.rules.classic {
		g.score += 2 * int(rows)
	}
	g.piece, g.lastKick = to, kick
	g.fx.dropped(g.tick, to, rows)
	g.lock()
}

func (g *game) Ready(int) bool { return g.wait <= 0 }

func (g *game) press(action playfield.Action, held playfield.ActionSet) {
	switch action {
	case left, right:
		g.repeat.start(action)
		g.shift(action, 1)
	case softDrop:
		g.sink(max(g.softSpeed()/oneRow, 1), 1)
		g.fall, g.still = 0, true
	case hardDrop:
		if g.guard == 0 {
			rows := g.sink(height, 2)
			g.fx.dropped(g.tick, g.piece, rows)
			g.lock()
		}
	case rotateCW:
		g.turn(1)
	case rotate180:
		g.turn(2)
	case rotateCCW:
		g.turn(3)
	case hold:
		g.swap()
	}
	if g.rules.arr == 0 && g.status == playfield.Running {
		g.keepAtWall(held)
	}
}

func (g *game) grounded() bool { return g.piece != g.aloft && !g.field.fits(g.piece.moved(0, -1)) }

// shift moves the piece up to the given number of cells, as one move, and
// reports whether it went all the way.
func (g *game) shift(direction playfield.Action, cells int) bool {
	dx := int8(direction)*2 - 1
	to := g.piece
	for ; cells > 0 && g.field.fits(to.moved(dx, 0)); cells-- {
		to.x += dx
	}
	if to != g.piece {
		g.moveTo(to, -1)
		g.fx.play(soundMove)
	}
	return cells == 0
}

func (g *game) turn(quarters uint8) {
	if to, kick := g.field.turn(g.piece, quarters, g.rules.kickTries()); kick >= 0 {
		g.moveTo(to, int8(kick))
		g.fx.play(soundTurn)
	}
}

// moveTo makes a successful move or turn. Once the piece has landed, each one
// restarts the lock delay and uses up a reset.
func (g *game) moveTo(to piece, kick int8) {
	if (g.landed || g.grounded()) && g.resets < maxResets {
		g.landed, g.rested = true, 0
		g.resets++
	}
	g.piece, g.lastKick = to, kick
	g.noteDepth()
}

// noteDepth refills the resets if the piece is lower than it has ever been.
func (g *game) noteDepth() {
	if bottom, _ := g.piece.span(); bottom < g.lowest {
		g.lowest, g.landed, g.rested, g.resets = bottom, false, 0, 0
	}
}

// speed returns the fall in one tick.
func (g *game) speed() int32 { return gravity[min(g.level, len(gravity))-1] }

func (g *game) softSpeed() int32 {
	if g.rules.softFactor == 0 {
		return height * oneRow
	}
	return g.speed() * g.rules.softFactor
}

func (g *game) applyGravity(soft bool) {
	speed, points := g.speed(), 0
	if soft {
		speed, points = g.softSpeed(), 1
	}
	if g.fall += speed; g.fall >= oneRow {
		g.sink(g.fall/oneRow, points)
		g.fall %= oneRow
	}
}

// sink lowers the piece by up to the given rows, with points for each, and
// returns how far it went.
func (g *game) sink(rows int32, points int) int8 {
	fallen := int8(min(rows, int32(g.field.room(g.piece))))
	if fallen > 0 {
		g.piece.y -= fallen
		g.lastKick = -1
		g.noteDepth()
		if !g.rules.classic {
			g.score += points * int(fallen)
		}
	}
	return fallen
}

// swap exchanges the piece with the held one.
func (g *game) swap() {
	if g.holdUsed || g.rules.classic {
		return
	}
	next := g.held
	if next == none {
		next = g.dealer.deal(g.rules)
	}
	g.held, g.holdUsed = g.piece.kind, true
	g.fx.play(soundHold)
	g.spawn(next)
}

func (g *game) spawn(k kind) {
	g.piece = piece{kind: k, x: spawnX, y: spawnY}
	g.fall, g.lowest, g.lastKick, g.still = 0, height, -1, true
	if !g.field.fits(g.piece) {
		g.end(playfield.Over) // block out
	} else if !g.grounded() {
		g.piece.y--
	}
	g.noteDepth()
}

func (g *game) lock() {
	c := outcome{spin: g.spin()}
	g.aloft = piece{}
	g.field.stamp(g.piece)
	rows := g.field.fullRows()
	g.fx.locked(g.tick, g.piece, rows, &g.field)
	g.field.remove(rows)
	c.lines = bits.OnesCount64(rows)
	c.perfect = rows != 0 && g.field.usedRows() == 0

	level := g.level
	g.count(&c, g.rules)
	g.fx.scored(g.tick, c, g.level > level)
	g.holdUsed = false
	g.wait += int32(g.rules.pace)
	buried := g.rules.versus && !g.trade(c)

	bottom, _ := g.piece.span()
	switch {
	case g.rules.goal > 0 && g.lines >= g.rules.goal:
		g.end(playfield.Won)
	case bottom >= visible, buried:
		g.end(playfield.Over) // lock out, or pushed out
	default:
		g.spawn(g.dealer.deal(g.rules))
	}
}

func (g *game) end(status playfield.Status) {
	g.status = status
	if status == playfield.Won {
		g.fx.play(soundWin)
	} else {
		g.fx.play(soundOver)
	}
}

func (g *game) Status() playfield.Status { return g.status }
func (g *game) Score(int) int            { return g.score }
func (g *game) Moves() int               { return g.pieces }

func (g *game) Clone() playfield.Game {
	clone := *g
	return &clone
}

func (g *game) Hash(h *playfield.Hash) {
	for y := range bits.Len64(g.field.usedRows()) {
		var row uint64
		for _, k := range g.field.kinds[y] {
			row = row<<4 | uint64(k)
		}
		h.Uint64(row)
	}
	g.dealer.hash(h)
	p := g.piece
	h.Int(int(p.kind), int(p.rotation), int(p.x), int(p.y), int(g.held))
	h.Int(int(g.fall), int(g.rested), int(g.resets), int(g.lowest), int(g.lastKick), int(g.guard))
	h.Int(int(g.repeat.newest), int(g.repeat.charge[left]), int(g.repeat.charge[right]))
	h.Int(g.tick, int(g.status), g.score, g.lines, g.level, g.pieces, g.streak)
	h.Bool(g.landed, g.holdUsed, g.backToBack)
	if g.rules.pace > 0 {
		h.Int(int(g.wait))
	}
}
