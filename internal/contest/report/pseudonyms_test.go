package report

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
)

func classOf(t *testing.T, size int) *contest.Contest {
	c := &contest.Contest{Config: &contest.Config{Out: t.TempDir()}, Roster: &roster.Roster{Students: []*roster.Student{{Name: "Ann Otter"}}}}
	for i := range size {
		c.Roster.Entrants = append(c.Roster.Entrants, &roster.Entrant{Name: fmt.Sprint("bot", i)})
	}
	return c
}

func TestPseudonymsAreDistinctLastingAndRandom(t *testing.T) {
	c := classOf(t, 1200) // more than there are pairs of words
	first, err := assignPseudonyms(c)
	must(t, err)
	drawn := slices.Compact(slices.Sorted(maps.Values(first)))
	if len(drawn) != 1200 || strings.Contains(strings.Join(drawn, " "), "Otter") {
		t.Errorf("got %d: %q", len(drawn), drawn)
	}
	c.Roster.Entrants = []*roster.Entrant{{Name: "new"}, {Name: "bot7"}}
	_, err = assignPseudonyms(c)
	must(t, err)
	stored, err := Pseudonyms(c.Config.Out)
	must(t, err)
	added := stored["new"]
	delete(stored, "new")
	if added == "" || !maps.Equal(stored, first) {
		t.Error("the key did not gain just the new bot")
	}
	other, err := assignPseudonyms(classOf(t, 1200))
	must(t, err)
	if maps.Equal(other, first) {
		t.Error("the pseudonyms follow from the names")
	}
}

func FuzzAKeyIsReadOrLeftAlone(f *testing.F) {
	for _, members := range []string{`1,"pseudonyms":{"a":"X"}`, `2`, `1,"pseudonyms":{"a":"X","b":"X"}`, `1,"pseudonyms":{"bot0":""}`, `1,"pseudonyms":[`} {
		f.Add(`{"format":"playfield-pseudonyms","version":` + members + `}`)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := classOf(t, 1)
		name := filepath.Join(c.Config.Out, keyFile)
		must(t, os.WriteFile(name, []byte(text), 0o666))
		names, err := assignPseudonyms(c)
		after, _ := os.ReadFile(name)
		if err != nil && string(after) != text || err == nil && (names["bot0"] == "" || len(slices.Compact(slices.Sorted(maps.Values(names)))) != len(names)) {
			t.Errorf("got %v and %v, and the file holds %s", names, err, after)
		}
	})
}
