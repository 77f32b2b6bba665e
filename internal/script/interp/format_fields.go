package interp

import (
	"strings"
	"unicode/utf8"
)

func init() {
	StrType.Method("format(*args, **kwargs)", func(in *Interp, a []Value) Value {
		f := fieldFormatter{in: in, args: a[2:], mapping: a[1]}
		return f.format(textOf(a[0]).data)
	})
	StrType.Method("format_map(mapping, /)", func(in *Interp, a []Value) Value {
		f := fieldFormatter{in: in, mapping: a[1], namesOnly: true}
		return f.format(textOf(a[0]).data)
	})
}

// fieldFormatter is the state of one call of str.format.
type fieldFormatter struct {
	in        *Interp
	args      []Value
	mapping   Value // may be unset
	namesOnly bool
	automatic int // how many fields had no number
	numbered  bool
}

func (f *fieldFormatter) format(template string) Value {
	b := f.in.NewTextBuilder()
	f.write(&b, template, 0)
	return b.Value()
}

func (f *fieldFormatter) fail(message string) { f.in.Raise(ValueError, "%s", message) }

func (f *fieldFormatter) write(b *TextBuilder, s string, depth int) {
	if depth > 1 {
		f.fail("Max string recursion exceeded")
	}
	f.in.Step(len(s) / 2)
	for {
		i := 0
		for i < len(s) && s[i] != '{' && s[i] != '}' {
			i++
		}
		b.Write(s[:i])
		switch s = s[i:]; {
		case s == "":
			return
		case len(s) > 1 && s[1] == s[0]:
			b.writeByte(s[0])
			s = s[2:]
		case len(s) == 1 || s[0] == '}':
			f.fail("Single '" + s[:1] + "' encountered in format string")
		default:
			s = f.writeField(b, s[1:], depth)
		}
	}
}

// writeField writes the field that s is inside, and returns what follows it.
func (f *fieldFormatter) writeField(b *TextBuilder, s string, depth int) string {
	in := f.in
	in.Step(4)
	name, s := f.cutFieldName(s)
	var conversion rune
	if s[0] == '!' {
		if len(s) == 1 {
			f.fail("end of string while looking for conversion specifier")
		}
		var size int
		conversion, size = utf8.DecodeRuneInString(s[1:])
		if s = s[1+size:]; s != "" && s[0] != ':' && s[0] != '}' {
			f.fail("expected ':' after conversion specifier")
		}
	}
	spec, rest, nested := f.cutFieldSpec(s)
	v := f.lookUp(name)
	if conversion != 0 {
		v = in.converted(v, conversion)
	}
	if nested {
		inner := in.NewTextBuilder()
		f.write(&inner, spec, depth+1)
		spec = inner.String()
	}
	b.WriteFormatted(v, spec)
	return rest
}

// converted applies a field's !s, !r or !a.
func (in *Interp) converted(v Value, conversion rune) Value {
	switch conversion {
	case 's':
		return in.NewStr(in.Str(v))
	case 'r':
		return in.NewStr(in.Repr(v))
	case 'a':
		return in.NewStr(in.ASCII(v))
	}
	in.Raise(ValueError, "Unknown conversion specifier %s", showFormatCode(conversion))
	return Value{}
}

// cutFieldName returns a rest that starts with !, : or }.
func (f *fieldFormatter) cutFieldName(s string) (name, rest string) {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '!', ':', '}':
			return s[:i], s[i:]
		case '{':
			f.fail("unexpected '{' in field name")
		case '[':
			for i < len(s) && s[i] != ']' {
				i++
			}
		}
	}
	f.fail("expected '}' before end of string")
	return "", ""
}

func (f *fieldFormatter) cutFieldSpec(s string) (spec, rest string, nested bool) {
	s = strings.TrimPrefix(s, ":")
	open := 1
	for i := range len(s) {
		switch s[i] {
		case '{':
			open, nested = open+1, true
		case '}':
			if open--; open == 0 {
				return s[:i], s[i+1:], nested
			}
		}
	}
	f.fail("unmatched '{' in format spec")
	return "", "", false
}

// cutAttribute splits a field's name before its next . or [.
func cutAttribute(s string) (name, rest string) {
	i := 0
	for i < len(s) && s[i] != '.' && s[i] != '[' {
		i++
	}
	return s[:i], s[i:]
}

// key returns the int or str that a part of a field's name stands for.
func (f *fieldFormatter) key(name string) Value {
	if n, rest := f.in.cutFormatNumber(name); rest == "" {
		return Int(n)
	}
	return f.in.copyStr(name, f.in.strLen(name))
}

func (f *fieldFormatter) lookUp(name string) Value {
	first, rest := cutAttribute(name)
	v := f.argument(first)
	for rest != "" {
		f.in.Step(8)
		var part string
		var closed bool
		kind := rest[0]
		switch kind {
		case '.':
			part, rest = cutAttribute(rest[1:])
		case '[':
			if part, rest, closed = strings.Cut(rest[1:], "]"); !closed {
				f.fail("Missing ']' in format string")
			}
		default:
			f.fail("Only '.' or '[' may follow ']' in format field specifier")
		}
		switch {
		case part == "":
			f.fail("Empty attribute in format string")
		case kind == '.':
			v = f.in.GetAttr(v, strings.Clone(part))
		default:
			v = f.in.GetItem(v, f.key(part))
		}
	}
	return v
}

func (f *fieldFormatter) argument(name string) Value {
	index := f.automatic
	if name == "" {
		if f.numbered {
			f.fail("cannot switch from manual field specification to automatic field numbering")
		}
		f.automatic++
	} else {
		key := f.key(name)
		if !key.IsInt() {
			if !f.mapping.IsSet() {
				f.in.RaiseKeyError(Of(f.in.NewDict()), key)
			}
			return f.in.GetItem(f.mapping, key)
		}
		if f.automatic > 0 {
			f.fail("cannot switch from automatic field numbering to manual field specification")
		}
		index, f.numbered = int(key.Int64()), true
	}
	if f.namesOnly {
		f.fail("Format string contains positional fields")
	}
	if index >= len(f.args) {
		f.in.Raise(IndexError, "Replacement index %d out of range for positional args tuple", index)
	}
	return f.args[index]
}
