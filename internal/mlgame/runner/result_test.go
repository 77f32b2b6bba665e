package runner

import (
	"fmt"
	"testing"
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
