package vocabulary

import (
	"math"
	"testing"

	"github.com/playfield/playfield"
)

// samples calls visit with seeded pairs from -1 to 1, which are the same on every processor.
func samples(visit func(a, b float64)) {
	rng := playfield.NewRand(1)
	next := func() float64 { return float64(int64(rng.Uint64())>>11) / (1 << 52) }
	for range 20_000 {
		visit(next(), next())
	}
}

func TestPortableMathsIsCloseToPackageMath(t *testing.T) {
	worst := map[string]float64{}
	note := func(name string, got, want, scale float64) {
		worst[name] = max(worst[name], math.Abs(got-want)/(math.Nextafter(scale, math.Inf(1))-scale))
	}
	samples(func(a, b float64) {
		// Turning degrees into radians costs package math its relative accuracy near each zero.
		note("sin", portableSin(a*180, 0), math.Sin(a*math.Pi), 0.5)
		note("cos", portableSin(a*180, 1), math.Cos(a*math.Pi), 0.5)
		note("sin near zero", portableSin(a*45, 0), math.Sin(a*math.Pi/4), math.Abs(math.Sin(a*math.Pi/4)))
		angle := math.Atan2(a, b) * 180 / math.Pi
		note("atan2", portableAtan2(a, b), angle, math.Abs(angle))
		power := math.Pow(math.Abs(a)*100, b*4)
		note("pow", portablePow(math.Abs(a)*100, b*4), power, power)
	})
	for name, ulps := range worst {
		t.Log(name, ulps)
		if !(ulps <= 10) {
			t.Errorf("%s is off by %g units in the last place", name, ulps)
		}
	}
}

// Recordings depend on these bits.
func TestPortableMathsIsBitExact(t *testing.T) {
	var h playfield.Hash
	samples(func(a, b float64) {
		for _, result := range []float64{portableSin(float64(a*1000), 0), portableSin(float64(b*1000), 1), portableAtan2(a, b), portablePow(math.Abs(float64(a*100)), float64(b*4))} {
			h.Uint64(math.Float64bits(result))
		}
	})
	if got := h.Sum(); got != 0x7bbd1551eedd0594 {
		t.Errorf("got %#x", got)
	}
}
