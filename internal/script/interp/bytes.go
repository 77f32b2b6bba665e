package interp

func init() {
	BytesType.Define(textSlots())
	BytesType.Constructor("bytes(source=b'', encoding='utf-8', errors='strict')", func(in *Interp, a []Value) Value {
		if a[0].IsSet() && !a[1].IsSet() && !a[2].IsSet() {
			if result := in.bytesByProtocol(a[0]); result.IsSet() {
				return result
			}
		}
		return constructBytes(in, a, bytesKind)
	})
	BytesType.Method("__bytes__()", func(_ *Interp, a []Value) Value { return a[0] })
	BytesType.Unsupported = "__buffer__ __getnewargs__ __sizeof__"
	for _, kind := range []textKind{bytesKind, byteArrayKind} {
		t := textTypes[kind]
		t.Method("decode(encoding='utf-8', errors='strict')", func(in *Interp, a []Value) Value {
			return in.textCodec("decode", a[1], a[2]).decode(in, textOf(a[0]).data)
		})
		t.Method("hex(sep='', bytes_per_sep=1)", bytesToHex)
		t.ClassMethod("fromhex(string, /)", func(in *Interp, a []Value) Value {
			return in.convertTo(a[0], in.bytesFromHex(in.ToText(a[1], "fromhex() argument"), kind))
		})
	}
}

// bytesByProtocol returns what __bytes__ gives, or an unset Value.
func (in *Interp) bytesByProtocol(v Value) Value {
	result := in.CallSpecial(v, "__bytes__")
	if result.IsSet() && !result.Type().IsSubtype(BytesType) {
		in.Raise(TypeError, "__bytes__ returned non-bytes (type %s)", in.TypeName(result))
	}
	return result
}

func constructBytes(in *Interp, a []Value, kind textKind) Value {
	name := textTypes[kind].Name
	codec := in.textCodec(name, a[1], a[2])
	s, isStr := a[0].Text()
	switch {
	case isStr && !a[1].IsSet():
		in.Raise(TypeError, "string argument without an encoding")
	case isStr:
		return codec.encode(in, s, kind)
	case a[1].IsSet():
		in.Raise(TypeError, "encoding without a string argument")
	case a[2].IsSet():
		in.Raise(TypeError, "errors without a string argument")
	}
	size := in.TryIndex(a[0].Or(Int(0)))
	if !size.IsSet() {
		return kind.copy(in, in.collectBytes(a[0], kind), 0)
	}
	n := in.sizeOf(size, OverflowError)
	if n < 0 {
		in.Raise(ValueError, "negative count")
	}
	in.Reserve(n, 1)
	result, _ := kind.alloc(in, n, n)
	return result
}

// bytesOfObject returns the content of bytes(v), for a value that is not a count. It is not a copy.
func (in *Interp) bytesOfObject(v Value) string {
	return in.collectBytes(in.bytesByProtocol(v).Or(v), bytesKind)
}

// collectBytes returns the content of bytes or a bytearray, which is not a copy, or the numbers of an iterable.
func (in *Interp) collectBytes(v Value, kind textKind) string {
	t, ok := asText(v.Unwrap())
	if ok && t.kind != strKind {
		return t.data
	}
	if ok || !in.Iterable(v) {
		in.Raise(TypeError, "cannot convert '%s' object to %s", in.TypeName(v), textTypes[kind].Name)
	}
	noun := "byte"
	if kind == bytesKind {
		noun = "bytes"
	}
	b := in.NewTextBuilder()
	for item := range in.Each(v) {
		in.Step(2)
		b.writeByte(in.toByte(item, noun))
	}
	return b.String()
}

func (in *Interp) toByte(v Value, noun string) byte {
	n := in.clampedIndex(in.Index(v))
	if n < 0 || n > 255 {
		in.Raise(ValueError, "%s must be in range(0, 256)", noun)
	}
	return byte(n)
}

// bytesArgument returns the content of bytes or a bytearray, which is not a copy.
func (in *Interp) bytesArgument(v Value) string {
	return textView{kind: bytesKind}.argument(in, v, "").data
}

func bytesToHex(in *Interp, a []Value) Value {
	group, separator := 0, ""
	if a[1].IsSet() {
		group = in.clampedIndex(in.Index(a[2].Or(Int(1))))
		if in.Len(a[1]) != 1 {
			in.Raise(ValueError, "sep must be length 1.")
		}
		given, ok := asText(a[1].Unwrap())
		if !ok {
			in.Raise(TypeError, "sep must be str or bytes.")
		}
		if separator = given.data; !isASCII(separator) {
			in.Raise(ValueError, "sep must be ASCII.")
		}
	}
	data, b := textOf(a[0]).data, in.NewTextBuilder()
	in.Step(3 * len(data))
	for i := range len(data) {
		if i > 0 && (group > 0 && (len(data)-i)%group == 0 || group < 0 && i%group == 0) {
			b.Write(separator)
		}
		b.writeByte(hexDigits[data[i]>>4])
		b.writeByte(hexDigits[data[i]&15])
	}
	return b.Value()
}

func (in *Interp) bytesFromHex(s string, kind textKind) Value {
	const complaint = "non-hexadecimal number found in fromhex() arg at position %d"
	in.Step(len(s))
	for i := range len(s) {
		if s[i] >= 0x80 {
			in.Raise(ValueError, complaint, i)
		}
	}
	b := in.NewTextBuilder()
	for i := 0; i < len(s); i++ {
		if isASCIISpace(s[i]) {
			continue
		}
		if n := countDigits(s[i:min(i+2, len(s))], 16); n < 2 {
			in.Raise(ValueError, complaint, i+n)
		}
		b.writeByte(byte(digitValue(s[i])<<4 | digitValue(s[i+1])))
		i++
	}
	return b.valueOf(kind)
}
