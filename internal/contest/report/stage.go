package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest"
)

// report is one stage's results, as one copy of the report shows them.
type report struct {
	*contest.Results
	Site *site
	// bots holds the standings in the order shown. If the stage cannot be ranked, they hold only the matches.
	bots []*contest.Standing
	// decimals says how many are shown of the estimate, and then of each tie-break.
	decimals []int
}

func newReport(s *site, results *contest.Results) report {
	r := report{Results: results, Site: s, bots: slices.Clone(results.Standings)}
	if results.MetricError != nil {
		r.bots = unranked(results.Matches)
	}
	byName := func(a, b *contest.Standing) int { return cmp.Compare(s.nameOf(a.Bot), s.nameOf(b.Bot)) }
	if results.MetricError != nil {
		slices.SortFunc(r.bots, byName)
	} else if s.Public() {
		sortTies(r.bots, byName)
	}
	r.decimals = r.chooseDecimals()
	return r
}

// sortTies reorders the bots that share a rank, which come in the order of their real names.
// References keep their places.
func sortTies(all []*contest.Standing, compare func(a, b *contest.Standing) int) {
	ranked := slices.DeleteFunc(slices.Clone(all), func(s *contest.Standing) bool { return s.Reference })
	slices.SortFunc(ranked, func(a, b *contest.Standing) int { return cmp.Or(a.Rank-b.Rank, compare(a, b)) })
	for i, s := range all {
		if !s.Reference {
			all[i], ranked = ranked[0], ranked[1:]
		}
	}
}

func unranked(matches []*contest.Match) (all []*contest.Standing) {
	byBot := map[*contest.Bot]*contest.Standing{}
	for _, m := range matches {
		for _, a := range m.Sides {
			s := byBot[a.Bot]
			if s == nil {
				s = &contest.Standing{Bot: a.Bot}
				byBot[a.Bot], all = s, append(all, s)
			}
			s.Appearances = append(s.Appearances, a)
			s.Matches++
			if a.Outcome == contest.Forfeited {
				s.Forfeits++
			}
		}
	}
	return all
}

// find returns a bot's standing, which is empty if the stage knows nothing of it.
func (r report) find(name string) *contest.Standing {
	if i := slices.IndexFunc(r.bots, func(s *contest.Standing) bool { return s.Name == name }); i >= 0 {
		return r.bots[i]
	}
	return &contest.Standing{}
}

// RoundRobin reports whether every pair of bots meets.
func (r report) RoundRobin() bool {
	return r.Stage.Game.Sides() == 2 && !r.Rated() && len(r.Stage.References) == 0
}

// Drawn reports whether the opponents were drawn, as they are in Swiss rounds and for three sides
// or more. The draw follows from the class list, so who met whom would undo the pseudonyms.
func (r report) Drawn() bool { return !r.Solo() && !r.RoundRobin() && len(r.Stage.References) == 0 }

// Teams reports whether a bot has several seats.
func (r report) Teams() bool { return r.Stage.Game.Seats() > r.Stage.Game.Sides() }

// Kind names the stage's schedule.
func (r report) Kind() string {
	switch {
	case r.Solo():
		return "Contest"
	case r.Rated():
		return "Swiss rounds"
	case r.RoundRobin():
		return "Round robin"
	case r.Drawn():
		return fmt.Sprint("Matches of ", r.Stage.Game.Sides())
	}
	return "Against references"
}

// Facts lists what the stage's matches share.
func (r report) Facts() []string {
	s := r.Stage
	facts := []string{fmt.Sprint("seed ", s.Seed)}
	if s.Seeds > 1 {
		facts[0] = fmt.Sprintf("seeds %d to %d", s.Seed, s.Seed+uint64(s.Seeds-1))
	}
	if s.Game.Name() != r.Site.Title() {
		facts = slices.Insert(facts, 0, s.Game.Name())
	}
	if r.Rated() {
		facts = append(facts, fmt.Sprint("rounds: ", s.Swiss))
	}
	if r.Teams() {
		facts = append(facts, fmt.Sprintf("%d players in teams", s.Game.Seats()))
	}
	facts = append(facts, english.Sprintf("at most %d ticks", s.Ticks))
	return append(facts, s.Game.ChangedSettings()...)
}

// Metric describes the fields that decide, as in "distance (more is better), then ticks (less is better)".
func (r report) Metric() string {
	var parts []string
	for _, field := range r.Stage.Ranking() {
		direction := " (more is better)"
		if field.Low {
			direction = " (less is better)"
		}
		parts = append(parts, fieldName(field)+direction)
	}
	return strings.Join(parts, ", then ")
}

// Measure names the estimate by which the bots are ranked.
func (r report) Measure() string {
	if r.Rated() {
		return "rating"
	} else if !r.Solo() {
		return "points"
	}
	return "mean " + fieldName(r.Stage.Ranking()[0])
}

// TieBreaks names the fields whose means break ties in the ranking.
func (r report) TieBreaks() (names []string) {
	if r.Solo() {
		for _, field := range r.Stage.Ranking()[1:] {
			names = append(names, fieldName(field))
		}
	}
	return names
}

func fieldName(f contest.Field) string { return contest.Field{Name: f.Name, Equals: f.Equals}.String() }
