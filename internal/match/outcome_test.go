package match_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

type scoreboard struct {
	playfield.Game
	status playfield.Status
	scores []int
}

func (s scoreboard) Status() playfield.Status { return s.status }
func (s scoreboard) Score(player int) int     { return s.scores[player] }

func TestOutcomes(t *testing.T) {
	for _, c := range []struct {
		status    playfield.Status
		scores    []int
		forfeited []int
		want      string
	}{
		{playfield.Running, []int{5}, nil, `[""]`},
		{playfield.Over, []int{5}, nil, `["lost"]`},
		{playfield.Won, []int{5}, nil, `["won"]`},
		{playfield.Won, []int{5}, []int{0}, `["lost"]`},
		{playfield.Running, []int{9, 0}, nil, `["" ""]`},
		{playfield.Running, []int{0, 0}, nil, `["" ""]`},
		{playfield.Won, []int{9, 0}, nil, `["won" "lost"]`},
		{playfield.Over, []int{0, 9}, nil, `["lost" "won"]`},
		{playfield.Over, []int{4, 4}, nil, `["draw" "draw"]`},
		{playfield.Over, []int{0, 9}, []int{1}, `["won" "lost"]`},
		{playfield.Running, []int{0, 9}, []int{1}, `["won" "lost"]`},
		{playfield.Running, []int{0, 9}, []int{0, 1}, `["lost" "lost"]`},
		{playfield.Running, []int{1, 9, 2}, []int{1}, `["" "lost" ""]`},
		{playfield.Over, []int{2, 9, 2, 1}, []int{1}, `["draw" "lost" "draw" "lost"]`},
	} {
		m := &match.Match{Game: scoreboard{status: c.status, scores: c.scores}, Seats: make([]match.Seat, len(c.scores))}
		for _, seat := range c.forfeited {
			m.Seats[seat].Err = errors.New("it crashed")
		}
		var got []match.Outcome
		for player := range m.Seats {
			got = append(got, m.Outcome(player))
		}
		if fmt.Sprintf("%q", got) != c.want {
			t.Errorf("%v with the scores %v and the forfeits %v gives %q, want %s", c.status, c.scores, c.forfeited, got, c.want)
		}
	}
}
