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
	tagBackRef // a container that was encoded earlier, by its index
	tagList
	tagDict
	tagSet
	tagObj
	tagGrid
	tagGame
)

// Functions converts between functions and names. The state stores a function by name, so that
// it refers to the new definition after the script is edited.
type Functions interface {
	Name(function starlark.Callable) (name string, ok bool)
	Find(name string) starlark.Value
}

// UnstorableError is the error for a value that cannot be part of the state.
type UnstorableError struct {
	Value starlark.Value // nil if the whole is too large or too deep
	Field string         // the field of game that holds it, if any; the largest field if the state is too large
}

func (u *UnstorableError) Error() string { return fmt.Sprintf("cannot store field %q", u.Field) }

// Encode serialises a value. It preserves sharing and cycles among containers, and equal
// states give equal bytes. Every error is an *UnstorableError.
func Encode(v starlark.Value, functions Functions, sizeHint int) ([]byte, error) {
	e := encoder{data: make([]byte, 0, sizeHint+64), functions: functions, seen: make(map[starlark.Value]int, sizeHint/64), shapes: map[string]int{}}
	e.value(v, 0)
	if !e.ok(0) {
		return nil, e.err
	}
	return e.data, nil
}

type encoder struct {
	data         []byte
	functions    Functions
	seen         map[starlark.Value]int
	shapes       map[string]int // the index of each distinct list of field names, which is written only once
	lastNames    []string
	lastShape    int
	largestField string // the largest of game's fields so far
	err          *UnstorableError
}

// ok reports whether there has been no error, and the depth and size are within their limits.
func (e *encoder) ok(depth int) bool {
	if e.err == nil && depth > maxDepth {
		e.err = &UnstorableError{}
	} else if e.err == nil && len(e.data) > MaxSize {
		e.err = &UnstorableError{Field: e.largestField}
	}
	return e.err == nil
}

func (e *encoder) tag(tag byte)  { e.data = append(e.data, tag) }
func (e *encoder) uvarint(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) str(s string) {
	e.uvarint(len(s))
	e.data = append(e.data, s...)
}

func (e *encoder) value(v starlark.Value, depth int) {
	if !e.ok(depth) {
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
			e.err = &UnstorableError{}
		} else {
			e.tag(tagBigInt)
			e.str(v.String())
		}
	case starlark.Float:
		if math.IsNaN(float64(v)) {
			v = starlark.Float(math.NaN()) // a canonical NaN, since the bits differ between processors
		}
		e.data = binary.LittleEndian.AppendUint64(append(e.data, tagFloat), math.Float64bits(float64(v)))
	case starlark.String:
		e.tag(tagString)
		e.str(string(v))
	case starlark.Tuple:
		e.items(tagTuple, v, depth)
	case *starlark.List, *starlark.Dict, *starlark.Set, *Obj, *Grid:
		e.container(v, depth)
	case starlark.Callable:
		name, ok := e.functions.Name(v)
		if !ok {
			e.err = &UnstorableError{Value: v}
		}
		e.tag(tagFunction)
		e.str(name)
	case starlark.Indexable: // a range, which is stored as a tuple of its numbers
		if v.Type() != "range" {
			e.err = &UnstorableError{Value: v}
		}
		e.items(tagTuple, v, depth)
	default:
		e.err = &UnstorableError{Value: v}
	}
}

func (e *encoder) items(tag byte, items starlark.Indexable, depth int) {
	e.tag(tag)
	e.uvarint(items.Len())
	for i := 0; i < items.Len() && e.err == nil; i++ {
		e.value(items.Index(i), depth+1)
	}
}

func (e *encoder) container(v starlark.Value, depth int) {
	if number, seen := e.seen[v]; seen {
		e.tag(tagBackRef)
		e.uvarint(number)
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
		e.uvarint(v.Len())
		for key, item := range v.Entries() {
			e.value(key, depth+1)
			e.value(item, depth+1)
		}
	case *Grid:
		e.items(tagGrid, starlark.Tuple(v.cells), depth)
		e.uvarint(v.Width)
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
	e.uvarint(o.constantID)
	e.shape(o.names)
	for _, v := range o.values {
		e.value(v, depth+1)
	}
}

// game encodes the game object, and records which of its fields caused any error.
func (e *encoder) game(o *Obj, depth int) {
	e.tag(tagGame)
	e.shape(o.names)
	largestSize := 0
	for i, v := range o.values {
		start := len(e.data)
		e.value(v, depth+1)
		if len(e.data)-start > largestSize {
			largestSize = len(e.data) - start
			e.largestField = o.names[i]
		}
		if !e.ok(0) {
			e.err.Field = o.names[i]
			if len(e.data) > MaxSize {
				e.err.Field = e.largestField
			}
			return
		}
	}
}

// shape writes the index of a list of field names, followed by the names on its first use.
func (e *encoder) shape(names []string) {
	if len(e.shapes) > 0 && slices.Equal(names, e.lastNames) {
		e.uvarint(e.lastShape)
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
	e.lastNames = names
	e.lastShape = number
	e.uvarint(number)
	if !known {
		e.uvarint(len(names))
		for _, name := range names {
			e.str(name)
		}
	}
}
