package interp

import (
	"math"
	"math/big"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// BigOf returns the number in a bool or an int of any size. The caller must not change it.
func BigOf(v Value) *big.Int {
	if n, ok := v.Object().(*BigInt); ok {
		return &n.Int
	}
	return big.NewInt(v.Int64())
}

// viewBig is BigOf, which puts a small int in spare.
func viewBig(v Value, spare *big.Int) *big.Int {
	if n, ok := v.Object().(*BigInt); ok {
		return &n.Int
	}
	return spare.SetInt64(v.Int64())
}

// StepProduct counts the steps to multiply two ints of so many bits, and checks that there is memory to do so.
func (in *Interp) StepProduct(bitsA, bitsB int) {
	const karatsubaWords, productsPerStep, workspace = 40, 3, 4
	if bitsA+bitsB <= 2*shortIntBits {
		return
	}
	in.Reserve(bitsA/8+bitsB/8, workspace)
	short, long := min(bitsA, bitsB)/64+1, max(bitsA, bitsB)/64+1
	size, parts := short, 1
	for size > karatsubaWords {
		size, parts = (size+1)/2, 3*parts
	}
	in.Step(parts * size * size / short * long / productsPerStep)
}

// stepQuotient counts the steps to divide a by b.
func (in *Interp) stepQuotient(a, b *big.Int) {
	in.Step(a.BitLen() / 64)
	in.StepProduct(3*max(a.BitLen()-b.BitLen(), 0), b.BitLen())
}

const (
	bigIntSteps  = 24  // what any operation on a BigInt costs
	shortIntBits = 256 // up to this size, an operation works in Interp.spareInts
)

func (in *Interp) bigIntBinary(op syntax.Op, a, b *big.Int) Value {
	longest := max(a.BitLen(), b.BitLen())
	in.Step(bigIntSteps + longest/128)
	z, rest := &in.spareInts[2], &in.spareInts[3]
	short := longest <= shortIntBits && op != syntax.LShift && op != syntax.Pow
	if !short {
		in.Reserve(longest/8, 3) // a bitwise operation copies its negative operands
		z, rest = new(big.Int), new(big.Int)
	}
	switch op {
	case syntax.Add:
		z.Add(a, b)
	case syntax.Sub:
		z.Sub(a, b)
	case syntax.Mult:
		in.StepProduct(a.BitLen(), b.BitLen())
		z.Mul(a, b)
	case syntax.Div:
		return Float(in.bigTrueQuotient(a, b))
	case syntax.FloorDiv:
		in.setDivMod(z, rest, a, b)
	case syntax.Mod:
		in.setDivMod(rest, z, a, b)
	case syntax.Pow:
		z = in.bigPower(a, b)
	case syntax.LShift:
		if a.Sign() != 0 {
			if b.BitLen() > 66 {
				in.Raise(OverflowError, "too many digits in integer")
			}
			in.Reserve(a.BitLen()/8+bitCount(b)/8, 1)
			z.Lsh(a, uint(bitCount(b)))
		}
	case syntax.RShift:
		z.Rsh(a, uint(bitCount(b)))
	case syntax.BitOr:
		z.Or(a, b)
	case syntax.BitXor:
		z.Xor(a, b)
	default:
		z.And(a, b)
	}
	if short || z.BitLen() < longest/2 { // then it may have the capacity of an operand, which would not be counted
		return in.copyInt(z)
	}
	return in.NewInt(z)
}

// copyInt is NewInt for a copy of n. A short one takes one allocation.
func (in *Interp) copyInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int64(n.Int64())
	}
	in.Alloc(ObjectSize + n.BitLen()/8)
	both := new(struct {
		BigInt
		words [4]big.Word
	})
	both.SetBits(both.words[:0]).Set(n)
	return Of(&both.BigInt)
}

// bitCount converts a number of bits that is not negative. It gives more than fit in memory for any that is huge.
func bitCount(n *big.Int) int {
	if n.BitLen() > 32 {
		return 1 << 32
	}
	return int(n.Int64())
}

// bigDivMod rounds the quotient down.
func (in *Interp) bigDivMod(a, b *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int), new(big.Int)
	in.setDivMod(quotient, remainder, a, b)
	return quotient, remainder
}

func (in *Interp) setDivMod(quotient, remainder, a, b *big.Int) {
	in.stepQuotient(a, b)
	quotient.QuoRem(a, b, remainder)
	if remainder.Sign() == -b.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, b)
	}
}

// bigTrueQuotient returns the float that is nearest to a / b.
func (in *Interp) bigTrueQuotient(a, b *big.Int) float64 {
	in.Step(4 * bigIntSteps)
	x, y := new(big.Int).Abs(a), new(big.Int).Abs(b)
	shift := 64 + y.BitLen() - x.BitLen()
	if shift > 0 {
		x.Lsh(x, uint(shift))
	} else {
		y.Lsh(y, uint(-shift))
	}
	quotient, remainder := in.bigDivMod(x, y)
	if remainder.Sign() != 0 { // so that it does not look like a tie
		quotient.SetBit(quotient, 0, 1)
	}
	exact := new(big.Float).SetInt(quotient)
	result, _ := exact.SetMantExp(exact, -shift).Float64()
	if math.IsInf(result, 0) {
		in.Raise(OverflowError, "integer division result too large for a float")
	}
	if (a.Sign() < 0) != (b.Sign() < 0) {
		return -result
	}
	return result
}

func (in *Interp) bigPower(base, exponent *big.Int) *big.Int {
	if base.BitLen() <= 1 && exponent.Sign() > 0 { // only the parity matters
		return new(big.Int).Exp(base, big.NewInt(2+int64(exponent.Bit(0))), nil)
	}
	n := bitCount(exponent)
	in.Step(4 * bigIntSteps)
	in.Reserve(n/8, base.BitLen()-1)
	if zeros := int(base.TrailingZeroBits()); base.Sign() > 0 && zeros == base.BitLen()-1 {
		return new(big.Int).Lsh(big.NewInt(1), uint(n*zeros))
	}
	in.StepProduct(n*base.BitLen()/2, n*base.BitLen())
	return new(big.Int).Exp(base, exponent, nil)
}

// modularPower returns pow(x, y, z) for plain ints.
func (in *Interp) modularPower(x, y, z Value) Value {
	if intSign(z) == 0 {
		in.Raise(ValueError, "pow() 3rd argument cannot be 0")
	}
	exponent, modulus := BigOf(y), new(big.Int).Abs(BigOf(z))
	_, base := in.bigDivMod(BigOf(x), modulus)
	words := modulus.BitLen()/64 + 1
	roundSteps := 8 + words*words
	if exponent.Sign() < 0 && modulus.BitLen() > 1 {
		in.Step(4 * roundSteps)
		if base.ModInverse(base, modulus) == nil {
			in.Raise(ValueError, "base is not invertible for the given modulus")
		}
	}
	in.Step(roundSteps) // first, so that the next product cannot overflow
	in.Step(4*bigIntSteps + min(roundSteps, math.MaxInt32)*exponent.BitLen())
	result := new(big.Int).Exp(base, new(big.Int).Abs(exponent), modulus)
	if intSign(z) < 0 && result.Sign() != 0 {
		result.Sub(result, modulus)
	}
	return in.NewInt(result)
}
