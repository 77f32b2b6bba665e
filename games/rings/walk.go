package rings

import (
	"image"

	"github.com/playfield/playfield"
)

// walker is the player in the walk mode: a cell, and a key that may be repeating.
type walker struct {
	cell    image.Point
	heading playfield.Action
	held    int // ticks since the press
}

// A held key repeats, since a level is over a thousand cells long.
const walkDelay, walkInterval = 15, 4

var headings = [...]image.Point{left: {-1, 0}, right: {1, 0}, up: {0, -1}, down: {0, 1}}

func (g *game) walk(in *playfield.Input) {
	w := &g.walker
	w.held++
	for _, action := range in.Presses {
		if action != jump && g.phase == playing {
			w.heading, w.held = action, 0
			g.walkOneCell()
		}
	}
	for action := range jump { // when the newest key is let go, another that is held takes over
		if !in.Held.Has(w.heading) && in.Held.Has(action) {
			w.heading, w.held = action, max(w.held, 1)
		}
	}
	if in.Held.Has(w.heading) && w.held >= walkDelay && (w.held-walkDelay)%walkInterval == 0 {
		g.walkOneCell()
	}
}

// walkOneCell moves one cell, unless that cell is solid.
func (g *game) walkOneCell() {
	g.fx.walkerFacing = g.walker.heading
	next := g.walker.cell.Add(headings[g.walker.heading])
	if !g.level.Contains(next.X, next.Y) || g.level.At(next.X, next.Y).filled() {
		return
	}
	g.walker.cell = next
	g.stats.steps++
	switch t := g.level.At(next.X, next.Y).entity; t {
	case ring:
		g.pickUp(t, next)
	case goal:
		g.finishLevel()
	}
}
