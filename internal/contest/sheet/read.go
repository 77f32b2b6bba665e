package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/files"
)

// ErrNoHeader is returned for a text in which no row has a known column.
var ErrNoHeader = errors.New("no header row was found")

// Row is a row of a table, and the line of the text where it starts.
type Row struct {
	Line  int
	Cells []string
}

// Table is a header and the rows under it. Every row has at least as many cells as the header.
type Table struct {
	Header []string
	Rows   []Row
}

// Parse reads a table with commas, semicolons or tabs between its cells. The header is the row
// near the top with the most known columns, and anything above it is taken for a title.
func Parse(data []byte, isKnown func(column string) bool) (Table, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return Table{}, errors.New(`this is a spreadsheet's own file; save or export it as "CSV UTF-8"`)
	}
	text, err := files.Text(data)
	if err != nil {
		return Table{}, err
	}
	var best Table
	most, bestErr := 0, ErrNoHeader
	for _, separator := range ",;\t" {
		table, known, err := parseWith(text, separator, isKnown)
		if known > most || known == most && known > 0 && bestErr != nil {
			best, most, bestErr = table, known, err
		}
	}
	return best, bestErr
}

func parseWith(text string, separator rune, isKnown func(string) bool) (table Table, most int, err error) {
	const maxTitleRows = 20
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	var broken error
	for count := 0; ; count++ {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			broken = cmp.Or(broken, fmt.Errorf("%w; save it from a spreadsheet as CSV", err))
			continue
		}
		known := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isKnown(cell) }))
		if count <= maxTitleRows && known > most {
			table, most, broken = Table{Header: cells}, known, nil
			continue
		}
		line, _ := r.FieldPos(0)
		width := len(table.Header)
		if most > 0 && len(cells) > width && strings.TrimSpace(strings.Join(cells[width:], "")) != "" {
			broken = cmp.Or(broken, fmt.Errorf("line %d has more cells than the header; put a cell that holds %q in double quotes", line, separator))
		}
		table.Rows = append(table.Rows, Row{line, append(cells, make([]string, max(width-len(cells), 0))...)})
	}
	return table, most, broken
}
