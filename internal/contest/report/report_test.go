package report

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
)

func TestOnlyTheTeachersPageShowsAGamesFailure(t *testing.T) {
	entrant := &roster.Entrant{Name: "amelia"}
	results := &contest.Results{
		Stage: &contest.Stage{Seeds: 1}, Total: 1, Unmeasured: 2,
		Standings: []*contest.Standing{{Bot: &contest.Bot{Name: "amelia", Entrant: entrant}, Rank: 1}},
		Faults:    []*contest.Fault{{Bots: []string{"amelia"}, Reason: "it broke"}},
	}
	c := &contest.Contest{Config: &contest.Config{}, Roster: &roster.Roster{}, Stages: []*contest.Results{results}}
	for _, pseudonyms := range []map[string]string{nil, {"amelia": "Keen Lynx"}} {
		var page strings.Builder
		must(t, render("page.html", newSite(c, pseudonyms).reports[0].page())(&page))
		private := pseudonyms == nil
		for text, want := range map[string]bool{"it broke": private, "amelia": private, "No bot forfeited": private, "Unfinished": true, "left out 2 values": true} {
			if strings.Contains(page.String(), text) != want {
				t.Errorf("with the pseudonyms %v, showing %q is not %v", pseudonyms, text, want)
			}
		}
	}
}
