package vm

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
)

// byteOrderMarkHints warns of the text files whose mark open will pass to the script, as CPython's does.
// Spreadsheets write one, and it silently changes the name of the first column.
func byteOrderMarkHints(src *source.Source) (hints []*fault.Fault) {
	for _, text := range src.Scripts {
		if text = strings.ToLower(text); strings.Contains(text, "8-sig") || strings.Contains(text, "8_sig") || strings.Contains(text, "ufeff") {
			return nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(src.Media)) {
		if slices.Contains([]string{".txt", ".csv", ".tsv"}, strings.ToLower(path.Ext(name))) && bytes.HasPrefix(src.Media[name], []byte("\uFEFF")) {
			hint := fault.New(textfmt.Quote(name)+" starts with a byte-order mark, which is read as an invisible character of its first line.", `Open it with encoding="utf-8-sig".`)
			hint.File = src.Main
			hints = append(hints, hint)
		}
	}
	return hints
}
