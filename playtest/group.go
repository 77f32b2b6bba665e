package playtest

import (
	"errors"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

const groupTicks = 200

// group plays a few games singly, and their twins as a group.
func (c *checker) group() error {
	grouper, ok := c.spec.New(c.setup).(playfield.Grouper)
	if !ok {
		return nil
	} else if _, ok := grouper.(playfield.Tensor); !ok {
		return errors.New("a game with StepGroup needs WriteTensor too")
	}
	const games = 3
	players := c.spec.PlayersIn(c.setup)
	group := &playfield.Group{Inputs: make([]*playfield.Input, games*players), Statuses: make([]playfield.Status, games), Ready: make([]bool, games*players)}
	var singles [games]*match.Match
	for n := range singles {
		setup := c.setup
		setup.Seed += uint64(n)
		singles[n] = randomMatch(c.spec, setup)
		singles[n].Watchers = []match.Watcher{inputCopier(group.Inputs[n*players:])}
		group.Games = append(group.Games, c.spec.New(setup))
	}
	for c.tick = range groupTicks {
		group.Due = nil
		for n, single := range slices.Backward(singles[:]) {
			if (c.tick+n)%5 != 0 && single.Step() {
				group.Due = append(group.Due, n)
			}
		}
		grouper.StepGroup(group)
		if !steppedAlike(group, singles[:]) {
			return errors.New("a call of StepGroup must give what Step, Status and Ready give, for the games that are due and no others")
		}
		if c.tick%inspectInterval == 0 && !writtenAlike(grouper, group, players) {
			return errors.New("a call of WriteGroup must write what Score, WriteMeasures and WriteTensor give")
		}
	}
	return nil
}

// inputCopier gives a match's inputs to its rows of a group.
type inputCopier []*playfield.Input

func (rows inputCopier) Watch(_ *match.Match, inputs []playfield.Input) {
	for player, in := range inputs {
		in.Presses = slices.Clone(in.Presses)
		rows[player] = &in
	}
}

func steppedAlike(group *playfield.Group, singles []*match.Match) bool {
	for n, single := range singles {
		if match.Hash(single.Game) != match.Hash(group.Games[n]) {
			return false
		} else if !slices.Contains(group.Due, n) {
			continue
		}
		placer, places := single.Game.(playfield.Placer)
		for player := range single.Seats {
			if group.Statuses[n] != single.Game.Status() || group.Ready[n*len(single.Seats)+player] != (!places || placer.Ready(player)) {
				return false
			}
		}
	}
	return true
}

func writtenAlike(grouper playfield.Grouper, group *playfield.Group, players int) bool {
	var want playfield.Group
	for _, game := range group.Games {
		for player := range players {
			bytes, floats, measures := arrays(game, player)
			want.Scores, want.Measures = append(want.Scores, int64(game.Score(player))), append(want.Measures, measures...)
			want.Bytes, want.Floats = append(want.Bytes, bytes...), append(want.Floats, floats...)
		}
	}
	// Unlikely values show what is left unwritten.
	group.Scores, group.Measures = slices.Repeat([]int64{-77}, len(want.Scores)), slices.Repeat([]float32{-77}, len(want.Measures))
	group.Bytes, group.Floats = slices.Repeat([]byte{255}, len(want.Bytes)), slices.Repeat([]float32{2}, len(want.Floats))
	grouper.WriteGroup(group)
	return slices.Equal(group.Scores, want.Scores) && slices.Equal(group.Measures, want.Measures) &&
		slices.Equal(group.Bytes, want.Bytes) && slices.Equal(group.Floats, want.Floats)
}
