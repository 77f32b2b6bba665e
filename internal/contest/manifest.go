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

// manifest is what all the matches in a folder have in common, and the JSON of its manifestFile.
type manifest struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Game    string `json:"game"`
	Rules   string `json:"rules"` // their version, and a digest of a script's or a folder's code
	// Files is a digest of all the files of an MLGame game that may affect play. Older folders have none.
	Files    string            `json:"files,omitempty"`
	Players  int               `json:"players"`
	Teams    []int             `json:"teams,omitempty"` // their sizes, unless each is 1
	Settings map[string]string `json:"settings"`
	Ticks    int               `json:"ticks"`
}

func (m *manifest) setTeams(sizes []int) {
	for _, size := range sizes {
		m.Players += size
	}
	if m.Players > len(sizes) {
		m.Teams = sizes
	}
}

var errNoManifest = errors.New("not a contest's file")

func readManifest(folder string) (m manifest, err error) {
	name := filepath.Join(folder, manifestFile)
	if files.RefuseSpecial(name) != nil {
		return m, errNoManifest
	}
	text, _ := files.ReadText(name, 1<<20) // what cannot be read has no format
	switch err = json.Unmarshal([]byte(text), &m); {
	case m.Format != formatName:
		return m, errNoManifest
	case m.Version > formatVersion:
		err = newerFormatError(m.Version)
	case err != nil:
		err = files.ExplainJSON(text, 1, err)
	}
	return m, files.Explain(name, err)
}

func isContest(folder string) bool {
	_, err := readManifest(folder)
	return !errors.Is(err, errNoManifest)
}

func newerFormatError(version int) error {
	return fmt.Errorf("it has format version %d, newer than this program's version %d; update Playfield", version, formatVersion)
}

// difference says how a stored manifest differs from the one that is wanted, if it does. A
// setting that a later release adds to the same rules is no difference.
func (m manifest) difference(wanted manifest) string {
	switch {
	case m.Game != wanted.Game:
		return fmt.Sprintf("of %s, not %s", textfmt.Quote(m.Game), textfmt.Quote(wanted.Game))
	case m.Rules != wanted.Rules:
		return "of another version of " + textfmt.Quote(m.Game)
	case m.Files != "" && m.Files != wanted.Files:
		return "that was played before a file in the folder of " + textfmt.Quote(m.Game) + " was changed, added or removed"
	case m.Ticks != wanted.Ticks:
		return fmt.Sprintf("with --ticks %d, not %d", m.Ticks, wanted.Ticks)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Settings)) {
		if was, now := m.Settings[name], wanted.Settings[name]; was != now {
			return fmt.Sprintf("with %s set to %s, not %s", textfmt.Printable(name), textfmt.Quote(was), textfmt.Quote(now))
		}
	}
	if m.Players != wanted.Players {
		return "for " + textfmt.Count(m.Players, "player")
	} else if !slices.Equal(m.Teams, wanted.Teams) {
		return "with other teams"
	}
	return ""
}
