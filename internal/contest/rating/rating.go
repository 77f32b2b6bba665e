// Package rating estimates strengths from some of the possible pairings, by the
// Bradley-Terry model, and chooses the pairings of Swiss rounds. Bots are numbered from 0.
//
// A contest resumes by pairing again, so pairing uses only arithmetic that rounds alike
// on every processor. The conversions to float64 prevent fused multiply-adds.
package rating

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Game is one match. Score is A's share of it: 1 for a win and 0.5 for a draw.
type Game struct {
	A, B  int
	Score float64
}

// Rating is a strength on Elo's scale, with its 95% interval. The mean rating is 1500, and
// a lead of 400 means odds of ten to one.
type Rating struct{ Value, Low, High float64 }

const (
	// pairWeight is how many independent games all the games of one pair count as. The same
	// two programs tend to get the same result, whatever the seed.
	pairWeight = 2
	// pairingPrior is the prior for pairing, which needs only an order.
	pairingPrior = 0.5
)

// A prior is how many drawn games each bot is given against an average bot. It keeps the
// rating of a bot that wins or loses everything finite. Fit takes the one under which the
// results are most probable, so that luck in an even class is not taken for skill.
var priors = []float64{0.125, 0.25, 0.5, 1, 2, 4, 8}

// pair is the combined result of two bots.
type pair struct {
	a, b  int // a < b
	share float64
}

func combine(games []Game) []pair {
	type total struct{ score, games float64 }
	totals := map[[2]int]total{}
	for _, g := range games {
		if g.A > g.B {
			g = Game{g.B, g.A, 1 - g.Score}
		}
		sum := totals[[2]int{g.A, g.B}]
		totals[[2]int{g.A, g.B}] = total{sum.score + g.Score, sum.games + 1}
	}
	var pairs []pair
	for _, key := range slices.SortedFunc(maps.Keys(totals), func(x, y [2]int) int { return cmp.Or(x[0]-y[0], x[1]-y[1]) }) {
		pairs = append(pairs, pair{key[0], key[1], totals[key].score / totals[key].games})
	}
	return pairs
}

// strengths returns the most probable odds of each bot against an average one, by Newman's
// fixed-point iteration.
func strengths(bots int, pairs []pair, prior float64) []float64 {
	const maxIterations, tolerance = 10_000, 1e-11
	type result struct {
		opponent int
		share    float64
	}
	results := make([][]result, bots)
	for _, p := range pairs {
		results[p.a] = append(results[p.a], result{p.b, p.share})
		results[p.b] = append(results[p.b], result{p.a, 1 - p.share})
	}
	strength := slices.Repeat([]float64{1}, bots)
	for range maxIterations {
		change := 0.0
		for i, own := range strength {
			won := prior / 2 / (own + 1)
			lost := won
			for _, r := range results[i] {
				other := strength[r.opponent]
				won += float64(pairWeight*r.share*other) / (own + other)
				lost += float64(pairWeight*(1-r.share)) / (own + other)
			}
			strength[i] = won / lost
			change = max(change, math.Abs(strength[i]/own-1))
		}
		if change < tolerance {
			break
		}
	}
	return strength
}

// Fit rates the bots. Values are rounded to a thousandth, so that equal records tie.
func Fit(bots int, games []Game) []Rating {
	const scale, z = 400 / math.Ln10, 1.959963984540054
	pairs := combine(games)
	var strength, variance []float64
	best := math.Inf(-1)
	for _, prior := range priors {
		fitted := strengths(bots, pairs, prior)
		covariance := information(fitted, pairs, prior)
		logDeterminant := invert(covariance)
		if evidence := logPosterior(fitted, pairs, prior) - logDeterminant/2; evidence > best { // Laplace's approximation
			best, strength, variance = evidence, fitted, centredVariances(covariance)
		}
	}
	mean := 0.0
	for _, s := range strength {
		mean += math.Log(s) / float64(bots)
	}
	ratings := make([]Rating, bots)
	for i := range ratings {
		value := math.Round((1500+scale*(math.Log(strength[i])-mean))*1000) / 1000
		// The interval counts a pair's games as one, as they are for bots without chance.
		margin := z * scale * math.Sqrt(pairWeight*variance[i])
		ratings[i] = Rating{value, value - margin, value + margin}
	}
	return ratings
}

// logPosterior returns the log of the density of some log strengths together with the results.
func logPosterior(strength []float64, pairs []pair, prior float64) (sum float64) {
	half, _ := math.Lgamma(prior / 2)
	whole, _ := math.Lgamma(prior)
	for _, s := range strength {
		sum += prior/2*math.Log(s/((s+1)*(s+1))) + whole - 2*half
	}
	for _, p := range pairs {
		a, b := strength[p.a], strength[p.b]
		sum += pairWeight * (p.share*math.Log(a/(a+b)) + (1-p.share)*math.Log(b/(a+b)))
	}
	return sum
}

// information returns the Fisher information about the log strengths.
func information(strength []float64, pairs []pair, prior float64) [][]float64 {
	n := len(strength)
	matrix := make([][]float64, n)
	for i, s := range strength {
		matrix[i] = make([]float64, n)
		matrix[i][i] = prior * s / ((s + 1) * (s + 1))
	}
	for _, p := range pairs {
		a, b := strength[p.a], strength[p.b]
		amount := pairWeight * a * b / ((a + b) * (a + b))
		matrix[p.a][p.a] += amount
		matrix[p.b][p.b] += amount
		matrix[p.a][p.b] -= amount
		matrix[p.b][p.a] -= amount
	}
	return matrix
}

// centredVariances returns the variance of each variable's distance from their mean.
func centredVariances(matrix [][]float64) []float64 {
	n := len(matrix)
	rowMeans, overall := make([]float64, n), 0.0
	for i, row := range matrix {
		for _, covariance := range row {
			rowMeans[i] += covariance / float64(n)
		}
		overall += rowMeans[i] / float64(n)
	}
	all := make([]float64, n)
	for i := range all {
		all[i] = max(matrix[i][i]-2*rowMeans[i]+overall, 0)
	}
	return all
}

// invert is Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
func invert(matrix [][]float64) (logDeterminant float64) {
	for k, pivotRow := range matrix {
		pivot := pivotRow[k]
		logDeterminant += math.Log(pivot)
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range matrix {
			factor := row[k]
			if i == k || factor == 0 {
				continue
			}
			row[k] = 0
			for j := range row {
				row[j] -= factor * pivotRow[j]
			}
		}
	}
	return logDeterminant
}
