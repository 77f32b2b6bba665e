package shooter

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

const (
	maxPlayers = 2
	nobody     = -1
	laneOffset = 36 // of each fighter's start in a duel, from the middle
)

// duelState holds the players that the rules single out. Each follows from one coin toss at the
// start and never from a player's number, so neither seat has an advantage. For a player alone
// they all stay 0.
type duelState struct {
	upper    int // starts in the upper lane
	priority int // gets what both reach in this tick
	hunted   int // is aimed at next
}

func newDuel(toss int) duelState { return duelState{upper: toss, priority: toss, hunted: toss} }

func (g *game) isDuel() bool { return g.players > 1 }

func (g *game) tossPriority() { g.duel.priority = g.duel.upper ^ g.rand.IntN(maxPlayers) }

// lane returns the y at which a player starts.
func (g *game) lane(player int) int {
	switch {
	case !g.isDuel():
		return middle
	case player == g.duel.upper:
		return middle - laneOffset
	}
	return middle + laneOffset
}

func (g *game) startOf(player int) fixed.Vec { return at(startX, g.lane(player)) }

// rival returns the other fighter. That of a player alone has no health, like one shot down.
func (g *game) rival(f *fighter) *fighter { return &g.fighters[1-f.player] }

// flying counts the fighters that have not been shot down.
func (g *game) flying() int { return min(g.fighters[0].hp, 1) + min(g.fighters[1].hp, 1) }

// leader returns the player with the higher score, or nobody.
func (g *game) leader() int {
	switch lead := g.fighters[0].score - g.fighters[1].score; {
	case lead > 0:
		return 0
	case lead < 0:
		return 1
	}
	return nobody
}

// concerns reports whether what happens to a player happens to the viewer.
func (g *game) concerns(view playfield.View, player int) bool {
	return !g.isDuel() || view.Shared || view.Player == player
}

// target returns the fighter that the next enemy aims at.
func (g *game) target() *fighter {
	f := &g.fighters[g.duel.hunted]
	if f.hp == 0 && g.rival(f).hp > 0 {
		return g.rival(f)
	}
	return f
}

// hunt returns the way from an enemy to a fighter, and makes the other fighter the next target.
func (g *game) hunt(f *fighter, from fixed.Vec) fixed.Vec {
	if g.isDuel() {
		g.duel.hunted = 1 - f.player
	}
	return f.pos.Sub(from)
}

// awardKill shares an enemy's points by the damage that each fighter did, so that the last
// bullet does not take a whole boss. The shares are rounded down to tens.
func (g *game) awardKill(e *enemy) {
	total := int(e.damage[0]) + int(e.damage[1])
	for i, damage := range e.damage {
		if damage > 0 {
			g.award(&g.fighters[i], kinds[e.kind].points*int(damage)/total/10*10, e.pos)
		}
	}
}

// hashDuel writes the state that a game for one lacks.
func (g *game) hashDuel(h *playfield.Hash) {
	h.Int(g.duel.upper, g.duel.priority, g.duel.hunted)
	f := &g.fighters[1]
	f.hash(h)
	h.Int(f.score, f.chain, f.hp, f.invulnerable, f.reload, int(f.weapon), f.weaponTicks, f.bullets.Free())
	f.hashBullets(h)
	for _, e := range g.enemies.Items() {
		h.Int(int(e.damage[0]), int(e.damage[1]))
	}
}
