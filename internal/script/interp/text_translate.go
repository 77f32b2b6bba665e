package interp

import "unicode/utf8"

func init() {
	StrType.StaticMethod("maketrans(x, y=None, z=None, /)", makeStrTable)
	StrType.Method("translate(table, /)", translateStr)
	for _, t := range textTypes[bytesKind:] {
		t.StaticMethod("maketrans(frm, to, /)", makeBytesTable)
		t.Method("translate(table, /, delete=b'')", translateBytes)
	}
}

func makeStrTable(in *Interp, a []Value) Value {
	table := in.NewDict()
	if !a[1].IsSet() {
		if a[0].Type() != DictType {
			in.Raise(TypeError, "if you give only one argument to maketrans it must be a dict")
		}
		for key := range in.Each(a[0]) {
			code := key
			if _, ok := key.Text(); ok {
				if in.Len(key) != 1 {
					in.Raise(ValueError, "string keys in translate table must be of length 1")
				}
				code = builtinOrd(in, []Value{key})
			} else if !isPlainInt(key.Unwrap()) {
				in.Raise(TypeError, "keys in translate table must be strings or integers")
			}
			table.Set(in, code, in.GetItem(a[0], key))
		}
		return Of(table)
	}
	to, deleted := in.ToText(a[1], "maketrans() argument 2"), in.ToText(a[2].Or(Of(emptyStr)), "maketrans() argument 3")
	from, ok := a[0].Text()
	if !ok {
		in.Raise(TypeError, "first maketrans argument must be a string if there is a second argument")
	}
	in.Step(4 * (len(from) + len(to) + len(deleted)))
	if countCharacters(from) != countCharacters(to) {
		in.Raise(ValueError, "the first two maketrans arguments must have equal length")
	}
	for _, r := range from {
		replacement, size := utf8.DecodeRuneInString(to)
		to = to[size:]
		table.Set(in, Int(int(r)), Int(int(replacement)))
	}
	for _, r := range deleted {
		table.Set(in, Int(int(r)), None)
	}
	return Of(table)
}

func translateStr(in *Interp, a []Value) Value {
	b := in.NewTextBuilder()
	table, plain := a[1].Object().(*Dict)
	for _, r := range textOf(a[0]).data {
		in.Step(4)
		var found Value
		if plain {
			found = table.Get(in, Int(int(r)))
		} else {
			in.Catch(LookupError, func() { found = in.GetItem(a[1], Int(int(r))).Unwrap() })
		}
		switch s, isText := found.Text(); {
		case !found.IsSet():
			b.writeRune(r)
		case isText:
			b.Write(s)
		case isPlainInt(found.Unwrap()):
			code := in.clampedIndex(found.Unwrap())
			if code < 0 || code > utf8.MaxRune {
				in.Raise(ValueError, "character mapping must be in range(0x110000)")
			}
			b.Write(in.character(code))
		case !found.IsNone():
			in.Raise(TypeError, "character mapping must return integer, None or str")
		}
	}
	return b.Value()
}

func identityTable() (table [256]byte) {
	for i := range table {
		table[i] = byte(i)
	}
	return table
}

func makeBytesTable(in *Interp, a []Value) Value {
	from, to, table := in.bytesArgument(a[0]), in.bytesArgument(a[1]), identityTable()
	if len(from) != len(to) {
		in.Raise(ValueError, "maketrans arguments must have same length")
	}
	in.Step(32 + len(from)/4)
	for i := range len(from) {
		table[from[i]] = to[i]
	}
	return in.NewBytes(string(table[:]))
}

func translateBytes(in *Interp, a []Value) Value {
	t, table := textOf(a[0]), identityTable()
	if !a[1].IsNone() {
		given := in.bytesArgument(a[1])
		if len(given) != len(table) {
			in.Raise(ValueError, "translation table must be 256 characters long")
		}
		copy(table[:], given)
	}
	var deleted [256]bool
	if a[2].IsSet() {
		unwanted := in.bytesArgument(a[2])
		in.Step(len(unwanted) / 4)
		for i := range len(unwanted) {
			deleted[unwanted[i]] = true
		}
	}
	in.Step(32 + t.len())
	b := in.NewTextBuilder()
	for i := range t.len() {
		if c := t.data[i]; !deleted[c] {
			b.writeByte(table[c])
		}
	}
	return b.valueOf(t.kind)
}
