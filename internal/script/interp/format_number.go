package interp

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (b *TextBuilder) formatInt(v Value, spec string) {
	in := b.in
	f := in.parseFormatSpec(spec, v, '>', 'd')
	switch f.verb {
	case 'e', 'E', 'f', 'F', 'g', 'G', '%':
		f.float(b, in.ToFloat(v))
		return
	case 'b', 'c', 'd', 'n', 'o', 'x', 'X':
	default:
		in.raiseUnknownFormat(&f, v)
	}
	switch {
	case f.precision >= 0:
		in.Raise(ValueError, "Precision not allowed in integer format specifier")
	case f.positiveZero:
		in.Raise(ValueError, "Negative zero coercion (z) not allowed in integer format specifier")
	case f.verb != 'c':
		f.integer(b, v)
		return
	case f.sign != 0:
		in.Raise(ValueError, "Sign not allowed with integer format specifier 'c'")
	case f.alternate:
		in.Raise(ValueError, "Alternate form (#) not allowed with integer format specifier 'c'")
	case !isSmallInt(v):
		in.Raise(OverflowError, "Python int too large to convert to C long")
	}
	f.pad(b, "", in.formatCharacter(v), 1)
}

func (in *Interp) formatCharacter(n Value) string {
	code := in.clampedIndex(n)
	if code < 0 || code > utf8.MaxRune {
		in.Raise(OverflowError, "%%c arg not in range(0x110000)")
	}
	return in.character(code)
}

// integer writes a plain int. The precision is the least number of digits.
func (f *formatSpec) integer(b *TextBuilder, v Value) {
	in, base, prefix, group := b.in, 10, "", 3
	switch f.verb {
	case 'b':
		base = 2
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	}
	if base != 10 {
		group = 4
		if f.alternate {
			prefix = "0" + string(f.verb)
		}
	}
	var buffer [24]byte
	digits, negative := strings.CutPrefix(viewOf(in.appendInt(buffer[:0], v, base)), "-")
	if f.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	if f.precision > len(digits) {
		in.Reserve(f.precision, 4)
		digits = strings.Repeat("0", f.precision-len(digits)) + digits
	}
	prefix = f.signText(negative) + prefix
	digits = f.grouped(in, digits, group, len(prefix))
	f.pad(b, prefix, digits, len(prefix)+len(digits))
}

func (f *formatSpec) signText(negative bool) string {
	switch {
	case negative:
		return "-"
	case f.sign == '+':
		return "+"
	case f.sign == ' ':
		return " "
	}
	return ""
}

// grouped puts separators between digits. Zeros that pad the number are grouped too, to fill what the number's
// other characters leave of the width.
func (f *formatSpec) grouped(in *Interp, digits string, group, others int) string {
	if f.grouping == 0 {
		return digits
	}
	count := len(digits)
	if room := f.width - others; f.fill == "0" && f.align == '=' && room > 0 {
		count = max(count, room-(room-1)/(group+1))
	}
	in.Reserve(count, 3)
	in.Step(8 + count)
	out := make([]byte, 0, count+count/group)
	for left := count; left > 0; left-- {
		if left < count && left%group == 0 {
			out = append(out, f.grouping)
		}
		if left > len(digits) {
			out = append(out, '0')
		} else {
			out = append(out, digits[len(digits)-left])
		}
	}
	return string(out)
}

func (b *TextBuilder) formatFloat(v Value, spec string) {
	in := b.in
	f := in.parseFormatSpec(spec, v, '>', 0)
	switch f.verb {
	case 0, 'e', 'E', 'f', 'F', 'g', 'G', 'n', '%':
	default:
		in.raiseUnknownFormat(&f, v)
	}
	f.float(b, v.Float64())
}

func (f *formatSpec) float(b *TextBuilder, x float64) {
	in := b.in
	if f.precision > math.MaxInt32 {
		in.Raise(ValueError, "precision too big")
	}
	suffix := ""
	if f.verb == '%' {
		x, suffix = x*100, "%"
	}
	negative := math.Signbit(x) && !math.IsNaN(x)
	var buffer [32]byte
	body := f.floatDigits(in, buffer[:0], math.Abs(x)) + suffix
	if f.positiveZero && !strings.ContainsAny(body, "123456789i") {
		negative = false
	}
	if f.verb >= 'E' && f.verb <= 'G' {
		body = strings.ToUpper(body)
	}
	sign := f.signText(negative)
	if whole := countDigits(body, 10); f.grouping != 0 && whole > 0 {
		body = f.grouped(in, body[:whole], 3, len(sign)+len(body)-whole) + body[whole:]
	}
	f.pad(b, sign, body, len(sign)+len(body))
}

// floatDigits writes a float that has no sign, in lower case. The result may be in the buffer.
func (f *formatSpec) floatDigits(in *Interp, buffer []byte, x float64) (s string) {
	precision := f.precision
	if precision < 0 {
		precision = 6
	}
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return FloatRepr(x)
	case f.verb == 0 && f.precision < 0:
		s = in.Repr(Float(x))
	case f.verb == 'f' || f.verb == 'F' || f.verb == '%':
		s = in.roundedDigits(buffer, x, 'f', precision)
	case f.verb == 'e' || f.verb == 'E':
		s = in.roundedDigits(buffer, x, 'e', precision)
	default:
		s = f.significantDigits(in, x, max(precision, 1))
	}
	if f.alternate && !strings.Contains(s, ".") {
		whole := countDigits(s, 10)
		return s[:whole] + "." + s[whole:]
	}
	return s
}

// significantDigits writes the general format, which has an exponent only if the number needs one.
func (f *formatSpec) significantDigits(in *Interp, x float64, precision int) string {
	const mostDigits = 800 // any more are zeros
	in.Step(2 * floatTextSteps)
	if !f.alternate {
		precision = min(precision, mostDigits)
	}
	s := in.roundedDigits(nil, x, 'e', precision-1)
	e := strings.LastIndexByte(s, 'e')
	digits, suffix := s[:e], s[e:]
	exponent, _ := parseExponent(suffix, 'e')
	limit := precision
	if f.verb == 0 { // a digit must follow the point
		limit--
	}
	if exponent >= -4 && exponent < limit {
		digits, suffix = in.roundedDigits(nil, x, 'f', precision-1-exponent), ""
	}
	if !f.alternate && strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if f.verb == 0 && suffix == "" && !strings.Contains(digits, ".") {
		suffix = ".0"
	}
	return digits + suffix
}

// roundedDigits is strconv.FormatFloat, counted, for a float that has no sign. The result may be in the buffer.
func (in *Interp) roundedDigits(buffer []byte, x float64, verb byte, precision int) string {
	in.stepFloatDigits(x, verb, precision)
	if scaled, ok := scaleAndRound(x, precision); ok && verb == 'f' && x >= 1 { // much quicker, for the usual case
		digits := strconv.AppendInt(buffer, int64(scaled), 10)
		if precision > 0 {
			point := len(digits) - precision
			digits = append(digits, 0)
			copy(digits[point+1:], digits[point:])
			digits[point] = '.'
		}
		return viewOf(digits)
	}
	return viewOf(strconv.AppendFloat(buffer, x, verb, precision, 64))
}

// stepFloatDigits counts the work of writing a float. Beyond 17 digits, strconv works with the exact decimal.
func (in *Interp) stepFloatDigits(x float64, verb byte, precision int) {
	_, exponent := math.Frexp(x)
	digits := precision
	if verb == 'f' {
		digits += max(exponent, 0) / 3
	}
	in.Step(floatTextSteps)
	if digits > 16 {
		in.Reserve(digits, 6)
		in.Step(100 + digits + 8*max(exponent, -exponent))
	}
}
