//go:build !js

package rings

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/playfield/playfield/fixed"
)

// maxRasterWork limits the pixels of outline, and the crossings of pixel rows, in a map.
const maxRasterWork = 100_000_000

// cellRows is a cell's solid pixels, with a bit for each x in each row.
type cellRows = [cellSize]uint16

// shapeRaster merges polygons into a level's terrain. A cell that they cover in part gets a
// custom mask, whose angles are those of the polygons' edges.
type shapeRaster struct {
	level   *level
	origin  vec
	partial [2]map[image.Point]cellRows // by layer
	slanted [2][]edge
	work    float64
}

// edge runs along a surface with the ground on its right-hand side.
type edge struct{ from, to vec }

func newShapeRaster(l *level, origin image.Point) *shapeRaster {
	return &shapeRaster{level: l, origin: vec{X: float64(origin.X * cellSize), Y: float64(origin.Y * cellSize)}, partial: [2]map[image.Point]cellRows{{}, {}}}
}

// crossings appends, in order, where a polygon's edges cross a horizontal line.
func crossings(xs []float64, polygon []vec, y float64) []float64 {
	from := polygon[len(polygon)-1]
	for _, to := range polygon {
		if from.Y <= y != (to.Y <= y) {
			xs = append(xs, from.X+(y-from.Y)*(to.X-from.X)/(to.Y-from.Y))
		}
		from = to
	}
	slices.Sort(xs)
	return xs
}

// cellsInside returns the cells of an area of the level whose centres are inside a polygon.
func cellsInside(polygon []vec, area image.Rectangle, origin image.Point) (cells []image.Point) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		xs := crossings(nil, polygon, float64((origin.Y+y)*cellSize+cellSize/2))
		for x := area.Min.X; x < area.Max.X; x++ {
			if passed, _ := slices.BinarySearch(xs, float64((origin.X+x)*cellSize+cellSize/2)); passed%2 == 1 {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// fill adds a polygon to the given collision layers, or with none given to both.
func (r *shapeRaster) fill(outline []vec, on []layer, pictured bool) {
	if len(on) == 0 {
		on = []layer{layerA, layerB}
	}
	polygon := r.prepare(outline)
	area := cellsAround(polygon, 0).Intersect(r.level.Bounds())
	r.work += float64(area.Dy()) * float64(cellSize*len(polygon)+area.Dx())
	if area.Empty() || r.work > maxRasterWork {
		return
	}
	r.addEdges(polygon, on)
	band := make([]cellRows, area.Dx())
	var xs []float64
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(band)
		for row := range cellSize {
			// Sampling just below the centre gives a diagonal the same pixels as the slope tile.
			xs = crossings(xs[:0], polygon, float64(y*cellSize+row)+0.501)
			for span := range slices.Chunk(xs, 2) {
				pixel := func(x float64) int {
					return int(min(max(math.Round(x)-float64(area.Min.X*cellSize), 0), float64(len(band)*cellSize)))
				}
				low, high := pixel(span[0]), pixel(span[1])
				for x := cellOf(low); x*cellSize < high; x++ {
					band[x][row] |= spanBits(low-x*cellSize, high-x*cellSize)
				}
			}
		}
		for x, rows := range band {
			r.add(image.Pt(area.Min.X+x, y), rows, on, pictured)
		}
	}
}

// prepare returns a polygon in the level's own pixels, and clockwise. The sides of an upright
// box snap to grid lines that they miss by a pixel, since those are drawn by hand.
func (r *shapeRaster) prepare(outline []vec) []vec {
	low, high := extent(outline)
	isBox := len(outline) == 4 && min(high.X-low.X, high.Y-low.Y) > 4 &&
		!slices.ContainsFunc(outline, func(p vec) bool { return p.X != low.X && p.X != high.X || p.Y != low.Y && p.Y != high.Y })
	snap := func(pixels float64) float64 {
		if isBox && nearGrid(pixels) {
			return pixels - math.Remainder(pixels, cellSize)
		}
		return pixels
	}
	polygon := make([]vec, len(outline))
	area := 0.0
	for i, p := range outline {
		polygon[i] = vec{X: snap(p.X) - r.origin.X, Y: snap(p.Y) - r.origin.Y}
		next := outline[(i+1)%len(outline)]
		area += p.X*next.Y - next.X*p.Y
	}
	if area < 0 {
		slices.Reverse(polygon)
	}
	return polygon
}

func (r *shapeRaster) addEdges(polygon []vec, on []layer) {
	var edges []edge
	slanted := false
	for i, from := range polygon {
		to := polygon[(i+1)%len(polygon)]
		edges = append(edges, edge{from, to})
		slanted = slanted || from.X != to.X && from.Y != to.Y
	}
	if !slanted { // flat is what a side with no edge gets
		return
	}
	for _, e := range edges {
		r.work += 4 * math.Hypot(e.to.X-e.from.X, e.to.Y-e.from.Y)
	}
	for _, layer := range on {
		r.slanted[layer] = append(r.slanted[layer], edges...)
	}
}

func (r *shapeRaster) add(at image.Point, rows cellRows, on []layer, pictured bool) {
	if rows == (cellRows{}) {
		return
	}
	r.level.markPictured(at, pictured)
	if rows == masks[solid].lines[1] {
		r.level.setTerrain(at.X, at.Y, solid, on...)
		return
	}
	for _, layer := range on {
		r.partial[layer][at] = unite(r.partial[layer][at], rows)
	}
}

func unite(a, b cellRows) cellRows {
	for y := range a {
		a[y] |= b[y]
	}
	return a
}

// rowsAt returns a cell's terrain together with the polygons.
func (r *shapeRaster) rowsAt(at image.Point, on layer) cellRows {
	return unite(r.partial[on][at], r.level.mask(r.level.At(at.X, at.Y).terrain[on]).lines[1])
}

func (r *shapeRaster) isSolid(p vec, on layer) bool {
	x, y := int(math.Floor(p.X)), int(math.Floor(p.Y))
	return r.rowsAt(cellAt(p), on)[y&(cellSize-1)]>>(x&(cellSize-1))&1 != 0
}

// surfaces returns, for each cell, the length of exposed edge that it has at each angle.
func (r *shapeRaster) surfaces(on layer) map[image.Point]map[fixed.Angle]int {
	found := map[image.Point]map[fixed.Angle]int{}
	for _, e := range r.slanted[on] {
		length := math.Hypot(e.to.X-e.from.X, e.to.Y-e.from.Y)
		x, y := (e.to.X-e.from.X)/length, (e.to.Y-e.from.Y)/length
		angle := fixed.Angle(int(math.Round(math.Atan2(y, x) / math.Pi * float64(fixed.Half))))
		for along := 0.25; along < length; along += 0.5 {
			inside := func(depth float64) vec {
				return vec{X: e.from.X + along*x - depth*y, Y: e.from.Y + along*y + depth*x}
			}
			if r.isSolid(inside(-1.5), on) {
				continue // other terrain covers the edge here
			}
			for _, depth := range []float64{0, 0.9} {
				if at := cellAt(inside(depth)); r.isSolid(inside(depth), on) {
					if found[at] == nil {
						found[at] = map[fixed.Angle]int{}
					}
					found[at][angle]++
				}
			}
		}
	}
	return found
}

// sideAngles picks, for each side, the surface that takes up the most of a cell as seen when
// moving that way.
func sideAngles(lengths map[fixed.Angle]int) (angles [4]fixed.Angle) {
	for s := range side(4) {
		angles[s] = s.flat()
		widest := 0
		for angle, length := range lengths {
			if width := length * int((angle - s.flat()).Cos()); width > widest || width == widest && width > 0 && angle < angles[s] {
				angles[s], widest = angle, width
			}
		}
	}
	return angles
}

// finish gives the cells their masks.
func (r *shapeRaster) finish() error {
	if r.work > maxRasterWork {
		return errors.New("the map's collision shapes are too many or too long; use fewer, or simpler ones")
	}
	l := r.level
	known := map[mask]cell{maskOfRows(masks[solid].lines[1], sideAngles(nil)): solid}
	for on := range layer(2) {
		surfaces := r.surfaces(on)
		if len(surfaces)+len(r.partial[on]) == 0 {
			continue
		}
		for i := range l.width * l.height { // in order, so that the masks' numbers do not vary
			at := image.Pt(i%l.width, i/l.width)
			before := l.At(at.X, at.Y).terrain[on]
			rows := r.rowsAt(at, on)
			if rows == l.mask(before).lines[1] && (before != solid || surfaces[at] == nil) {
				continue
			}
			m := maskOfRows(rows, sideAngles(surfaces[at]))
			if _, ok := known[m]; !ok {
				if len(l.custom) == maxCustom {
					return fmt.Errorf("the map's shapes cut cells in more than the limit of %d ways; use fewer, or put them on the grid", maxCustom)
				}
				known[m] = firstCustom + cell(len(l.custom))
				l.custom = append(l.custom, m)
			}
			l.setTerrain(at.X, at.Y, known[m], on)
		}
	}
	return nil
}
