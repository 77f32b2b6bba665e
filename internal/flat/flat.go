// Package flat turns a nested observation into an array of numbers. An element is named by its
// path, such as "bullets.0.x". A number is stored as it is, a boolean or a string is 1 unless it
// is false or empty, a list also gives its length, and a missing value is 0.
package flat

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// MaxItems is how many items of a list can have elements.
const MaxItems = 64

// Length is the last part of the name of a list's length.
const Length = "length"

// Index finds the elements at and below one path. It does not change. A nil Index has no elements.
type Index struct {
	element int // or -1
	fields  map[string]*Index
	few     []field  // the first of those, which a search finds sooner than the map
	items   []*Index // the fields that are numbers
	length  *Index
	layout  int
}

type field struct {
	name  string
	index *Index
}

const maxFew = 8

// NewIndex returns the root of an array with the given names.
func NewIndex(names []string) *Index {
	root := &Index{element: -1}
	for element, name := range names {
		at := root
		for part := range strings.SplitSeq(name, ".") {
			at = at.add(part)
		}
		at.element = element
	}
	root.numberLayouts(map[string]int{})
	return root
}

func (x *Index) numberLayouts(known map[string]int) {
	var names strings.Builder
	for _, f := range x.few {
		names.WriteString(f.name + ".")
	}
	if len(x.few) == len(x.fields) {
		if known[names.String()] == 0 {
			known[names.String()] = len(known) + 1
		}
		x.layout = known[names.String()]
	}
	for _, child := range x.fields {
		child.numberLayouts(known)
	}
}

// Layout returns a number that is the same for the parts of one array that have the same few fields in the same
// order, or else 0. It lets a caller look each name up once for a whole list.
func (x *Index) Layout() int {
	if x == nil {
		return 0
	}
	return x.layout
}

// Position returns the place of a field in a Layout, or -1.
func (x *Index) Position(name string) int {
	return slices.IndexFunc(x.few, func(f field) bool { return f.name == name })
}

// FieldAt returns the index of the field at a Position.
func (x *Index) FieldAt(position int) *Index { return x.few[position].index }

func (x *Index) add(part string) *Index {
	if known := x.fields[part]; known != nil {
		return known
	}
	child := &Index{element: -1}
	if x.fields == nil {
		x.fields = map[string]*Index{}
	}
	x.fields[part] = child
	if len(x.fields) <= maxFew && part != "" {
		x.few = append(x.few, field{part, child})
	}
	if i, ok := ItemNumber(part); ok {
		x.items = append(x.items, make([]*Index, max(0, i+1-len(x.items)))...)
		x.items[i] = child
	} else if part == Length {
		x.length = child
	}
	return child
}

// ItemNumber reports whether a part of a name can stand for an item of a list, and which.
func ItemNumber(part string) (int, bool) {
	if part == "" || part[0] > '9' {
		return 0, false
	}
	i, err := strconv.Atoi(part)
	return i, err == nil && i >= 0 && i < MaxItems && strconv.Itoa(i) == part
}

// Field returns the index of an object's field, whose name may contain dots.
func (x *Index) Field(name string) *Index {
	if x == nil {
		return nil
	}
	for i := range x.few {
		if f := &x.few[i]; len(f.name) == len(name) && f.name[0] == name[0] && (len(name) == 1 || f.name == name) {
			return f.index
		}
	}
	if child := x.fields[name]; child != nil {
		return child
	}
	if first, rest, dotted := strings.Cut(name, "."); dotted {
		return x.fields[first].Field(rest)
	}
	return nil
}

// Item returns the index of a list's item.
func (x *Index) Item(i int) *Index {
	if x == nil || i >= len(x.items) {
		return nil
	}
	return x.items[i]
}

// Set stores a number, if this path has an element.
func (x *Index) Set(array []float32, number float64) {
	if x != nil && x.element >= 0 {
		if math.Abs(number) > math.MaxFloat32 {
			number = math.Copysign(math.MaxFloat32, number)
		}
		array[x.element] = float32(number)
	}
}

// SetInt stores a number that a float32 holds exactly.
func (x *Index) SetInt(array []float32, n int32) {
	if x != nil && x.element >= 0 {
		array[x.element] = float32(n)
	}
}

// SetText stores a string.
func (x *Index) SetText(array []float32, text string) { x.Set(array, float64(min(len(text), 1))) }

// SetLength stores the length of a list.
func (x *Index) SetLength(array []float32, n int) {
	if x != nil {
		x.length.Set(array, float64(n))
	}
}

// WriteJSON writes every element from an observation's JSON.
func (x *Index) WriteJSON(array []float32, data []byte) {
	clear(array)
	x.AddJSON(array, data)
}

// AddJSON writes the elements that a value has, and leaves the others.
func (x *Index) AddJSON(array []float32, data []byte) { x.write(array, gjson.ParseBytes(data)) }

func (x *Index) write(array []float32, v gjson.Result) {
	switch {
	case x == nil || v.Type == gjson.Null:
	case v.IsObject():
		for key, field := range v.ForEach {
			x.Field(key.Str).write(array, field)
		}
	case v.IsArray():
		n := 0
		for _, item := range v.ForEach {
			x.Item(n).write(array, item)
			n++
		}
		x.SetLength(array, n)
	case v.Type == gjson.String:
		x.SetText(array, v.Str)
	default:
		x.Set(array, v.Float())
	}
}
