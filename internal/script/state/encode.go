package state

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
)

// Recordings hold hashes of this encoding, and some hold the bytes themselves,
// so it may change only with the scripts' rules version.

// The limits of a state.
const (
	MaxSize  = 4 << 20
	maxDepth = 5000
	maxBits  = 1 << 16 // of an int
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
	Name(function interp.Value) (name string, ok bool)
	Find(name string) interp.Value
}

// UnstorableError is the error for a value that cannot be part of the state.
type UnstorableError struct {
	Value interp.Value // unset if the whole is too large or too deep
	Field string       // the field of game that holds it, if any; the largest field if the state is too large
}

func (u *UnstorableError) Error() string { return fmt.Sprintf("cannot store field %q", u.Field) }

// Encode serialises a value. It preserves sharing and cycles among containers, and equal
// states give equal bytes. It counts no steps, and every error is an *UnstorableError.
func Encode(in *interp.Interp, v interp.Value, functions Functions, sizeHint int) ([]byte, error) {
	e := encoder{in: in, data: make([]byte, 0, sizeHint+64), functions: functions, seen: make(map[interp.Value]int, sizeHint/64), shapes: map[string]int{}}
	e.value(v, 0)
	if !e.ok(0) {
		return nil, e.err
	}
	return e.data, nil
}

type encoder struct {
	in           *interp.Interp
	data         []byte
	functions    Functions
	seen         map[interp.Value]int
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

func (e *encoder) value(v interp.Value, depth int) {
	switch {
	case !e.ok(depth):
	case v.IsInt():
		e.data = binary.AppendVarint(append(e.data, tagInt), v.Int64())
	case v.IsFloat():
		x := v.Float64()
		if math.IsNaN(x) {
			x = math.NaN() // a canonical NaN, since the bits differ between processors
		}
		e.data = binary.LittleEndian.AppendUint64(append(e.data, tagFloat), math.Float64bits(x))
	case v.IsNone():
		e.tag(tagNone)
	case v.IsBool():
		e.tag(tagFalse + byte(v.Int64()))
	default:
		e.object(v, depth)
	}
}

func (e *encoder) object(v interp.Value, depth int) {
	switch o := v.Object().(type) {
	case *interp.BigInt:
		if o.BitLen() > maxBits {
			e.err = &UnstorableError{}
			return
		}
		e.tag(tagBigInt)
		e.str(o.String())
	case *interp.Str:
		e.tag(tagString)
		e.str(o.Text)
	case *interp.Tuple:
		e.items(tagTuple, o.Items, depth)
	case *interp.Range: // stored as a tuple of its numbers
		e.tag(tagTuple)
		e.uvarint(int(o.Len))
		for i := int64(0); i < o.Len && e.err == nil; i++ {
			e.value(interp.Int64(o.Start+i*o.Step), depth+1)
		}
	case *interp.List, *interp.Dict, *interp.Set, *interp.Instance, *Grid:
		e.container(v, depth)
	default:
		name, ok := functionName(e.in, e.functions, v)
		if !ok {
			e.err = &UnstorableError{Value: v}
		}
		e.tag(tagFunction)
		e.str(name)
	}
}

func functionName(in *interp.Interp, functions Functions, v interp.Value) (name string, ok bool) {
	if !in.Callable(v) {
		return "", false
	}
	return functions.Name(v)
}

func (e *encoder) items(tag byte, items []interp.Value, depth int) {
	e.tag(tag)
	e.uvarint(len(items))
	for i := 0; i < len(items) && e.err == nil; i++ {
		e.value(items[i], depth+1)
	}
}

func (e *encoder) container(v interp.Value, depth int) {
	if number, seen := e.seen[v]; seen {
		e.tag(tagBackRef)
		e.uvarint(number)
		return
	}
	e.seen[v] = len(e.seen)
	switch o := v.Object().(type) {
	case *interp.List:
		e.items(tagList, o.Items, depth)
	case *interp.Set:
		e.tag(tagSet)
		e.uvarint(o.Len())
		for member := range o.All() {
			e.value(member, depth+1)
		}
	case *interp.Dict:
		e.tag(tagDict)
		e.uvarint(o.Len())
		for key, item := range o.All() {
			e.value(key, depth+1)
			e.value(item, depth+1)
		}
	case *Grid:
		e.items(tagGrid, o.cells, depth)
		e.uvarint(o.Width)
	case *interp.Instance:
		e.instance(o, depth)
	}
}

func (e *encoder) instance(o *interp.Instance, depth int) {
	switch names, values := fieldsOf(o); o.Type() {
	case GameType:
		e.game(names, values, depth)
	case ObjType:
		e.tag(tagObj)
		e.uvarint(int(o.Base.Int64()))
		e.shape(names)
		for _, v := range values {
			e.value(v, depth+1)
		}
	default:
		e.err = &UnstorableError{Value: interp.Of(o)}
	}
}

// game encodes the game object, and records which of its fields caused any error.
func (e *encoder) game(names []string, values []interp.Value, depth int) {
	e.tag(tagGame)
	e.shape(names)
	largestSize := 0
	for i, v := range values {
		start := len(e.data)
		e.value(v, depth+1)
		if len(e.data)-start > largestSize {
			largestSize = len(e.data) - start
			e.largestField = names[i]
		}
		if !e.ok(0) {
			e.err.Field = names[i]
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
