package rings

import (
	"errors"
	"strings"
)

// An exported site leaves out the Tiled reader, which would be a sixth of its size. It can
// still play Tiled maps, because settings and recordings store them as packed levels.

func isMap(text string) bool { return strings.Contains(text, "tilewidth") }

func importLevel(text string, _ func(path string) (string, error)) (string, error) {
	if isMap(text) {
		return "", errors.New(`this site cannot read Tiled's maps; use "playfield play rings --set level=FILE"`)
	}
	return text, nil
}
