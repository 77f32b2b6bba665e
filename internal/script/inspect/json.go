package inspect

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
)

const (
	maxJSON  = 16 << 20
	maxDepth = 100
	// Values are written in full each time that they appear, while that adds no more than freeRepeats bytes
	// and repeatsPerByte times the rest.
	freeRepeats    = 128 << 10
	repeatsPerByte = 32
	// deepName is the field that holds the values that lie deeper than maxDepth.
	deepName = "$deep"
)

// ErrTooLarge is the fault for a value whose JSON is over the limit.
var ErrTooLarge = fault.New("The observation for bots is larger than the limit of "+files.Size(maxJSON)+".",
	"Define observe(), and return a dict of only what a bot needs.")

// JSON returns a value as a JSON object. The value must be a dict or an object. A grid is a list of rows, a function
// or a member of an enum is its name, and infinity is null, as is a container inside itself.
//
// If objects are so linked that this would repeat them over and over, each is written only once, as near to the
// root as it occurs. Elsewhere it is {"$ref": "#/rooms/3"}, with a JSON Pointer to that place.
//
// The object begins with the members in first. One of its own that has the same name gets an underscore after that.
func JSON(in *interp.Interp, v interp.Value, first ...Member) []byte {
	w := jsonWriter{in: in, root: v, first: first, open: map[interp.Value]bool{}}
	if w.expand(v, 0, false) {
		return w.data
	}
	w.data = w.data[:0]
	w.link(v)
	return w.data
}

// HasFields reports whether a value is written as a JSON object.
func HasFields(in *interp.Interp, v interp.Value) bool { return shapeOf(in, v).named() }

type jsonWriter struct {
	in   *interp.Interp
	data []byte

	root  interp.Value
	first []Member

	open     map[interp.Value]bool // true for the containers that are being written, false for those that have been
	repeated int                   // bytes
	homes    map[interp.Value]*place
}

func (w *jsonWriter) membersOf(v interp.Value) []Member {
	if v == w.root {
		return membersAfter(w.in, w.first, v)
	}
	return membersAfter(w.in, nil, v)
}

// membersAfter lists a value's members after some others. An instance of a class begins with the name of that,
// under a keyword, which no ordinary field can have as its name.
func membersAfter(in *interp.Interp, first []Member, v interp.Value) []Member {
	const className = "class"
	all := members(in, v)
	if len(first) > 0 {
		all = prepend(first, all)
	}
	if shapeOf(in, v) != object || !v.Type().IsClass() || slices.ContainsFunc(all, func(m Member) bool { return m.Name == className }) {
		return all
	}
	return slices.Insert(all, 0, Member{className, in.NewStr(v.Type().Name)})
}

func prepend(first, rest []Member) []Member {
	all := slices.Concat(first, rest)
	taken := func(among []Member, name string) bool {
		return slices.ContainsFunc(among, func(m Member) bool { return m.Name == name })
	}
	for i, m := range rest {
		if taken(first, m.Name) {
			for taken(all, m.Name) {
				m.Name += "_"
			}
			all[len(first)+i] = m
		}
	}
	return all
}

func (w *jsonWriter) raw(s string) { w.data = append(w.data, s...) }

func (w *jsonWriter) str(s string) {
	w.in.Step(len(s) / 4)
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) }) {
		quoted, _ := json.Marshal(s) // marshalling a string cannot fail
		w.data = append(w.data, quoted...)
		return
	}
	w.data = append(append(append(w.data, '"'), s...), '"')
}

// expand writes a value in full, or reports false if that takes too much room or depth.
func (w *jsonWriter) expand(v interp.Value, depth int, repeating bool) bool {
	s := shapeOf(w.in, v)
	if s == leaf {
		w.leaf(v)
		return len(w.data) <= maxJSON
	}
	open, seen := w.open[v]
	if open {
		w.raw("null")
		return true
	}
	start, repeatedBefore := len(w.data), w.repeated
	repeating = repeating || seen
	w.open[v] = true
	ok := depth <= maxDepth && w.members(s, w.membersOf(v), func(_ int, item interp.Value) bool {
		if repeating {
			w.repeated = repeatedBefore + len(w.data) - start
		}
		return w.repeated <= freeRepeats+repeatsPerByte*(len(w.data)-w.repeated) && w.expand(item, depth+1, repeating)
	})
	if repeating {
		w.repeated = repeatedBefore + len(w.data) - start
	}
	w.open[v] = false
	return ok
}

func (w *jsonWriter) members(s shape, all []Member, write func(i int, item interp.Value) bool) bool {
	brackets := "[]"
	if s.named() {
		brackets = "{}"
	}
	w.raw(brackets[:1])
	for i, m := range all {
		if i > 0 {
			w.raw(",")
		}
		if s.named() {
			w.str(m.Name)
			w.raw(":")
		}
		if !write(i, m.Value) {
			return false
		}
	}
	w.raw(brackets[1:])
	return true
}

func (w *jsonWriter) leaf(v interp.Value) {
	if name := enumName(w.in, v); name != "" {
		w.str(name)
		return
	}
	v = v.Unwrap()
	switch o := v.Object().(type) {
	case nil:
		w.scalar(v)
	case *interp.BigInt:
		w.raw(w.in.Repr(v))
	case *interp.Str:
		w.str(o.Text)
	case *interp.Range:
		w.raw("[")
		for i := int64(0); i < o.Len && len(w.data) <= maxJSON; i++ {
			w.data = append(strconv.AppendInt(w.data, o.Start+i*o.Step, 10), ',')
		}
		w.data = append(bytes.TrimSuffix(w.data, []byte(",")), ']')
	default:
		if w.in.Callable(v) {
			w.str(host.FunctionName(v))
		} else {
			w.str(summary(w.in, v))
		}
	}
}

func (w *jsonWriter) scalar(v interp.Value) {
	switch x := v.Float64(); {
	case v.IsBool():
		w.data = strconv.AppendBool(w.data, v == interp.True)
	case v.IsInt():
		w.data = strconv.AppendInt(w.data, v.Int64(), 10)
	case v.IsNone() || math.IsNaN(x) || math.IsInf(x, 0):
		w.raw("null")
	default:
		start := len(w.data)
		w.data = strconv.AppendFloat(w.data, x, 'g', -1, 64)
		if !bytes.ContainsAny(w.data[start:], ".e") {
			w.raw(".0")
		}
	}
}

// place is where a container is written in full.
type place struct {
	value   interp.Value
	members []Member
	parent  *place
	index   int // among the parent's members
	depth   int
}

// link writes each container once.
func (w *jsonWriter) link(v interp.Value) {
	root := &place{value: v, members: slices.Clip(w.membersOf(v))}
	deep := &place{value: interp.Of(new(interp.List)), parent: root, index: len(root.members), depth: 1}
	w.homes = map[interp.Value]*place{v: root, deep.value: deep}
	for queue := []*place{root}; len(queue) > 0; queue = queue[1:] {
		for i, m := range queue[0].members {
			if !w.needsHome(m.Value) {
				continue
			}
			home := &place{value: m.Value, members: w.membersOf(m.Value), parent: queue[0], index: i}
			if home.parent.depth >= maxDepth {
				home.parent, home.index = deep, len(deep.members)
				deep.members = append(deep.members, Member{Value: m.Value})
			}
			home.depth = home.parent.depth + 1
			w.homes[m.Value] = home
			queue = append(queue, home)
		}
	}
	if len(deep.members) > 0 {
		root.members = append(root.members, Member{deepName, deep.value})
	}
	if !w.writeAt(root) {
		w.in.Abort(ErrTooLarge)
	}
}

// needsHome reports whether a value is a container that has no place yet. A pair of numbers or the like needs none.
func (w *jsonWriter) needsHome(v interp.Value) bool {
	const maxRepeatedItems = 8
	if t, ok := v.Object().(*interp.Tuple); ok && len(t.Items) <= maxRepeatedItems && isPlain(v, 1) {
		return false
	}
	return shapeOf(w.in, v) != leaf && w.homes[v] == nil
}

func (w *jsonWriter) writeAt(p *place) bool {
	return w.members(shapeOf(w.in, p.value), p.members, func(i int, item interp.Value) bool {
		switch home := w.homes[item]; {
		case home == nil && shapeOf(w.in, item) == leaf:
			w.leaf(item)
		case home == nil:
			return w.writeAt(&place{value: item, members: w.membersOf(item)})
		case home.parent == p && home.index == i:
			return w.writeAt(home)
		default:
			w.raw(`{"$ref":`)
			w.str(w.pointer(home))
			w.raw("}")
		}
		return len(w.data) <= maxJSON
	})
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (w *jsonWriter) pointer(p *place) string {
	switch {
	case p.parent == nil:
		return "#"
	case shapeOf(w.in, p.parent.value).named():
		return w.pointer(p.parent) + "/" + pointerEscapes.Replace(p.parent.members[p.index].Name)
	}
	return w.pointer(p.parent) + "/" + strconv.Itoa(p.index)
}
