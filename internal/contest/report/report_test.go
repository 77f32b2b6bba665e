package report

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest"
)

func TestCellsAreNoFormulas(t *testing.T) {
	for text, wanted := range map[string]string{"=1+1": "'=1+1", "\t@SUM(A1)": "' @SUM(A1)", "a;-2": "a;'-2", "＝1": "'＝1", "team-7": "team-7"} {
		if got := escapeFormula(text); got != wanted {
			t.Errorf("got %q, want %q", got, wanted)
		}
	}
}

func TestThePagePutsAGamesFailureDownToTheGame(t *testing.T) {
	results := &contest.Results{
		Config: &contest.Config{Seeds: 1}, Total: 1,
		Standings: []*contest.Standing{{Name: "a", Rank: 1}},
		Faults:    []*contest.Fault{{Bots: []string{"a"}, Reason: "the game broke"}},
	}
	var page strings.Builder
	err := report{results}.writePage(&page)
	if err != nil || !strings.Contains(page.String(), "the game broke") || !strings.Contains(page.String(), "No bot forfeited") {
		t.Errorf("got %v and:\n%s", err, &page)
	}
}
