package rings

import "image"

// check returns an error for a layout that would trap the runner. where puts a cell's
// position in front of it, in the terms of the level's source file.
func (l *level) check(where func(image.Point, error) error) error {
	footprint := map[image.Point]bool{}
	for _, at := range l.loops {
		for x := at.X - loopReach; x < at.X+loopReach; x++ {
			if x >= at.X-curveSide && x < at.X+curveSide && l.terrain(x, at.Y+1, layerA) == empty {
				return where(at, levelErrors.Errorf("the loop has no floor; put it in the row just above solid ground"))
			}
			for y := at.Y + 1 - loopHeight; y <= at.Y; y++ {
				if footprint[image.Pt(x, y)] {
					return where(at, levelErrors.Errorf("the loop overlaps another; keep them %d columns apart", 2*loopReach))
				}
				footprint[image.Pt(x, y)] = true
			}
		}
	}
	for at, p := range l.Filled() {
		switch {
		case p.entity == start && p.filled():
			return where(at, levelErrors.Errorf("the start is inside terrain; move it to an empty cell"))
		case p.entity == checkpoint && p.filled():
			return where(at, levelErrors.Errorf("the checkpoint is inside terrain; move it to an empty cell"))
		}
	}
	return nil
}

// atTile names an error's cell as Tiled does, for a map whose first cell is origin.
func atTile(origin image.Point) func(image.Point, error) error {
	return func(at image.Point, err error) error {
		return levelErrors.Errorf("tile %d, %d: %w", origin.X+at.X, origin.Y+at.Y, err)
	}
}
