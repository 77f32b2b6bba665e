package contest

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
)

const (
	// ladderCircles is how many opponents a bot has on each side of it, in a game for two.
	ladderCircles = 4
	ladderSeeds   = 2
)

// Ladder is a stage's schedule for a leaderboard, on which bots come and go. Where a bot plays alone
// or against references, it is the contest's own. Where the class plays each other, a bot meets only
// its neighbours in a few circles. Those are ordered by a hash of the names, so a new name changes few matches.
type Ladder struct {
	Pairings []Pairing

	stage    *Stage
	entrants []*Bot
}

// NewLadder schedules the matches of some bots, of which it uses only the names.
func NewLadder(s *Stage, entrants []*Bot) *Ladder {
	l, played := &Ladder{stage: s, entrants: entrants}, *s
	var lineups []lineup
	switch sides := s.Game.Sides(); {
	case sides == 1 || len(s.References) > 0:
		lineups = s.lineups(entrants)
	case len(entrants) >= sides:
		played.Seeds = min(s.Seeds, ladderSeeds)
		lineups = neighbours(entrants, sides)
		if sides == 2 { // the opponents differ in strength, so it is ranked by rating
			l.stage = new(*s)
			l.stage.Swiss = ladderCircles
		}
	}
	l.Pairings = s.exported(played.pairings(lineups))
	return l
}

// neighbours returns each run of neighbours in each circle, and for two sides also its return match.
func neighbours(entrants []*Bot, sides int) (all []lineup) {
	scheduled := map[key]bool{}
	add := func(l lineup) {
		if k := keyOf(0, namesOf(l)); !scheduled[k] {
			scheduled[k], all = true, append(all, l)
		}
	}
	for round := range ladderCircles {
		byHash := map[string]*Bot{}
		for _, b := range entrants {
			sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", round, b.Name))
			byHash[string(sum[:])] = b
		}
		circle := slices.Sorted(maps.Keys(byHash))
		for first := range circle {
			var run lineup
			for side := range sides {
				run = append(run, byHash[circle[(first+side)%len(circle)]])
			}
			add(run)
			if sides == 2 {
				add(lineup{run[1], run[0]})
			}
		}
	}
	return all
}

// Rank ranks the bots. There is a record for each of the Pairings, which is nil if it is unplayed.
func (l *Ladder) Rank(records []*Record) *Results {
	scheduled, stored := make([]pairing, len(l.Pairings)), map[key]*Record{}
	for i, p := range l.Pairings {
		scheduled[i] = p.seated()
		stored[scheduled[i].key()] = records[i]
	}
	results := &Results{Stage: l.stage, Total: len(scheduled)}
	results.rank(slices.Concat(l.entrants, l.stage.References), scheduled, stored)
	return results
}
