package blocks

import (
	"unsafe"

	"github.com/playfield/playfield"
)

func (*game) StepGroup(group *playfield.Group) {
	games := group.Games
	inputs, statuses, ready := group.Inputs[:len(games)], group.Statuses[:len(games)], group.Ready[:len(games)]
	for i, n := range group.Due {
		group.Prefetch(i)
		g := games[n].(*game)
		g.step(inputs[n])
		statuses[n], ready[n] = g.status, g.Ready(0)
	}
}

func (*game) WriteGroup(group *playfield.Group) {
	games := group.Games
	tensors, scores := rowsOf[tensor](group.Bytes)[:len(games)], group.Scores[:len(games)]
	measures := rowsOf[[len(soloMeasures)]float32](group.Measures)[:len(games)]
	for n, state := range games {
		g := state.(*game)
		scores[n] = int64(g.score)
		g.WriteMeasures(0, measures[n][:])
		g.writeTensor(&tensors[n])
	}
}

// rowsOf views a flat slice as its rows, which spares a loop the arithmetic and the bounds
// checks of slicing. Row must be an array of T.
func rowsOf[Row, T any](flat []T) []Row {
	var row Row
	var element T
	return unsafe.Slice((*Row)(unsafe.Pointer(unsafe.SliceData(flat))), len(flat)/int(unsafe.Sizeof(row)/unsafe.Sizeof(element)))
}

func (*versus) StepGroup(group *playfield.Group) {
	for _, n := range group.Due {
		v := group.Games[n].(*versus)
		v.step((*[2]*playfield.Input)(group.Inputs[2*n:]))
		group.Statuses[n], group.Ready[2*n], group.Ready[2*n+1] = v.Status(), v.Ready(0), v.Ready(1)
	}
}

func (*versus) WriteGroup(group *playfield.Group) {
	for n, state := range group.Games {
		v := state.(*versus)
		for player := range v.boards {
			row := 2*n + player
			group.Scores[row] = int64(v.Score(player))
			v.WriteMeasures(player, group.Measures[row*len(versusMeasures):])
			v.WriteTensor(player, group.Bytes[row*2*len(tensor{}):], nil)
		}
	}
}
