package vm_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

func manual(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestTheManualHasTheWholeVocabulary(t *testing.T) {
	page := manual(t)
	functions, methods := vocabulary.Usages()
	all := slices.Concat(functions, methods, stock.SpriteNames(), stock.SoundNames(), stock.MusicNames())
	for key := range keys.Key(keys.Basic) {
		if len(key.Name()) > 1 || strings.ContainsAny(key.Name(), "az09") { // letters and digits are given as ranges
			all = append(all, key.Name())
		}
	}
	for _, entry := range all {
		if !strings.Contains(page, "`"+entry+"`") {
			t.Errorf("the manual lacks `%s`", entry)
		}
	}
}

func TestTheManualsExamplesRun(t *testing.T) {
	examples := regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(manual(t), -1)
	if len(examples) == 0 {
		t.Fatal("there are none")
	}
	for _, example := range examples {
		if p := vmtest.Play(t, example[1], append(vmtest.Idle(130), vmtest.Press("space", "up"))...); len(p.Info.Hints) > 0 || len(p.Objects) == 0 {
			t.Errorf("%s\ndraws %d objects, with hints %v", example[1], len(p.Objects), p.Info.Hints)
		}
	}
}
