package blocks

import (
	"math/bits"
	"testing"

	"github.com/playfield/playfield"
)

func TestAVX2AgreesWithThePortableSearch(t *testing.T) {
	r := playfield.NewRand(9)
	for range 30_000 {
		c := emptyColumns()
		rows := r.IntN(lowRows + 3)
		fill := r.Between(1, 6)
		for x := range width {
			for y := range rows {
				if r.IntN(12) < fill {
					c[x] |= 1 << y
				}
			}
		}
		from := piece{kind: kind(r.Between(1, 7)), x: spawnX, y: spawnY - 1}
		moves := moveSet{allKicks, r.IntN(2) == 0}
		var got, want reachSet
		got.search(&c, from, moves)
		want.flood(&c, from, moves)
		count := 0
		for rotation := range uint8(4) {
			for x := range int8(16) {
				count += bits.OnesCount64(want.distinctLandings(from.kind, rotation, x))
				if uint32(got[rotation][x]) != uint32(want[rotation][x]) {
					t.Fatalf("%v with %v on %x: rotation %d at x=%d has %b, want %b", from.kind, moves, c[:width], rotation, x, got[rotation][x], want[rotation][x])
				}
			}
		}
		if got := c.countLandings(from, moves); got != count {
			t.Fatalf("%v with %v on %x: %d places, want %d", from.kind, moves, c[:width], got, count)
		}
	}
}
