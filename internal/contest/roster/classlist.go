package roster

import (
	"encoding/csv"
	"strings"

	"github.com/playfield/playfield/internal/files"
)

// ClassList is the table of a course's students.
type ClassList struct{ rows [][]string }

// ReadClassList reads a class list, as a course platform or a spreadsheet exports it.
func ReadClassList(path string) (*ClassList, error) {
	text, err := files.ReadText(path, 16<<20)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	return &ClassList{rows}, files.Explain(path, err)
}
