package contest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/contest/roster"
)

// Grade is a bot's result in the whole contest.
type Grade struct {
	// Percent is the weighted mean of the stages' shares. It is nil while any stage is not Final.
	Percent *float64
	Stages  []StageGrade
}

// StageGrade is a bot's result in one stage.
type StageGrade struct {
	*Results
	Standing *Standing // nil if the stage cannot be ranked
	// Checks has one for each pass mark and each reference. A stage with none is graded by rank.
	Checks []Check
	Share  float64 // of the stage's weight that the bot has earned
	Final  bool    // no match that Share depends on is missing
}

// Check says in how many matches a bot met one requirement.
type Check struct {
	Text       string // such as "score at least 100"
	Met, Tries int
}

// Relative reports whether the stage is graded by rank, for want of pass marks and references.
func (s *Stage) Relative() bool { return len(s.Pass)+len(s.References) == 0 }

// Grade grades a student's bot.
func (c *Contest) Grade(e *roster.Entrant) (grade Grade) {
	// Hand-ins that are on no row of the class list, such as a platform's test student's, move nobody else's rank.
	outsiders := map[string]bool{}
	for _, s := range c.Roster.Students {
		if c.Config.ClassList != nil && !s.Listed() && s.Entrant != nil && s.Entrant != e {
			outsiders[s.Entrant.Name] = true
		}
	}
	final, earned, weights := true, 0.0, 0.0
	for _, results := range c.Stages {
		stage := results.grade(e.Name, outsiders)
		grade.Stages = append(grade.Stages, stage)
		final = final && (stage.Final || results.Stage.Weight == 0)
		earned += results.Stage.Weight * stage.Share
		weights += results.Stage.Weight
	}
	if final {
		grade.Percent = new(withoutRoundingError(100 * earned / weights))
	}
	return grade
}

func (r *Results) grade(name string, outsiders map[string]bool) StageGrade {
	g := StageGrade{Results: r, Standing: r.Standing(name)}
	if g.Standing == nil || g.Standing.Matches == 0 {
		return g
	}
	if r.Stage.Relative() {
		g.Final = r.Complete()
		class := slices.DeleteFunc(r.Ranked(), func(s *Standing) bool { return outsiders[s.Name] })
		if !g.Standing.AlwaysForfeits() {
			above := slices.IndexFunc(class, func(s *Standing) bool { return s.Rank == g.Standing.Rank })
			g.Share = float64(len(class)-above) / float64(len(class))
		}
		return g
	}
	g.Final = g.Standing.Unplayed == 0 && !r.unscheduled
	for _, mark := range r.Stage.Pass {
		g.Checks = append(g.Checks, r.checkMark(g.Standing, mark))
	}
	for _, b := range r.Stage.References {
		reference := r.Standing(b.Name)
		g.Checks = append(g.Checks, r.checkReference(g.Standing, reference))
		g.Final = g.Final && (!r.Solo() || reference.Unplayed == 0)
	}
	// A reference that fails would give every student a win.
	g.Final = g.Final && r.BrokenReference() == nil
	for _, check := range g.Checks {
		g.Share += float64(check.Met) / float64(max(check.Tries, 1)) / float64(len(g.Checks))
	}
	return g
}

// BrokenReference returns an appearance in which a reference bot forfeited, or nil.
func (r *Results) BrokenReference() *Appearance {
	for _, s := range r.Standings {
		if !s.Reference || s.Forfeits == 0 {
			continue
		}
		for _, a := range s.Appearances {
			if a.Outcome == Forfeited {
				return a
			}
		}
	}
	return nil
}

func (r *Results) checkMark(s *Standing, mark float64) Check {
	field, bound := r.Stage.Ranking()[0], "at least"
	if field.Low {
		bound = "at most"
	}
	check := Check{Text: fmt.Sprint(Field{Name: field.Name, Equals: field.Equals}, " ", bound, " ", strconv.FormatFloat(mark, 'f', -1, 64)), Tries: s.Matches}
	for _, a := range s.Appearances {
		if a.Measured && (Metric{field}).compare(a.Values, []float64{mark}) >= 0 {
			check.Met++
		}
	}
	return check
}

// checkReference counts the wins against a reference, or in a game for one, the seeds on
// which the bot did better than it.
func (r *Results) checkReference(s, reference *Standing) Check {
	check := Check{Text: "beats " + reference.Name}
	onSeed := map[uint64]*Appearance{}
	for _, a := range reference.Appearances {
		onSeed[a.Seed] = a
	}
	for _, a := range s.Appearances {
		var won bool
		switch {
		case r.Solo() && onSeed[a.Seed] != nil:
			won = r.Stage.compareSides(a, onSeed[a.Seed]) > 0
		case !r.Solo() && a.Opponents()[0].Bot == reference.Bot:
			won = a.Outcome == Won
		default:
			continue
		}
		check.Tries++
		if won {
			check.Met++
		}
	}
	return check
}
