package blocks

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/grid"
)

func TestPiecesSpawnFlatSideDownAndKeepTheirColour(t *testing.T) {
	for letter, want := range map[string]string{
		"I": "...IIII...", "O": "....OO..../....OO....", "T": "....T...../...TTT....", "S": "....SS..../...SS.....",
		"Z": "...ZZ...../....ZZ....", "J": "...J....../...JJJ....", "L": ".....L..../...LLL....",
	} {
		g := start(t, 0, "queue="+letter)
		expect(t, "row", g.piece.y, 19)
		expect(t, letter, g.drop().stack(), want)
	}
}

func TestPiecesTurnInsideTheirBoxes(t *testing.T) {
	for k, bitmap := range map[kind]string{pieceI: ".... ####", pieceT: ".#. ###", pieceS: ".## ##.", pieceZ: "##. .##", pieceJ: "#.. ###", pieceL: "..# ###"} {
		for rotation := range 4 {
			for _, c := range grid.TurningShape(bitmap).Cells(rotation) {
				if !slices.Contains(shapes[k][rotation][:], offset{int8(c.X - 1), int8(1 - c.Y)}) {
					t.Errorf("%v, rotation %d: %v lacks %v", k, rotation, shapes[k][rotation], c)
				}
			}
		}
	}
}

func TestAllSixteenKickLists(t *testing.T) {
	for turn, want := range map[string][2]string{
		"0R": {"-1,0 -1,1 0,-2 -1,-2", "-2,0 1,0 -2,-1 1,2"},
		"R0": {"1,0 1,-1 0,2 1,2", "2,0 -1,0 2,1 -1,-2"},
		"R2": {"1,0 1,-1 0,2 1,2", "-1,0 2,0 -1,2 2,-1"},
		"2R": {"-1,0 -1,1 0,-2 -1,-2", "1,0 -2,0 1,-2 -2,1"},
		"2L": {"1,0 1,1 0,-2 1,-2", "2,0 -1,0 2,1 -1,-2"},
		"L2": {"-1,0 -1,-1 0,2 -1,2", "-2,0 1,0 -2,-1 1,2"},
		"L0": {"-1,0 -1,-1 0,2 -1,2", "1,0 -2,0 1,-2 -2,1"},
		"0L": {"1,0 1,1 0,-2 1,-2", "-1,0 2,0 -1,2 2,-1"},
		"02": {"0,1", "0,1"},
	} {
		from, to := uint8(strings.IndexByte("0R2L", turn[0])), uint8(strings.IndexByte("0R2L", turn[1]))
		for i, k := range []kind{pieceT, pieceI} {
			var got []string
			for _, o := range kicksFor(piece{kind: k, rotation: from}, (to-from)&3) {
				got = append(got, fmt.Sprintf("%d,%d", o.x, o.y))
			}
			expect(t, k.String()+" "+turn, strings.Join(got, " "), "0,0 "+want[i])
		}
	}
}

// referencePerft counts the ways to place a queue, by a breadth-first search over shifts,
// drops and rotations. Placements that fill the same cells count once.
func referencePerft(c columns, queue string) int {
	first := piece{kind: kindOf(queue[0]), x: 4, y: 19}
	seen := map[piece]bool{first: true}
	placed := map[columns]bool{}
	for open := []piece{first}; len(open) > 0; open = open[1:] {
		p := open[0]
		cw, _ := c.rotate(p, 1, 5)
		ccw, _ := c.rotate(p, 3, 5)
		for _, next := range []piece{p.moved(-1, 0), p.moved(1, 0), p.moved(0, -1), cw, ccw} {
			if c.fits(next) && !seen[next] {
				seen[next] = true
				open = append(open, next)
			}
		}
		if c.dropDistance(p) == 0 {
			after := c
			after.stamp(p)
			placed[after] = true
		}
	}
	if len(queue) == 1 {
		return len(placed)
	}
	total := 0
	for after := range placed {
		after.remove(after.fullRows())
		total += referencePerft(after, queue[1:])
	}
	return total
}

func TestPublishedPlacementCounts(t *testing.T) {
	for queue, want := range map[string]int{"O": 9, "I": 17, "S": 17, "Z": 17, "T": 34, "J": 34, "L": 34, "IO": 153, "IOL": 5266} {
		expect(t, queue, referencePerft(emptyColumns(), queue), want)
	}
}

func TestBitboardsAgreeWithAReferenceGrid(t *testing.T) {
	r := playfield.NewRand(5)
	for range 200 {
		f := field{columns: emptyColumns()}
		plain := grid.New[kind](0, 1-height, width, height) // y negated
		for y := range r.IntN(height + 1) {
			gaps := r.IntN(3)
			for x := range width {
				if r.IntN(4) >= gaps {
					k := kind(r.Between(1, 8))
					f.set(x, y, k)
					plain.Set(x, -y, k)
				}
			}
		}
		f.remove(f.fullRows())
		plain.RemoveFullRows()
		for y := -4; y < height+4; y++ {
			for x := -4; x < width+4; x++ {
				if (f.solid(int8(x), int8(y)) == 0) != plain.Free(x, -y) || plain.Contains(x, -y) && f.kinds[y][x] != plain.At(x, -y) {
					t.Fatalf("cell %d,%d differs", x, y)
				}
			}
		}
	}
}

func TestTensorMarksThePieceWhereverItIs(t *testing.T) {
	g := &game{rules: &rules{}, field: emptyField}
	for shape := 4 * int(pieceI); shape < shapeCount; shape++ {
		for at := range (width + 2) * (height + 2) {
			g.piece = piece{kind(shape / 4), uint8(shape % 4), int8(at%(width+2) - 1), int8(at/(width+2) - 1)}
			if !g.field.fits(g.piece) {
				continue
			}
			var got, want tensor
			g.writeTensor(&got)
			for _, cell := range g.piece.cells() {
				if x, y := int(g.piece.x+cell.x), int(g.piece.y+cell.y); y < visible {
					want[y*width+x] = byte(currentPieceCell)
				}
			}
			copy(want[visibleCells:], []byte{byte(g.piece.kind), g.piece.rotation, byte(g.piece.x + 1), byte(g.piece.y + 1), 0, 1})
			if got != want {
				t.Fatalf("%+v: got %v, want %v", g.piece, got, want)
			}
		}
	}
}
