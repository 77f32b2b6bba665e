package interp

import (
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func init() {
	Builtins.Func("abs(x, /)", builtinAbs)
	Builtins.Func("divmod(x, y, /)", builtinDivMod)
	Builtins.Func("pow(base, exp, mod=None)", builtinPow)
	Builtins.Func("round(number, ndigits=None)", func(in *Interp, a []Value) Value { return in.Round(a[0], a[1]) })
	inBase := func(name, prefix string, base int) {
		Builtins.Func(name+"(number, /)", func(in *Interp, a []Value) Value {
			digits, negative := strings.CutPrefix(in.intDigits(in.Index(a[0]), base), "-")
			if negative {
				return in.NewStr("-" + prefix + digits)
			}
			return in.NewStr(prefix + digits)
		})
	}
	inBase("bin", "0b", 2)
	inBase("oct", "0o", 8)
	inBase("hex", "0x", 16)
	Builtins.Func("repr(obj, /)", func(in *Interp, a []Value) Value { return in.NewStr(in.Repr(a[0])) })
	Builtins.Func("ascii(obj, /)", func(in *Interp, a []Value) Value { return in.NewStr(in.ASCII(a[0])) })
	Builtins.Func("format(value, format_spec='', /)", func(in *Interp, a []Value) Value {
		return in.formatted(a[0], in.ToText(a[1].Or(Of(emptyStr)), "format() argument 2"))
	})
	Builtins.Func("chr(i, /)", func(in *Interp, a []Value) Value {
		code := in.clampedIndex(in.Index(a[0]))
		if code != int(int32(code)) {
			in.Raise(OverflowError, "Python int too large to convert to C int")
		}
		if code < 0 || code > utf8.MaxRune {
			in.Raise(ValueError, "chr() arg not in range(0x110000)")
		}
		return in.copyStr(in.character(code), 1)
	})
	Builtins.Func("ord(c, /)", builtinOrd)
}

// character returns the text of a code point that is in range.
func (in *Interp) character(code int) string {
	if code < utf8.RuneSelf {
		return asciiStrs[code].Text
	}
	if utf16.IsSurrogate(rune(code)) {
		in.Refuse("a surrogate character, from 0xD800 to 0xDFFF", "Use the code of the whole character, such as 0x1F600.")
	}
	return string(rune(code))
}

func builtinOrd(in *Interp, a []Value) Value {
	t, ok := asText(a[0].Unwrap())
	switch {
	case !ok:
		in.raiseAbout(a[0], TypeError, "ord() expected string of length 1, but %s found", in.TypeName(a[0]))
	case t.len() != 1:
		in.Raise(TypeError, "ord() expected a character, but string of length %d found", t.len())
	}
	r, _ := t.first(t.data)
	return Int(int(r))
}

func builtinAbs(in *Interp, a []Value) Value {
	switch x := a[0]; {
	case x.IsFloat():
		return Float(math.Abs(x.Float64()))
	case x.IsInt() && x.Int64() != math.MinInt64:
		return Int64(max(x.Int64(), -x.Int64()))
	}
	result := in.CallSpecial(a[0], "__abs__")
	if !result.IsSet() {
		in.raiseAbout(a[0], TypeError, "bad operand type for abs(): '%s'", in.TypeName(a[0]))
	}
	return result
}

func builtinDivMod(in *Interp, a []Value) Value {
	x, y := a[0], a[1]
	if isPlainNumber(x) && isPlainNumber(y) {
		return in.numberDivMod(x, y)
	}
	tx, ty := x.Type(), y.Type()
	names, order := [...]string{"__divmod__", "__rdivmod__"}, []int{0, 1}
	if tx == ty {
		order = order[:1]
	} else if ty.IsSubtype(tx) && ty.Lookup(names[1]) != tx.Lookup(names[1]) { // a subclass that overrides it goes first
		order = []int{1, 0}
	}
	for _, i := range order {
		if result := in.CallSpecial(a[i], names[i], a[1-i]); result.IsSet() && result != NotImplemented {
			return result
		}
	}
	in.Raise(TypeError, "unsupported operand type(s) for divmod(): '%s' and '%s'", tx.Name, ty.Name)
	return Value{}
}

func builtinPow(in *Interp, a []Value) Value {
	if !a[2].Given() {
		return in.Binary(syntax.Pow, a[0], a[1])
	}
	if !a[0].Unwrap().IsFloat() {
		if result := in.CallSpecial(a[0], "__pow__", a[1], a[2]); result.IsSet() && result != NotImplemented {
			return result
		}
	}
	if a[0].Unwrap().IsFloat() || a[1].Unwrap().IsFloat() || a[2].Unwrap().IsFloat() {
		in.Raise(TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
	}
	in.Raise(TypeError, "unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'", in.TypeName(a[0]), in.TypeName(a[1]), in.TypeName(a[2]))
	return Value{}
}
