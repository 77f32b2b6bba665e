package scene_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/playfield/playfield/scene"
)

func FuzzSprintf(f *testing.F) {
	for _, format := range []string{"%d:%02d", "第 %d %07d 關", "%[2]d %[1]d", "%d%%%d", "%3d%x", "%d", "%d%d%d", "%d%0", "%d%012d", ""} {
		f.Add(format, 5, -7)
		f.Add(format, math.MinInt, 12345678)
	}
	f.Fuzz(func(t *testing.T, format string, a, b int) {
		var plain, recycled scene.Frame
		recycled.Recycle()
		want := fmt.Sprintf(format, a, b)
		for _, frame := range []*scene.Frame{&plain, &recycled} {
			got := frame.Sprintf(format, a, b)
			frame.Sprintf("a later text, %d", a)
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}

func TestOnlyRecycleReusesTextsAndCells(t *testing.T) {
	var frame scene.Frame
	draw := func(n int) (string, []scene.Tile) {
		text, cells := frame.Sprintf("%d", n), frame.Cells(2)
		if !slices.Equal(cells, []scene.Tile{0, 0}) {
			t.Errorf("the cells are %v", cells)
		}
		cells[0] = scene.Tile(n)
		frame.Cells(2)[0] = 9
		return text, cells
	}
	if n := testing.AllocsPerRun(10, func() { frame.Recycle(); frame.Cells(1)[0] = 1; frame.Sprintf("%07d", 1234) }); n > 0 {
		t.Errorf("a recycled frame allocates %v times", n)
	}
	frame.Recycle()
	text, cells := draw(1000)
	frame.Reset()
	draw(2000)
	if text != "1000" || cells[0] != 1000 {
		t.Errorf("after Reset the earlier picture has %q and %v", text, cells)
	}
}
