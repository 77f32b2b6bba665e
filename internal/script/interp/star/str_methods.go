package star

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp"
)

func init() {
	borrow(strType, interp.StrType, "join partition rpartition removeprefix removesuffix")
	defineSearches()
	defineStrips()
	strType.Method("replace(old, new, count=-1, /)", replace)
	strType.Method("split(sep=None, maxsplit=-1, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		if limit := splitLimit(in, a); !a[1].Given() {
			return newParts(in, splitAtSpaces(textOf(a[0]), limit))
		}
		return callPython(in, interp.StrType.Lookup("split"), a)
	})
	strType.Method("rsplit(sep=None, maxsplit=-1, /)", rsplit)
	strType.Method("splitlines(keepends=False, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		keepEnds := toBool(in, a[1], "keepends")
		lines := in.NewList()
		for line := range strings.Lines(textOf(a[0])) {
			if !keepEnds {
				line = strings.TrimSuffix(line, "\n")
			}
			asList(lines).Append(in, newPart(in, line))
		}
		return lines
	})
}

// defineSearches defines the methods that look at a part of a string. Unlike Python's, they take a start
// beyond the end for an empty part.
func defineSearches() {
	// delegate defines a method as Python's, with the part's bounds made plain.
	delegate := func(name string) {
		method := interp.StrType.Lookup(name)
		strType.Method(name+"(sub, start=None, end=None, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
			text := textOf(a[0])
			from, to := span(in, a[2], a[3], len(text))
			if sub, ok := a[1].Text(); ok && sub == "" && name == "count" { // an empty string lies between code points, not bytes
				in.Step(to - from)
				return interp.Int(utf8.RuneCountInString(text[from:to]) + 1)
			}
			return in.Call(method, a[0], a[1], interp.Int(from), interp.Int(to))
		})
	}
	for name := range strings.FieldsSeq("count find rfind index rindex startswith endswith") {
		delegate(name)
	}
}

// defineStrips defines the methods that trim a string. No characters, like an omitted argument, stand for white space.
func defineStrips() {
	strip := func(name string, trim func(string, func(rune) bool) string) {
		strType.Method(name+`(characters="", /)`, func(in *interp.Interp, a []interp.Value) interp.Value {
			characters := ""
			if a[1].IsSet() {
				characters = in.ToText(a[1], name+"() argument")
			}
			kept := trim(textOf(a[0]), func(r rune) bool {
				in.Step(1 + len(characters)>>3)
				return strings.ContainsRune(characters, r) || characters == "" && unicode.IsSpace(r)
			})
			if len(kept) == len(textOf(a[0])) {
				return a[0]
			}
			return newPart(in, kept)
		})
	}
	strip("strip", strings.TrimFunc)
	strip("lstrip", strings.TrimLeftFunc)
	strip("rstrip", strings.TrimRightFunc)
}

func replace(in *interp.Interp, a []interp.Value) interp.Value {
	count := toInt(in, a[3].Or(interp.Int(-1)))
	if old := in.ToText(a[1], "replace() argument 1"); old != "" {
		return callPython(in, interp.StrType.Lookup("replace"), a)
	}
	text, with := textOf(a[0]), in.ToText(a[2], "replace() argument 2")
	in.Step(len(text))
	if places := utf8.RuneCountInString(text) + 1; count < 0 || count > places {
		count = places
	}
	in.Reserve(count, len(with))
	return in.NewStr(strings.Replace(text, "", with, count))
}

// splitLimit returns how often split or rsplit may cut. It counts the work of cutting at white space, which is
// Go's and not Python's.
func splitLimit(in *interp.Interp, a []interp.Value) int {
	size, limit := len(textOf(a[0])), toInt(in, a[2].Or(interp.Int(-1)))
	if limit < 0 || limit > size {
		limit = size
	}
	if !a[1].Given() {
		in.Step(size)
		in.Reserve(min(limit, size/2), 2*interp.ValueSize)
	}
	return limit
}

func newParts(in *interp.Interp, parts []string) interp.Value {
	items := make([]interp.Value, len(parts))
	for i, part := range parts {
		items[i] = newPart(in, part)
	}
	return in.NewList(items...)
}

// rsplit finds the separators from the left, which matters if they overlap.
func rsplit(in *interp.Interp, a []interp.Value) interp.Value {
	limit := splitLimit(in, a)
	if !a[1].Given() {
		return newParts(in, rsplitAtSpaces(textOf(a[0]), limit))
	}
	parts := asList(in.Call(interp.StrType.Lookup("split"), a[0], a[1])).Items
	uncut := max(len(parts)-limit, 1)
	first := in.CallMethod(a[1], "join", in.NewTuple(parts[:uncut]...))
	return in.NewList(append([]interp.Value{first}, parts[uncut:]...)...)
}

func splitAtSpaces(text string, limit int) (parts []string) {
	for {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		end := strings.IndexFunc(text, unicode.IsSpace)
		switch {
		case text == "":
			return parts
		case end < 0 || len(parts) == limit:
			return append(parts, text)
		}
		parts, text = append(parts, text[:end]), text[end:]
	}
}

func rsplitAtSpaces(text string, limit int) (parts []string) {
	for {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
		if text == "" {
			break
		}
		start := 0
		if len(parts) < limit {
			start = len(strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsSpace(r) }))
		}
		parts, text = append(parts, text[start:]), text[:start]
	}
	slices.Reverse(parts)
	return parts
}
