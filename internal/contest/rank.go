package contest

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/contest/roster"
)

// Results is how a contest stands.
type Results struct {
	Standings []*Standing // best first
	Faults    []*Fault
	Total     int // matches, the unplayed included

	Config  *Config
	Notes   []roster.Note
	Records []*Record // the finished matches, in the order of the schedule

	// forfeitScores holds what a forfeit scores on each seed of a game for one, if not 0.
	forfeitScores map[uint64]int
}

// Standing is one bot's line of the ranking.
type Standing struct {
	Name string
	Rank int  // from 1; equal means share the better one
	Tied bool // with another bot
	// Estimate is of its score in a game for one, and of its share of the points in a game for two.
	Estimate
	Matches, Won, Drew, Lost, Forfeits int // forfeits are among the lost

	Appearances []Appearance // in order of seed
	Samples     []Sample
}

// Appearance is one player's part in a match.
type Appearance struct {
	*Record
	Player int
}

// Played returns the number of finished matches.
func (r *Results) Played() int { return len(r.Records) }

// TwoPlayer reports whether the game is for two.
func (r *Results) TwoPlayer() bool { return r.Config.Game.manifest.Players == 2 }

// Points returns what an appearance counts for. In a game for one, a forfeit scores 0,
// or the lowest score on its seed if that is negative.
func (r *Results) Points(t Appearance) float64 {
	switch t.Outcome(t.Player) {
	case Played:
		if r.Config.Game.race {
			return r.ticksLeft(t)
		}
		return float64(t.Players[0].Score)
	case Won:
		return 1
	case Drew:
		return 0.5
	}
	return float64(r.forfeitScores[t.Seed])
}

// ticksLeft returns the ticks that were left when a race was won, or 0 if it was not.
func (r *Results) ticksLeft(t Appearance) float64 {
	if t.Status != playfield.Won.String() {
		return 0
	}
	return float64(r.Config.Ticks - t.Ticks)
}

func (r *Results) rank(entrants []*roster.Entrant) {
	byName := map[string]*Standing{}
	for _, e := range entrants {
		byName[e.Name] = &Standing{Name: e.Name}
		r.Standings = append(r.Standings, byName[e.Name])
	}
	r.forfeitScores = map[uint64]int{}
	for _, m := range r.Records {
		for i, player := range m.Players {
			byName[player.Name].Appearances = append(byName[player.Name].Appearances, Appearance{m, i})
			if !r.TwoPlayer() && player.Score < r.forfeitScores[m.Seed] {
				r.forfeitScores[m.Seed] = player.Score
			}
		}
	}
	for _, s := range r.Standings {
		r.tally(s)
	}
	compareRank := func(a, b *Standing) int {
		return cmp.Or(cmp.Compare(min(b.Matches, 1), min(a.Matches, 1)), cmp.Compare(b.Mean, a.Mean))
	}
	slices.SortStableFunc(r.Standings, func(a, b *Standing) int { return cmp.Or(compareRank(a, b), cmp.Compare(a.Forfeits, b.Forfeits)) })
	for i, s := range r.Standings {
		s.Rank = i + 1
		if i > 0 && compareRank(r.Standings[i-1], s) == 0 {
			s.Rank = r.Standings[i-1].Rank
			s.Tied = true
			r.Standings[i-1].Tied = true
		}
	}
}

func (r *Results) tally(s *Standing) {
	count := map[Outcome]int{}
	for i, t := range s.Appearances {
		if i == 0 || t.Seed != s.Appearances[i-1].Seed {
			s.Samples = append(s.Samples, Sample{})
		}
		last := &s.Samples[len(s.Samples)-1]
		*last = Sample{last.sum + r.Points(t), last.matches + 1, last.Forfeit || t.Outcome(t.Player) == Forfeited}
		count[t.Outcome(t.Player)]++
	}
	s.Matches = len(s.Appearances)
	s.Won = count[Won]
	s.Drew = count[Drew]
	s.Lost = count[Lost] + count[Forfeited]
	s.Forfeits = count[Forfeited]
	if r.TwoPlayer() {
		s.Estimate = estimateShare(s.Samples)
		return
	}
	s.Estimate = estimateScore(s.Samples)
	if len(r.forfeitScores) == 0 { // no score is negative
		s.Low = max(s.Low, 0)
	}
}
