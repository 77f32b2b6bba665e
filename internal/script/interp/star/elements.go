package star

import (
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// elements is an iterable view of a string or of bytes, which are not iterable themselves.
type elements struct {
	text string
	kind int // an index of elementKinds
}

var (
	stringElemsType = interp.NewType("starlark.elems", nil)
	codePointsType  = interp.NewType("starlark.codepoints", nil)
	bytesElemsType  = interp.NewType("starlark.bytes_elems", nil)
	cursorType      = interp.NewType("starlark.iterator", nil)
)

var elementKinds = [...]struct {
	owner   *interp.Type
	method  string
	typ     *interp.Type
	numbers bool
}{
	{strType, "elems", stringElemsType, false},
	{strType, "elem_ords", stringElemsType, true},
	{strType, "codepoints", codePointsType, false},
	{strType, "codepoint_ords", codePointsType, true},
	{bytesType, "elems", bytesElemsType, true},
}

func asElements(v interp.Value) *elements { return v.Object().(*elements) }

func (e *elements) Type() *interp.Type { return elementKinds[e.kind].typ }

func (e *elements) State(c *interp.Codec) {
	c.String(&e.text)
	c.Int(&e.kind)
	c.Check(e.kind >= 0 && e.kind < len(elementKinds))
}

// at returns the element that starts at an offset, and its size in bytes.
func (e *elements) at(in *interp.Interp, offset int) (element interp.Value, size int) {
	kind := &elementKinds[e.kind]
	r, size := rune(e.text[offset]), 1
	if kind.typ == codePointsType {
		r, size = utf8.DecodeRuneInString(e.text[offset:])
	}
	switch {
	case kind.numbers:
		return interp.Int(int(r)), size
	case kind.typ == codePointsType && r == utf8.RuneError:
		return in.NewStr(string(r)), size
	case r < utf8.RuneSelf:
		return in.NewStr(e.text[offset : offset+1]), size // such a string is shared, so it needs no copy
	}
	return newPart(in, e.text[offset:offset+size]), size
}

// cursor is an iterator over elements.
type cursor struct {
	of     *elements
	offset int
}

func (*cursor) Type() *interp.Type { return cursorType }

func (it *cursor) State(c *interp.Codec) {
	interp.Pointer(c, &it.of)
	c.Int(&it.offset)
}

func init() {
	interp.Register[elements]("starlark.elements")
	interp.Register[cursor]("starlark.cursor")
	stringElemsType.Name, codePointsType.Name, bytesElemsType.Name = "string.elems", "string.codepoints", "bytes.elems"
	for i, kind := range elementKinds {
		prefix, contents := "", textOf
		if kind.owner == bytesType {
			prefix, contents = "b", dataOf
		}
		kind.owner.Method(kind.method+"()", func(in *interp.Interp, a []interp.Value) interp.Value {
			in.Alloc(interp.ObjectSize)
			return interp.Of(&elements{contents(a[0]), i})
		})
		kind.typ.Slots = interp.Slots{
			Hash: interp.Unhashable, Compare: compareElements, Iter: iterateElements, Contains: refuseContains,
			Truth: func(*interp.Interp, interp.Value) bool { return true },
			Repr: func(in *interp.Interp, v interp.Value) string {
				return prefix + quote(in, asElements(v).text) + "." + elementKinds[asElements(v).kind].method + "()"
			},
		}
	}
	stringElemsType.Len = func(_ *interp.Interp, v interp.Value) int { return len(asElements(v).text) }
	stringElemsType.GetItem = getElement
	cursorType.Next = func(in *interp.Interp, v interp.Value) interp.Value {
		it := v.Object().(*cursor)
		if it.offset >= len(it.of.text) {
			return interp.Value{}
		}
		in.Step(1)
		element, size := it.of.at(in, it.offset)
		it.offset += size
		return element
	}
}

func compareElements(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
	other, ok := y.Object().(*elements)
	if !ok || op != syntax.Eq {
		return interp.NotImplemented
	}
	in.Step(len(other.text) >> 7)
	return interp.Bool(*asElements(x) == *other)
}

func iterateElements(in *interp.Interp, v interp.Value) interp.Value {
	in.Alloc(interp.ObjectSize)
	return interp.Of(&cursor{of: asElements(v)})
}

func refuseContains(in *interp.Interp, v, _ interp.Value) bool {
	in.Raise(interp.TypeError, "'in' cannot search a '%s' object", in.TypeName(v))
	return false
}

func getElement(in *interp.Interp, v, key interp.Value) interp.Value {
	e, i := asElements(v), toInt32(in, key)
	if i < 0 {
		i += len(e.text)
	}
	if i < 0 || i >= len(e.text) {
		in.Raise(interp.IndexError, "string index out of range")
	}
	element, _ := e.at(in, i)
	return element
}
