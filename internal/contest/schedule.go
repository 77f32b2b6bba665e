package contest

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/textfmt"
)

const maxMatches = 1_000_000

// lineup is the bots of a match, one for each side. A side is a seat, or a team of seats.
type lineup []*Bot

// pairing is a match to be played.
type pairing struct {
	seed  uint64
	sides lineup
	seats []*Bot
}

func namesOf(all []*Bot) []string {
	names := make([]string, len(all))
	for i, b := range all {
		names[i] = b.Name
	}
	return names
}

func (p pairing) key() key { return keyOf(p.seed, namesOf(p.seats)) }

// recording returns the path of the match's recording, from the stage's folder.
func (p pairing) recording(extension string) string {
	name := fmt.Sprint("seed-", p.seed)
	if len(p.sides) == 2 {
		name += "-vs-" + p.sides[1].slug
	} else if len(p.sides) > 2 { // their names could be too long for a file's
		sum := sha256.Sum256([]byte(strings.Join(namesOf(p.sides), "\n")))
		name += fmt.Sprintf("-with-%x", sum[:6])
	}
	return path.Join(recordings, p.sides[0].slug, name+extension)
}

// pairings returns the matches of some lineups on each of the stage's seeds.
func (s *Stage) pairings(lineups []lineup) (all []pairing) {
	for k := range s.Seeds {
		for _, sides := range lineups {
			all = append(all, s.Game.pairing(s.Seed+uint64(k), sides))
		}
	}
	return all
}

// checkSchedule refuses a stage that cannot be played by that many bots.
func (c *Config) checkSchedule(s *Stage, entrants int) error {
	sides := s.Game.Sides()
	needed, perSeed := sides, entrants*(entrants-1)/max(sides-1, 1)
	switch {
	case sides == 1:
		perSeed = entrants + len(s.References)
	case len(s.References) > 0:
		needed, perSeed = 1, entrants*sides*len(s.References)
	case s.Swiss > 0:
		perSeed = entrants * min(s.Swiss, entrants)
	}
	if entrants < needed {
		return fmt.Errorf("%s has %s, and this contest needs at least %d; a bot is a .py file, or a subfolder with %s",
			c.Bots, textfmt.Count(entrants, "bot"), needed, roster.MainFile)
	}
	if s.Seeds > maxMatches/perSeed {
		return fmt.Errorf("that is more than the limit of %d matches; use fewer seeds", maxMatches)
	}
	return nil
}

// lineups lists those of a stage that is not Swiss. Consecutive ones have different bots, so
// that in an unfinished contest all the bots have played about as many matches.
func (s *Stage) lineups(entrants []*Bot) (all []lineup) {
	switch sides, n := s.Game.Sides(), len(entrants); {
	case sides == 1:
		for _, b := range slices.Concat(s.References, entrants) {
			all = append(all, lineup{b})
		}
	case len(s.References) > 0:
		return againstReferences(entrants, s.References, sides)
	case sides == 2: // every pair, from both sides
		for i := n; i < n*n; i++ {
			all = append(all, lineup{entrants[i%n], entrants[(i+i/n)%n]})
		}
	default:
		return rotations(entrants, sides)
	}
	return all
}

// againstReferences puts each bot on each side, with one reference on all the other sides.
func againstReferences(entrants, references []*Bot, sides int) (all []lineup) {
	for _, reference := range references {
		for side := range sides {
			for _, b := range entrants {
				seated := slices.Repeat(lineup{reference}, sides)
				seated[side] = b
				all = append(all, seated)
			}
		}
	}
	return all
}

// rotations is the schedule for three sides or more, where all combinations would be too
// many. A round puts the bots in a circle at random, and every run of neighbours plays, so
// each bot has each side once. There are enough rounds for the average pair to meet once
// for each side.
func rotations(entrants []*Bot, sides int) (all []lineup) {
	n := len(entrants)
	rounds := (n - 1 + sides - 2) / (sides - 1)
	scheduled := map[key]bool{}
	keyOfLineup := func(l lineup) key { return keyOf(0, namesOf(l)) }
	const maxTries = 1000 // a few bots have only a few circles
	for try := uint64(0); len(all) < rounds*n && try < uint64(rounds+maxTries); try++ {
		circle := rating.Shuffled(n, try)
		round := make([]lineup, n)
		for first := range round {
			for side := range sides {
				round[first] = append(round[first], entrants[circle[(first+side)%n]])
			}
		}
		if slices.ContainsFunc(round, func(l lineup) bool { return scheduled[keyOfLineup(l)] }) {
			continue
		}
		for _, l := range round {
			scheduled[keyOfLineup(l)] = true
		}
		all = append(all, round...)
	}
	return all
}

// swissRound lists the lineups of a round, given the results of the earlier ones.
func swissRound(entrants []*Bot, round int, earlier *Results) (all []lineup) {
	for _, pair := range rating.Pair(len(entrants), round, earlier.games(entrants)) {
		a, b := entrants[pair[0]], entrants[pair[1]]
		all = append(all, lineup{a, b}, lineup{b, a})
	}
	return all
}
