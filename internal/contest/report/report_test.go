package report

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest"
)

func TestThePagePutsAGamesFailureDownToTheGame(t *testing.T) {
	results := &contest.Results{
		Stage: &contest.Stage{Seeds: 1}, Total: 1,
		Standings: []*contest.Standing{{Bot: &contest.Bot{Name: "a"}, Rank: 1}},
		Faults:    []*contest.Fault{{Bots: []string{"a"}, Reason: "the game broke"}},
	}
	var page strings.Builder
	err := report{Results: results, Config: &contest.Config{}}.writePage(&page)
	if err != nil || !strings.Contains(page.String(), "the game broke") || !strings.Contains(page.String(), "No bot forfeited") {
		t.Errorf("got %v and:\n%s", err, &page)
	}
}
