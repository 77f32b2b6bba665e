package interp

func init() {
	definePadding("ljust", func(int, int) int { return 0 })
	definePadding("rjust", func(room, _ int) int { return room })
	definePadding("center", func(room, width int) int { return room/2 + room&width&1 })
	defineTextMethod("zfill(width, /)", func(in *Interp, a []Value) Value {
		t, width := textOf(a[0]), in.ToInt(a[1])
		if width <= t.len() {
			return t.part(in, t.data)
		}
		in.Reserve(width, 1)
		digits, _ := cutSign(t.data)
		result, data := t.kind.alloc(in, len(t.data)+width-t.len(), width)
		data = writePiece(data, t.data[:len(t.data)-len(digits)])
		fillRepeated(data[:width-t.len()], "0")
		copy(data[width-t.len():], digits)
		return result
	})
	defineTextMethod("expandtabs(tabsize=8)", expandTabs)
}

// definePadding defines a method that aligns a text. before says how much of the room goes before it.
func definePadding(name string, before func(room, width int) int) {
	defineTextMethod(name+"(width, fillchar=' ', /)", func(in *Interp, a []Value) Value {
		t, width, fill := textOf(a[0]), in.ToInt(a[1]), " "
		if a[2].IsSet() {
			given, ok := t.operand(a[2])
			switch fill = given.data; {
			case ok && given.len() == 1:
			case t.kind != strKind:
				in.Raise(TypeError, "%s() argument 2 must be a byte string of length 1, not %s", name, in.TypeName(a[2]))
			case ok:
				in.Raise(TypeError, "The fill character must be exactly one character long")
			default:
				in.Raise(TypeError, "The fill character must be a unicode character, not %s", in.TypeName(a[2]))
			}
		}
		if width <= t.len() {
			return t.part(in, t.data)
		}
		room := width - t.len()
		in.Reserve(room, len(fill))
		result, data := t.kind.alloc(in, len(t.data)+room*len(fill), width)
		left := before(room, width) * len(fill)
		fillRepeated(data[:left], fill)
		fillRepeated(writePiece(data[left:], t.data), fill)
		return result
	})
}

func expandTabs(in *Interp, a []Value) Value {
	t, tabSize := textOf(a[0]), in.clampedIndex(in.Index(a[1].Or(Int(8))))
	if tabSize != int(int32(tabSize)) {
		in.Raise(OverflowError, "Python int too large to convert to C int")
	}
	in.Step(2 * len(t.data))
	b, column := in.NewTextBuilder(), 0
	for rest := t.data; rest != ""; {
		r, size := t.first(rest)
		switch {
		case r == '\n' || r == '\r':
			column = 0
			b.writeByte(rest[0])
		case r != '\t':
			column++
			b.Write(rest[:size])
		case tabSize > 0:
			spaces := tabSize - column%tabSize
			column += spaces
			b.writeRepeated(" ", spaces)
		}
		rest = rest[size:]
	}
	return b.valueOf(t.kind)
}
