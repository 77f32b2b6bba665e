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
	rules      *rules
	randomizer randomizer

	// shaft is that of the piece, so a tick on which the piece keeps its column and rotation
	// never reads the field. Whatever changes either, or the field, must set it.
	shaft        shaft
	piece        piece
	fallProgress int32 // progress towards the next row
	lockTimer    int8  // ticks on the ground since the lock delay last restarted
	resets       int8  // restarts used since the piece reached its lowest row
	lowest       int8
	landed       bool // it has touched the ground since reaching its lowest row
	lastKick     int8 // the kick used, if the last action was a rotation; otherwise -1
	// skipGravity is set when the piece spawns or soft drop is pressed. Either replaces the
	// gravity of that tick.
	skipGravity bool

	held      kind
	holdUsed  bool
	repeat    repeat
	dropGuard int16 // subticks until hard drop works again
	status    playfield.Status
	// botCooldown is the number of ticks until a bot may place its next piece. It can go
	// negative by less than one botInterval, so that a bot that spends time moving a piece
	// still keeps its full rate.
	botCooldown int32
	// piecePresses counts the shifts and rotations pressed since the piece spawned.
	piecePresses uint32
	garbageQueue garbageQueue

	scoreState
	tick   int
	counts counts
	fx     effects
	field  field // late for cache locality: a tick seldom reads its upper rows
	splits splitTimes
}

func newGame(setup playfield.Setup) *game {
	g := &game{rules: newRules(setup.Settings)}
	g.Restart(setup.Seed)
	return g
}

func (g *game) Restart(seed uint64) {
	r := g.rules
	*g = game{}
	g.rules = r
	g.field = *r.board
	g.randomizer = newRandomizer(seed, r)
	g.level = r.startLevel
	g.held = r.held
	g.spawn(g.randomizer.pop(r))
}

func (g *game) Step(inputs []playfield.Input) { g.step(&inputs[0]) }

// step carries out a placement, the presses in order, then key repeat, gravity and locking.
func (g *game) step(in *playfield.Input) {
	g.tick++
	g.fx.sounds = 0
	g.skipGravity = false
	if g.landed && g.grounded() {
		g.lockTimer++
	}
	if in.HasValue && g.botCooldown <= 0 {
		g.applyPlacement(in.Value)
		if g.status != playfield.Running {
			return
		}
	}
	for _, action := range in.Presses {
		g.press(action, in.Held)
		if g.status != playfield.Running {
			return
		}
	}
	g.dropGuard = max(g.dropGuard-subticksPerTick, 0)
	g.autoShift(in.Held)
	if !g.skipGravity {
		speed, points := g.speed(), 0
		if in.Held.Has(softDrop) {
			speed, points = g.softSpeed(), 1
		}
		if g.fallProgress += speed; g.fallProgress >= oneRow {
			g.moveDown(g.fallProgress/oneRow, points)
			g.fallProgress %= oneRow
		}
	}
	if g.grounded() {
		g.landed = true
		if g.lockTimer >= lockDelay || g.resets >= maxResets {
			g.lock()
			g.dropGuard = g.rules.dropGuard
		}
	}
	if botInterval := int32(g.rules.botInterval); botInterval > 0 {
		g.botCooldown = max(g.botCooldown-1, 1-botInterval)
	}
	if g.tick == g.rules.ticks && g.status == playfield.Running {
		g.end(playfield.Won)
	}
}

// applyPlacement makes a placement, if the piece can reach it. It scores as a hard drop.
func (g *game) applyPlacement(value int32) {
	to, kick, useHold, ok := g.resolve(value)
	if !ok {
		return
	}
	if useHold {
		g.swapHold()
		if g.status != playfield.Running {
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

func (g *game) Ready(int) bool { return g.botCooldown <= 0 }

func (g *game) press(action playfield.Action, held playfield.ActionSet) {
	g.counts.keys++
	switch action {
	case left, right:
		g.piecePresses++
		g.repeat.start(action)
		g.shift(action, 1)
	case softDrop:
		g.moveDown(max(g.softSpeed()/oneRow, 1), 1)
		g.fallProgress = 0
		g.skipGravity = true
	case hardDrop:
		if g.dropGuard == 0 {
			rows := g.moveDown(height, 2)
			g.fx.dropped(g.tick, g.piece, rows)
			g.lock()
		}
	case rotateCW:
		g.rotate(1)
	case rotate180:
		g.rotate(2)
	case rotateCCW:
		g.rotate(3)
	case hold:
		g.swapHold()
	}
	if g.rules.arr == 0 && g.status == playfield.Running {
		g.keepAtWall(held)
	}
}

func (g *game) grounded() bool { return g.shaft.blocked(g.piece.y - 1) }

// shift moves the piece up to the given number of cells, as one move, and
// reports whether it went all the way.
func (g *game) shift(direction playfield.Action, cells int) bool {
	dx := int8(direction)*2 - 1
	for first := true; cells > 0; first, cells = false, cells-1 {
		s := g.field.shaftOf(g.piece.moved(dx, 0))
		if s.blocked(g.piece.y) {
			return false
		}
		if first {
			g.beginMove(-1, soundMove)
		}
		g.piece.x += dx
		g.shaft = s
	}
	return true
}

func (g *game) rotate(quarters uint8) {
	g.piecePresses++
	to, kick := g.piece, 0
	to.rotation = (to.rotation + quarters) & 3
	s := g.field.shaftOf(to)
	if s.blocked(to.y) { // the first kick, which is no move, has failed
		if to, kick = g.field.rotate(g.piece, quarters, g.rules.kickTries()); kick < 0 {
			return
		}
		s = g.field.shaftOf(to)
	}
	g.beginMove(int8(kick), soundTurn)
	g.piece, g.shaft = to, s
	g.updateLowestRow()
}

// beginMove comes before a successful shift or rotation. Once the piece has landed, each one
// restarts the lock delay and uses up a reset.
func (g *game) beginMove(kick int8, s sound) {
	if (g.landed || g.grounded()) && g.resets < maxResets {
		g.landed = true
		g.lockTimer = 0
		g.resets++
	}
	g.lastKick = kick
	g.fx.play(s)
}

// updateLowestRow refills the resets if the piece is lower than it has ever been.
func (g *game) updateLowestRow() {
	if bottom, _ := g.piece.rowSpan(); bottom < g.lowest {
		g.lowest = bottom
		g.landed = false
		g.lockTimer = 0
		g.resets = 0
	}
}

// speed returns the gravity: the distance fallen in one tick, in units of 1/oneRow.
func (g *game) speed() int32 { return gravity[min(uint(g.level-1), uint(len(gravity)-1))] }

func (g *game) softSpeed() int32 {
	if g.rules.softFactor == 0 {
		return height * oneRow
	}
	return g.speed() * g.rules.softFactor
}

// moveDown lowers the piece by up to the given number of rows, awards points for each row, and
// returns how far it fell.
func (g *game) moveDown(rows int32, points int) int8 {
	fallen := int8(min(rows, int32(g.shaft.dropDistance(g.piece.y))))
	if fallen > 0 {
		g.piece.y -= fallen
		g.lastKick = -1
		g.updateLowestRow()
		if !g.rules.classic {
			g.score += points * int(fallen)
		}
	}
	return fallen
}

// swapHold exchanges the piece with the held one.
func (g *game) swapHold() {
	if g.holdUsed || g.rules.classic {
		return
	}
	next := g.held
	if next == none {
		next = g.randomizer.pop(g.rules)
	}
	g.held = g.piece.kind
	g.holdUsed = true
	g.fx.play(soundHold)
	g.spawn(next)
}

func (g *game) spawn(k kind) {
	g.piece = piece{kind: k, x: spawnX, y: spawnY}
	g.piecePresses = 0
	g.fallProgress = 0
	g.lowest = height
	g.lastKick = -1
	g.skipGravity = true
	g.shaft = g.field.shaftOf(g.piece)
	if g.shaft.blocked(spawnY) {
		g.end(playfield.Over) // block out
	} else if !g.grounded() {
		g.piece.y--
	}
	g.updateLowestRow()
}

func (g *game) lock() {
	c := outcome{spin: g.spin()}
	if g.piecePresses > 0 {
		g.counts.faults += g.finesseFaults(c.spin)
	}
	g.field.stamp(g.piece)
	rows := g.field.fullRows()
	g.fx.locked(g.tick, g.piece, rows, &g.field)
	if rows != 0 {
		g.field.remove(rows)
		c.lines = bits.OnesCount64(rows)
		c.perfect = g.field.usedRows() == 0
	}

	level := g.level
	g.addLock(&c, g.rules)
	if c.lines > 0 {
		g.counts.addClear(c)
		g.splits.update(g.lines, g.tick)
	}
	g.fx.scored(g.tick, c, g.level > level)
	g.holdUsed = false
	g.botCooldown += int32(g.rules.botInterval)
	overflowed := g.rules.versus && !g.resolveGarbage(c)

	bottom, _ := g.piece.rowSpan()
	switch {
	case g.rules.goal > 0 && g.lines >= g.rules.goal:
		g.end(playfield.Won)
	case bottom >= visible, overflowed:
		g.end(playfield.Over) // lock out, or garbage pushed the stack past the ceiling
	default:
		g.spawn(g.randomizer.pop(g.rules))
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
	g.randomizer.hash(h)
	p := g.piece
	h.Int(int(p.kind), int(p.rotation), int(p.x), int(p.y), int(g.held))
	h.Int(int(g.fallProgress), int(g.lockTimer), int(g.resets), int(g.lowest), int(g.lastKick), int(g.dropGuard))
	h.Int(int(g.repeat.newest), int(g.repeat.charge[left]), int(g.repeat.charge[right]))
	h.Int(g.tick, int(g.status), g.score, g.lines, g.level, g.pieces, g.streak)
	h.Bool(g.landed, g.holdUsed, g.backToBack)
	if g.rules.botInterval > 0 {
		h.Int(int(g.botCooldown))
	}
}
