package rings

import (
	"image"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// The tensor holds the runner's state, then a grid of the terrain around it, then a grid of
// the entities there, and last the time left if a setting asks for it.
// docs/training.md describes it.
const (
	playerFloats = 14
	speedScale   = 16 // pixels a tick
)

func observedSize() image.Point { return observedRadius.Mul(2).Add(image.Pt(1, 1)) }

func (g *game) TensorLayout() playfield.Layout {
	floats := playerFloats + 2*observedSize().X*observedSize().Y
	if g.observeTime {
		floats++
	}
	return playfield.Layout{Floats: floats}
}

// normalize returns v divided by whole, clamped to the range -1 to 1.
func normalize(v fixed.Num, whole int) float32 {
	return min(max(float32(v.Float())/float32(whole), -1), 1)
}

func boolFloat(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

func (g *game) WriteTensor(_ int, _ []byte, into []float32) {
	clear(into)
	at := g.position()
	r := &g.runner
	middle := image.Pt(cellOf(at.X.Int()), cellOf(at.Y.Int()))
	within := at.Sub(centreOf(middle))
	*(*[playerFloats]float32)(into) = [playerFloats]float32{
		normalize(at.X, g.level.width*cellSize), normalize(at.Y, g.level.height*cellSize), normalize(within.X, cellSize/2), normalize(within.Y, cellSize/2),
		normalize(fixed.Of(g.rings), 100), normalize(fixed.Of(g.lives), 10), boolFloat(g.invulnerable > 0), boolFloat(g.phase == playing),
	}
	if !g.walking {
		into[8] = normalize(r.velocity.X, speedScale)
		into[9] = normalize(r.velocity.Y, speedScale)
		into[10] = boolFloat(r.grounded)
		into[11] = boolFloat(r.rolling)
		if r.grounded {
			into[12], into[13] = normalize(r.angle.Cos(), 1), normalize(r.angle.Sin(), 1)
		}
	}
	size := observedSize()
	area := image.Rectangle{Min: middle.Sub(observedRadius), Max: middle.Sub(observedRadius).Add(size)}
	terrain, entityGrid := into[playerFloats:], into[playerFloats+size.X*size.Y:]
	for y := range size.Y {
		for x := range size.X {
			terrain[y*size.X+x] = g.solidity(area.Min.X+x, area.Min.Y+y)
		}
	}
	g.eachEntity(area, func(s entityState) {
		if cell := image.Pt(cellOf(s.at.X.Int()), cellOf(s.at.Y.Int())).Sub(area.Min); cell.In(image.Rectangle{Max: size}) {
			entityGrid[cell.Y*size.X+cell.X] = s.entity.tensorValue()
		}
	})
	if g.observeTime {
		entityGrid[size.X*size.Y] = float32(g.timeLimit-g.time) / float32(g.timeLimit)
	}
}

// Reseed does nothing, since nothing is left to chance once a game has begun.
func (g *game) Reseed(uint64) {}

// solidity is 1 for a solid cell, 0.5 for a slope or curve, and 0.25 for a platform.
func (g *game) solidity(x, y int) float32 {
	switch shape := g.level.terrain(x, y, g.runner.layer).shape(); {
	case shape == empty || g.walking && g.level.Contains(x, y) && !g.level.At(x, y).filled():
		return 0
	case shape == solid || g.walking:
		return 1
	case shape == platform:
		return 0.25
	}
	return 0.5
}

// tensorValue encodes an entity: positive if it is helpful, and negative if it is harmful.
func (t entity) tensorValue() float32 {
	switch t {
	case goal, checkpoint:
		return 1
	case ring, life:
		return 0.75
	case spring, strongSpring, springLeft, springRight:
		return 0.25
	case spikes:
		return -1
	}
	return -0.5 // an enemy
}
