package contest

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield"
)

// Report is how a contest stands.
type Report struct {
	Standings []*Standing // best first
	Faults    []*Fault
	Total     int // matches, the unplayed included

	config  *Config
	notes   []Note
	records []*record
	floors  map[uint64]int // what a forfeit scores on each seed, alone
}

// Standing is one bot's line of the ranking.
type Standing struct {
	Name string
	Rank int  // from 1; equal means share the better one
	Tied bool // with another bot
	// Estimate is of its score alone, and among two of its share of the points.
	Estimate
	Matches, Won, Drew, Lost, Forfeits int // forfeits are among the lost

	turns   []turn // in order of seed
	samples []sample
}

// turn is one player's part in a match.
type turn struct {
	*record
	player int
}

// Played returns the number of finished matches.
func (r *Report) Played() int { return len(r.records) }

// Duel reports whether the game is for two.
func (r *Report) Duel() bool { return r.config.Game.terms.Players == 2 }

// points returns what a turn counts for. Alone, a forfeit gets nothing, and never more
// than a bot that played that seed.
func (r *Report) points(t turn) float64 {
	switch t.outcome(t.player) {
	case played:
		if r.config.Game.race {
			return r.spare(t)
		}
		return float64(t.Players[0].Score)
	case won:
		return 1
	case drew:
		return 0.5
	}
	return float64(r.floors[t.Seed])
}

// spare returns the ticks that were left when a race was won, or 0 if it was not.
func (r *Report) spare(t turn) float64 {
	if t.Status != playfield.Won.String() {
		return 0
	}
	return float64(r.config.Ticks - t.Ticks)
}

func (r *Report) rank(entrants []*entrant) {
	byName := map[string]*Standing{}
	for _, e := range entrants {
		byName[e.name] = &Standing{Name: e.name}
		r.Standings = append(r.Standings, byName[e.name])
	}
	r.floors = map[uint64]int{}
	for _, m := range r.records {
		for i, player := range m.Players {
			byName[player.Name].turns = append(byName[player.Name].turns, turn{m, i})
			if !r.Duel() && player.Score < r.floors[m.Seed] {
				r.floors[m.Seed] = player.Score
			}
		}
	}
	for _, s := range r.Standings {
		r.tally(s)
	}
	better := func(a, b *Standing) int {
		return cmp.Or(cmp.Compare(min(b.Matches, 1), min(a.Matches, 1)), cmp.Compare(b.Mean, a.Mean))
	}
	slices.SortStableFunc(r.Standings, func(a, b *Standing) int { return cmp.Or(better(a, b), cmp.Compare(a.Forfeits, b.Forfeits)) })
	for i, s := range r.Standings {
		if s.Rank = i + 1; i > 0 && better(r.Standings[i-1], s) == 0 {
			s.Rank, s.Tied, r.Standings[i-1].Tied = r.Standings[i-1].Rank, true, true
		}
	}
}

func (r *Report) tally(s *Standing) {
	count := map[outcome]int{}
	for i, t := range s.turns {
		if i == 0 || t.Seed != s.turns[i-1].Seed {
			s.samples = append(s.samples, sample{})
		}
		last := &s.samples[len(s.samples)-1]
		*last = sample{last.sum + r.points(t), last.matches + 1, last.forfeit || t.outcome(t.player) == forfeited}
		count[t.outcome(t.player)]++
	}
	s.Matches, s.Won, s.Drew, s.Lost, s.Forfeits = len(s.turns), count[won], count[drew], count[lost]+count[forfeited], count[forfeited]
	if r.Duel() {
		s.Estimate = estimateShare(s.samples)
	} else if s.Estimate = estimateScore(s.samples); len(r.floors) == 0 { // no score is negative
		s.Low = max(s.Low, 0)
	}
}
