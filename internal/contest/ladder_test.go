package contest

import (
	"fmt"
	"slices"
	"testing"
)

func ladderKeys(sides, bots int) (keys []key, seats map[string]int) {
	stage := &Stage{Seeds: 1, Game: Game{manifest: manifest{Players: sides}}}
	var entrants []*Bot
	for i := range bots {
		entrants = append(entrants, &Bot{Name: fmt.Sprint(i)})
	}
	seats = map[string]int{}
	for _, p := range NewLadder(stage, entrants).Pairings {
		keys = append(keys, p.seated().key())
		for _, b := range p.Sides {
			seats[b.Name]++
		}
	}
	return keys, seats
}

func TestALadderIsSmallAndChangesLittleForANewcomer(t *testing.T) {
	const mostSeats = 16
	for _, sides := range []int{2, 4} {
		before, seats := ladderKeys(sides, 100)
		for i := range 100 {
			if n := seats[fmt.Sprint(i)]; n < mostSeats/2 || n > mostSeats {
				t.Errorf("with %d sides, bot %d has %d matches", sides, i, n)
			}
		}
		after, _ := ladderKeys(sides, 101)
		if added := slices.DeleteFunc(after, func(k key) bool { return slices.Contains(before, k) }); len(added) == 0 || len(added) > mostSeats {
			t.Errorf("with %d sides, a newcomer adds %d matches", sides, len(added))
		}
		if tooFew, _ := ladderKeys(sides, sides-1); tooFew != nil {
			t.Errorf("%d bots play %v", sides-1, tooFew)
		}
	}
}
