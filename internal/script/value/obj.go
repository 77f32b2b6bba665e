// Package value defines the types that a script's state uses besides Starlark's own. It
// converts that state to bytes, to JSON and to a tree of changes.
package value

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
)

// Obj is a value with fields of the script's choosing. It equals only itself.
type Obj struct {
	names  []string // may be shared with other Objs, so clip it before appending
	values []starlark.Value
	// constantID identifies an Obj that was made at the top level, so that a copy decoded from
	// the state still equals the original.
	constantID int
	isGame     bool
	frozen     bool
	printing   bool
}

// NewObj returns an Obj with the given name and value pairs. constantID is a unique number
// from 1 up for a top-level constant, and otherwise 0.
func NewObj(fields []starlark.Tuple, constantID int) *Obj {
	o := &Obj{names: make([]string, len(fields)), values: make([]starlark.Value, len(fields)), constantID: constantID}
	for i, field := range fields {
		o.names[i] = string(field[0].(starlark.String))
		o.values[i] = field[1]
	}
	return o
}

// NewGame returns the Obj that a script knows as game.
func NewGame() *Obj { return &Obj{isGame: true} }

// Clear removes all fields, and unfreezes the Obj.
func (o *Obj) Clear() {
	o.names = nil
	o.values = nil
	o.frozen = false
}

// Field returns a field's value, or nil.
func (o *Obj) Field(name string) starlark.Value {
	if i := o.index(name); i >= 0 {
		return o.values[i]
	}
	return nil
}

// index returns a field's position, or -1. It compares the last bytes first, since names such
// as x and y, or vx and vy, differ there and a full comparison costs a call.
func (o *Obj) index(name string) int {
	for i, have := range o.names {
		if n := len(name); len(have) == n && (n == 0 || have[n-1] == name[n-1] && (n == 1 || have == name)) {
			return i
		}
	}
	return -1
}

// MergeMissing adds the fields that only other has. It recurses into the fields that are Objs
// in both.
func (o *Obj) MergeMissing(other *Obj) { o.mergeMissing(other, map[*Obj]bool{}) }

func (o *Obj) mergeMissing(other *Obj, seen map[*Obj]bool) {
	seen[o] = true
	for i, name := range other.names {
		if o.Field(name) == nil {
			o.set(name, other.values[i])
		} else if mine, ok := o.Field(name).(*Obj); ok && !seen[mine] {
			if theirs, ok := other.values[i].(*Obj); ok {
				mine.mergeMissing(theirs, seen)
			}
		}
	}
}

// Attr implements starlark.HasAttrs.
func (o *Obj) Attr(name string) (starlark.Value, error) {
	if v := o.Field(name); v != nil {
		return v, nil
	}
	return nil, noFieldError{o, name}
}

// noFieldError builds its fault lazily, because finding a suggestion is slow and hasattr and
// getattr discard the error.
type noFieldError struct {
	owner *Obj
	name  string
}

func (e noFieldError) Error() string { return "no field " + e.name }

func (e noFieldError) Unwrap() error {
	if e.owner.isGame {
		return fault.NoField("game", e.name, e.owner.names)
	}
	return fault.NoField("This obj", e.name, e.owner.names)
}

// AttrNames implements starlark.HasAttrs.
func (o *Obj) AttrNames() []string { return slices.Clone(o.names) }

// SetField implements starlark.HasSetField.
func (o *Obj) SetField(name string, v starlark.Value) error {
	if o.frozen {
		return fmt.Errorf("cannot change frozen %s", o.Type())
	}
	o.set(name, v)
	return nil
}

func (o *Obj) set(name string, v starlark.Value) {
	if i := o.index(name); i >= 0 {
		o.values[i] = v
	} else {
		o.names = append(slices.Clip(o.names), name)
		o.values = append(o.values, v)
	}
}

// CompareSameType implements starlark.Comparable.
func (o *Obj) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("obj %s obj not implemented", op)
	}
	other := y.(*Obj)
	return (o == other || o.constantID != 0 && o.constantID == other.constantID) == (op == syntax.EQL), nil
}

// Freeze implements starlark.Value.
func (o *Obj) Freeze() {
	if !o.frozen {
		o.frozen = true
		starlark.Tuple(o.values).Freeze()
	}
}

// Type implements starlark.Value.
func (o *Obj) Type() string {
	if o.isGame {
		return "game"
	}
	return "obj"
}

// Truth implements starlark.Value.
func (o *Obj) Truth() starlark.Bool { return true }

// Hash implements starlark.Value. It does not use the address, which changes when the state is
// decoded.
func (o *Obj) Hash() (uint32, error) { return uint32(o.constantID), nil }

func (o *Obj) String() string {
	if o.printing {
		return "obj(...)"
	}
	o.printing = true
	defer func() { o.printing = false }()
	fields := make([]string, len(o.names))
	for i, name := range o.names {
		fields[i] = name + "=" + o.values[i].String()
	}
	return "obj(" + strings.Join(fields, ", ") + ")"
}
