package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest"
)

func TestMeansHaveEnoughDigitsToTellThemApart(t *testing.T) {
	for want, values := range map[string][]float64{
		"19,999.91 19,999.90": {19999.911, 19999.895},
		"6.0 6.0 0.0":         {6, 6, 0},
		"0.3 0.3":             {0.3, 0.30000000000000004},
		"0.95 -0.04":          {0.95, -0.04},
		"1.0000001 1.0000002": {1.0000001, 1.0000002},
	} {
		var got []string
		for _, value := range values {
			got = append(got, fixed(value, decimalsFor(slices.Clone(values), 1, 15)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnAxisCoversAnyRange(t *testing.T) {
	for _, c := range [][2]float64{{0, 0}, {0, 1}, {0, 0.003}, {-7, 0}, {0, 19999.911}, {1234, 1789}, {-1e15, 1e15}} {
		if a := newAxis(c[0], c[1]); a.low > c[0] || a.high < c[1] || len(a.Ticks) < 2 || len(a.Ticks) > 6 {
			t.Errorf("%v gives %v", c, a)
		}
	}
}

func TestAFieldOfTheGameTakesNoColumnsName(t *testing.T) {
	if got := freeHeading([]string{"score", "game_score"}, "Score"); got != "game_game_Score" {
		t.Errorf("got %q", got)
	}
}

func TestTheViewCommandTakesAnyFolderForAPath(t *testing.T) {
	for folder, want := range map[string]string{"out": "out", "my out": `"my out"`, "-x": "./-x", "~x": "./~x"} {
		if got := viewCommand(&contest.Config{Program: "playfield", Out: folder}); got != "playfield view "+want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
