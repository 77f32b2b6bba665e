package interp

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxIntDigits     = 4300
	digitLimitText   = "Exceeds the limit (4300 digits) for integer string conversion"
	digitLimitAdvice = "; use sys.set_int_max_str_digits() to increase the limit"
)

// intDigits writes a plain int in base 2, 8, 10 or 16, with a sign if it is negative.
func (in *Interp) intDigits(v Value, base int) string {
	if isSmallInt(v) {
		in.Step(4)
		return strconv.FormatInt(v.Int64(), base)
	}
	n := BigOf(v)
	if base != 10 {
		in.Reserve(n.BitLen(), 2)
		in.Step(bigIntSteps + n.BitLen()/4)
		return n.Text(base)
	}
	if n.BitLen() < maxIntDigits*10/3 {
		in.Step(2*bigIntSteps + n.BitLen())
		if digits := n.String(); len(strings.TrimPrefix(digits, "-")) <= maxIntDigits {
			return digits
		}
	}
	in.Raise(ValueError, digitLimitText+digitLimitAdvice)
	return ""
}

// appendInt is intDigits into a buffer.
func (in *Interp) appendInt(buffer []byte, v Value, base int) []byte {
	if isSmallInt(v) {
		in.Step(4)
		return strconv.AppendInt(buffer, v.Int64(), base)
	}
	return append(buffer, in.intDigits(v, base)...)
}

// numeral returns a number's text without the space around it, and with ASCII digits for those of other scripts.
func (in *Interp) numeral(t textView) string {
	in.Step(4 + len(t.data))
	s := t.data
	if t.kind == strKind && !isASCII(s) {
		in.Step(24 * t.len())
		s = strings.Map(func(r rune) rune {
			switch {
			case r < utf8.RuneSelf:
				return r
			case IsSpace(r):
				return ' '
			case unicode.IsDigit(r):
				zero := r
				for unicode.IsDigit(zero - 1) { // digits come in runs of ten
					zero--
				}
				return '0' + (r-zero)%10
			}
			return '?'
		}, s)
	}
	for s != "" && isASCIISpace(s[0]) {
		s = s[1:]
	}
	for s != "" && isASCIISpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// digitValue returns 36 for a byte that is not a digit in any base.
func digitValue(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case (c|0x20)-'a' < 26:
		return int((c|0x20)-'a') + 10
	}
	return 36
}

// withoutUnderscores reports false unless each underscore is between two digits.
func withoutUnderscores(s string, base int) (string, bool) {
	found := false
	for i := range len(s) {
		if s[i] != '_' {
			continue
		}
		if i == 0 || i == len(s)-1 || digitValue(s[i-1]) >= base || digitValue(s[i+1]) >= base {
			return "", false
		}
		found = true
	}
	if found {
		s = strings.ReplaceAll(s, "_", "")
	}
	return s, true
}

func countDigits(s string, base int) (n int) {
	for n < len(s) && digitValue(s[n]) < base {
		n++
	}
	return n
}

// cutBasePrefix removes 0x or the like, if it suits the base. For base 0, it chooses the base.
func cutBasePrefix(s string, base int) (digits string, chosen int) {
	if len(s) >= 2 && s[0] == '0' {
		if i := strings.IndexByte("box", s[1]|0x20); i >= 0 {
			if named := [...]int{2, 8, 16}[i]; base == 0 || base == named {
				return strings.TrimPrefix(s[2:], "_"), named
			}
		}
	}
	if base != 0 {
		return s, base
	}
	if strings.HasPrefix(s, "0") && strings.Trim(s, "0_") != "" {
		return "", 10
	}
	return s, 10
}

// parseInt returns int(t, base), for a base that is 0 or from 2 to 36.
func (in *Interp) parseInt(t textView, givenBase int) Value {
	digits, negative := cutSign(in.numeral(t))
	digits, base := cutBasePrefix(digits, givenBase)
	digits, ok := withoutUnderscores(digits, base)
	count := countDigits(digits, base)
	if count > maxIntDigits && base&(base-1) != 0 {
		in.Raise(ValueError, digitLimitText+": value has %d digits"+digitLimitAdvice, count)
	}
	if !ok || count == 0 || count < len(digits) {
		in.Raise(ValueError, "invalid literal for int() with base %d: %.200s", givenBase, in.quote(t))
	}
	if count <= 12 || count <= 18 && base <= 10 {
		var n int64
		for i := range count {
			n = n*int64(base) + int64(digitValue(digits[i]))
		}
		if negative {
			n = -n
		}
		return Int64(n)
	}
	in.Step(2*bigIntSteps + count + count*count/1024)
	n, _ := new(big.Int).SetString(digits, base)
	if negative {
		n.Neg(n)
	}
	return in.NewInt(n)
}

func (in *Interp) parseFloat(t textView) float64 {
	s, negative := cutSign(in.numeral(t))
	x, ok := nonFiniteNamed(s)
	if !ok {
		if s, ok = withoutUnderscores(s, 10); ok {
			x, ok = in.parseDecimal(s)
		}
	}
	if !ok {
		in.Raise(ValueError, "could not convert string to float: %s", in.quote(t))
	}
	if negative {
		return -x
	}
	return x
}

func nonFiniteNamed(s string) (float64, bool) {
	if strings.EqualFold(s, "inf") || strings.EqualFold(s, "infinity") {
		return math.Inf(1), true
	}
	return math.NaN(), strings.EqualFold(s, "nan")
}

// parseDecimal reads digits with an optional point and exponent.
func (in *Interp) parseDecimal(s string) (float64, bool) {
	whole := s[:countDigits(s, 10)]
	rest := strings.TrimPrefix(s[len(whole):], ".")
	fraction := rest[:countDigits(rest, 10)]
	rest = rest[len(fraction):]
	exponent, ok := parseExponent(rest, 'e')
	if !ok || whole == "" && fraction == "" {
		return 0, false
	}
	switch count := len(whole) + len(fraction); { // with many digits, strconv may need its slow method
	case count > 19 || magnitude(int64(exponent)) > 280:
		in.Step(1000 + 32*int(min(magnitude(int64(exponent))+uint64(count), 400)))
	case count > 15:
		in.Step(200)
	default:
		in.Step(8)
	}
	if len(s) > 700 { // strconv loses count of the place of the point in a longer text
		digits := strings.TrimLeft(whole+fraction, "0")
		s = "0." + digits + "e" + strconv.Itoa(exponent+len(digits)-len(fraction))
	}
	x, _ := strconv.ParseFloat(s, 64) // out of range gives infinity
	return x, true
}

// parseExponent reads nothing, or a letter and a signed number. It gives a large number in place of a huge one.
func parseExponent(s string, letter byte) (exponent int, ok bool) {
	if s == "" {
		return 0, true
	}
	digits, negative := cutSign(s[1:])
	if s[0]|0x20 != letter || digits == "" || countDigits(digits, 10) < len(digits) {
		return 0, false
	}
	for i := range len(digits) {
		exponent = min(exponent*10+digitValue(digits[i]), 1<<40)
	}
	if negative {
		return -exponent, true
	}
	return exponent, true
}

// floatFromHex returns float.fromhex(s).
func (in *Interp) floatFromHex(s string) float64 {
	in.Step(40 + len(s))
	s, negative := cutSign(strings.Trim(s, " \t\n\v\f\r"))
	x, ok := nonFiniteNamed(s)
	if !ok {
		if len(s) >= 2 && strings.EqualFold(s[:2], "0x") {
			s = s[2:]
		}
		whole := s[:countDigits(s, 16)]
		rest := strings.TrimPrefix(s[len(whole):], ".")
		fraction := rest[:countDigits(rest, 16)]
		exponent, ok := parseExponent(rest[len(fraction):], 'p')
		if !ok || whole == "" && fraction == "" {
			in.Raise(ValueError, "invalid hexadecimal floating-point string")
		}
		digits := strings.TrimLeft(whole+fraction, "0")
		x, _ = strconv.ParseFloat("0x0."+digits+"p"+strconv.Itoa(exponent+4*(len(digits)-len(fraction))), 64)
		if math.IsInf(x, 0) {
			in.Raise(OverflowError, "hexadecimal value too large to represent as a float")
		}
	}
	if negative {
		return -x
	}
	return x
}

func floatHex(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return FloatRepr(x)
	}
	bits := math.Float64bits(x)
	sign, exponent := "-"[:bits>>63], int(bits>>52&0x7ff)
	if x == 0 {
		return sign + "0x0.0p+0"
	}
	power := strconv.Itoa(max(exponent, 1) - 1023)
	if power[0] != '-' {
		power = "+" + power
	}
	fraction := strconv.FormatUint(bits&(1<<52-1)|1<<52, 16)[1:]
	return sign + "0x" + strconv.Itoa(min(exponent, 1)) + "." + fraction + "p" + power
}

// FloatRepr returns repr(x).
func FloatRepr(x float64) string {
	var buffer [32]byte
	return string(appendFloatRepr(buffer[:0], x))
}

func appendFloatRepr(out []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return append(out, "nan"...)
	case math.IsInf(x, 1):
		return append(out, "inf"...)
	case math.IsInf(x, -1):
		return append(out, "-inf"...)
	case size >= 1e16 || size < 1e-4 && x != 0:
		return strconv.AppendFloat(out, x, 'e', -1, 64)
	case x == math.Trunc(x):
		return append(strconv.AppendFloat(out, x, 'f', -1, 64), ".0"...)
	}
	return strconv.AppendFloat(out, x, 'f', -1, 64)
}
