package rings

import (
	"image"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// The tensor is the runner, then the terrain in sight, then the things in it.
// docs/training.md describes it.
const (
	ownFloats  = 14
	speedScale = 16 // pixels a tick
)

func sightSize() image.Point { return sight.Mul(2).Add(image.Pt(1, 1)) }

func (g *game) TensorLayout() playfield.Layout {
	return playfield.Layout{Floats: ownFloats + 2*sightSize().X*sightSize().Y}
}

// share returns v as a part of the whole, from -1 to 1.
func share(v fixed.Num, whole int) float32 { return min(max(float32(v.Float())/float32(whole), -1), 1) }

func bit(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

func (g *game) WriteTensor(_ int, _ []byte, into []float32) {
	clear(into)
	at, r := g.position(), &g.runner
	middle := image.Pt(cellOf(at.X.Int()), cellOf(at.Y.Int()))
	within := at.Sub(centreOf(middle))
	*(*[ownFloats]float32)(into) = [ownFloats]float32{
		share(at.X, g.level.width*cellSize), share(at.Y, g.level.height*cellSize), share(within.X, cellSize/2), share(within.Y, cellSize/2),
		share(fixed.Of(g.rings), 100), share(fixed.Of(g.lives), 10), bit(g.shield > 0), bit(g.phase == playing),
	}
	if !g.walking {
		into[8], into[9], into[10], into[11] = share(r.velocity.X, speedScale), share(r.velocity.Y, speedScale), bit(r.grounded), bit(r.rolling)
		if r.grounded {
			into[12], into[13] = share(r.angle.Cos(), 1), share(r.angle.Sin(), 1)
		}
	}
	size := sightSize()
	area := image.Rectangle{Min: middle.Sub(sight), Max: middle.Sub(sight).Add(size)}
	terrain, seen := into[ownFloats:], into[ownFloats+size.X*size.Y:]
	for y := range size.Y {
		for x := range size.X {
			terrain[y*size.X+x] = g.solidity(area.Min.X+x, area.Min.Y+y)
		}
	}
	g.eachThing(area, func(s sighting) {
		if cell := image.Pt(cellOf(s.at.X.Int()), cellOf(s.at.Y.Int())).Sub(area.Min); cell.In(image.Rectangle{Max: size}) {
			seen[cell.Y*size.X+cell.X] = s.thing.worth()
		}
	})
}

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

// worth is above 0 for what helps, and below 0 for what hurts.
func (t thing) worth() float32 {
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
