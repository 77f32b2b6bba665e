package value

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// Recordings hold hashes of this encoding, and some hold the bytes themselves,
// so it may change only with the scripts' rules version.

// The limits of a state.
const (
	MaxSize  = 4 << 20
	maxDepth = 5000
)

const (
	tagNone byte = iota
	tagFalse
	tagTrue
	tagInt
	tagBigInt
	tagFloat
	tagString
	tagTuple
	tagFunction
	tagAgain // a container that has come before, by its number
	tagList
	tagDict
	tagSet
	tagObj
	tagGrid
	tagGame
)

// Functions stores functions by name, so that they follow the code as it changes.
type Functions interface {
	Name(function starlark.Callable) (name string, ok bool)
	Find(name string) starlark.Value
}

// Unstorable is the error for a value that cannot be part of the state.
type Unstorable struct {
	Value starlark.Value // nil if the whole is too large or too deep
	Field string         // of game, if it lies under one; the largest, if the whole is too large
}

func (u *Unstorable) Error() string { return fmt.Sprintf("cannot store field %q", u.Field) }

// Encode returns a value as bytes. Containers that are shared stay so, and equal
// states give equal bytes. Every error is an *Unstorable.
func Encode(v starlark.Value, functions Functions, sizeHint int) ([]byte, error) {
	e := encoder{data: make([]byte, 0, sizeHint+64), functions: functions, seen: make(map[starlark.Value]int, sizeHint/64), shapes: map[string]int{}}
	if e.value(v, 0); !e.fits(0) {
		return nil, e.err
	}
	return e.data, nil
}

type encoder struct {
	data      []byte
	functions Functions
	seen      map[starlark.Value]int
	shapes    map[string]int // the lists of field names, each written once
	lastNames []string
	lastShape int
	largest   string // of game's fields so far
	err       *Unstorable
}

// fits reports whether all has gone well, and there is room to go on.
func (e *encoder) fits(depth int) bool {
	if e.err == nil && depth > maxDepth {
		e.err = &Unstorable{}
	} else if e.err == nil && len(e.data) > MaxSize {
		e.err = &Unstorable{Field: e.largest}
	}
	return e.err == nil
}

func (e *encoder) tag(tag byte) { e.data = append(e.data, tag) }
func (e *encoder) count(n int)  { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) text(s string) {
	e.count(len(s))
	e.data = append(e.data, s...)
}

func (e *encoder) value(v starlark.Value, depth int) {
	if !e.fits(depth) {
		return
	}
	switch v := v.(type) {
	case starlark.NoneType:
		e.tag(tagNone)
	case starlark.Bool:
		if v {
			e.tag(tagTrue)
		} else {
			e.tag(tagFalse)
		}
	case starlark.Int:
		if n, small := v.Int64(); small {
			e.data = binary.AppendVarint(append(e.data, tagInt), n)
		} else if v.BigInt().BitLen() > 1<<16 {
			e.err = &Unstorable{}
		} else {
			e.tag(tagBigInt)
			e.text(v.String())
		}
	case starlark.Float:
		if math.IsNaN(float64(v)) {
			v = starlark.Float(math.NaN()) // processors differ in its bits
		}
		e.data = binary.LittleEndian.AppendUint64(append(e.data, tagFloat), math.Float64bits(float64(v)))
	case starlark.String:
		e.tag(tagString)
		e.text(string(v))
	case starlark.Tuple:
		e.items(tagTuple, v, depth)
	case *starlark.List, *starlark.Dict, *starlark.Set, *Obj, *Grid:
		e.container(v, depth)
	case starlark.Callable:
		name, ok := e.functions.Name(v)
		if !ok {
			e.err = &Unstorable{Value: v}
		}
		e.tag(tagFunction)
		e.text(name)
	case starlark.Indexable: // a range, which is kept as its numbers
		if v.Type() != "range" {
			e.err = &Unstorable{Value: v}
		}
		e.items(tagTuple, v, depth)
	default:
		e.err = &Unstorable{Value: v}
	}
}

func (e *encoder) items(tag byte, items starlark.Indexable, depth int) {
	e.tag(tag)
	e.count(items.Len())
	for i := 0; i < items.Len() && e.err == nil; i++ {
		e.value(items.Index(i), depth+1)
	}
}

func (e *encoder) container(v starlark.Value, depth int) {
	if number, again := e.seen[v]; again {
		e.tag(tagAgain)
		e.count(number)
		return
	}
	e.seen[v] = len(e.seen)
	switch v := v.(type) {
	case *starlark.List:
		e.items(tagList, v, depth)
	case *starlark.Set:
		e.items(tagSet, starlark.Tuple(slices.Collect(v.Elements())), depth)
	case *starlark.Dict:
		e.tag(tagDict)
		e.count(v.Len())
		for key, item := range v.Entries() {
			e.value(key, depth+1)
			e.value(item, depth+1)
		}
	case *Grid:
		e.items(tagGrid, starlark.Tuple(v.cells), depth)
		e.count(v.Width)
	case *Obj:
		e.obj(v, depth)
	}
}

func (e *encoder) obj(o *Obj, depth int) {
	if o.isGame {
		e.game(o, depth)
		return
	}
	e.tag(tagObj)
	e.count(o.constant)
	e.shape(o.names)
	for _, v := range o.values {
		e.value(v, depth+1)
	}
}

// game also notes which field an error is due to.
func (e *encoder) game(o *Obj, depth int) {
	e.tag(tagGame)
	e.shape(o.names)
	most := 0
	for i, v := range o.values {
		start := len(e.data)
		if e.value(v, depth+1); len(e.data)-start > most {
			most, e.largest = len(e.data)-start, o.names[i]
		}
		if !e.fits(0) {
			if e.err.Field = o.names[i]; len(e.data) > MaxSize {
				e.err.Field = e.largest
			}
			return
		}
	}
}

// shape writes the number of a list of names, and then the names if it is new.
func (e *encoder) shape(names []string) {
	if len(e.shapes) > 0 && slices.Equal(names, e.lastNames) {
		e.count(e.lastShape)
		return
	}
	key := make([]byte, 0, 128)
	for _, name := range names {
		key = append(binary.AppendUvarint(key, uint64(len(name))), name...)
	}
	number, known := e.shapes[string(key)]
	if !known {
		number = len(e.shapes)
		e.shapes[string(key)] = number
	}
	e.lastNames, e.lastShape = names, number
	if e.count(number); !known {
		e.count(len(names))
		for _, name := range names {
			e.text(name)
		}
	}
}
