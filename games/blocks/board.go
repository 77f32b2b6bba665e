package blocks

import (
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
		Type: playfield.FileSetting, Parse: parseBoard, Resembles: resemblesBoard,
	}
}
