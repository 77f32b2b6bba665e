package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
)

const (
	keyFile    = "pseudonyms.json"
	keyFormat  = "playfield-pseudonyms"
	keyVersion = 1
)

// pseudonymKey is the JSON of keyFile.
type pseudonymKey struct {
	Format  string            `json:"format"`
	Version int               `json:"version"`
	Names   map[string]string `json:"pseudonyms"`
}

// Pseudonyms returns the pseudonym of each bot's name in a results folder, or nil if the folder has
// no key. References are not in it.
func Pseudonyms(out string) (map[string]string, error) {
	name := filepath.Join(out, keyFile)
	if err := files.RefuseSpecial(name); err != nil {
		return nil, err
	}
	text, err := files.ReadText(name, 16<<20)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var key pseudonymKey
	err = json.Unmarshal([]byte(text), &key)
	switch {
	case key.Format == keyFormat && key.Version > keyVersion:
		return nil, fmt.Errorf("%s: it has format version %d, newer than this program's version %d; update Playfield", name, key.Version, keyVersion)
	case err != nil:
		return nil, files.Explain(name, files.ExplainJSON(text, 1, err))
	case key.Format != keyFormat:
		return nil, fmt.Errorf("%s is not a key of pseudonyms; move it away to have new ones drawn", name)
	}
	taken := map[string]bool{}
	for bot, pseudonym := range key.Names {
		if pseudonym == "" || taken[pseudonym] {
			return nil, fmt.Errorf("%s: %q needs a pseudonym of its own", name, bot)
		}
		taken[pseudonym] = true
	}
	return key.Names, nil
}

// assignPseudonyms draws one at random for each bot that has none, and stores the key. A
// student who has left keeps theirs, so that it never passes to another.
func assignPseudonyms(c *contest.Contest) (map[string]string, error) {
	names, err := Pseudonyms(c.Config.Out)
	if err != nil {
		return nil, err
	} else if names == nil {
		names = map[string]string{}
	}
	taken := map[string]bool{}
	for _, pseudonym := range names {
		taken[pseudonym] = true
	}
	stored := len(names)
	for _, e := range c.Roster.Entrants {
		for try := 0; names[e.Name] == ""; try++ {
			if drawn := DrawPseudonym(try); !taken[drawn] && !sharesWord(drawn, c.Roster.Students) {
				names[e.Name], taken[drawn] = drawn, true
			}
		}
	}
	if len(names) == stored {
		return names, nil
	}
	if err := WritePseudonyms(c.Config.Out, names); err != nil {
		return nil, err
	}
	return names, nil
}

// WritePseudonyms stores the key that Pseudonyms reads.
func WritePseudonyms(out string, names map[string]string) error {
	data, _ := json.MarshalIndent(pseudonymKey{keyFormat, keyVersion, names}, "", " ") // it is plain data
	return files.Write(filepath.Join(out, keyFile), append(data, '\n'))
}

var (
	adjectives = strings.Fields(`Agile Arctic Bold Breezy Brisk Calm Cosmic Curious Daring Eager Electric Fearless Gentle Golden Hidden Jovial
		Keen Lively Lunar Mighty Nimble Noble Patient Polar Quiet Rapid Silent Solar Steady Tidal Vivid Witty`)
	animals = strings.Fields(`Alpaca Badger Beaver Bison Cheetah Condor Dolphin Falcon Ferret Gazelle Gecko Heron Ibex Iguana Jaguar Kestrel
		Koala Lemur Lynx Marmot Narwhal Ocelot Osprey Otter Panda Pelican Penguin Puffin Quokka Tapir Toucan Zebra`)
)

// DrawPseudonym returns two words, or after so many tries that those may have run out, a code.
func DrawPseudonym(try int) string {
	if try >= 100 {
		return fmt.Sprintf("P%06d", rand.N(1_000_000))
	}
	return adjectives[rand.N(len(adjectives))] + " " + animals[rand.N(len(animals))]
}

// sharesWord reports whether a pseudonym could be taken for a student's name.
func sharesWord(pseudonym string, students []*roster.Student) bool {
	words := strings.Fields(strings.ToLower(pseudonym))
	return slices.ContainsFunc(students, func(s *roster.Student) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(s.Name), word) })
	})
}
