package interp

import "github.com/playfield/playfield/internal/script/interp/syntax"

// globalsView is what globals returns: a mapping that reads and assigns a module's variables.
type globalsView struct{ module *Module }

var globalsType = NewType("builtins.globals", nil)

func (*globalsView) Type() *Type      { return globalsType }
func (g *globalsView) State(c *Codec) { Pointer(c, &g.module) }

func (in *Interp) globalsOf(m *Module) Value {
	if m.evaluation != nil {
		return m.evaluation.globals
	}
	in.Alloc(ObjectSize)
	return Of(&globalsView{m})
}

func asGlobals(v Value) *globalsView { return v.Object().(*globalsView) }

// get returns an unset Value if there is no such variable.
func (g *globalsView) get(in *Interp, key Value) Value {
	name, ok := key.Text()
	if !ok {
		return Value{}
	}
	in.Step(keySteps + len(name)/bytesPerStep)
	return g.module.Get(name)
}

// set removes the variable if value is unset.
func (g *globalsView) set(in *Interp, key, value Value) {
	name, ok := key.Text()
	if !ok {
		in.Refuse("a key of globals() that is not a str", "Use a dict of your own.")
	}
	if value.IsSet() {
		in.SetAttr(Of(g.module), name, value)
	} else {
		in.DelAttr(Of(g.module), name)
	}
}

func (g *globalsView) copy(in *Interp) Value {
	d := in.NewDict()
	for _, name := range g.module.Names() {
		in.Step(2 * keySteps)
		d.Set(in, in.NewStr(name), g.module.Get(name))
	}
	return Of(d)
}

func globalsGetItem(in *Interp, v, key Value) Value {
	value := asGlobals(v).get(in, key)
	if !value.IsSet() {
		in.RaiseKeyError(v, key)
	}
	return value
}

func init() {
	Register[globalsView]("globals")
	globalsType.Define(Slots{
		Repr: func(in *Interp, v Value) string { return dictRepr(in, asGlobals(v).copy(in)) }, Cycle: "{...}",
		Hash: Unhashable,
		Compare: func(in *Interp, op syntax.Op, x, y Value) Value {
			if other, ok := y.Object().(*globalsView); ok {
				y = other.copy(in)
			}
			return dictCompare(in, op, asGlobals(x).copy(in), y)
		},
		Len:      func(in *Interp, v Value) int { return in.Len(asGlobals(v).copy(in)) },
		Iter:     func(in *Interp, v Value) Value { return in.Iter(asGlobals(v).copy(in)) },
		Contains: func(in *Interp, v, key Value) bool { return asGlobals(v).get(in, key).IsSet() },
		GetItem:  globalsGetItem,
		SetItem:  func(in *Interp, v, key, item Value) { asGlobals(v).set(in, key, item) },
		DelItem: func(in *Interp, v, key Value) {
			globalsGetItem(in, v, key)
			asGlobals(v).set(in, key, Value{})
		},
	})
	for _, name := range []string{"copy", "keys", "values", "items"} {
		globalsType.Method(name+"()", func(in *Interp, a []Value) Value { return in.CallMethod(asGlobals(a[0]).copy(in), name) })
	}
	globalsType.Method("get(key, default=None, /)", func(in *Interp, a []Value) Value { return asGlobals(a[0]).get(in, a[1]).Or(a[2]) })
	globalsType.Method("update(other=(), /, **kwargs)", func(in *Interp, a []Value) Value {
		changes := in.NewDict()
		changes.updateFromArguments(in, a[1], a[2])
		for key, value := range changes.All() {
			asGlobals(a[0]).set(in, key, value)
		}
		return None
	})
	globalsType.Unsupported = "clear fromkeys pop popitem setdefault"
	Builtins.Func("globals()", func(in *Interp, _ []Value) Value { return in.globalsOf(in.callingModule()) })
}
