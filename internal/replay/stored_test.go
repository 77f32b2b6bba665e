package replay

import (
	"embed"
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/playfield/playfield/internal/script/source"
)

// Never regenerate these files: they prove that scripts' old recordings still play.
//
//go:embed testdata/*.json
var stored embed.FS

func TestStoredScriptsReproduce(t *testing.T) {
	entries, _ := stored.ReadDir("testdata")
	for _, entry := range entries {
		data, _ := stored.ReadFile("testdata/" + entry.Name())
		recording, err := library.Decode(string(data))
		if err != nil {
			t.Errorf("%s: %v", entry.Name(), err)
			continue
		}
		// Games of one script run side by side in a process, so the race detector should see two.
		var plays sync.WaitGroup
		for range 2 {
			plays.Go(func() {
				if _, err := recording.Play(t.Context()); err != nil {
					t.Errorf("%s: %v", entry.Name(), err)
				}
			})
		}
		plays.Wait()
	}
}

func TestARunawayScriptInARecordingIsStopped(t *testing.T) {
	data, _ := stored.ReadFile("testdata/kept.json")
	for line, want := range map[string]string{"while True: pass": "never ends", `["a" * 9000000 + str(i) for i in range(999)]`: "was stopped"} {
		hostile := editWithChecksum(t, string(data), func(f *file) {
			var files source.Source
			copyViaJSON(t, f.Source, &files)
			files.Scripts["kept.star"] += "    " + line + "\n"
			copyViaJSON(t, files, f.Source)
		})
		if _, err := open(t, hostile); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "kept.star:20") {
			t.Errorf("%s gives %v", line, err)
		}
	}
}

func copyViaJSON(t *testing.T, from, to any) {
	t.Helper()
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, to)
	}
	if err != nil {
		t.Fatal(err)
	}
}
