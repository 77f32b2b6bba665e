package files

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// ExplainJSON rewords an error from decoding text as JSON, with its line and
// without the names of Go's types.
func ExplainJSON(text string, firstLine int, err error) error {
	line := func(offset int64) int {
		return firstLine + strings.Count(text[:min(max(int(offset)-1, 0), len(text))], "\n")
	}
	if at := strings.IndexByte(text, 0); at >= 0 { // binary data, or UTF-16 with no byte-order mark
		return notTextError(line(int64(at) + 1))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: not valid JSON (%w)", line(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: field %q cannot be a JSON %s", line(mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	return err
}
