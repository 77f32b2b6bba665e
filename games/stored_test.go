package games_test

import (
	"fmt"
	"io/fs"
	"testing"

	"github.com/playfield/playfield/games"
)

// TestStoredRecordingsReproduce requires a recording of each mode, so it does not cover a game
// that has no modes.
func TestEveryGameHasAStoredRecording(t *testing.T) {
	for _, spec := range games.All() {
		for rules := 1; rules <= spec.Rules; rules++ {
			pattern := fmt.Sprintf("testdata/%s-%d-*.json", spec.Name, rules)
			if found, _ := fs.Glob(stored, pattern); len(found) == 0 {
				t.Errorf("store a recording of %s under rules version %d, as %s", spec.Name, rules, pattern)
			}
		}
	}
}
