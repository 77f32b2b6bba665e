package stdlib

import (
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func init() {
	m := newModule("operator").from("_pyoperator", "attrgetter itemgetter methodcaller").
		lacks("call concat countOf iconcat indexOf length_hint")
	m.Set("abs", interp.Builtins.Get("abs"))
	binary := func(name string, op syntax.Op, apply func(*interp.Interp, syntax.Op, interp.Value, interp.Value) interp.Value) {
		m.Func(name+"(a, b, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return apply(in, op, a[0], a[1]) })
	}
	for op, name := range [...]string{
		syntax.Add: "add", syntax.Sub: "sub", syntax.Mult: "mul", syntax.MatMult: "matmul", syntax.Div: "truediv", syntax.Mod: "mod",
		syntax.Pow: "pow", syntax.LShift: "lshift", syntax.RShift: "rshift", syntax.BitOr: "or", syntax.BitXor: "xor",
		syntax.BitAnd: "and", syntax.FloorDiv: "floordiv",
	} {
		binary("i"+name, syntax.Op(op), (*interp.Interp).InPlace)
		if name == "or" || name == "and" {
			name += "_"
		}
		binary(name, syntax.Op(op), (*interp.Interp).Binary)
	}
	for i, name := range []string{"eq", "ne", "lt", "le", "gt", "ge", "is_", "is_not"} {
		binary(name, syntax.Eq+syntax.Op(i), (*interp.Interp).Compare)
	}
	unary := func(name string, op syntax.Op) {
		m.Func(name+"(a, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return in.Unary(op, a[0]) })
	}
	unary("neg", syntax.USub)
	unary("pos", syntax.UAdd)
	unary("inv", syntax.Invert)
	unary("invert", syntax.Invert)
	m.Func("truth(a, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return interp.Bool(in.Truth(a[0])) })
	m.Func("not_(a, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return interp.Bool(!in.Truth(a[0])) })
	m.Func("index(a, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return in.Index(a[0]) })
	m.Func("contains(a, b, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return interp.Bool(in.Contains(a[0], a[1])) })
	m.Func("getitem(a, b, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return in.GetItem(a[0], a[1]) })
	m.Func("setitem(a, b, c, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.SetItem(a[0], a[1], a[2])
		return interp.None
	})
	m.Func("delitem(a, b, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.DelItem(a[0], a[1])
		return interp.None
	})
}
