package stdlib

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp"
)

// jsonReader reads JSON as CPython does, with NaN and Infinity, and with the same errors.
type jsonReader struct {
	in       *interp.Interp
	document interp.Value
	text     string
	pos      int
	strict   bool
	// Each hook is a function or None.
	objectHook, pairsHook, floatHook, intHook, constantHook interp.Value
}

func init() {
	newModule("json").from("_pyjson", "dump dumps load loads JSONDecodeError JSONEncoder JSONDecoder").contains("decoder")
	newModule("json.decoder").from("_pyjson", "JSONDecodeError JSONDecoder")
	native.Func("read_json(text, strict, object_hook, pairs_hook, float_hook, int_hook, constant_hook, /)",
		func(in *interp.Interp, a []interp.Value) interp.Value {
			r := jsonReader{in, a[0], in.ToText(a[0], "the JSON object"), 0, in.Truth(a[1]), a[2], a[3], a[4], a[5], a[6]}
			in.Step(len(r.text))
			v := r.value()
			r.peek()
			if r.pos < len(r.text) {
				r.fail("Extra data", r.pos)
			}
			return v
		})
	native.Func("quote_json(text, ensure_ascii, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		return quoteJSON(in, in.ToText(a[0], "first argument"), in.Truth(a[1]))
	})
}

func (r *jsonReader) fail(message string, pos int) {
	in := r.in
	class := in.Import("_pyjson").Get("JSONDecodeError")
	in.Throw(interp.AsException(in.Call(class, in.NewStr(message), r.document, interp.Int(utf8.RuneCountInString(r.text[:pos])))))
}

// peek skips white space, and returns the next byte, or 0 at the end.
func (r *jsonReader) peek() byte {
	for ; r.pos < len(r.text); r.pos++ {
		if c := r.text[r.pos]; c != ' ' && c != '\t' && c != '\n' && c != '\r' {
			return c
		}
	}
	return 0
}

func (r *jsonReader) accept(token string) bool {
	found := strings.HasPrefix(r.text[r.pos:], token)
	if found {
		r.pos += len(token)
	}
	return found
}

func (r *jsonReader) acceptMark(c byte) bool {
	found := r.peek() == c
	if found {
		r.pos++
	}
	return found
}

func (r *jsonReader) value() interp.Value {
	r.in.Step(8)
	switch c, start := r.peek(), r.pos; {
	case c == '"':
		return r.string()
	case r.accept("{"):
		return r.object()
	case r.accept("["):
		list := r.in.NewList()
		r.items(']', func() { list.Object().(*interp.List).Append(r.in, r.value()) })
		return list
	case r.accept("null"):
		return interp.None
	case r.accept("true"), r.accept("false"):
		return interp.Bool(c == 't')
	case r.accept("NaN"), r.accept("Infinity"), r.accept("-Infinity"):
		return r.convert(start, r.constantHook, interp.FloatType)
	}
	return r.number()
}

// items reads what is between brackets, after the first of them.
func (r *jsonReader) items(closing byte, item func()) {
	if r.acceptMark(closing) {
		return
	}
	r.in.Enter()
	item()
	for !r.acceptMark(closing) {
		if !r.acceptMark(',') {
			r.fail("Expecting ',' delimiter", r.pos)
		}
		item()
	}
	r.in.Leave()
}

func (r *jsonReader) object() interp.Value {
	in := r.in
	dict := in.NewDict()
	var pairs []interp.Value
	r.items('}', func() {
		if r.peek() != '"' {
			r.fail("Expecting property name enclosed in double quotes", r.pos)
		}
		key := r.string()
		if !r.acceptMark(':') {
			r.fail("Expecting ':' delimiter", r.pos)
		}
		if value := r.value(); r.pairsHook.Given() {
			pairs = append(pairs, in.NewTuple(key, value))
		} else {
			dict.Set(in, key, value)
		}
	})
	switch {
	case r.pairsHook.Given():
		return in.Call(r.pairsHook, in.NewList(pairs...))
	case r.objectHook.Given():
		return in.Call(r.objectHook, interp.Of(dict))
	}
	return interp.Of(dict)
}

// digitsAfter moves past a prefix and the digits that follow it, if there are any.
func (r *jsonReader) digitsAfter(prefixes ...string) bool {
	start := r.pos
	for _, prefix := range prefixes {
		if !r.accept(prefix) {
			continue
		}
		first := r.pos
		for r.pos < len(r.text) && r.text[r.pos]-'0' < 10 {
			r.pos++
		}
		if r.pos > first {
			return true
		}
		r.pos = start
	}
	return false
}

func (r *jsonReader) number() interp.Value {
	start := r.pos
	if !r.accept("0") && !r.accept("-0") && !r.digitsAfter("", "-") {
		r.fail("Expecting value", start)
	}
	fraction := r.digitsAfter(".")
	if r.digitsAfter("e", "E", "e-", "E-", "e+", "E+") || fraction {
		return r.convert(start, r.floatHook, interp.FloatType)
	}
	if n, err := strconv.ParseInt(r.text[start:r.pos], 10, 64); err == nil && !r.intHook.Given() {
		return interp.Int64(n)
	}
	return r.convert(start, r.intHook, interp.IntType)
}

// convert passes the text of the last token to a hook, or else to a type.
func (r *jsonReader) convert(start int, hook interp.Value, t *interp.Type) interp.Value {
	if !hook.Given() {
		hook = interp.Of(t)
	}
	return r.in.Call(hook, r.in.NewStr(strings.Clone(r.text[start:r.pos])))
}

const (
	jsonEscapes = `"\bfnrt/`
	jsonEscaped = "\"\\\b\f\n\r\t/"
)

func (r *jsonReader) string() interp.Value {
	var text []byte
	start := r.pos
	for r.pos++; r.pos < len(r.text); {
		c := r.text[r.pos]
		r.pos++
		switch {
		case c == '"':
			return r.in.NewStr(string(text))
		case c < ' ' && r.strict:
			r.fail("Invalid control character at", r.pos-1)
		case c != '\\':
			text = append(text, c)
		case r.accept("u"):
			text = utf8.AppendRune(text, r.codePoint())
		case r.pos < len(r.text):
			i := strings.IndexByte(jsonEscapes, r.text[r.pos])
			if i < 0 {
				r.fail(`Invalid \escape`, r.pos-1)
			}
			text = append(text, jsonEscaped[i])
			r.pos++
		}
	}
	r.fail("Unterminated string starting at", start)
	return interp.None
}

func (r *jsonReader) codePoint() rune {
	c := r.codeUnit()
	if !utf16.IsSurrogate(c) {
		return c
	}
	if r.accept(`\u`) {
		if c = utf16.DecodeRune(c, r.codeUnit()); c != utf8.RuneError {
			return c
		}
	}
	r.in.Refuse("half of a surrogate pair in JSON", `Write both halves, as in "\ud83d\ude00", or the character itself.`)
	return 0
}

func (r *jsonReader) codeUnit() rune {
	n, err := strconv.ParseUint(r.text[r.pos:min(r.pos+4, len(r.text))], 16, 16)
	if err != nil || r.pos+4 >= len(r.text) {
		r.fail(`Invalid \uXXXX escape`, r.pos-1)
	}
	r.pos += 4
	return rune(n)
}

func quoteJSON(in *interp.Interp, text string, ensureASCII bool) interp.Value {
	const hex = "0123456789abcdef"
	in.Reserve(len(text), 6)
	in.Step(len(text))
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for _, c := range text {
		switch i := strings.IndexRune(jsonEscaped, c); {
		case i >= 0 && c != '/':
			quoted = append(quoted, '\\', jsonEscapes[i])
		case c < ' ' || c > '~' && ensureASCII:
			for _, unit := range utf16.AppendRune(nil, c) {
				quoted = append(quoted, '\\', 'u', hex[unit>>12], hex[unit>>8&15], hex[unit>>4&15], hex[unit&15])
			}
		default:
			quoted = utf8.AppendRune(quoted, c)
		}
	}
	return in.NewStr(string(append(quoted, '"')))
}
