//go:build !js

package rings

import (
	"fmt"
	"strconv"
	"strings"
)

// warnings collects what an import leaves out or changes, with one line for each cause in each
// layer.
type warnings struct {
	list       []*warning
	byCause    map[warningCause]*warning
	properties map[string]bool // the names of those that Rings does not use
}

type warningCause struct {
	layer *mapLayer // nil for the whole map
	text  string
}

type warning struct {
	warningCause
	count int
	first string // the first item, as Tiled would find it
}

func (w *warnings) find(cause warningCause) *warning {
	if w.byCause == nil {
		w.byCause = map[warningCause]*warning{}
	}
	if w.byCause[cause] == nil {
		w.byCause[cause] = &warning{warningCause: cause}
		w.list = append(w.list, w.byCause[cause])
	}
	return w.byCause[cause]
}

func (w *warnings) add(text string) { w.find(warningCause{text: text}) }

func (w *warnings) about(it *item, text string) {
	found := w.find(warningCause{it.layer, text})
	if found.count == 0 {
		found.first = it.String()
	}
	found.count++
}

func (w *warnings) lines() (lines []string) {
	for _, found := range w.list {
		switch found.count {
		case 0:
			lines = append(lines, found.text)
		case 1:
			lines = append(lines, fmt.Sprintf("layer %q, %s: %s", found.layer.Name, found.first, found.text))
		default:
			lines = append(lines, fmt.Sprintf("layer %q, %s and %d more: %s", found.layer.Name, found.first, found.count-1, found.text))
		}
	}
	return lines
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return strings.Join(quoted, ", ")
}
