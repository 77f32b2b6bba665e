package games_test

import (
	"embed"
	"fmt"
	"testing"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/replay"
)

// These recordings are never regenerated, because they prove that old recordings still play.
// scripts/test runs this test on every processor that it can.
//
//go:embed testdata/*.json
var stored embed.FS

func TestStoredRecordingsReproduce(t *testing.T) {
	entries, _ := stored.ReadDir("testdata")
	covered := map[string]bool{}
	for _, entry := range entries {
		data, _ := stored.ReadFile("testdata/" + entry.Name())
		recording, err := replay.Library{Games: games.All()}.Decode(string(data))
		if err == nil {
			_, err = recording.Play(t.Context())
			covered[fmt.Sprint(recording.Spec.Name, recording.Setup.Settings["mode"], recording.Setup.Rules)] = true
		}
		if err != nil {
			t.Errorf("%s: %v", entry.Name(), err)
		}
	}
	for _, spec := range games.All() {
		mode, _ := spec.Setting("mode")
		for _, choice := range mode.Choices {
			if !covered[fmt.Sprint(spec.Name, choice.Value, spec.Rules)] {
				t.Errorf("store a recording of %s in mode %s under rules version %d", spec.Name, choice.Value, spec.Rules)
			}
		}
	}
}
