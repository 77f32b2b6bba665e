package runner

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tidwall/gjson"
)

func TestExactScore(t *testing.T) {
	for observation, want := range map[string]string{
		`{"score": 19999.911, "brick_remain": 3}`: "19999.911 true",
		`{"score": "7.5"}`:                        "7.5 true",
		`{"brick_remain": 3}`:                     "-3 true",
		`{"brick_remain": 0}`:                     "0 true",
		`{"distance": "4544m"}`:                   "0 false",
	} {
		if got := fmt.Sprint(ExactScore([]byte(observation))); got != want {
			t.Errorf("%s gives %s, want %s", observation, got, want)
		}
	}
}

func TestScoresOrderTeamsAsTheGameDoes(t *testing.T) {
	teams := func(status string, a, b, c, d int) string {
		return fmt.Sprintf(`{"no":"blue_3P","score":%[4]d,"status":%[1]q},{"no":"blue_4P","score":%[5]d,"status":%[1]q},
			{"no":"green_1P","score":%[2]d,"status":%[1]q},{"no":"green_2P","score":%[3]d,"status":%[1]q}`, status, a, b, c, d)
	}
	for entries, want := range map[string][]int{
		teams("GREEN_TEAM_WIN", 5, 5, 9, 0):                              {10, 10, 9, 9},
		teams("GREEN_TEAM_WIN", 1, 0, 9, 9):                              {19, 19, 18, 18}, // the last team alive
		teams("BLUE_TEAM_WIN", 3, 0, 0, 3):                               {3, 3, 4, 4},
		teams("GAME_DRAW", 5, 5, 11, 0):                                  {11, 11, 11, 11},
		`{"player":["3P","4P"],"score":8},{"player":"1P, 2P","score":2}`: {2, 2, 8, 8},
		`{"player":2,"score":8},{"player":1,"score":2}`:                  {2, 8},
		`{"player":1,"score":8},{"player":0,"score":2}`:                  {2, 8},
		`{"player":"car_2P","score":8},{"player":"car_1P","score":2}`:    {2, 8},
	} {
		if got := scores(standingsOf(gjson.Parse(`{"attachment":[`+entries+`]}`), nil, len(want))); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", entries, got, want)
		}
	}
	unnamed := gjson.Parse(`{"attachment":[{"score":1},{"score":2}]}`)
	if checkEntries(unnamed, 4) == nil || checkEntries(unnamed, 2) != nil {
		t.Error("two unnamed entries are for two players only")
	}
}

func TestAnObservationHasTheEntryAndThenTheResultsFields(t *testing.T) {
	outcome := gjson.Parse(`{"frame_used":9,"status":"finish","attachment":[{"score":19999.9110,"status":"GAME_PASS"}]}`)
	if got := string(observation(outcome.Get("attachment.0"), outcome)); got != `{"score":19999.9110,"status":"GAME_PASS","frame_used":9}` {
		t.Errorf("got %s", got)
	}
}
