package stdlib

import (
	"math"
	"math/big"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/portable"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func init() {
	mathModule.Func("hypot(*coordinates)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.Step(transcendentalSteps + 4*len(a))
		if len(a) == 2 {
			return interp.Float(portable.Hypot(in.ToFloat(a[0]), in.ToFloat(a[1])))
		}
		coordinates := make([]float64, len(a))
		for i, v := range a {
			coordinates[i] = in.ToFloat(v)
		}
		return interp.Float(portable.Hypot(coordinates...))
	})
	mathModule.Func("dist(p, q, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		p, q := itemsOf(in, a[0]), itemsOf(in, a[1])
		if len(p) != len(q) {
			in.Raise(interp.ValueError, "both points must have the same number of dimensions")
		}
		in.Step(transcendentalSteps + 4*len(p))
		differences := make([]float64, 0, 3)
		for i := range p {
			differences = append(differences, in.ToFloat(p[i])-in.ToFloat(q[i]))
		}
		return interp.Float(portable.Hypot(differences...))
	})
	mathModule.Func("prod(iterable, /, *, start=1)", func(in *interp.Interp, a []interp.Value) interp.Value {
		product := a[1].Or(interp.Int(1))
		for factor := range in.Each(a[0]) {
			product = in.Binary(syntax.Mult, product, factor)
		}
		return product
	})
	mathModule.Func("fsum(seq, /)", exactSum)
}

// itemsOf returns the items of an iterable, which the caller must not change.
func itemsOf(in *interp.Interp, iterable interp.Value) []interp.Value {
	if tuple, ok := iterable.Object().(*interp.Tuple); ok {
		return tuple.Items
	}
	return in.Collect(iterable)
}

func exactSum(in *interp.Interp, a []interp.Value) interp.Value {
	const everyFloatBit = 2200
	sum, term := new(big.Float).SetPrec(everyFloatBit), new(big.Float)
	var infinities, nans, result float64
	for v := range in.Each(a[0]) {
		in.Step(40)
		switch x := in.ToFloat(v); {
		case math.IsNaN(x):
			nans = x
		case math.IsInf(x, 0):
			infinities += x
		default:
			result, _ = sum.Add(sum, term.SetFloat64(x)).Float64()
			if !isFinite(result) {
				in.Raise(interp.OverflowError, "intermediate overflow in fsum")
			}
		}
	}
	if math.IsNaN(infinities) {
		in.Raise(interp.ValueError, "-inf + inf in fsum")
	}
	return interp.Float(result + infinities + nans)
}
