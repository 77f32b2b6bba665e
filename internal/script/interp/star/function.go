package star

import "github.com/playfield/playfield/internal/script/interp"

// Functions have no attributes, and each equals only itself, even a method that is bound twice to one value.

func init() {
	variant(interp.FunctionType, "function").Slots = interp.Slots{
		Call: interp.FunctionType.Call,
		Repr: func(_ *interp.Interp, v interp.Value) string {
			return "<function " + v.Object().(*interp.Function).Name() + ">"
		},
		SetAttr: func(in *interp.Interp, _ interp.Value, name string, _ interp.Value) {
			in.Raise(interp.AttributeError, "can't assign to .%s field of function", name)
		},
	}

	bound := &interp.Method{Function: interp.ListType.Lookup("append")}
	methodType := variant(bound.Type(), "method")
	methodType.Name = interp.BuiltinType.Name
	methodType.Slots = interp.Slots{
		Call: interp.MethodType.Call,
		Repr: func(in *interp.Interp, v interp.Value) string {
			m := v.Object().(*interp.Method)
			return "<built-in method " + m.Function.Object().(*interp.Builtin).Name + " of " + in.TypeName(m.Receiver) + " value>"
		},
	}
}
