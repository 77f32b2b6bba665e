package pgzero

import (
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// enumeration is keys, keymods or mouse. Its members behave as those of an IntEnum.
type enumeration struct {
	name       string
	memberType *interp.Type
	names      []string // with the aliases
	members    []value  // without them
	byName     map[string]value
	byNumber   map[int]value
}

type member struct {
	of     *enumeration
	name   string
	number int
}

var enumerationType = interp.NewType("pgzero.constants.EnumType", nil)

// Type implements interp.Object.
func (*enumeration) Type() *interp.Type { return enumerationType }

// State implements interp.Object.
func (*enumeration) State(*interp.Codec) {}

// Type implements interp.Object.
func (m *member) Type() *interp.Type { return m.of.memberType }

// State implements interp.Object.
func (*member) State(*interp.Codec) {}

// Copy implements the copy module's interface.
func (m *member) Copy(*machine, func(value) value) interp.Object { return m }

// MemberName implements the state tree's interface.
func (m *member) MemberName() string { return m.name }

// plain returns a member's number, and any other value as it is.
func plain(v value) value {
	if m, ok := v.Object().(*member); ok {
		return interp.Int(m.number)
	}
	return v
}

func newEnumeration(name string) *enumeration {
	t := interp.NewType("pgzero.constants."+name, nil)
	e := &enumeration{name: name, memberType: t, byName: map[string]value{}, byNumber: map[int]value{}}
	interp.Static("pgzero."+name, e)
	t.Define(interp.Slots{
		Repr: func(in *machine, v value) string {
			return "<" + name + "." + v.Object().(*member).name + ": " + in.Repr(plain(v)) + ">"
		},
		Str:    func(in *machine, v value) string { return in.Str(plain(v)) },
		Format: func(in *machine, v value, spec string) string { return in.Format(plain(v), spec) },
		Truth:  func(in *machine, v value) bool { return in.Truth(plain(v)) },
		Hash:   func(in *machine, v value) int64 { return in.Hash(plain(v)) },
		Compare: func(in *machine, op syntax.Op, x, y value) value {
			if _, isText := y.Text(); isText && op == syntax.Eq {
				warnOnce(in, "A value of "+name+" never equals a text. Compare it with a constant, such as "+name+"."+x.Object().(*member).name+".")
			}
			return in.Compare(op, plain(x), plain(y))
		},
		Binary: func(in *machine, op syntax.Op, x, y value, reflected bool) value {
			if reflected {
				x, y = y, x
			}
			return in.Binary(op, plain(x), plain(y))
		},
		Unary:     func(in *machine, op syntax.Op, v value) value { return in.Unary(op, plain(v)) },
		Operators: "+ - * / // % & | ^ << >> u- u+ u~",
	})
	for _, method := range []string{"__index__()", "__int__()"} {
		t.Method(method, func(_ *machine, a []value) value { return plain(a[0]) })
	}
	t.Property("value", func(_ *machine, v value) value { return plain(v) }, nil)
	t.Property("name", func(in *machine, v value) value { return in.NewStr(v.Object().(*member).name) }, nil)
	return e
}

// add adds a member, or another name for the one with that number.
func (e *enumeration) add(name string, number int) {
	if !e.byNumber[number].IsSet() {
		m := &member{e, name, number}
		interp.Static("pgzero."+e.name+"."+name, m)
		e.byNumber[number] = interp.Of(m)
		e.members = append(e.members, interp.Of(m))
	}
	e.names = append(e.names, name)
	e.byName[name] = e.byNumber[number]
}

func init() {
	self := func(v value) *enumeration { return v.Object().(*enumeration) }
	enumerationType.Define(interp.Slots{
		Repr: func(_ *machine, v value) string { return "<enum '" + self(v).name + "'>" },
		Len:  func(_ *machine, v value) int { return len(self(v).members) },
		Iter: func(in *machine, v value) value { return in.Iter(in.NewTuple(self(v).members...)) },
		GetAttr: func(in *machine, v value, name string) value {
			e := self(v)
			if m := e.byName[name]; m.IsSet() || strings.HasPrefix(name, "_") {
				return m
			}
			in.Teach(interp.AttributeError, "There is no "+e.name+"."+name+".", e.remedy(name))
			return value{}
		},
		AttrNames: func(_ *machine, v value) []string { return self(v).names },
		GetItem: func(in *machine, v, key value) value {
			name, _ := key.Text()
			m := self(v).byName[name]
			if !m.IsSet() {
				in.RaiseKeyError(v, key)
			}
			return m
		},
		Call: func(in *machine, v value, args []value, _ []interp.Keyword) value {
			if len(args) != 1 || !self(v).byNumber[in.ToInt(args[0])].IsSet() {
				in.Raise(interp.ValueError, "%s is not a valid %s", strings.Trim(in.Repr(in.NewList(append([]value(nil), args...)...)), "[]"), self(v).name)
			}
			return self(v).byNumber[in.ToInt(args[0])]
		},
	})
}

func (e *enumeration) remedy(name string) string {
	upper := strings.ToUpper(name)
	for _, guess := range []string{upper, strings.TrimPrefix(upper, "K_"), "K_" + upper, "L" + upper, usualKeyNames[upper]} {
		if e.byName[guess].IsSet() {
			return "Did you mean " + e.name + "." + guess + "?"
		}
	}
	if e == mouseButtons {
		return "mouse only names the buttons, such as mouse.LEFT. For the position, define on_mouse_move(pos) or on_mouse_down(pos)."
	}
	return suggest(name, e.names, "", "The names are in capitals, such as "+e.name+".LSHIFT.")
}
