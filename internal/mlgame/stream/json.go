package stream

import (
	"bytes"
	"encoding/json"
	"regexp"

	"github.com/playfield/playfield/internal/files"
)

// pythonNumbers matches strings, in order to skip them, and the numbers
// that Python writes although JSON has no such words.
var pythonNumbers = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?Infinity|NaN`)

// validJSON returns data as strict JSON, with Python's NaN and Infinity as null.
// An error gives the line, counting from firstLine.
func validJSON(data []byte, firstLine int) ([]byte, error) {
	if json.Valid(data) {
		return data, nil
	}
	data = pythonNumbers.ReplaceAllFunc(data, func(found []byte) []byte {
		if found[0] == '"' {
			return found
		}
		return []byte("null")
	})
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, files.ExplainJSON(string(data), firstLine, err)
	}
	return data, nil
}

// readJSON reads a file that holds one JSON value.
func readJSON(path string, limit int64) ([]byte, error) {
	text, err := files.ReadText(path, limit)
	if err != nil {
		return nil, err
	}
	data, err := validJSON(bytes.TrimRight([]byte(text), " \t\n"), 1)
	return data, files.Explain(path, err)
}
