package inspect

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/flat"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
)

// ArrayWriter flattens values without writing their JSON. It keeps its buffers between calls, and the zero value is ready to use.
type ArrayWriter struct {
	in    *interp.Interp
	array []float32
	open  []interp.Value // the containers that are being written
	// room is how many more bytes the JSON can surely have before it might be written with references.
	room  int
	steps int // that JSON takes, besides those that members counts
}

// Write fills an array with what the index makes of [JSON] for the same arguments, and takes as many steps.
func (w *ArrayWriter) Write(in *interp.Interp, index *flat.Index, array []float32, v interp.Value, first ...Member) {
	w.in, w.array, w.open, w.room, w.steps = in, array, append(w.open[:0], v), freeRepeats, 0
	before := in.Steps()
	clear(array)
	if len(first) == 0 && w.container(index, v, object) || len(first) > 0 && w.members(index, true, membersAfter(in, first, v)) {
		in.Step(w.steps)
		return
	}
	in.SetSteps(before)
	index.WriteJSON(array, JSON(in, v, first...))
}

// Upper bounds on bytes of JSON, with the comma.
const (
	smallIntBytes = 7
	scalarBytes   = 26
	bracketBytes  = 3
	escapeBytes   = 6 // for each byte of a string
)

// text accounts for a string or a field's name.
func (w *ArrayWriter) text(s string) {
	w.room -= bracketBytes + escapeBytes*len(s)
	w.steps += len(s) / 4
}

// value reports false if the array must be made from JSON after all.
func (w *ArrayWriter) value(at *flat.Index, v interp.Value) bool {
	switch {
	case isSmallInt(v):
		w.room -= smallIntBytes
		at.SetInt(w.array, int32(v.Int64()))
	case v.Object() != nil:
		return w.object(at, v)
	default:
		w.room -= scalarBytes
		w.scalar(at, v)
	}
	return true
}

func isSmallInt(v interp.Value) bool { return v.IsInt() && uint64(v.Int64()) < 1e6 }

func (w *ArrayWriter) scalar(at *flat.Index, v interp.Value) {
	if x := v.Float64(); v.IsInt() || v.IsBool() {
		at.Set(w.array, float64(v.Int64()))
	} else if v.IsFloat() && !math.IsNaN(x) && !math.IsInf(x, 0) {
		at.Set(w.array, x)
	}
}

func (w *ArrayWriter) object(at *flat.Index, v interp.Value) bool {
	if s, ok := v.Object().(*interp.Str); ok {
		w.text(s.Text)
		at.SetText(w.array, s.Text)
		return w.room >= 0
	}
	s := object
	if state.AsObj(v) == nil {
		s = shapeOf(w.in, v)
	}
	if s == leaf { // the rarer kinds
		json := jsonWriter{in: w.in}
		json.leaf(v)
		w.room -= len(json.data) + 1
		at.AddJSON(w.array, json.data)
		return w.room >= 0
	}
	w.room -= scalarBytes
	if w.room < 0 || len(w.open) > maxDepth {
		return false
	} else if slices.Contains(w.open, v) {
		return true
	}
	w.open = append(w.open, v)
	ok := w.container(at, v, s)
	w.open = w.open[:len(w.open)-1]
	return ok
}

// container reads the commonest containers in place.
func (w *ArrayWriter) container(at *flat.Index, v interp.Value, s shape) bool {
	switch o := v.Object().(type) {
	case *interp.List:
		return w.items(at, o.Items)
	case *interp.Tuple:
		return w.items(at, o.Items)
	case *interp.Instance:
		if names, values, ok := o.Slots(); ok && state.AsObj(v) != nil {
			w.steps += len(values)
			for i, field := range values {
				if !w.field(at, names[i], field) {
					return false
				}
			}
			return w.room >= 0
		}
	}
	return w.members(at, s.named(), membersAfter(w.in, nil, v))
}

func (w *ArrayWriter) field(at *flat.Index, name string, v interp.Value) bool {
	w.text(name)
	child := at.Field(name)
	return (child != nil || utf8.ValidString(name)) && w.value(child, v) // JSON changes a name that is not valid
}

func (w *ArrayWriter) items(at *flat.Index, items []interp.Value) bool {
	w.steps += len(items)
	var like itemLayout
	for i, item := range items {
		if child := at.Item(i); !w.plainObj(child, item, &like) && !w.value(child, item) {
			return false
		}
	}
	at.SetLength(w.array, len(items))
	return w.room >= 0
}

// itemLayout says where the fields of a list's objs go, for as long as they are alike.
type itemLayout struct {
	names        []string
	layout       int
	positions    [8]int
	bytes, steps int // of an obj, besides those of its values
}

// plainObj is the quick way for the usual item, which is an obj of numbers that all have elements. If it reports false,
// it has counted nothing, and what it has written is right.
func (w *ArrayWriter) plainObj(at *flat.Index, v interp.Value, like *itemLayout) bool {
	o := state.AsObj(v)
	if o == nil || at.Layout() == 0 || len(w.open) > maxDepth {
		return false
	}
	names, values, ok := o.Slots()
	if !ok || len(names) == 0 || len(names) > len(like.positions) {
		return false
	}
	if like.layout != at.Layout() || len(names) != len(like.names) || &names[0] != &like.names[0] {
		*like = itemLayout{names: names, bytes: scalarBytes, steps: len(names)}
		for i, name := range names {
			if like.positions[i] = at.Position(name); like.positions[i] < 0 {
				return false
			}
			like.bytes += bracketBytes + escapeBytes*len(name)
			like.steps += len(name) / 4
		}
		like.layout = at.Layout()
	}
	bytes := like.bytes
	for i, field := range values {
		switch {
		case isSmallInt(field):
			bytes += smallIntBytes
			at.FieldAt(like.positions[i]).SetInt(w.array, int32(field.Int64()))
		case field.Object() == nil:
			bytes += scalarBytes
			w.scalar(at.FieldAt(like.positions[i]), field)
		default:
			return false
		}
	}
	w.room -= bytes
	w.steps += like.steps
	return true
}

func (w *ArrayWriter) members(at *flat.Index, named bool, all []Member) bool {
	for i, m := range all {
		if named && !w.field(at, m.Name, m.Value) || !named && !w.value(at.Item(i), m.Value) {
			return false
		}
	}
	if !named {
		at.SetLength(w.array, len(all))
	}
	return w.room >= 0
}
