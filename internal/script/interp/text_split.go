package interp

import (
	"slices"
	"strings"
	"unicode/utf8"
)

func init() {
	for i, prefix := range []string{"", "r"} {
		defineTextMethod(prefix+"split(sep=None, maxsplit=-1)", func(in *Interp, a []Value) Value { return splitText(in, a, i == 1) })
		defineTextMethod(prefix+"partition(sep, /)", func(in *Interp, a []Value) Value { return partitionText(in, a, i == 1) })
	}
	defineTextMethod("splitlines(keepends=False)", splitLines)
	defineTextMethod("join(iterable, /)", joinTexts)
	defineStrip("strip", true, true)
	defineStrip("lstrip", true, false)
	defineStrip("rstrip", false, true)
}

func isASCIISpace(c byte) bool { return c == ' ' || c-'\t' < 5 }

func (t textView) isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' && (isASCIISpace(byte(r)) || r >= 0x1c && t.kind == strKind)
	}
	return !t.narrow() && IsSpace(r)
}

// run returns the size of the run of spaces, or of other items, at the start of a part of the text.
func (t textView) run(in *Interp, part string, spaces bool) (size int) {
	for size < len(part) {
		c, n := part[size], 1
		isSpace := c == ' '
		if c-' ' >= utf8.RuneSelf-' ' { // a control character, or not ASCII
			var r rune
			r, n = t.first(part[size:])
			isSpace = t.isSpace(r)
			in.steps -= 2
		}
		if isSpace != spaces {
			break
		}
		size += n
	}
	in.Step(size / 2)
	return size
}

// lastRun is run for the end of a part.
func (t textView) lastRun(in *Interp, part string, spaces bool) (size int) {
	for size < len(part) {
		r, n := t.last(part[:len(part)-size])
		if t.isSpace(r) != spaces {
			break
		}
		size += n
	}
	in.Step(2 * size)
	return size
}

func (t textView) separator(in *Interp, v Value, complaint string) textView {
	separator := t.argument(in, v, complaint)
	if separator.len() == 0 {
		in.Raise(ValueError, "empty separator")
	}
	return separator
}

// partSteps is what it costs to put one part of a text in a list.
const partSteps = 20

func (t textView) appendPart(in *Interp, parts *List, part string) {
	in.Step(partSteps)
	parts.Append(in, t.part(in, part))
}

func splitText(in *Interp, a []Value, backwards bool) Value {
	t, most := textOf(a[0]), in.limitArgument(a[2])
	in.Alloc(ObjectSize)
	parts := new(List)
	switch {
	case a[1].Given():
		t.splitAt(in, parts, t.separator(in, a[1], "must be str or None, not %s").data, most, backwards)
	case backwards:
		t.splitAtSpacesBackwards(in, parts, most)
	default:
		t.splitAtSpaces(in, parts, most)
	}
	if backwards {
		slices.Reverse(parts.Items)
	}
	return Of(parts)
}

func (t textView) splitAt(in *Interp, parts *List, separator string, most int, backwards bool) {
	rest := t.data
	if len(separator) == 1 && most > len(rest) {
		most = t.countText(in, rest, separator, most)
		in.Reserve(most+1, ValueSize)
		parts.Items = make([]Value, 0, most+1)
	}
	for ; most > 0; most-- {
		var i int
		if backwards {
			i = in.findLastText(rest, separator)
		} else {
			i = in.findText(rest, separator)
		}
		if i < 0 {
			break
		}
		part := rest[:i]
		if rest = rest[i+len(separator):]; backwards {
			part, rest = rest, part
		}
		t.appendPart(in, parts, part)
	}
	t.appendPart(in, parts, rest)
}

func (t textView) splitAtSpaces(in *Interp, parts *List, most int) {
	var buffer [24]Value
	items := buffer[:0]
	for rest := t.data; ; most-- {
		if rest = rest[t.run(in, rest, true):]; rest == "" {
			break
		}
		size := len(rest)
		if most > 0 {
			size = t.run(in, rest, false)
		}
		in.Step(partSteps)
		in.Alloc(ValueSize)
		items, rest = append(items, t.part(in, rest[:size])), rest[size:]
	}
	in.Reserve(len(items), ValueSize)
	parts.Items = copyValues(items)
}

func (t textView) splitAtSpacesBackwards(in *Interp, parts *List, most int) {
	for rest := t.data; ; most-- {
		if rest = rest[:len(rest)-t.lastRun(in, rest, true)]; rest == "" {
			break
		}
		start := 0
		if most > 0 {
			start = len(rest) - t.lastRun(in, rest, false)
		}
		t.appendPart(in, parts, rest[start:])
		rest = rest[:start]
	}
}

func partitionText(in *Interp, a []Value, backwards bool) Value {
	t := textOf(a[0])
	separator := t.separator(in, a[1], "must be str, not %s").data
	start, missing := 0, 0
	if backwards {
		start = in.findLastText(t.data, separator)
	} else {
		start, missing = in.findText(t.data, separator), len(t.data)
	}
	end := start + len(separator)
	if start < 0 {
		start, end = missing, missing
	}
	return in.NewTuple(t.part(in, t.data[:start]), t.part(in, t.data[start:end]), t.part(in, t.data[end:]))
}

func (t textView) isLineBreak(r rune) bool {
	switch r {
	case '\n', '\r':
		return true
	case '\v', '\f', 0x1c, 0x1d, 0x1e:
		return t.kind == strKind
	case 0x85, 0x2028, 0x2029:
		return !t.narrow()
	}
	return false
}

func splitLines(in *Interp, a []Value) Value {
	t, keepEnds := textOf(a[0]), in.Truth(a[1])
	in.Step(len(t.data))
	in.Alloc(ObjectSize)
	lines, start := new(List), 0
	for i := 0; i < len(t.data); {
		r, size := t.first(t.data[i:])
		end := i
		if i += size; !t.isLineBreak(r) {
			continue
		}
		if r == '\r' && i < len(t.data) && t.data[i] == '\n' {
			i++
		}
		if keepEnds {
			end = i
		}
		t.appendPart(in, lines, t.data[start:end])
		start = i
	}
	if start < len(t.data) {
		t.appendPart(in, lines, t.data[start:])
	}
	return Of(lines)
}

func joinTexts(in *Interp, a []Value) Value {
	var items []Value
	switch o := a[1].Object().(type) {
	case *List:
		items = o.Items
	case *Tuple:
		items = o.Items
	default:
		if !in.Iterable(a[1]) {
			in.raiseAbout(a[1], TypeError, "can only join an iterable")
		}
		items = in.Collect(a[1])
		in.Step(8 * len(items))
	}
	t := textOf(a[0])
	in.Step(3 * len(items))
	gaps := max(len(items)-1, 0)
	size, length := gaps*len(t.data), gaps*t.len()
	for i, item := range items {
		if s, ok := item.Object().(*Str); ok && t.kind == strKind {
			size, length = size+len(s.Text), length+s.Len
			continue
		}
		part, ok := t.operand(item)
		if !ok && t.kind == strKind {
			in.raiseAbout(item, TypeError, "sequence item %d: expected str instance, %s found", i, in.TypeName(item))
		}
		if !ok {
			in.raiseAbout(item, TypeError, "sequence item %d: expected a bytes-like object, %s found", i, in.TypeName(item))
		}
		size, length = size+len(part.data), length+part.len()
	}
	result, data := t.kind.alloc(in, size, length)
	for i, item := range items {
		if i > 0 {
			data = writePiece(data, t.data)
		}
		if s, ok := item.Object().(*Str); ok {
			data = writePiece(data, s.Text)
		} else {
			data = writePiece(data, textOf(item.Unwrap()).data)
		}
	}
	return result
}

// writePiece copies s to the start of data, and returns the rest of data.
func writePiece(data []byte, s string) []byte {
	if len(s) == 1 { // quicker than a call
		data[0] = s[0]
	} else if s != "" {
		copy(data, s)
	}
	return data[len(s):]
}

func defineStrip(name string, left, right bool) {
	defineTextMethod(name+"(chars=None, /)", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		rest := t.data
		if !a[1].Given() {
			if left {
				rest = rest[t.run(in, rest, true):]
			}
			if right {
				rest = rest[:len(rest)-t.lastRun(in, rest, true)]
			}
			return t.part(in, rest)
		}
		if _, ok := t.operand(a[1]); !ok && t.kind == strKind {
			in.Raise(TypeError, "%s arg must be None or str", name)
		}
		unwanted := t.argument(in, a[1], "").data
		isUnwanted := func(item string) bool {
			in.Step(1 + searchSteps(len(unwanted), item))
			return strings.Contains(unwanted, item)
		}
		for left && rest != "" {
			_, size := t.first(rest)
			if !isUnwanted(rest[:size]) {
				break
			}
			rest = rest[size:]
		}
		for right && rest != "" {
			_, size := t.last(rest)
			if !isUnwanted(rest[len(rest)-size:]) {
				break
			}
			rest = rest[:len(rest)-size]
		}
		return t.part(in, rest)
	})
}
