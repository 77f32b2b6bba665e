package rings

import (
	"fmt"
	"image"
)

// check returns an error for a layout that would trap the runner. where formats a cell's
// position for the message, in the terms of the level's source file.
func (l *level) check(where func(image.Point) string) error {
	footprint := map[image.Point]bool{}
	for _, at := range l.loops {
		for x := at.X - loopReach; x < at.X+loopReach; x++ {
			if x >= at.X-curveSide && x < at.X+curveSide && l.terrain(x, at.Y+1, layerA) == empty {
				return fmt.Errorf("%s: the loop has no floor; put it in the row just above solid ground", where(at))
			}
			for y := at.Y + 1 - loopHeight; y <= at.Y; y++ {
				if footprint[image.Pt(x, y)] {
					return fmt.Errorf("%s: the loop overlaps another; keep them %d columns apart", where(at), 2*loopReach)
				}
				footprint[image.Pt(x, y)] = true
			}
		}
	}
	for at, p := range l.Filled() {
		if (p.entity == start || p.entity == checkpoint) && p.filled() {
			return fmt.Errorf("%s: the %s is inside terrain; move it to an empty cell", where(at), entities[p.entity].name)
		}
	}
	return nil
}

// tileName names a cell as Tiled does, for a map whose first cell is origin.
func tileName(origin image.Point) func(image.Point) string {
	return func(at image.Point) string { return fmt.Sprintf("tile %d, %d", origin.X+at.X, origin.Y+at.Y) }
}
