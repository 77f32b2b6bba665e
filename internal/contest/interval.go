package contest

import "math"

// Sample is a bot's total on one seed. Seeds are the independent observations,
// since the matches on one seed are correlated.
type Sample struct {
	sum     float64
	matches int
	Forfeit bool // in any of them
}

// Mean returns the points of an average match on the seed.
func (s Sample) Mean() float64 { return s.sum / float64(s.matches) }

// Estimate is a mean with its 95% confidence interval.
type Estimate struct {
	Mean, Low, High float64
	Bounded         bool // whether there is an interval, which takes two seeds
}

// meanAndVariance returns the mean points of a match, the variance of that mean with the
// matches clustered by seed, and the number of matches.
func meanAndVariance(samples []Sample) (mean, variance, matches float64) {
	for _, s := range samples {
		mean += s.sum
		matches += float64(s.matches)
	}
	mean /= max(matches, 1)
	for _, s := range samples {
		residual := s.sum - mean*float64(s.matches)
		variance += residual * residual
	}
	seeds := float64(len(samples))
	return mean, variance * seeds / (seeds - 1) / (matches * matches), matches
}

// estimateScore gives Student's interval.
func estimateScore(samples []Sample) Estimate {
	mean, variance, _ := meanAndVariance(samples)
	if len(samples) < 2 {
		return Estimate{Mean: mean}
	}
	margin := student(len(samples)-1) * math.Sqrt(variance)
	return Estimate{mean, mean - margin, mean + margin, true}
}

// estimateShare gives Wilson's interval, for the effective sample size: the number of
// independent matches that would vary as much as the seeds do. It stays within 0 and 1, and a bot that wins
// everything still has one.
func estimateShare(samples []Sample) Estimate {
	const z = 1.959963984540054
	p, variance, n := meanAndVariance(samples)
	if len(samples) < 2 {
		return Estimate{Mean: p}
	}
	if variance > 0 {
		n = min(n, p*(1-p)/variance)
	}
	t := student(len(samples) - 1)
	n *= z * z / (t * t) // widened, since the variance is itself estimated from few seeds
	centre := p + z*z/(2*n)
	margin := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return Estimate{p, max((centre-margin)/scale, 0), min((centre+margin)/scale, 1), true}
}

// student returns the two-sided 95% critical value of Student's t distribution.
func student(degrees int) float64 {
	low, high := 0.0, math.Pi/2
	for range 50 {
		if angle := (low + high) / 2; centralProbability(angle, degrees) < 0.95 {
			low = angle
		} else {
			high = angle
		}
	}
	return math.Sqrt(float64(degrees)) * math.Tan(low)
}

// centralProbability returns the probability that |t| is below sqrt(degrees) * tan(angle), which for
// whole degrees of freedom is a finite series in the cosine.
func centralProbability(angle float64, degrees int) float64 {
	sin, cos := math.Sincos(angle)
	odd := degrees % 2
	sum := 0.0
	term := math.Pow(cos, float64(odd))
	for power := odd; power <= degrees-2; power += 2 {
		sum += term
		term *= cos * cos * float64(power+1) / float64(power+2)
	}
	if odd == 1 {
		return (angle + sin*sum) * 2 / math.Pi
	}
	return sin * sum
}
