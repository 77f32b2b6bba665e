package rings

import "strings"

// An exported site leaves out the Tiled reader, which would be a sixth of its size. It can
// still play Tiled maps, because settings and recordings store them as packed levels.

func isMap(text string) bool {
	return strings.Contains(text, "tilewidth") || strings.Contains(text, `"LDtk"`)
}

func importMap(string, func(path string) ([]byte, error)) (packed string, warnings []string, err error) {
	return "", nil, levelErrors.Errorf(`this site cannot read maps from Tiled or LDtk; use "playfield play rings --set level=FILE"`)
}
