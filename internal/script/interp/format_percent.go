package interp

import (
	"math"
	"strings"
	"unicode/utf8"
)

// percentFormatter is the state of one use of % on a text.
type percentFormatter struct {
	in       *Interp
	template textView
	rest     string  // of the template
	args     []Value // those that are left
	mapping  Value   // unset unless the operand could be one
}

func (in *Interp) formatPercent(template textView, operand Value) Value {
	in.Step(4 + len(template.data)/4)
	top, pinned := in.top, in.pinnedFrom
	if pinned < 0 {
		in.pinnedFrom = in.allocated
	}
	p := percentFormatter{in: in, template: template, rest: template.data}
	_, isStr := operand.Text()
	if tuple, ok := operand.Unwrap().Object().(*Tuple); ok {
		p.args = tuple.Items
	} else {
		p.args = in.push(1)
		p.args[0] = operand
		if _, sameKind := template.operand(operand); !isStr && !sameKind && in.TypeOf(operand).GetItem != nil {
			p.mapping = operand
		}
	}
	b := in.NewTextBuilder()
	for found := true; found; {
		var literal string
		literal, p.rest, found = strings.Cut(p.rest, "%")
		b.Write(literal)
		if found {
			in.Step(6)
			p.writeConversion(&b)
		}
	}
	if len(p.args) > 0 && !p.mapping.IsSet() {
		in.Raise(TypeError, "not all arguments converted during %s formatting", p.pick("string", "bytes"))
	}
	result := b.valueOf(template.kind)
	in.top, in.pinnedFrom = top, pinned
	return result
}

// pick returns the wording for the template's type.
func (p *percentFormatter) pick(forStr, forBytes string) string {
	if p.template.kind == strKind {
		return forStr
	}
	return forBytes
}

func (p *percentFormatter) take(c byte) bool {
	found := p.rest != "" && p.rest[0] == c
	if found {
		p.rest = p.rest[1:]
	}
	return found
}

func (p *percentFormatter) nextArgument() (v Value) {
	if len(p.args) == 0 {
		p.in.Raise(TypeError, "not enough arguments for format string")
	}
	v, p.args = p.args[0], p.args[1:]
	return v
}

// selectByKey reads a key up to its closing bracket, and makes its value the only argument.
func (p *percentFormatter) selectByKey() {
	if !p.mapping.IsSet() {
		p.in.Raise(TypeError, "format requires a mapping")
	}
	open := 1
	for i := range len(p.rest) {
		switch p.rest[i] {
		case '(':
			open++
		case ')':
			open--
		}
		if open == 0 {
			key := min(p.template.kind, bytesKind).copy(p.in, p.rest[:i], p.template.lengthOf(p.rest[:i]))
			p.args, p.rest = []Value{p.in.GetItem(p.mapping, key)}, p.rest[i+1:]
			return
		}
	}
	p.in.Raise(ValueError, "incomplete format key")
}

// number reads a width or a precision.
func (p *percentFormatter) number(name string, most int) (n int) {
	if p.take('*') {
		v := p.nextArgument()
		if !isPlainInt(v.Unwrap()) {
			p.in.Raise(TypeError, "* wants int")
		}
		return max(p.in.ToInt(v), -math.MaxInt)
	}
	for ; p.rest != "" && p.rest[0]-'0' < 10; p.rest = p.rest[1:] {
		digit := int(p.rest[0] - '0')
		if n > (most-digit)/10 {
			p.in.Raise(ValueError, "%s too big", name)
		}
		n = n*10 + digit
	}
	return n
}

// parseSpec reads everything from the flags to the verb. The alignment is '=' for the flag 0.
func (p *percentFormatter) parseSpec() formatSpec {
	f := formatSpec{fill: " ", align: '>', precision: -1}
	for flags := true; flags; {
		switch {
		case p.take('-'):
			f.align = '<'
		case p.take('0'):
			if f.align == '>' {
				f.align = '='
			}
		case p.take('+'):
			f.sign = '+'
		case p.take(' '):
			f.sign = max(f.sign, ' ')
		case p.take('#'):
			f.alternate = true
		default:
			flags = false
		}
	}
	if f.width = p.number("width", math.MaxInt); f.width < 0 {
		f.width, f.align = -f.width, '<'
	}
	if p.take('.') {
		f.precision = max(p.number(p.pick("precision", "prec"), math.MaxInt32), 0)
	}
	if p.rest != "" && (p.rest[0] == 'h' || p.rest[0] == 'l' || p.rest[0] == 'L') {
		p.rest = p.rest[1:]
	}
	if p.rest == "" {
		p.in.Raise(ValueError, "incomplete format")
	}
	var size int
	f.verb, size = p.template.first(p.rest)
	p.rest = p.rest[size:]
	return f
}

func (p *percentFormatter) writeConversion(b *TextBuilder) {
	if p.take('%') {
		b.writeByte('%')
		return
	}
	if len(p.args) > 0 && p.rest != "" && p.template.kind == strKind {
		v, verb := p.args[0], p.rest[0]
		if _, isStr := v.Object().(*Str); verb == 's' && isStr || (verb == 's' || verb == 'd') && v.IsInt() { // the usual cases
			p.args, p.rest = p.args[1:], p.rest[1:]
			b.WriteFormatted(v, "")
			return
		}
	}
	if p.take('(') {
		p.selectByKey()
	}
	f := p.parseSpec()
	v := p.nextArgument()
	if f.align == '=' {
		f.fill = "0"
	}
	switch f.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		f.integer(b, p.toInteger(v, f.verb))
	case 'e', 'E', 'f', 'F', 'g', 'G':
		x, ok := p.in.TryFloat(v)
		if !ok {
			p.in.raiseAbout(v, TypeError, p.pick("must be real number, not %s", "float argument required, not %s"), p.in.TypeName(v))
		}
		f.float(b, x)
	default:
		if f.fill = " "; f.verb == 'c' {
			f.precision = -1
		}
		f.padText(b, p.toText(v, f.verb))
	}
}

func (p *percentFormatter) toInteger(v Value, verb rune) Value {
	in, needed := p.in, "an integer"
	if n := v.Unwrap(); isPlainInt(n) {
		return n
	}
	if verb == 'd' || verb == 'i' || verb == 'u' {
		if v.Type().Lookup("__int__").IsSet() {
			return in.intByProtocol(v)
		}
		needed = "a real number"
	}
	n := in.TryIndex(v)
	if !n.IsSet() {
		if verb == 'i' && p.template.kind != strKind {
			verb = 'd'
		}
		in.raiseAbout(v, TypeError, "%%%c format: %s is required, not %s", verb, needed, in.TypeName(v))
	}
	return n
}

func (p *percentFormatter) toText(v Value, verb rune) textView {
	in, forStr := p.in, p.template.kind == strKind
	switch {
	case verb == 's' && forStr:
		return in.strText(in.Str(v))
	case verb == 'r' && forStr:
		return in.strText(in.Repr(v))
	case verb == 'r' || verb == 'a':
		return in.strText(in.ASCII(v))
	case verb == 'c':
		return p.toCharacter(v)
	case (verb == 's' || verb == 'b') && !forStr:
		t, ok := p.template.operand(in.bytesByProtocol(v).Or(v))
		if !ok {
			in.Raise(TypeError, "%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", in.TypeName(v))
		}
		return t
	}
	shown := verb
	if forStr && (verb < 0x1f || verb >= utf8.RuneSelf-1) {
		shown = '?'
	}
	index := p.template.len() - p.template.lengthOf(p.rest) - 1
	in.Raise(ValueError, "unsupported format character '%c' (0x%x) at index %d", shown, verb, index)
	return textView{}
}

func (p *percentFormatter) toCharacter(v Value) textView {
	in := p.in
	if t, ok := p.template.operand(v); ok && t.len() == 1 {
		return t
	}
	n := in.TryIndex(v)
	if !n.IsSet() {
		in.Raise(TypeError, "%s", p.pick("%c requires int or char", "%c requires an integer in range(256) or a single byte"))
	}
	if p.template.kind == strKind {
		return in.strText(in.formatCharacter(n))
	}
	code := in.clampedIndex(n)
	if code < 0 || code > 255 {
		in.Raise(OverflowError, "%%c arg not in range(256)")
	}
	return textView{data: string([]byte{byte(code)}), length: 1}
}
