package contest

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest/rating"
)

// Results is how one stage stands.
type Results struct {
	Stage     *Stage
	Standings []*Standing // best first; empty if there is a MetricError
	Matches   []*Match    // the finished ones, in the order of the schedule
	Faults    []*Fault
	Total     int // matches, the unplayed included
	// MetricError says that the matches cannot be ranked, and lists the game's fields.
	MetricError error
	// Unmeasured counts the finished appearances that lack a field of the metric. Each has the
	// value that a forfeit would.
	Unmeasured int

	unscheduled bool // Swiss rounds remain
}

// Match is a finished match, scored by its stage's metric.
type Match struct {
	*Record
	Sides []*Appearance
}

// Appearance is one bot's part in a match: a seat, or a team's seats.
type Appearance struct {
	*Match
	Bot  *Bot
	Side int // from 0
	// FirstSeat and Seats say which of the record's players are this bot's.
	FirstSeat, Seats int
	// Values has one for each field of the ranking. A team's is the mean of its seats, or by
	// the game's own score, the best of them.
	Values []float64
	// Measured says that it did not forfeit, and that the first of Values is the game's.
	Measured bool
	Outcome  Outcome
	// Points is the first of Values in a game for one, and otherwise the share of the other
	// sides that it beat, with a draw as half.
	Points float64
}

// Outcome is how a match went for one side.
type Outcome string

// The outcomes, as results.csv has them.
const (
	Played    Outcome = "played" // in a game for one
	Won       Outcome = "won"    // it beat every other side
	Drew      Outcome = "drew"   // it shared the first place
	Lost      Outcome = "lost"
	Forfeited Outcome = "forfeited"
)

// Played returns the number of finished matches.
func (r *Results) Played() int { return len(r.Matches) }

// Complete reports whether every match has been played and ranked.
func (r *Results) Complete() bool {
	return r.Played() == r.Total && !r.unscheduled && r.MetricError == nil
}

// Solo reports whether each bot plays alone.
func (r *Results) Solo() bool { return r.Stage.Game.Sides() == 1 }

// Rated reports whether the standings are ratings, as those of Swiss rounds are.
func (r *Results) Rated() bool { return r.Stage.Swiss > 0 }

// Own returns the players of the record that are this bot's.
func (a *Appearance) Own() []Player { return a.Players[a.FirstSeat : a.FirstSeat+a.Seats] }

// Failure returns why the bot forfeited, and the end of what it had printed.
func (a *Appearance) Failure() (reason, printed string) {
	for i, player := range a.Own() {
		if player.Error != "" && a.Printed != nil {
			return player.Error, a.Printed[a.FirstSeat+i]
		} else if player.Error != "" {
			return player.Error, ""
		}
	}
	return "", ""
}

// Warning returns what went wrong after the match had ended, which changes no result.
func (a *Appearance) Warning() (warning string) {
	for _, player := range a.Own() {
		warning = cmp.Or(warning, player.Warning)
	}
	return warning
}

// Opponents returns the other sides.
func (a *Appearance) Opponents() []*Appearance {
	return slices.Delete(slices.Clone(a.Sides), a.Side, a.Side+1)
}

// newMatch reads each side's values from a record. Those that are missing are NaN.
func (s *Stage) newMatch(p pairing, r *Record) *Match {
	m := &Match{Record: r}
	seat := 0
	for side, b := range p.sides {
		a := &Appearance{Match: m, Bot: b, Side: side, FirstSeat: seat, Seats: s.Game.teamSizes()[side]}
		a.Values = s.values(r, seat)
		for member := 1; member < a.Seats; member++ {
			for i, value := range s.values(r, seat+member) {
				if s.Metric == nil {
					a.Values[i] = max(a.Values[i], value)
				} else {
					a.Values[i] += value
				}
			}
		}
		reason, _ := a.Failure()
		for i := range a.Values {
			if reason != "" {
				a.Values[i] = math.NaN()
			} else if s.Metric != nil {
				a.Values[i] /= float64(a.Seats)
			}
		}
		if reason != "" {
			a.Outcome = Forfeited
		}
		a.Measured = !math.IsNaN(a.Values[0])
		m.Sides = append(m.Sides, a)
		seat += a.Seats
	}
	return m
}

// fillMissingValues gives a forfeit, or a field that is missing, a value that is no better
// than any other bot's. If more is better, that is 0 or the lowest value on its seed. If less
// is better, it is the highest value of the stage.
func (r *Results) fillMissingValues() {
	for i, field := range r.Stage.Ranking() {
		lowest, highest := map[uint64]float64{}, 0.0
		for _, m := range r.Matches {
			for _, a := range m.Sides {
				if value := a.Values[i]; !math.IsNaN(value) {
					lowest[m.Seed] = min(lowest[m.Seed], value)
					highest = max(highest, value)
				}
			}
		}
		for _, m := range r.Matches {
			for _, a := range m.Sides {
				if !math.IsNaN(a.Values[i]) {
					continue
				}
				a.Values[i] = lowest[m.Seed]
				if field.Low {
					a.Values[i] = highest
				}
				if a.Outcome != Forfeited {
					r.Unmeasured++
				}
			}
		}
	}
}

// compareSides is positive if a did better than b. A forfeit loses to anything but another.
func (s *Stage) compareSides(a, b *Appearance) int {
	standing := func(x *Appearance) int {
		if x.Outcome == Forfeited {
			return 0
		} else if !x.Measured {
			return 1
		}
		return 2
	}
	if standing(a) != standing(b) || a.Outcome == Forfeited {
		return standing(a) - standing(b)
	}
	if s.Metric == nil && s.Game.spec == nil && a.Seats == 1 && b.Seats == 1 && differOnlyInRank(a.Own()[0], b.Own()[0]) {
		return 0
	}
	return s.Ranking().compare(a.Values, b.Values)
}

var seatName = regexp.MustCompile(`\dP$`)

// differOnlyInRank reports whether two players of an MLGame game have the same score and
// the same of everything else, with no winner named. Some games then rank them by seat,
// though it is a draw.
func differOnlyInRank(a, b Player) bool {
	measured := func(p Player) []OwnField {
		return slices.DeleteFunc(p.OwnFields(), func(f OwnField) bool { return f.Name == "rank" || seatName.MatchString(f.Value) })
	}
	own := measured(a)
	hasScore := slices.ContainsFunc(own, func(f OwnField) bool { return f.Name == "score" })
	namesWinner := slices.ContainsFunc(own, func(f OwnField) bool { return strings.HasSuffix(f.Value, "_WIN") })
	return hasScore && !namesWinner && slices.Equal(own, measured(b))
}

// award sets the points and the outcome of a side.
func (s *Stage) award(a *Appearance) {
	opponents := a.Opponents()
	if len(opponents) == 0 {
		a.Points = a.Values[0]
		a.Outcome = cmp.Or(a.Outcome, Played)
		return
	}
	if a.Outcome == Forfeited {
		return
	}
	worst, beaten := 1, 0.0
	for _, other := range opponents {
		order := cmp.Compare(s.compareSides(a, other), 0)
		worst = min(worst, order)
		beaten += float64(order+1) / 2
	}
	a.Points = beaten / float64(len(opponents))
	a.Outcome = []Outcome{Lost, Drew, Won}[worst+1]
}

// games returns the matches of a game for two sides, with the bots numbered by their place
// in a list. Two forfeits say nothing about which bot is better, so they count as a draw.
func (r *Results) games(all []*Bot) (games []rating.Game) {
	number := map[*Bot]int{}
	for i, b := range all {
		number[b] = i
	}
	for _, m := range r.Matches {
		a, b := m.Sides[0], m.Sides[1]
		games = append(games, rating.Game{A: number[a.Bot], B: number[b.Bot], Score: (1 + a.Points - b.Points) / 2})
	}
	return games
}
