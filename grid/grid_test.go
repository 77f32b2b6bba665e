package grid_test

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/grid"
)

func show(g *grid.Grid[rune]) string {
	var text strings.Builder
	for y := g.Bounds().Min.Y; y < g.Bounds().Max.Y; y++ {
		for x := g.Bounds().Min.X; x < g.Bounds().Max.X; x++ {
			text.WriteRune(max(g.At(x, y), '.'))
		}
		text.WriteByte(' ')
	}
	return strings.TrimSpace(text.String())
}

func TestStampEraseAndFit(t *testing.T) {
	g := grid.New[rune](-2, -1, 4, 3)
	tee := grid.TurningShape(".#. ###")
	g.Stamp(tee, 1, -2, -1, 'T')
	if got, want := show(g), ".T.. .TT. .T.."; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	dot := grid.NewShape("#", ".#")
	if g.Fits(dot, 0, -1, 0) || !g.Fits(dot, 0, -2, 0) || g.Fits(dot, -1, -2, 0) || g.Fits(dot, 0, 2, 0) {
		t.Error("a shape fits exactly where its cells are free and inside")
	}
	copied := g.Clone()
	g.Erase(tee, 5, -2, -1)
	if show(g) != ".... .... ...." || show(copied) != ".T.. .TT. .T.." {
		t.Errorf("after erasing: %s, and its clone: %s", show(g), show(copied))
	}
	if tee.Rotations() != 4 || !slices.Equal(dot.Cells(1), []image.Point{{1, 0}}) {
		t.Errorf("rotations %d, cells %v", tee.Rotations(), dot.Cells(1))
	}
}

func TestAllFullRowsGoAdjacentOrNot(t *testing.T) {
	g := grid.New[rune](-1, -3, 2, 6)
	for y, row := range []string{"a.", "bb", ".c", "dd", "ee", "f."} {
		for x, r := range row {
			if r != '.' {
				g.Set(x-1, y-3, r)
			}
		}
	}
	if got := g.FullRows(); !slices.Equal(got, []int{-2, 0, 1}) {
		t.Errorf("full rows are %v", got)
	}
	if n := g.RemoveFullRows(); n != 3 || show(g) != ".. .. .. a. .c f." {
		t.Errorf("removed %d, leaving %s", n, show(g))
	}
}

func TestAgreesWithAMapAnywhere(t *testing.T) {
	r := playfield.NewRand(1)
	far := []int{math.MinInt, math.MaxInt, -1 << 40}
	place := func() int {
		if r.IntN(10) == 0 {
			return far[r.IntN(len(far))]
		}
		return r.Between(-8, 8)
	}
	for range 300 {
		g := grid.New[int](r.Between(-5, 5), r.Between(-5, 5), r.Between(-1, 6), r.Between(-1, 6))
		model := map[image.Point]int{}
		for value := 1; value < 60; value++ {
			p := image.Pt(place(), place())
			g.Stamp(grid.NewShape("#"), place(), p.X, p.Y, value)
			if p.In(g.Bounds()) {
				model[p] = value
			}
			if g.At(p.X, p.Y) != model[p] || g.Free(p.X, p.Y) {
				t.Fatalf("%v in %v reads %d, want %d", p, g.Bounds(), g.At(p.X, p.Y), model[p])
			}
			g.Stamp(grid.Shape{}, 0, p.X, p.Y, value)
			g.RemoveRow(far[value%len(far)])
		}
		if got := maps.Collect(g.Filled()); !maps.Equal(got, model) {
			t.Fatalf("got %v, want %v", got, model)
		}
	}
}
