package rings

import (
	"errors"
	"strings"
)

// A static site leaves out the reader of Tiled's maps, which would be a sixth of its
// size. It plays them all the same, since settings and recordings hold them packed.

func isMap(text string) bool { return strings.Contains(text, "tilewidth") }

func importLevel(text string, _ func(path string) (string, error)) (string, error) {
	if isMap(text) {
		return "", errors.New(`this site cannot read Tiled's maps; use "playfield play rings --set level=FILE"`)
	}
	return text, nil
}
