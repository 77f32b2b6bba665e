package contest

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestStudentMatchesItsTable(t *testing.T) {
	for degrees, wanted := range map[int]float64{1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262, 30: 2.042, 99: 1.984, 1000: 1.962} {
		if got := student(degrees); math.Abs(got-wanted) > 0.0006 {
			t.Errorf("%d degrees of freedom: got %.4f, want %.3f", degrees, got, wanted)
		}
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// A seed's luck moves the chance of all its matches together.
	wins := func(chance, luck float64, matches int) func() Sample {
		return func() Sample {
			s, p := Sample{matches: matches}, chance+luck*(2*random.Float64()-1)
			for range matches {
				if random.Float64() < p {
					s.sum++
				}
			}
			return s
		}
	}
	for name, c := range map[string]struct {
		estimate func([]Sample) Estimate
		draw     func() Sample
		truth    float64
	}{
		"scores":      {estimateScore, func() Sample { return Sample{sum: 100 + 30*random.NormFloat64(), matches: 1} }, 100},
		"a favourite": {estimateShare, wins(0.95, 0, 2), 0.95},
		"lucky seeds": {estimateShare, wins(0.5, 0.4, 40), 0.5},
	} {
		const trials = 2000
		covered := 0
		for range trials {
			samples := make([]Sample, 8)
			for i := range samples {
				samples[i] = c.draw()
			}
			if e := c.estimate(samples); e.Low <= c.truth && c.truth <= e.High {
				covered++
			}
		}
		if share := float64(covered) / trials; share < 0.935 || share > 0.995 {
			t.Errorf("%s: %.3f of the intervals hold the true mean", name, share)
		}
	}
}
