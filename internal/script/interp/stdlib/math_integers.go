package stdlib

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// toBig converts an integer argument. The caller must not change the result.
func toBig(in *interp.Interp, v interp.Value) *big.Int { return interp.BigOf(in.Index(v)) }

func isNegative(in *interp.Interp, n interp.Value) bool { return in.Less(n, interp.Int(0)) }

func magnitude(in *interp.Interp, n interp.Value) interp.Value {
	if isNegative(in, n) {
		return in.Unary(syntax.USub, n)
	}
	return n
}

func gcd(in *interp.Interp, x, y interp.Value) interp.Value {
	for y != interp.Int(0) {
		x, y = y, in.Binary(syntax.Mod, x, y)
	}
	return magnitude(in, x)
}

// fallingProduct returns n (n-1) ... to count factors. It multiplies halves, which is quicker for big numbers.
func fallingProduct(in *interp.Interp, n interp.Value, count int) interp.Value {
	switch count {
	case 0:
		return interp.Int(1)
	case 1:
		return n
	}
	half := count / 2
	return in.Binary(syntax.Mult, fallingProduct(in, n, half), fallingProduct(in, in.Binary(syntax.Sub, n, interp.Int(half)), count-half))
}

func factorial(in *interp.Interp, v interp.Value) interp.Value {
	n := in.Index(v)
	if isNegative(in, n) {
		in.Raise(interp.ValueError, "factorial() not defined for negative values")
	}
	if !n.IsInt() {
		in.Raise(interp.OverflowError, "factorial() argument should not exceed %d", int64(math.MaxInt64))
	}
	return fallingProduct(in, n, in.ToInt(n))
}

// selection converts the arguments of comb and perm.
func selection(in *interp.Interp, a []interp.Value) (n, k interp.Value) {
	n, k = in.Index(a[0]), in.Index(a[1])
	if isNegative(in, n) {
		in.Raise(interp.ValueError, "n must be a non-negative integer")
	}
	if isNegative(in, k) {
		in.Raise(interp.ValueError, "k must be a non-negative integer")
	}
	return n, k
}

func init() {
	m := mathModule
	m.Func("gcd(*integers)", func(in *interp.Interp, a []interp.Value) interp.Value {
		result := interp.Int(0)
		for _, n := range a {
			result = gcd(in, in.Index(n), result)
		}
		return result
	})
	m.Func("lcm(*integers)", func(in *interp.Interp, a []interp.Value) interp.Value {
		result := interp.Int(1)
		for _, v := range a {
			n := magnitude(in, in.Index(v))
			if result != interp.Int(0) {
				result = in.Binary(syntax.Mult, in.Binary(syntax.FloorDiv, result, gcd(in, result, n)), n)
			}
		}
		return result
	})
	m.Func("factorial(n, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return factorial(in, a[0]) })
	m.Func("perm(n, k=None, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		if !a[1].Given() {
			return factorial(in, a[0])
		}
		n, k := selection(in, a)
		if in.Less(n, k) {
			return interp.Int(0)
		}
		return fallingProduct(in, n, in.ToInt(k))
	})
	m.Func("comb(n, k, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		n, k := selection(in, a)
		if in.Less(n, k) {
			return interp.Int(0)
		}
		if rest := in.Binary(syntax.Sub, n, k); in.Less(rest, k) {
			k = rest
		}
		return in.Binary(syntax.FloorDiv, fallingProduct(in, n, in.ToInt(k)), factorial(in, k))
	})
	m.Func("isqrt(n, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		n := toBig(in, a[0])
		if n.Sign() < 0 {
			in.Raise(interp.ValueError, "isqrt() argument must be nonnegative")
		}
		for range bits.Len(uint(n.BitLen())) { // the divisions of Newton's method
			in.Step(10)
			in.StepProduct(n.BitLen(), n.BitLen()/2)
		}
		return in.NewInt(new(big.Int).Sqrt(n))
	})
}
