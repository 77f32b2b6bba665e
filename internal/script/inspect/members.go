// Package inspect describes a script's values: as JSON for bots, and as a tree of changes for the studio.
// It runs none of the script's code. Its functions are called inside [interp.Interp.Try].
package inspect

import (
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/textfmt"
)

// Member is a named part of a value. The items of a sequence have no names.
type Member struct {
	Name  string
	Value interp.Value
}

// Record returns a value with the given members, such as a module's variables, for this package's functions.
func Record(typeName string, members []Member) interp.Value {
	return interp.Of(&record{typeName, members})
}

type record struct {
	typeName string
	members  []Member
}

func (*record) Type() *interp.Type  { return interp.ObjectType }
func (*record) State(*interp.Codec) {}

// fielder is a native object, or the base of an instance, that has fields to show.
type fielder interface {
	Fields(in *interp.Interp, yield func(name string, v interp.Value))
}

// constant is a native member of an enum.
type constant interface{ MemberName() string }

// unwrap is Unwrap, except that it keeps an instance whose base has fields, so that its own are shown too.
func unwrap(v interp.Value) interp.Value {
	if _, hasFields := v.Unwrap().Object().(fielder); hasFields {
		return v
	}
	return v.Unwrap()
}

// shape says what a value's members are.
type shape uint8

const (
	leaf shape = iota
	sequence
	mapping
	object
	grid
)

// named reports whether the members have names.
func (s shape) named() bool { return s == mapping || s == object }

func shapeOf(in *interp.Interp, v interp.Value) shape {
	switch o := unwrap(v).Object().(type) {
	case nil, *interp.Str, *interp.Bytes, *interp.BigInt, *interp.Range, *interp.Type:
		return leaf
	case *interp.List, *interp.Tuple, *interp.Set:
		return sequence
	case *interp.Dict:
		return mapping
	case *state.Grid:
		return grid
	case *interp.Instance:
		if enumName(in, v) != "" || isFile(v.Type()) {
			return leaf
		}
		return object
	case *record, fielder:
		return object
	default:
		if t := o.Type(); t.Len != nil && t.Iter != nil {
			return sequence
		}
		return leaf
	}
}

// isFile reports whether a type is that of an open file or of a CSV reader or writer, whose fields are the library's own.
func isFile(t *interp.Type) bool {
	return t.Module == "_io" || t.Module == "_csv" || t.Module == "csv"
}

// members lists the fields, entries, rows or items of a value.
func members(in *interp.Interp, v interp.Value) []Member {
	if r, ok := v.Object().(*record); ok {
		in.Step(len(r.members))
		return r.members
	}
	return collect(in, v)
}

// collect is apart from members, because its result lives on the heap.
func collect(in *interp.Interp, v interp.Value) (all []Member) {
	add := func(name string, v interp.Value) { all = append(all, Member{name, v}) }
	switch o := unwrap(v).Object().(type) {
	case *interp.List:
		all = unnamed(o.Items)
	case *interp.Tuple:
		all = unnamed(o.Items)
	case *interp.Set:
		for item := range o.All() {
			add("", item)
		}
	case *interp.Dict:
		for key, item := range o.All() {
			add(keyName(in, key, len(all)), item)
		}
	case *state.Grid:
		for y := range o.Height {
			add("", interp.Of(&interp.Tuple{Items: o.Row(y)}))
		}
	case *interp.Instance:
		if base, ok := o.Base.Object().(fielder); ok {
			base.Fields(in, add)
		}
		native := all
		for name, field := range o.Fields() {
			if !slices.ContainsFunc(native, func(m Member) bool { return m.Name == name }) {
				add(name, field)
			}
		}
	case fielder:
		o.Fields(in, add)
	default:
		all = unnamed(in.Collect(v.Unwrap()))
	}
	in.Step(len(all))
	return all
}

func unnamed(items []interp.Value) []Member {
	all := make([]Member, len(items))
	for i, item := range items {
		all[i].Value = item
	}
	return all
}

// keyName returns the name of a dict's entry.
func keyName(in *interp.Interp, key interp.Value, position int) string {
	const levels = 8
	if text, ok := key.Text(); ok {
		return text
	}
	if isPlain(key, levels) || !host.Of(in).Python {
		return in.Repr(key)
	}
	if name := enumName(in, key); name != "" {
		return name
	}
	return summary(in, key) + " " + strconv.Itoa(position)
}

// isPlain reports whether a value is a number, a text or the like, or else a tuple of those to a number of levels.
// Its repr then runs none of the script's code.
func isPlain(v interp.Value, levels int) bool {
	switch o := v.Object().(type) {
	case nil, *interp.Str, *interp.Bytes, *interp.BigInt, *interp.Range, *interp.Function, *interp.Builtin:
		return true
	case *interp.Tuple:
		return levels > 0 && !slices.ContainsFunc(o.Items, func(item interp.Value) bool { return !isPlain(item, levels-1) })
	}
	return false
}

// enumName returns the name of a member of an enum, or "".
func enumName(in *interp.Interp, v interp.Value) (name string) {
	if c, ok := v.Object().(constant); ok {
		return c.MemberName()
	}
	if o, ok := v.Object().(*interp.Instance); ok && v.Type().IsClass() {
		name, _ = o.Field(in, "_name_").Text()
	}
	return name
}

// summary returns a short description of a value.
func summary(in *interp.Interp, v interp.Value) string {
	if r, ok := v.Object().(*record); ok {
		return r.typeName
	}
	if name := enumName(in, v); name != "" {
		return in.TypeName(v) + "." + name
	}
	switch s := shapeOf(in, v); {
	case s == grid || s == leaf && isPlain(v.Unwrap(), 0):
		return state.Summary(in, v.Unwrap())
	case s == leaf && in.Callable(v):
		return host.FunctionName(v)
	case s == leaf || s == object:
		return in.TypeName(v)
	}
	if state.FitsOnLine(in, v) {
		return in.Repr(v)
	}
	return in.TypeName(v) + " of " + textfmt.Count(in.Len(v.Unwrap()), "item")
}
