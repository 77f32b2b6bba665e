package report

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/contest"
)

// axis maps values to positions across a plot. They are percentages, so that it fits any width.
type axis struct {
	low, high float64
	Ticks     []tick
}

type tick struct{ At, Label string }

var shareAxis = axis{0, 1, []tick{{"0%", "0%"}, {"25%", "25%"}, {"50%", "50%"}, {"75%", "75%"}, {"100%", "100%"}}}

// newAxis returns one that covers a range, and ends on round numbers.
func newAxis(low, high float64) axis {
	const maxSteps = 4
	if high-low <= 1e-9*math.Abs(high) {
		high = low + max(1, math.Abs(low))
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/maxSteps)))
	for _, factor := range []float64{1, 2, 2.5, 5, 10} {
		if wider := step * factor; wider != 2.5 && (high-low)/wider <= maxSteps {
			step = wider
			break
		}
	}
	a := axis{low: math.Floor(low/step) * step, high: math.Ceil(high/step) * step}
	for i := range int(math.Round((a.high-a.low)/step)) + 1 {
		value := a.low + float64(i)*step
		a.Ticks = append(a.Ticks, tick{a.at(value), tickLabel(value)})
	}
	return a
}

func tickLabel(x float64) string {
	for i, suffix := range []string{"G", "M", "k"} {
		if size := math.Pow(1000, float64(3-i)); math.Abs(x) >= max(size, 10_000) && math.Mod(x, size/10) == 0 {
			return exact(x/size) + suffix
		}
	}
	return grouped(x)
}

func (a axis) share(x float64) float64 { return (x - a.low) / (a.high - a.low) }
func (a axis) at(x float64) string     { return percent(a.share(x)) }

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) + "%" }

// span is a range on an axis, with one marked value.
type span struct{ From, Width, Mark string }

func (a axis) span(from, mark, to float64) span {
	return span{a.at(from), percent(a.share(to) - a.share(from)), a.at(mark)}
}

// strip plots one bot's scores: the quartiles as a box, and the seeds as dots.
type strip struct {
	Box    span
	Median string
	Dots   []dot
}

// dot stands for the seeds with about one score. Its area grows with their number.
type dot struct {
	At, Radius string
	Forfeit    bool
}

// axes returns those of the ranking and of the scores by seed.
func (r report) axes() (means, scores axis) {
	if !r.Solo() && !r.Rated() {
		return shareAxis, shareAxis
	}
	var low, high, lowestSeed, highestSeed float64
	if r.Rated() {
		low, high = 1400, 1600
	}
	for _, s := range r.Standings {
		if s.Bounded {
			low, high = min(low, s.Low), max(high, s.High)
		}
		if s.Matches > 0 {
			low, high = min(low, s.Mean), max(high, s.Mean)
		}
		for _, seed := range s.Samples {
			lowestSeed, highestSeed = min(lowestSeed, seed.Mean()), max(highestSeed, seed.Mean())
		}
	}
	if r.Rated() {
		return newAxis(low, high), shareAxis
	}
	return newAxis(low, high), newAxis(lowestSeed, highestSeed)
}

func (r report) strip(a axis, samples []contest.Sample) *strip {
	const places = 150
	if len(samples) == 0 {
		return nil
	}
	var scores []float64
	counts := [2]map[float64]int{{}, {}} // by place, without and with a forfeit
	for _, s := range samples {
		kind := 0
		if s.Forfeit {
			kind = 1
		}
		scores = append(scores, s.Mean())
		counts[kind][math.Round(a.share(s.Mean())*places)/places]++
	}
	slices.Sort(scores)
	median := quantile(scores, 0.5)
	s := &strip{Box: a.span(quantile(scores, 0.25), median, quantile(scores, 0.75)), Median: r.formatPoints(median)}
	for kind, count := range counts {
		for _, place := range slices.Sorted(maps.Keys(count)) {
			radius := 2 + 6*math.Sqrt(float64(count[place])/float64(len(samples)))
			s.Dots = append(s.Dots, dot{percent(place), strconv.FormatFloat(radius, 'f', 1, 64), kind == 1})
		}
	}
	return s
}

func quantile(sorted []float64, q float64) float64 {
	whole, part := math.Modf(q * float64(len(sorted)-1))
	below := sorted[int(whole)]
	return below + part*(sorted[min(int(whole)+1, len(sorted)-1)]-below)
}
