package contest

import (
	"context"
	"fmt"
	"slices"
)

const (
	// KnockoutFolder holds the knockout's matches, as a stage's folder does.
	KnockoutFolder = "knockout"
	// maxTieSeeds is on how many seeds two bots play before the better ranked one goes through.
	maxTieSeeds = 3
)

// Knockout is a single-elimination bracket. It changes no grade.
type Knockout struct {
	Stage  *Stage   // whose Folder holds its recordings
	Rounds [][]*Tie // the last is the final; ties 2k and 2k+1 lead to tie k of the next round
}

// Tie is the meeting of two bots in a knockout.
type Tie struct {
	// Bots holds the one with the better place first. The second is nil for a bye.
	Bots   [2]*Bot
	Places [2]int // in the ranking that the bracket was drawn from, from 1
	// Legs holds the matches of each seed: both sides of a game for two, or each bot's own
	// match in a game for one. The tie ends after the first leg that leaves a bot ahead.
	Legs   [][]*Match
	Points [2]float64
	Winner int // 0 or 1; if Points are level, it is 0
}

// playKnockout plays the best bots of a stage on seeds that the stage has not used.
func playKnockout(ctx context.Context, c *Config, from *Results) (*Knockout, error) {
	var best []*Bot
	for _, s := range from.Ranked() {
		if len(best) < c.Knockout && !s.AlwaysForfeits() {
			best = append(best, s.Bot)
		}
	}
	if len(best) < 2 {
		return nil, fmt.Errorf("a knockout needs two bots that can play, and there are %d", len(best))
	}
	stage := &Stage{Name: "knockout", Folder: KnockoutFolder, Game: from.Stage.Game, Ticks: from.Stage.Ticks, Metric: from.Stage.Metric, Seeds: 1}
	run, err := openStage(c, stage, best)
	if err != nil {
		return nil, err
	}
	defer run.store.close()
	knockout := &Knockout{Stage: stage}
	nextSeed := from.Stage.Seed + uint64(from.Stage.Seeds)
	for places := bracketOrder(len(best)); len(places) > 1; nextSeed += maxTieSeeds {
		var round []*Tie
		for pair := range slices.Chunk(places, 2) {
			tie := &Tie{Places: [2]int{slices.Min(pair), slices.Max(pair)}}
			for i, place := range tie.Places {
				if place <= len(best) {
					tie.Bots[i] = best[place-1]
				}
			}
			round = append(round, tie)
		}
		if err := run.playTies(ctx, round, nextSeed); err != nil {
			return nil, err
		}
		knockout.Rounds = append(knockout.Rounds, round)
		places = nil
		for _, tie := range round {
			places = append(places, tie.Places[tie.Winner])
		}
	}
	return knockout, run.store.rewrite(run.scheduled)
}

// bracketOrder lists the places from 1 up to a power of two, so that the best bots meet last.
func bracketOrder(bots int) []int {
	order := []int{1}
	for len(order) < bots {
		var next []int
		for _, place := range order {
			next = append(next, place, 2*len(order)+1-place)
		}
		order = next
	}
	return order
}

func (r *stageRun) playTies(ctx context.Context, round []*Tie, firstSeed uint64) error {
	for leg := range uint64(maxTieSeeds) {
		level := slices.DeleteFunc(slices.Clone(round), func(t *Tie) bool { return t.Bots[1] == nil || t.Points[0] != t.Points[1] })
		if len(level) == 0 {
			break
		}
		var batch []pairing
		for _, tie := range level {
			for first := range 2 {
				sides := lineup{tie.Bots[first], tie.Bots[1-first]}[:r.stage.Game.Sides()]
				batch = append(batch, r.stage.Game.pairing(firstSeed+leg, sides))
			}
		}
		if err := r.playBatch(ctx, "knockout", batch, true); err != nil {
			return err
		} else if len(r.faults) > 0 {
			return fmt.Errorf("the knockout is unfinished: %w", r.faults[0])
		}
		matches := r.rank().Matches
		matches = matches[len(matches)-len(batch):]
		for i, tie := range level {
			tie.addLeg(r.stage, matches[2*i], matches[2*i+1])
		}
	}
	return nil
}

// addLeg takes the matches in which the first and the second bot have the first seat.
func (t *Tie) addLeg(stage *Stage, first, second *Match) {
	t.Legs = append(t.Legs, []*Match{first, second})
	if stage.Game.Sides() == 2 {
		t.Points[0] += first.Sides[0].Points + second.Sides[1].Points
		t.Points[1] += first.Sides[1].Points + second.Sides[0].Points
	} else if order := stage.compareSides(first.Sides[0], second.Sides[0]); order > 0 {
		t.Points[0]++
	} else if order < 0 {
		t.Points[1]++
	}
	if t.Points[1] > t.Points[0] {
		t.Winner = 1
	}
}
