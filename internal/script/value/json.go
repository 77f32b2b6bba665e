package value

import (
	"encoding/json"
	"math"
	"strings"

	"go.starlark.net/starlark"
)

// JSON returns a value as JSON. A grid is a list of rows, a function is its
// name, and what JSON cannot hold is null: infinity, or a container inside itself.
func JSON(v starlark.Value) []byte {
	w := jsonWriter{visiting: map[starlark.Value]bool{}}
	w.value(v, 0)
	if len(w.data) > 2*MaxSize {
		// Shared containers can make the output exponentially large, so start again and write
		// each only once.
		w = jsonWriter{visiting: map[starlark.Value]bool{}, once: true}
		w.value(v, 0)
	}
	return w.data
}

type jsonWriter struct {
	data     []byte
	visiting map[starlark.Value]bool
	once     bool
}

func (w *jsonWriter) raw(s string) { w.data = append(w.data, s...) }

func (w *jsonWriter) str(s string) {
	quoted, _ := json.Marshal(s) // marshalling a string cannot fail
	w.data = append(w.data, quoted...)
}

func (w *jsonWriter) value(v starlark.Value, depth int) {
	const depthLimit = 100
	if isContainer(v) {
		if w.visiting[v] || depth > depthLimit || !w.once && len(w.data) > 2*MaxSize {
			w.raw("null")
			return
		}
		w.visiting[v] = true
		if !w.once {
			defer delete(w.visiting, v)
		}
	}
	switch v := v.(type) {
	case starlark.Bool:
		w.raw(strings.ToLower(v.String()))
	case starlark.Int:
		w.raw(v.String())
	case starlark.Float:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			w.raw("null")
		} else {
			w.raw(v.String())
		}
	case starlark.String:
		w.str(string(v))
	case starlark.Callable:
		w.str(v.Name())
	case starlark.NoneType:
		w.raw("null")
	default:
		w.members(v, depth)
	}
}

func (w *jsonWriter) members(v starlark.Value, depth int) {
	brackets := "[]"
	switch v.(type) {
	case *Obj, *starlark.Dict:
		brackets = "{}"
	}
	w.raw(brackets[:1])
	for i, m := range members(v) {
		if i > 0 {
			w.raw(",")
		}
		if brackets == "{}" {
			w.str(m.name)
			w.raw(":")
		}
		w.value(m.value, depth+1)
	}
	w.raw(brackets[1:])
}
