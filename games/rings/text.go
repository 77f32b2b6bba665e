package rings

import (
	"image"
	"slices"
	"strconv"
	"strings"
)

// maxCells limits a level's width times its height.
const maxCells = 4_000_000

// terrainChars is the terrain that a text level can hold.
var terrainChars = map[rune]cell{
	'#': solid, '=': platform, '/': slope, '\\': slope | flipX,
	'r': rampLow, 'R': rampHigh, 'F': rampHigh | flipX, 'f': rampLow | flipX,
}

// levelChars lists every character of a text level.
const levelChars = `. #=/\rRFf()OSGoC+^uU<>bwh`

// checkLevel returns the level setting in the form that is recorded: empty for
// all the acts, an act's number, a text level, or a packed map.
func checkLevel(text string) (string, error) {
	if !isPacked(text) && isMap(text) {
		packed, _, err := importMap(text, nil) // from a page, which has no other files
		return packed, err
	}
	if _, err := readLevels(text); err != nil {
		return "", err
	}
	if word := strings.TrimSpace(text); word == "" || isPacked(text) || isNumber(word) {
		return word, nil
	}
	rows, _ := textRows(text)
	return strings.Join(rows, "\n"), nil
}

// loadLevel turns a Tiled map into a packed level, and leaves other text alone.
func loadLevel(text string, read func(path string) ([]byte, error)) (value string, warnings []string, err error) {
	if strings.TrimSpace(text) == "" { // an empty setting would select the built-in acts
		return "", nil, levelErrors.Errorf("the file is empty; a level needs at least an S for its start")
	}
	if isPacked(text) || !isMap(text) {
		return text, nil, nil
	}
	return importMap(text, read)
}

// importLevel is loadLevel for programs that call Setting.Import.
func importLevel(text string, read func(path string) (string, error)) (string, error) {
	var readBytes func(path string) ([]byte, error)
	if read != nil {
		readBytes = func(path string) ([]byte, error) {
			content, err := read(path)
			return []byte(content), err
		}
	}
	value, _, err := loadLevel(text, readBytes)
	return value, err
}

func isNumber(word string) bool { return strings.Trim(word, "-0123456789") == "" }

func readLevels(text string) ([]*level, error) {
	read := readText
	switch word := strings.TrimSpace(text); {
	case word == "":
		return acts(), nil
	case isNumber(word):
		if n, _ := strconv.Atoi(word); n >= 1 && n <= len(acts()) {
			return acts()[n-1 : n], nil
		}
		return nil, levelErrors.Errorf("there is no act %.20s; the acts are 1 to %d", word, len(acts()))
	case isPacked(text):
		read = unpack
	}
	l, err := read(text)
	if err != nil {
		return nil, err
	}
	l.name = "YOUR LEVEL"
	return []*level{l.finish()}, nil
}

// textRows returns a text level's rows with "." for empty, and how many blank
// lines came before them. Spaces at the end of a line do not widen the level.
func textRows(text string) (rows []string, skipped int) {
	text = strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), " \t\n")
	trimmed := strings.TrimLeft(text, "\n")
	for row := range strings.SplitSeq(trimmed, "\n") {
		row = strings.ReplaceAll(strings.TrimRight(row, " \t"), " ", ".")
		if row == "" {
			row = "."
		}
		rows = append(rows, row)
	}
	return rows, len(text) - len(trimmed)
}

func sizedLevel(width, height int) (*level, error) {
	if min(width, height) < 1 || width > maxCells/height {
		return nil, levelErrors.Errorf("the level is %dx%d cells, and the limit is %d million in all; make it smaller", width, height, maxCells/1_000_000)
	}
	return newLevel(width, height), nil
}

func readText(text string) (*level, error) {
	rows, skipped := textRows(text)
	if y := slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, "O") }); y >= 0 && y < loopHeight-1 {
		sky := loopHeight - 1 - y // the highest loop gets the rows that it needs
		rows = append(make([]string, sky), rows...)
		skipped -= sky
	}
	l, err := sizedLevel(len(slices.MaxFunc(rows, func(a, b string) int { return len(a) - len(b) })), len(rows))
	if err != nil {
		return nil, err
	}
	started := false
	// Loops and curves are written in a first pass, so that they do not overwrite what is
	// typed inside them.
	for _, large := range []bool{true, false} {
		for y, row := range rows {
			for x, char := range row {
				switch {
				case large && char == 'S' && started:
					err = levelErrors.Errorf("this is a second start; keep one S")
				case large && !strings.ContainsRune(levelChars, char):
					err = levelErrors.Errorf("%q is not part of a level; use a space or one of %s", char, strings.ReplaceAll(levelChars, " ", ""))
				case large == strings.ContainsRune("O()", char):
					err = l.write(x, y, char)
				}
				started = started || char == 'S'
				if err != nil {
					return nil, atLine(skipped+y+1, x+1, err)
				}
			}
		}
	}
	if !started {
		return nil, levelErrors.Errorf("the level has no start; put an S where the runner begins")
	}
	return l, l.check(func(at image.Point, err error) error { return atLine(skipped+at.Y+1, at.X+1, err) })
}

func atLine(line, column int, err error) error {
	return levelErrors.Errorf("line %d, column %d: %w", line, column, err)
}

// write adds the terrain or entity that a character of a text level stands for.
func (l *level) write(x, y int, char rune) error {
	switch char {
	case '.':
	case 'O':
		if x < loopReach || x+loopReach > l.width {
			return levelErrors.Errorf("a loop needs %d cells to each side; move it, or make the floor longer", loopReach)
		}
		l.addLoop(x, y)
	case ')':
		l.addQuarterCircle(x+1-curveSide, y+1-curveSide, 0)
	case '(':
		l.addQuarterCircle(x, y+1-curveSide, flipX)
	default:
		if c, ok := terrainChars[char]; ok {
			l.setTerrain(x, y, c)
		}
		for t, info := range entities {
			if info.char == char {
				l.setEntity(x, y, entity(t))
			}
		}
	}
	return nil
}

// resemblesLevel accepts a Tiled map, or rows that are mostly a level's characters
// with something solid among them.
func resemblesLevel(text string) bool {
	drawn, letters := 0, 0
	for _, char := range text {
		if strings.ContainsRune(`.#=/\`, char) {
			drawn++
		} else if char > ' ' {
			letters++
		}
	}
	return isMap(text) || drawn > letters && strings.ContainsAny(text, "#=")
}
