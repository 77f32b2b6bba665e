package blocks

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/playfield/playfield"
)

// maxBoardRows is the height of a fumen's field.
const maxBoardRows = 23

// parseBoard takes rows of cells, or a fumen string or link. It returns the quiz, if there
// is one, and then the rows in upper case, top first, without the empty ones above the stack.
func parseBoard(text string) (string, error) {
	var rows []string
	var err error
	quizText, rest := cutQuiz(text)
	if quizText == "" && resemblesFumen(text) {
		rows, quizText, err = readFumen(text)
	} else {
		rows, err = readRows(rest)
	}
	if err != nil {
		return "", err
	}
	for len(rows) > 0 && strings.Trim(rows[0], ".") == "" {
		rows = rows[1:]
	}
	if len(rows) > maxBoardRows {
		return "", phrases.Errorf("the stack is %d rows tall, and the most is %d; take rows off the top", len(rows), maxBoardRows)
	}
	pieces, err := parseQuiz(quizText)
	if err != nil {
		return "", err
	}
	if pieces.queue != "" {
		rows = slices.Insert(rows, 0, pieces.String())
	}
	return strings.Join(rows, "\n"), nil
}

func readRows(text string) (rows []string, err error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		row := []rune(strings.TrimSpace(line))
		for i, r := range row {
			row[i] = unicode.ToUpper(r)
			if !strings.ContainsRune(cellLetters, row[i]) {
				return nil, phrases.Errorf("line %d: %q is not a cell; use . for empty, G for garbage, or one of %s", number, r, pieceLetters)
			}
		}
		if len(row) == 0 {
			continue
		}
		if len(row) != width {
			return nil, phrases.Errorf("line %d: the row has %d cells, but a board's rows have %d; use . for an empty cell", number, len(row), width)
		}
		rows = append(rows, string(row))
	}
	return rows, nil
}

// resemblesBoard accepts a fumen, a quiz, or short lines that are mostly cells.
func resemblesBoard(text string) bool {
	cells, others := 0, 0
	for _, row := range strings.Fields(strings.ToUpper(text)) {
		for i, r := range row {
			if i < width+5 && strings.ContainsRune(cellLetters, r) {
				cells++
			} else {
				others++
			}
		}
	}
	quizText, _ := cutQuiz(text)
	return quizText != "" || resemblesFumen(text) || cells > 4*others
}

func boardSetting() playfield.Setting {
	return playfield.Setting{
		Name: "board", Label: "Board", Help: "A fumen string or link, or rows of 10 cells.",
		Type: playfield.FileSetting, Parse: parseBoard, Resembles: resemblesBoard, Grid: boardGrid(),
	}
}

func boardGrid() *playfield.Grid {
	grid := &playfield.Grid{Columns: width, Rows: maxBoardRows, Link: fumenLink, LinkLabel: "Fumen link", Capture: captureBoard}
	for k, letter := range cellLetters {
		grid.Cells = append(grid.Cells, playfield.GridCell{Letter: letter, Color: defaultColors[k]})
	}
	grid.Cells[none].Color = night
	return grid
}

// fumenLink returns the address of a board and its pieces in the fumen editor. As in a
// match, a queue replaces the board's quiz.
func fumenLink(settings playfield.Values) (string, error) {
	quizText, rows := cutQuiz(settings["board"])
	if queue := settings["queue"]; queue != "" {
		quizText = quiz{queue: queue}.String()
	}
	fumen, err := writeFumen(strings.Fields(rows), quizText)
	if err != nil {
		return "", err
	}
	return fumenEditor + fumen, nil
}

// captureBoard returns a player's stack and, unless their game is over, the pieces that they can see.
func captureBoard(state playfield.Game, player int) playfield.Values {
	g := boardOf(state, player)
	if g == nil {
		g = &state.(*research).board
	}
	var text strings.Builder
	if g.status == playfield.Running {
		pieces := quiz{queue: g.piece.kind.String()}
		if g.held != none {
			pieces.hold = g.held.String()
		}
		if !g.rules.research {
			for _, k := range g.randomizer.next {
				pieces.queue += k.String()
			}
		}
		text.WriteString(pieces.String())
	}
	for y := bits.Len64(g.field.usedRows()) - 1; y >= 0; y-- {
		text.WriteByte('\n')
		for _, k := range g.field.kinds[y] {
			text.WriteString(k.String())
		}
	}
	return playfield.Values{"board": strings.TrimSpace(text.String())}
}
