package vm_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

func TestTheManualHasTheWholeVocabulary(t *testing.T) {
	var page string
	for _, name := range []string{"scripts.md", "starlark.md"} {
		text, err := os.ReadFile("../../../docs/" + name)
		if err != nil {
			t.Fatal(err)
		}
		page += string(text)
	}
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
