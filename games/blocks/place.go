package blocks

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/playfield/playfield"
)

// placementDescription is a placement as bots see it.
type placementDescription struct {
	Piece    string    `json:"piece"`
	Rotation int       `json:"rotation"`
	X        int       `json:"x"`
	Y        int       `json:"y"`
	Cells    [4][2]int `json:"cells"`
	Hold     bool      `json:"hold"`
	Spin     string    `json:"spin"`
	Lines    int       `json:"lines"`
	Keys     []string  `json:"keys"`
}

var spinNames = []string{noSpin: "none", miniSpin: "mini", fullSpin: "full"}

var keyNames = sync.OnceValue(func() (names []string) {
	for _, action := range Spec().Actions {
		names = append(names, action.Name)
	}
	return names
})

func (c *columns) describe(l landing, hold bool, keys []playfield.Action) playfield.Placement {
	p := l.piece
	after := *c
	after.stamp(p)
	d := &placementDescription{
		Piece: p.kind.String(), Rotation: int(p.rotation), X: int(p.x), Y: int(p.y), Hold: hold,
		Spin: spinNames[c.spinOf(l.piece, l.kick)], Lines: bits.OnesCount64(after.fullRows()), Keys: make([]string, len(keys)),
	}
	for i, o := range p.cells() {
		d.Cells[i] = [2]int{int(p.x + o.x), int(p.y + o.y)}
	}
	names := keyNames()
	for i, key := range keys {
		d.Keys[i] = names[key]
	}
	return playfield.Placement{Value: l.encode(hold), Description: d}
}

// startPosition returns where the current piece is, or if hold is set, where the piece that
// hold swaps in would spawn. It reports false if there is no such piece to place.
func (g *game) startPosition(hold bool) (landing, bool) {
	if !hold {
		return landing{g.piece, g.lastKick}, g.status == playfield.Running
	}
	p := piece{kind: g.held, x: spawnX, y: spawnY}
	if p.kind == none {
		p.kind = g.randomizer.next[0]
	}
	if g.status != playfield.Running || g.holdUsed || g.rules.classic || !g.field.fits(p) {
		return landing{}, false
	}
	if below := p.moved(0, -1); g.field.fits(below) {
		p = below
	}
	return landing{p, notRotated}, true
}

// resolve returns the placement that an input's Value stands for, if the piece
// can get there now.
func (g *game) resolve(value int32) (to piece, kick int8, hold, ok bool) {
	l, hold, valid := decodeLanding(value)
	from, present := g.startPosition(hold)
	if !valid || !present || l.piece.kind != from.piece.kind {
		return piece{}, notRotated, false, false
	}
	var r reachSet
	r.search(&g.field.columns, from.piece, moveSet{g.rules.kickTries(), true})
	if !r.has(l.piece) || r.has(l.piece.moved(0, -1)) {
		return piece{}, notRotated, false, false
	}
	var spins [3]landing
	return l.piece, l.kick, hold, slices.Contains(r.appendSpins(spins[:0], &g.field.columns, l.piece, from, g.rules.kickTries()), l)
}

// Placements lists the placements of the current piece, and then those of the piece that hold
// swaps in.
func (g *game) Placements(int) []playfield.Placement {
	all := make([]playfield.Placement, 0, 72)
	c := &g.field.columns
	tries := g.rules.kickTries()
	var landings [maxLandings]landing
	var keys []playfield.Action
	for _, held := range [...]bool{false, true} {
		from, ok := g.startPosition(held)
		if !ok {
			continue
		}
		paths := newPathfinder(c, from, tries)
		for _, l := range c.appendLandings(landings[:0], from, tries) {
			keys = keys[:0]
			if held {
				keys = append(keys, hold)
			}
			keys = paths.keys(keys, l)
			all = append(all, c.describe(l, held, keys))
		}
	}
	return all
}

// Place finds the placement that a whole or partial description names.
func (g *game) Place(_ int, text []byte) (int32, error) {
	var options []pieceOption
	for _, held := range [...]bool{false, true} {
		if from, ok := g.startPosition(held); ok {
			options = append(options, pieceOption{from.piece, held, g.field.appendLandings(nil, from, g.rules.kickTries())})
		}
	}
	return g.field.matchRequest(text, options)
}
