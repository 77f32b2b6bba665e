package blocks

import "github.com/playfield/playfield"

func (*game) StepGroup(group *playfield.Group) {
	for _, n := range group.Due {
		g := group.Games[n].(*game)
		g.step(group.Inputs[n])
		group.Statuses[n], group.Ready[n] = g.status, g.Ready(0)
	}
}

func (*game) WriteGroup(group *playfield.Group) {
	for n, state := range group.Games {
		g := state.(*game)
		group.Scores[n] = int64(g.score)
		g.WriteMeasures(0, group.Measures[n*len(soloMeasures):][:len(soloMeasures)])
		g.writeTensor((*tensor)(group.Bytes[n*len(tensor{}):][:len(tensor{})]))
	}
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
