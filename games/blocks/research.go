package blocks

import (
	"math/bits"
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// research is the simplified game used in AI papers: the player chooses a rotation and a
// column, and the piece drops straight down. If it ends above the top row, the game is over
// before any line clears.
type research struct {
	// board holds the state and draws it, and is never stepped. Its piece hovers
	// just above the well.
	board game
}

func newResearch(setup playfield.Setup) playfield.Game {
	r := &research{board: game{rules: newRules(setup.Settings)}}
	r.Restart(setup.Seed)
	return r
}

func (r *research) Restart(seed uint64) {
	g := &r.board
	g.Restart(seed)
	r.hover(piece{kind: g.piece.kind, x: spawnX})
	if g.field.usedRows()>>g.rules.rows != 0 {
		g.status = playfield.Over // the board that was given is taller than the well
	}
}

// hover puts p just above the well, and between the walls.
func (r *research) hover(p piece) {
	bottom, _ := p.rowSpan()
	lowest, highest := p.xRange()
	p.x, p.y = min(max(p.x, lowest), highest), p.y+int8(r.board.rules.rows)-bottom
	r.board.piece = p
}

// Step makes a placement, or else carries out the presses up to the first hard drop.
func (r *research) Step(inputs []playfield.Input) {
	g := &r.board
	in := &inputs[0]
	g.tick++
	g.fx.sounds = 0
	ready := r.Ready(0)
	g.botCooldown = max(g.botCooldown-1, 0)
	if in.HasValue && ready {
		if l, held, ok := decodeLanding(in.Value); ok && !held && l.kick == notRotated && r.allows(l.piece) {
			r.lock(l.piece)
			return
		}
	}
	for _, action := range in.Presses {
		switch action {
		case left, right:
			g.repeat.start(action)
			g.shift(action, 1)
		case hardDrop:
			r.lock(r.dropped(g.piece))
			return
		}
		for _, key := range rotationKeys {
			if key.action == action {
				p := g.piece
				p.rotation = (p.rotation + key.quarters) & 3
				r.hover(p)
				g.fx.play(soundTurn)
			}
		}
	}
	g.autoShift(in.Held)
}

// dropped returns where p lands when it is dropped from above the well. p must be between the
// walls.
func (r *research) dropped(p piece) piece {
	p.y = visible + 4
	return p.moved(0, -r.board.field.dropDistance(p))
}

// allows reports whether a drop of the current piece can end at p.
func (r *research) allows(p piece) bool {
	lowest, highest := p.xRange()
	return p.kind == r.board.piece.kind && p.x >= lowest && p.x <= highest && p == r.dropped(p)
}

func (r *research) lock(p piece) {
	g := &r.board
	g.field.stamp(p)
	g.pieces++
	g.botCooldown = int32(max(g.rules.botInterval-1, 0))
	if _, top := p.rowSpan(); int(top) >= g.rules.rows {
		g.piece = p
		g.end(playfield.Over)
		return
	}
	full := g.field.fullRows()
	g.fx.locked(g.tick, p, full, &g.field)
	g.field.remove(full)
	cleared := outcome{lines: bits.OnesCount64(full)}
	g.fx.scored(g.tick, cleared, false)
	g.lines += cleared.lines
	g.score = g.lines
	r.hover(piece{kind: g.randomizer.pop(g.rules), x: spawnX})
}

// straightDrops lists the moves of each kind: every distinct rotation, at every x.
var straightDrops = func() (all [8][]piece) {
	for k := pieceI; k <= pieceL; k++ {
		for rotation := range distinctRotations(k) {
			p := piece{kind: k, rotation: rotation}
			lowest, highest := p.xRange()
			for p.x = lowest; p.x <= highest; p.x++ {
				all[k] = append(all[k], p)
			}
		}
	}
	return all
}()

// distinctRotations returns how many of a kind's first rotations differ in shape.
func distinctRotations(k kind) (n uint8) {
	for n < 4 && len(equivalentRotations[k][n]) == 0 {
		n++
	}
	return n
}

// landings returns the current piece's straight drops. Those that end the game are included,
// so the list is empty only once the game is over.
func (r *research) landings() (all []landing) {
	if r.board.status == playfield.Running {
		for _, p := range straightDrops[r.board.piece.kind] {
			all = append(all, landing{r.dropped(p), notRotated})
		}
	}
	return all
}

func (r *research) Placements(int) []playfield.Placement {
	g := &r.board
	all := make([]playfield.Placement, 0, len(straightDrops[g.piece.kind]))
	var keys []playfield.Action
	for _, l := range r.landings() {
		lowest, highest := l.piece.xRange()
		keys = appendDrop(keys[:0], (l.piece.rotation-g.piece.rotation)&3, l.piece.x-min(max(g.piece.x, lowest), highest))
		placement := g.field.describe(l, false, keys)
		if _, top := l.piece.rowSpan(); int(top) >= g.rules.rows {
			placement.Description.(*placementDescription).Lines = 0
		}
		all = append(all, placement)
	}
	return all
}

func (r *research) Place(_ int, text []byte) (int32, error) {
	var options []pieceOption
	if landings := r.landings(); landings != nil {
		options = []pieceOption{{piece: r.board.piece, landings: landings}}
	}
	return r.board.field.matchRequest(text, options)
}

func (r *research) Ready(int) bool                        { return r.board.botCooldown <= 0 }
func (r *research) Status() playfield.Status              { return r.board.status }
func (r *research) Score(int) int                         { return r.board.lines }
func (r *research) Moves() int                            { return r.board.pieces }
func (r *research) Observe(player int) any                { return r.board.Observe(player) }
func (r *research) AppendSounds(ids []string) []string    { return r.board.AppendSounds(ids) }
func (r *research) Stage(view playfield.View) scene.Stage { return r.board.Stage(view) }

func (r *research) Draw(frame *scene.Frame, view playfield.View) { r.board.Draw(frame, view) }

func (r *research) Report(view playfield.View) []playfield.Figure {
	return []playfield.Figure{
		{Label: phrases.In(view.Language, "Lines"), Value: strconv.Itoa(r.board.lines)},
		{Label: phrases.In(view.Language, "Pieces"), Value: strconv.Itoa(r.board.pieces)},
		{Label: phrases.In(view.Language, "Height"), Value: strconv.Itoa(r.board.rules.rows)},
	}
}

func (r *research) Clone() playfield.Game {
	clone := *r
	return &clone
}

func (r *research) Hash(h *playfield.Hash) {
	g := &r.board
	for _, column := range g.field.columns[:width] {
		h.Uint64(column & rowsMask)
	}
	g.randomizer.hash(h)
	h.Int(int(g.piece.kind), int(g.piece.rotation), int(g.piece.x), int(g.botCooldown))
	h.Int(int(g.repeat.newest), int(g.repeat.charge[left]), int(g.repeat.charge[right]))
	h.Int(g.tick, int(g.status), g.lines, g.pieces)
}
