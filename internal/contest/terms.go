package contest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

const (
	formatName    = "playfield-contest"
	formatVersion = 1
)

// terms are what all the matches in a folder have in common, and the JSON of its termsFile.
type terms struct {
	Format   string            `json:"format"`
	Version  int               `json:"version"`
	Game     string            `json:"game"`
	Rules    string            `json:"rules"` // their version, and a digest of a script's or a folder's code
	Players  int               `json:"players"`
	Settings map[string]string `json:"settings"`
	Ticks    int               `json:"ticks"`
}

var errNoTerms = errors.New("not a contest's file")

func readTerms(folder string) (t terms, err error) {
	name := filepath.Join(folder, termsFile)
	if files.RefuseSpecial(name) != nil {
		return t, errNoTerms
	}
	text, _ := files.ReadText(name, 1<<20) // what cannot be read has no format
	switch err = json.Unmarshal([]byte(text), &t); {
	case t.Format != formatName:
		return t, errNoTerms
	case t.Version > formatVersion:
		err = newer(t.Version)
	case err != nil:
		err = files.ExplainJSON(text, 1, err)
	}
	return t, files.Explain(name, err)
}

func isContest(folder string) bool {
	_, err := readTerms(folder)
	return !errors.Is(err, errNoTerms)
}

func newer(version int) error {
	return fmt.Errorf("it has format version %d, newer than this program's version %d; update Playfield", version, formatVersion)
}

// difference says how stored terms differ from those that are wanted, if they do. A
// setting that a later release adds to the same rules is no difference.
func (t terms) difference(wanted terms) string {
	switch {
	case t.Game != wanted.Game:
		return fmt.Sprintf("of %s, not %s", textfmt.Quote(t.Game), textfmt.Quote(wanted.Game))
	case t.Rules != wanted.Rules:
		return "of another version of " + textfmt.Quote(t.Game)
	case t.Ticks != wanted.Ticks:
		return fmt.Sprintf("with --ticks %d, not %d", t.Ticks, wanted.Ticks)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Settings)) {
		if was, now := t.Settings[name], wanted.Settings[name]; was != now {
			return fmt.Sprintf("with %s set to %s, not %s", textfmt.Printable(name), textfmt.Quote(was), textfmt.Quote(now))
		}
	}
	if t.Players != wanted.Players {
		return "for " + textfmt.Count(t.Players, "player")
	}
	return ""
}
