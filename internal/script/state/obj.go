// Package state defines obj and grid, the types that Playfield adds to both dialects. It also holds the encoding of
// a Starlark game's state, which recordings and their hashes depend on.
package state

import (
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// The types whose values have fields of the script's choosing. Each value equals only itself.
var (
	// An obj's Base is its constant ID. That identifies an obj from the top level of a Starlark file, so that
	// a copy which was decoded from the state still equals the original.
	ObjType  = interp.NewType("playfield.obj", nil)
	GameType = interp.NewType("playfield.game", nil)
)

// gameBase keeps the state from being frozen along with a module that refers to it.
type gameBase struct{ _ byte }

func (*gameBase) Type() *interp.Type  { return interp.ObjectType }
func (*gameBase) State(*interp.Codec) {}
func (*gameBase) Unfreezable()        {}

// NewObj returns an obj with the given fields, which may be nil. constantID is a unique number from 1 up for
// a top-level constant of a Starlark file, and otherwise 0. A name that is repeated gives a hidden field,
// which is printed and encoded like the others.
func NewObj(in *interp.Interp, fields *interp.Dict, constantID int) interp.Value {
	if fields == nil {
		return interp.Of(newObj(in, constantID))
	}
	o := in.NewInstanceFor(ObjType, fields.Len())
	o.Base = interp.Int(constantID)
	for key, v := range fields.All() {
		name, _ := key.Text()
		o.AppendField(in, strings.TrimSuffix(name, interp.RepeatMark), v)
	}
	return interp.Of(o)
}

func newObj(in *interp.Interp, constantID int) *interp.Instance {
	o := in.NewInstance(ObjType)
	o.Base = interp.Int(constantID)
	return o
}

// NewGame returns the object that a script knows as game.
func NewGame(in *interp.Interp) *interp.Instance { return in.NewInstance(GameType) }

// AsObj returns the instance in an obj or in game, or nil.
func AsObj(v interp.Value) *interp.Instance {
	if o, ok := v.Object().(*interp.Instance); ok && (o.Type() == ObjType || o.Type() == GameType) {
		return o
	}
	return nil
}

// Clear removes all of game's fields, and unfreezes it.
func Clear(in *interp.Interp, game *interp.Instance) { *game = *NewGame(in) }

// MergeMissing adds the fields that only from has. It goes on into the fields that are objs in both.
func MergeMissing(in *interp.Interp, to, from *interp.Instance) {
	mergeMissing(in, to, from, map[*interp.Instance]bool{})
}

func mergeMissing(in *interp.Interp, to, from *interp.Instance, seen map[*interp.Instance]bool) {
	seen[to] = true
	for name, theirs := range from.Fields() {
		if mine := to.Field(in, name); !mine.IsSet() {
			to.SetField(in, name, theirs)
		} else if AsObj(mine) != nil && AsObj(theirs) != nil && !seen[AsObj(mine)] {
			mergeMissing(in, AsObj(mine), AsObj(theirs), seen)
		}
	}
}

// fieldsOf returns an obj's fields, for reading.
func fieldsOf(o *interp.Instance) (names []string, values []interp.Value) {
	if names, values, ok := o.Slots(); ok {
		return names, values
	}
	return collectFields(o)
}

func collectFields(o *interp.Instance) (names []string, values []interp.Value) {
	for name, v := range o.Fields() {
		names, values = append(names, name), append(values, v)
	}
	return names, values
}

func constantID(obj interp.Value) int64 { return obj.Object().(*interp.Instance).Base.Int64() }

func reprObj(in *interp.Interp, v interp.Value) string {
	var fields []string
	for name, field := range AsObj(v).Fields() {
		text := name + "=" + in.Repr(field)
		in.Alloc(2 * len(text))
		fields = append(fields, text)
	}
	return "obj(" + strings.Join(fields, ", ") + ")"
}

func init() {
	base := new(gameBase)
	interp.Static("playfield.game base", base)
	GameType.HasFields, ObjType.HasFields = true, true
	GameType.NewBase = func(*interp.Interp) interp.Object { return base }
	GameType.Define(interp.Slots{Repr: reprObj, Cycle: "obj(...)"})
	GameType.Method("__deepcopy__(memo, /)", func(_ *interp.Interp, a []interp.Value) interp.Value { return a[0] }) // as in Copy
	ObjType.Define(interp.Slots{
		Repr: reprObj, Cycle: "obj(...)",
		Hash: func(in *interp.Interp, v interp.Value) int64 {
			if id := constantID(v); id != 0 {
				return id
			}
			return in.ID(v) >> 4
		},
		Compare: func(_ *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
			if op != syntax.Eq && op != syntax.NotEq || y.Type() != ObjType {
				return interp.NotImplemented
			}
			same := x == y || constantID(x) != 0 && constantID(x) == constantID(y)
			return interp.Bool(same == (op == syntax.Eq))
		},
	})
}
