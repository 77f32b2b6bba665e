package interp

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

func formatInt(in *Interp, v Value, spec string) string {
	if spec == "" {
		return in.Str(v)
	}
	f := in.parseFormatSpec(spec, v, '>', 'd')
	switch f.verb {
	case 'e', 'E', 'f', 'F', 'g', 'G', '%':
		return f.float(in, in.ToFloat(v))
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
		return f.integer(in, v)
	case f.sign != 0:
		in.Raise(ValueError, "Sign not allowed with integer format specifier 'c'")
	case f.alternate:
		in.Raise(ValueError, "Alternate form (#) not allowed with integer format specifier 'c'")
	case !isSmallInt(v):
		in.Raise(OverflowError, "Python int too large to convert to C long")
	}
	return f.pad(in, "", in.formatCharacter(v), 1)
}

func (in *Interp) formatCharacter(n Value) string {
	code := in.clampedIndex(n)
	if code < 0 || code > utf8.MaxRune {
		in.Raise(OverflowError, "%%c arg not in range(0x110000)")
	}
	return in.character(code)
}

// integer formats a plain int. The precision is the least number of digits.
func (f *formatSpec) integer(in *Interp, v Value) string {
	base, prefix, group := 10, "", 3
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
	digits, negative := strings.CutPrefix(in.intDigits(v, base), "-")
	if f.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	if f.precision > len(digits) {
		zeros := formatSpec{fill: "0", width: f.precision}
		digits = zeros.pad(in, "", digits, len(digits))
	}
	prefix = f.signText(negative) + prefix
	digits = f.grouped(in, digits, group, len(prefix))
	return f.pad(in, prefix, digits, len(prefix)+len(digits))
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

func formatFloat(in *Interp, v Value, spec string) string {
	if spec == "" {
		return in.Str(v)
	}
	f := in.parseFormatSpec(spec, v, '>', 0)
	switch f.verb {
	case 0, 'e', 'E', 'f', 'F', 'g', 'G', 'n', '%':
	default:
		in.raiseUnknownFormat(&f, v)
	}
	return f.float(in, v.Float64())
}

func (f *formatSpec) float(in *Interp, x float64) string {
	if f.precision > math.MaxInt32 {
		in.Raise(ValueError, "precision too big")
	}
	suffix := ""
	if f.verb == '%' {
		x, suffix = x*100, "%"
	}
	negative := math.Signbit(x) && !math.IsNaN(x)
	body := f.floatDigits(in, math.Abs(x)) + suffix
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
	return f.pad(in, sign, body, len(sign)+len(body))
}

// floatDigits writes a float that has no sign, in lower case.
func (f *formatSpec) floatDigits(in *Interp, x float64) (s string) {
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
		s = in.roundedDigits(x, 'f', precision)
	case f.verb == 'e' || f.verb == 'E':
		s = in.roundedDigits(x, 'e', precision)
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
	if !f.alternate {
		precision = min(precision, mostDigits)
	}
	s := in.roundedDigits(x, 'e', precision-1)
	e := strings.LastIndexByte(s, 'e')
	digits, suffix := s[:e], s[e:]
	exponent, _ := parseExponent(suffix, 'e')
	limit := precision
	if f.verb == 0 { // a digit must follow the point
		limit--
	}
	if exponent >= -4 && exponent < limit {
		digits, suffix = in.roundedDigits(x, 'f', precision-1-exponent), ""
	}
	if !f.alternate && strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if f.verb == 0 && suffix == "" && !strings.Contains(digits, ".") {
		suffix = ".0"
	}
	return digits + suffix
}

// roundedDigits is strconv.FormatFloat, counted.
func (in *Interp) roundedDigits(x float64, verb byte, precision int) string {
	in.stepFloatDigits(x, verb, precision)
	var buffer [32]byte
	return string(strconv.AppendFloat(buffer[:0], x, verb, precision, 64))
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
