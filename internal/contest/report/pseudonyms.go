package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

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
