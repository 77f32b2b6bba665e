package contest

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/contest/rating"
)

// Standing is one bot's line of a stage's ranking.
type Standing struct {
	*Bot
	Rank int  // from 1; equals share the better one; 0 for a reference
	Tied bool // with another bot
	// Estimate is of the metric's first field in a game for one, of the rating in Swiss
	// rounds, and otherwise of the share of the points.
	Estimate
	// Means holds, in a game for one, the mean of each field of the ranking.
	Means                              []float64
	Matches, Won, Drew, Lost, Forfeits int // forfeits are among the lost
	Unplayed                           int // its scheduled matches that have no result

	Appearances []*Appearance // in order of seed
	Samples     []Sample
}

// AlwaysForfeits reports whether the bot has played, and never finished a match.
func (s *Standing) AlwaysForfeits() bool { return s.Matches > 0 && s.Forfeits == s.Matches }

// Standing returns the line of a bot with that name, or nil.
func (r *Results) Standing(name string) *Standing {
	if i := slices.IndexFunc(r.Standings, func(s *Standing) bool { return s.Name == name }); i >= 0 {
		return r.Standings[i]
	}
	return nil
}

// rank scores the scheduled matches that have a record, and ranks the bots.
func (r *Results) rank(all []*Bot, scheduled []pairing, stored map[key]*Record) {
	standings := make([]*Standing, len(all))
	byBot := map[*Bot]*Standing{}
	for i, b := range all {
		standings[i] = &Standing{Bot: b}
		byBot[b] = standings[i]
	}
	var records []*Record
	for _, p := range scheduled {
		if record := stored[p.key()]; record != nil {
			records = append(records, record)
			r.Matches = append(r.Matches, r.Stage.newMatch(p, record))
			continue
		}
		for _, b := range p.sides {
			byBot[b].Unplayed++
		}
	}
	r.MetricError = r.Stage.checkMetric(records)
	r.fillMissingValues()
	for _, m := range r.Matches {
		for _, a := range m.Sides {
			r.Stage.award(a)
			byBot[a.Bot].Appearances = append(byBot[a.Bot].Appearances, a)
		}
	}
	if r.MetricError != nil {
		return
	}
	neverNegative := !slices.ContainsFunc(r.Matches, func(m *Match) bool { return m.Sides[0].Points < 0 })
	for _, s := range standings {
		r.tally(s)
		if neverNegative {
			s.Low = max(s.Low, 0)
		}
	}
	if r.Rated() {
		for i, fitted := range rating.Fit(len(all), r.games(all)) {
			standings[i].Estimate = Estimate{Mean: fitted.Value, Low: fitted.Low, High: fitted.High, Bounded: standings[i].Matches > 0}
		}
	}
	r.Standings = standings
	r.sortStandings()
}

func (r *Results) tally(s *Standing) {
	slices.SortStableFunc(s.Appearances, func(a, b *Appearance) int { return cmp.Compare(a.Seed, b.Seed) })
	count := map[Outcome]int{}
	sums := make([]float64, len(r.Stage.Ranking()))
	for i, a := range s.Appearances {
		if i == 0 || a.Seed != s.Appearances[i-1].Seed {
			s.Samples = append(s.Samples, Sample{})
		}
		last := &s.Samples[len(s.Samples)-1]
		*last = Sample{last.sum + a.Points, last.matches + 1, last.Forfeit || a.Outcome == Forfeited}
		count[a.Outcome]++
		for field, value := range a.Values {
			sums[field] += value
		}
	}
	s.Matches = len(s.Appearances)
	s.Won = count[Won]
	s.Drew = count[Drew]
	s.Lost = count[Lost] + count[Forfeited]
	s.Forfeits = count[Forfeited]
	if !r.Solo() {
		s.Estimate = estimateShare(s.Samples)
		return
	}
	s.Estimate = estimateScore(s.Samples)
	for _, sum := range sums {
		s.Means = append(s.Means, withoutRoundingError(sum/float64(max(s.Matches, 1))))
	}
}

// withoutRoundingError keeps 13 digits, so that the same values added in another order tie.
func withoutRoundingError(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 12, 64), 64) // it is a number's own text
	return rounded
}

// compareStandings is negative if a ranks above b.
func (r *Results) compareStandings(a, b *Standing) int {
	order := cmp.Compare(min(b.Matches, 1), min(a.Matches, 1))
	// A forfeit takes another bot's value of a metric, and a rating depends on the opponents,
	// so neither alone keeps a broken bot from looking better than one that plays.
	if (r.Rated() || r.Stage.Metric != nil) && order == 0 && (a.AlwaysForfeits() || b.AlwaysForfeits()) {
		return cmp.Compare(a.Forfeits/a.Matches, b.Forfeits/b.Matches)
	}
	if !r.Solo() {
		return cmp.Or(order, cmp.Compare(withoutRoundingError(b.Mean), withoutRoundingError(a.Mean)))
	}
	order = cmp.Or(order, r.Stage.Ranking().compare(b.Means, a.Means))
	if r.Stage.Metric != nil {
		return cmp.Or(order, cmp.Compare(a.Forfeits, b.Forfeits))
	}
	return order
}

func (r *Results) sortStandings() {
	slices.SortStableFunc(r.Standings, func(a, b *Standing) int {
		return cmp.Or(r.compareStandings(a, b), cmp.Compare(a.Forfeits, b.Forfeits))
	})
	ranked := r.Ranked()
	for i, s := range ranked {
		s.Rank = i + 1
		if i > 0 && r.compareStandings(ranked[i-1], s) == 0 {
			s.Rank = ranked[i-1].Rank
			s.Tied, ranked[i-1].Tied = true, true
		}
	}
}

// Ranked returns the standings without the references.
func (r *Results) Ranked() []*Standing {
	return slices.DeleteFunc(slices.Clone(r.Standings), func(s *Standing) bool { return s.Reference })
}
