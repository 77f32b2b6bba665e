package star

import (
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/script/interp"
)

// quote returns the repr of a string.
func quote(in *interp.Interp, text string) string {
	const longestEscape = 4 // for a byte
	in.Reserve(len(text), longestEscape)
	in.Step(len(text))
	return strconv.Quote(text)
}

// reprContainer is the Repr slot of lists, tuples, dicts and sets. Unlike Python's, it looks for a cycle only as far
// out as the nearest value of another type, such as a host's object.
func reprContainer(in *interp.Interp, v interp.Value) string {
	w := reprWriter{in: in, TextBuilder: in.NewTextBuilder()}
	w.value(v)
	return w.String()
}

type reprWriter struct {
	interp.TextBuilder
	in   *interp.Interp
	open []interp.Value // the containers that are being written
}

func (w *reprWriter) value(v interp.Value) {
	switch o := v.Object().(type) {
	case *interp.List:
		w.container(v, "[", "]")
	case *interp.Dict:
		w.container(v, "{", "}")
	case *interp.Set:
		w.container(v, "set([", "])")
	case *interp.Tuple:
		if len(o.Items) == 1 {
			w.container(v, "(", ",)")
		} else {
			w.container(v, "(", ")")
		}
	default:
		w.Write(w.in.Repr(v))
	}
}

func (w *reprWriter) container(v interp.Value, opening, closing string) {
	w.Write(opening)
	w.in.Step(len(w.open) >> 2)
	if v.Type() != interp.TupleType && slices.Contains(w.open, v) {
		w.Write("...")
	} else {
		w.in.Enter()
		w.open = append(w.open, v)
		w.members(v)
		w.open = w.open[:len(w.open)-1]
		w.in.Leave()
	}
	w.Write(closing)
}

func (w *reprWriter) members(v interp.Value) {
	separator := ""
	if dict, ok := v.Object().(*interp.Dict); ok {
		for key, item := range dict.All() {
			w.Write(separator)
			w.value(key)
			w.Write(": ")
			w.value(item)
			separator = ", "
		}
		return
	}
	for item := range w.in.Each(v) {
		w.Write(separator)
		w.value(item)
		separator = ", "
	}
}
