package batch

import (
	"maps"
	"math"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/textfmt"
)

// weights are those of the reward's terms.
type weights struct {
	score, survival, win, loss float64
	measures                   []float64 // nil if none has a weight
}

func newWeights(named map[string]float64, measures []string) (weights, error) {
	if named == nil {
		return weights{score: 1}, nil
	}
	own := []string{"score", "survival", "win", "loss"}
	terms := slices.Concat(own, measures)
	all := make([]float64, len(terms))
	for _, name := range slices.Sorted(maps.Keys(named)) {
		i, err := textfmt.Find("reward term", name, terms, func(term string) string { return term })
		if err != nil {
			return weights{}, err
		}
		all[i] = named[name]
	}
	w := weights{score: all[0], survival: all[1], win: all[2], loss: all[3]}
	if rest := all[len(own):]; slices.ContainsFunc(rest, func(weight float64) bool { return weight != 0 }) {
		w.measures = rest
	}
	return w, nil
}

// potential is the sum of the terms that are rewarded for their change.
func (w *weights) potential(lead int, measures []float32) float64 {
	sum := float64(w.score * float64(lead)) // the conversions forbid fused multiply-adds
	for i, weight := range w.measures {
		sum += float64(weight * float64(measures[i]))
	}
	return sum
}

// bonus is the sum of the terms that a step earns by its outcome.
func (w *weights) bonus(outcome int8) float64 {
	switch outcome {
	case 1:
		return w.survival + w.win
	case -1:
		return w.loss
	}
	return w.survival
}

// writeResults writes all of game i's output but its observations.
func (w *worker) writeResults(i int) {
	g, out := &w.envs[i], w.out
	for player := range w.Agents {
		r := i*w.Agents + player
		out.Scores[r] = int64(g.Score(player))
		if g.measurer != nil {
			g.measurer.WriteMeasures(player, row(out.Measures, r, len(w.Measures)))
		}
		if w.config.SelfPlay {
			out.Ready[r] = g.ready(player)
		}
	}
	w.writeRewards(i, g.Status())
}

// writeRewards writes what follows from game i's status, and from its scores and measures in the output.
func (w *worker) writeRewards(i int, status playfield.Status) {
	g, out := &w.envs[i], w.out
	terminated := status != playfield.Running
	truncated := !terminated && w.outOfTime(g)
	stepped := w.actions != nil && g.steps > 0 && !g.ended
	for player := range w.Agents {
		r := i*w.Agents + player
		lead := leadOf(g.Game, w.players, player, int(out.Scores[r]))
		potential, outcome := w.weights.potential(lead, row(out.Measures, r, len(w.Measures))), outcomeOf(status, w.players, lead)
		out.Rewards[r] = 0
		if stepped {
			out.Rewards[r] = float32(potential - w.seats[r].potential + w.weights.bonus(outcome))
		}
		w.seats[r].potential = potential
		out.Outcomes[r], out.Seeds[r] = outcome, g.seed
		out.Terminated[r], out.Truncated[r] = terminated, truncated
	}
	if (terminated || truncated) && !g.ended {
		g.ended = true
		w.episodes[i].current.end = w.history.steps
	}
}

// writeGroupRewards is writeRewards for the games of a group. It is short for a game for one in
// the middle of an episode.
func (w *worker) writeGroupRewards(from int, statuses []playfield.Status) {
	if w.players > 1 || w.weights.measures != nil {
		for n, status := range statuses {
			w.writeRewards(from+n, status)
		}
		return
	}
	count, out := len(statuses), w.out
	clear(out.Outcomes[from:][:count])
	clear(out.Terminated[from:][:count])
	clear(out.Truncated[from:][:count])

	for _, n := range w.rewardMidEpisode(from, statuses) {
		w.writeRewards(from+n, statuses[n])
	}
}

// rewardMidEpisode writes the rewards and seeds of games for one in which no measure has a
// weight. It leaves out those at the start or the end of an episode, and returns them.
func (w *worker) rewardMidEpisode(from int, statuses []playfield.Status) []int {
	count, others := len(statuses), uint(0)
	positions, seats := w.positions[from:][:count], w.seats[from:][:count]
	scores, rewards, seeds := w.out.Scores[from:][:count], w.out.Rewards[from:][:count], w.out.Seeds[from:][:count]
	maxTicks, maxSteps := stepLimit(w.config.MaxTicks), stepLimit(w.config.MaxSteps)
	weight, survival := w.weights.score, w.weights.survival
	for n := range positions {
		p := &positions[n]
		if statuses[n] != playfield.Running || p.steps == 0 || p.ticks >= maxTicks || p.steps >= maxSteps {
			w.groups.others[others%groupSize] = n
			others++
			continue
		}
		potential := float64(weight * float64(scores[n]))
		rewards[n], seeds[n] = float32(potential-seats[n].potential+survival), p.seed
		seats[n].potential = potential
	}
	return w.groups.others[:others]
}

// stepLimit returns a limit of the configuration, in which 0 means none, as a count to compare with.
func stepLimit(limit int) int32 {
	if limit == 0 {
		return math.MaxInt32
	}
	return int32(min(limit, math.MaxInt32))
}

// leadOf returns a player's score minus the best of the others'.
func leadOf(g playfield.Game, players, player, score int) int {
	if players == 1 {
		return score
	}
	best := g.Score((player + 1) % players)
	for other := 2; other < players; other++ {
		best = max(best, g.Score((player+other)%players))
	}
	return score - best
}

// outcomeOf follows match.Outcome.
func outcomeOf(status playfield.Status, players, lead int) int8 {
	switch {
	case status == playfield.Running || players > 1 && lead == 0:
		return 0
	case players == 1 && status == playfield.Won || players > 1 && lead > 0:
		return 1
	}
	return -1
}
