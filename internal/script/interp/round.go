package interp

import (
	"math"
	"math/big"
	"strconv"
)

// Round returns round(v, digits). digits may be unset.
func (in *Interp) Round(v, digits Value) Value {
	var result Value
	switch {
	case v.IsFloat():
		return in.roundFloat(v.Float64(), digits)
	case v.IsInt():
		return in.roundInt(v, digits)
	case digits.Given():
		result = in.CallSpecial(v, "__round__", digits)
	default:
		result = in.CallSpecial(v, "__round__")
	}
	if !result.IsSet() {
		in.raiseAbout(v, TypeError, "type %s doesn't define __round__ method", in.TypeName(v))
	}
	return result
}

func (in *Interp) roundInt(v, digits Value) Value {
	if !digits.Given() {
		return in.Index(v)
	}
	places := -in.clampedIndex(in.Index(digits))
	if places <= 0 {
		return in.Index(v)
	}
	return in.NewInt(in.roundToPowerOfTen(BigOf(v), places))
}

// roundToPowerOfTen returns the nearest multiple of 10**places, or the even one of two.
func (in *Interp) roundToPowerOfTen(n *big.Int, places int) *big.Int {
	if places > n.BitLen() {
		return new(big.Int)
	}
	in.Step(12 * bigIntSteps)
	unit := in.bigPower(big.NewInt(10), big.NewInt(int64(places)))
	count, rest := in.bigDivMod(n, unit)
	if order := rest.Lsh(rest, 1).Cmp(unit); order > 0 || order == 0 && count.Bit(0) == 1 {
		count.Add(count, big.NewInt(1))
	}
	return new(big.Int).Mul(count, unit)
}

func (in *Interp) roundFloat(x float64, digits Value) Value {
	if !digits.Given() {
		return in.IntOfFloat(math.RoundToEven(x))
	}
	const mostPlaces = 330
	places := in.clampedIndex(in.Index(digits))
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0) || places > mostPlaces:
		return Float(x)
	case places < 0:
		return Float(in.roundFloatToTens(x, min(-places, mostPlaces)))
	}
	if scaled, ok := scaleAndRound(x, places); ok {
		return Float(scaled / math.Pow10(places))
	}
	in.stepFloatDigits(x, 'f', places)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', places, 64), 64)
	return Float(rounded)
}

// scaleAndRound returns x * 10**places, rounded to a whole number. It reports false where the error of the
// multiplication could change the answer.
func scaleAndRound(x float64, places int) (float64, bool) {
	if places > 22 { // the largest power of ten that is exact
		return 0, false
	}
	scaled := float64(x * math.Pow10(places))
	whole := math.RoundToEven(scaled)
	return whole, math.Abs(scaled) < 1<<50 && (places == 0 || math.Abs(scaled-whole) != 0.5)
}

func (in *Interp) roundFloatToTens(x float64, places int) float64 {
	whole, fraction := math.Modf(math.Abs(x))
	tenths := new(big.Int).Mul(BigOf(in.IntOfFloat(whole)), big.NewInt(10))
	if fraction != 0 { // so that it does not look like a tie
		tenths.SetBit(tenths, 0, 1)
	}
	tenths = in.roundToPowerOfTen(tenths, places+1)
	rounded, _ := new(big.Float).SetInt(tenths.Quo(tenths, big.NewInt(10))).Float64()
	if math.IsInf(rounded, 0) {
		in.Raise(OverflowError, "rounded value too large to represent")
	}
	return math.Copysign(rounded, x)
}
