// Package sheet reads and writes tables as spreadsheets exchange them.
package sheet

import (
	"encoding/csv"
	"io"
	"regexp"

	"github.com/playfield/playfield/internal/textfmt"
)

// formula matches where a spreadsheet would start a formula. In some locales it splits cells at semicolons.
var formula = regexp.MustCompile(`(^|;)([\s\pZ"]*[-=+@－＝＋＠])`)

// EscapeFormula keeps a spreadsheet from evaluating a text as a formula.
func EscapeFormula(text string) string {
	return formula.ReplaceAllString(textfmt.Printable(text), "$1'$2")
}

// WriteCSV writes rows with CRLF and a byte-order mark. Without the mark, Excel reads
// UTF-8 as the local encoding.
func WriteCSV(w io.Writer, rows [][]string) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	table.UseCRLF = true
	return table.WriteAll(rows)
}
