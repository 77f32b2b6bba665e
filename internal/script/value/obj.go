// Package value holds what a script's state is made of, besides Starlark's own
// values, and turns that state into bytes, JSON and a list of changes.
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
	names  []string // may be shared, so it is appended to only when clipped
	values []starlark.Value
	// constant numbers an Obj made at the top level, so that one kept in the
	// state still equals it after being stored.
	constant int
	isGame   bool
	frozen   bool
	printing bool
}

// NewObj returns an Obj with the given name and value pairs. A constant has a
// number of its own from 1 up, and any other has 0.
func NewObj(fields []starlark.Tuple, constant int) *Obj {
	o := &Obj{names: make([]string, len(fields)), values: make([]starlark.Value, len(fields)), constant: constant}
	for i, field := range fields {
		o.names[i], o.values[i] = string(field[0].(starlark.String)), field[1]
	}
	return o
}

// NewGame returns the Obj that a script knows as game.
func NewGame() *Obj { return &Obj{isGame: true} }

// Clear empties the Obj and lets it change again.
func (o *Obj) Clear() { o.names, o.values, o.frozen = nil, nil, false }

// Field returns a field's value, or nil.
func (o *Obj) Field(name string) starlark.Value {
	if i := o.index(name); i >= 0 {
		return o.values[i]
	}
	return nil
}

// index looks at last letters first, since names such as x and y, or vx and vy,
// differ there and a full comparison costs a call.
func (o *Obj) index(name string) int {
	for i, have := range o.names {
		if n := len(name); len(have) == n && (n == 0 || have[n-1] == name[n-1] && (n == 1 || have == name)) {
			return i
		}
	}
	return -1
}

// Adopt adds the fields that only other has, and does the same within the Objs
// that both hold under one name.
func (o *Obj) Adopt(other *Obj) { o.adopt(other, map[*Obj]bool{}) }

func (o *Obj) adopt(other *Obj, seen map[*Obj]bool) {
	seen[o] = true
	for i, name := range other.names {
		if o.Field(name) == nil {
			o.set(name, other.values[i])
		} else if mine, ok := o.Field(name).(*Obj); ok && !seen[mine] {
			if theirs, ok := other.values[i].(*Obj); ok {
				mine.adopt(theirs, seen)
			}
		}
	}
}

// Attr implements starlark.HasAttrs.
func (o *Obj) Attr(name string) (starlark.Value, error) {
	if v := o.Field(name); v != nil {
		return v, nil
	}
	return nil, noField{o, name}
}

// noField puts off the search for a remedy, which hasattr and getattr never read.
type noField struct {
	owner *Obj
	name  string
}

func (e noField) Error() string { return "no field " + e.name }

func (e noField) Unwrap() error {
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
		o.names, o.values = append(slices.Clip(o.names), name), append(o.values, v)
	}
}

// CompareSameType implements starlark.Comparable.
func (o *Obj) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("obj %s obj not implemented", op)
	}
	other := y.(*Obj)
	return (o == other || o.constant != 0 && o.constant == other.constant) == (op == syntax.EQL), nil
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

// Hash implements starlark.Value. An address would not survive being stored.
func (o *Obj) Hash() (uint32, error) { return uint32(o.constant), nil }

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
