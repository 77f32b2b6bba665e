package rings

import (
	"image"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

const (
	wideHeight = 224
	// On level ground the view is centred maxLift pixels above the runner, so that it shows
	// little of the ground. It comes down again wherever the player needs to see below.
	maxLift = 36
)

func viewSize(view playfield.View) image.Point {
	if view.Portrait {
		return image.Pt(320, 320)
	}
	return image.Pt(skyWidth, wideHeight)
}

// cellsIn returns the cells that reach into an area of pixels.
func cellsIn(area image.Rectangle) image.Rectangle {
	return image.Rect(cellOf(area.Min.X), cellOf(area.Min.Y), cellOf(area.Max.X-1)+1, cellOf(area.Max.Y-1)+1)
}

// pixelsOf returns the pixels of an area of cells.
func pixelsOf(cells image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: cells.Min.Mul(cellSize), Max: cells.Max.Mul(cellSize)}
}

// followGround updates the framing for a runner who is on the ground at the height y.
func (g *game) followGround(y fixed.Num) {
	const probeTicks = 8 // looking ahead on every tick would slow the rules down
	e := &g.fx
	e.footing = min(max(e.footing.Towards(y, 4*fixed.One), y-fixed.Of(2*maxLift)), y+fixed.Of(2*maxLift))
	if g.tick%probeTicks == 0 {
		e.dropAhead = g.probeDrop(y)
	}
	e.drop += min(max(e.dropAhead-e.drop, -1), 1)
}

// probeDrop returns how far the view must come down to show the ground ahead of a runner at the
// height y.
func (g *game) probeDrop(y fixed.Num) int {
	const inView = 2 // cells of drop that the lifted view shows anyway
	r := &g.runner
	row, cells := cellOf(y.Int()+halfSizes[standing][1]), 0
	for ahead := 2; ahead <= 10; ahead += 4 {
		x := cellOf(r.at[0].Int()) + ahead*int(r.facing)
		for cells*cellSize < maxLift && g.level.terrain(x, row+inView+cells, r.layer) == empty && g.level.terrain(x, row, r.layer) != solid {
			cells++
		}
	}
	return min(cells*cellSize, maxLift)
}

// cameraWindow returns the part of the level that is in view, in pixels.
func (g *game) cameraWindow(size image.Point) image.Rectangle {
	e := &g.fx
	corner := image.Pt((e.focus.X+e.cameraLead).Int()-size.X/2, (e.focus.Y+e.lookOffset).Int()-size.Y/2)
	spare := pixelsOf(g.level.Bounds()).Max.Sub(size)
	corner.X = max(min(corner.X, spare.X), min(spare.X, 0)/2)
	if g.walking {
		if g.level.builtIn {
			corner.Y -= size.Y / 6
		}
		// The top row must come out from under the HUD.
		corner.Y = max(min(corner.Y, spare.Y), min(-hudBottom, (spare.Y-hudBottom)/2))
	} else {
		away := (e.focus.Y - e.footing).Abs().Int()
		lift := max(maxLift-max(e.drop, away), 0) + (size.Y-wideHeight)/3
		if spare.Y <= 0 { // the bottom of a level that fits stays in view
			lift = min(lift, max(corner.Y-spare.Y, 0))
		}
		corner.Y -= lift
		// A level shorter than the view is raised off the bottom edge, where the page has its
		// buttons.
		corner.Y = min(corner.Y, spare.Y+min(max(-spare.Y/2, 0), 3*cellSize))
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
