package stdlib

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/portable"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func init() {
	defineRandom("uniform(a, b)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value { return r.Uniform(in, a[0], a[1]) })
	defineRandom("triangular(low=0.0, high=1.0, mode=None)", (*Random).triangular)
	defineRandom("gauss(mu=0.0, sigma=1.0)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		return rescale(in, r.gauss(in), a[0], a[1])
	})
	defineRandom("normalvariate(mu=0.0, sigma=1.0)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		return rescale(in, interp.Float(r.normal(in)), a[0], a[1])
	})
	defineRandom("lognormvariate(mu, sigma)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		return in.Call(mathModule.Get("exp"), rescale(in, interp.Float(r.normal(in)), a[0], a[1]))
	})
	defineRandom("expovariate(lambd=1.0)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		return in.Binary(syntax.Div, r.exponential(in), a[0].Or(interp.Float(1)))
	})
	defineRandom("paretovariate(alpha)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		return in.Binary(syntax.Pow, interp.Float(1-r.Float()), in.Binary(syntax.Div, interp.Float(-1), a[0]))
	})
	defineRandom("weibullvariate(alpha, beta)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		return in.Binary(syntax.Mult, a[0], in.Binary(syntax.Pow, r.exponential(in), in.Binary(syntax.Div, interp.Float(1), a[1])))
	})
}

// Uniform is random.uniform(low, high).
func (r *Random) Uniform(in *interp.Interp, low, high interp.Value) interp.Value {
	a, okA := smallNumber(low)
	b, okB := smallNumber(high)
	if okA && okB {
		return interp.Float(a + float64((b-a)*r.Float()))
	}
	return in.Binary(syntax.Add, low, in.Binary(syntax.Mult, in.Binary(syntax.Sub, high, low), interp.Float(r.Float())))
}

// smallNumber converts a float, or an int that is exact as a float even after a subtraction.
func smallNumber(v interp.Value) (float64, bool) {
	if v.IsFloat() {
		return v.Float64(), true
	}
	return float64(v.Int64()), v.IsInt() && v.Int64() > -1<<52 && v.Int64() < 1<<52
}

func rescale(in *interp.Interp, z, mean, deviation interp.Value) interp.Value {
	return in.Binary(syntax.Add, mean.Or(interp.Float(0)), in.Binary(syntax.Mult, z, deviation.Or(interp.Float(1))))
}

func (r *Random) exponential(in *interp.Interp) interp.Value {
	in.Step(transcendentalSteps)
	return interp.Float(-portable.Log(1 - r.Float()))
}

// gauss is the Box-Muller transform.
func (r *Random) gauss(in *interp.Interp) interp.Value {
	if z := r.nextGauss; !z.IsNone() {
		r.nextGauss = interp.None
		return z
	}
	in.Step(3 * transcendentalSteps)
	angle := float64(r.Float() * (2 * math.Pi))
	radius := math.Sqrt(-2 * portable.Log(1-r.Float()))
	r.nextGauss = interp.Float(portable.Sin(angle) * radius)
	return interp.Float(portable.Cos(angle) * radius)
}

// normal is Kinderman and Monahan's ratio of uniforms.
func (r *Random) normal(in *interp.Interp) float64 {
	const width = 1.7155277699214135 // 4 exp(-1/2) / sqrt(2)
	for {
		in.Step(transcendentalSteps)
		u := r.Float()
		v := 1 - r.Float()
		if z := width * (u - 0.5) / v; z*z/4 <= -portable.Log(v) {
			return z
		}
	}
}

func (r *Random) triangular(in *interp.Interp, a []interp.Value) interp.Value {
	low, high := in.ToFloat(a[0].Or(interp.Float(0))), in.ToFloat(a[1].Or(interp.Float(1)))
	u, peak := r.Float(), 0.5
	if a[2].Given() {
		if high == low {
			return a[0].Or(interp.Float(0))
		}
		peak = (in.ToFloat(a[2]) - low) / (high - low)
	}
	if u > peak {
		u, peak, low, high = 1-u, 1-peak, high, low
	}
	return interp.Float(low + float64((high-low)*math.Sqrt(u*peak)))
}
