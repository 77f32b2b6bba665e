package batch

import (
	"maps"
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
	sum := w.score * float64(lead)
	for i, weight := range w.measures {
		sum += weight * float64(measures[i])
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

// writeResults writes all of the games' output but their observations.
func (w *worker) writeResults(from, to int) {
	out := w.out
	for i := from; i < to; i++ {
		g := &w.envs[i]
		status := g.Status()
		terminated := status != playfield.Running
		truncated := !terminated && w.outOfTime(g)
		stepped := w.actions != nil && g.steps > 0 && !g.ended
		for player := range w.Agents {
			r := i*w.Agents + player
			score := g.Score(player)
			lead := w.leadOf(g, player, score)
			measures := row(out.Measures, r, len(w.Measures))
			if g.measurer != nil {
				g.measurer.WriteMeasures(player, measures)
			}
			potential, outcome := w.weights.potential(lead, measures), w.outcomeOf(status, lead)
			out.Rewards[r] = 0
			if stepped {
				out.Rewards[r] = float32(potential - w.seats[r].potential + w.weights.bonus(outcome))
			}
			w.seats[r].potential = potential
			out.Scores[r], out.Outcomes[r], out.Seeds[r] = int64(score), outcome, g.seed
			out.Terminated[r], out.Truncated[r] = terminated, truncated
			if w.config.SelfPlay {
				out.Ready[r] = g.ready(player)
			}
		}
		if (terminated || truncated) && !g.ended {
			g.ended = true
			w.episodes[i].current.end = w.history.steps
		}
	}
}

// leadOf returns a player's score minus the best of the others'.
func (w *worker) leadOf(g *env, player, score int) int {
	if w.players == 1 {
		return score
	}
	best := g.Score((player + 1) % w.players)
	for other := 2; other < w.players; other++ {
		best = max(best, g.Score((player+other)%w.players))
	}
	return score - best
}

// outcomeOf follows match.Outcome.
func (w *worker) outcomeOf(status playfield.Status, lead int) int8 {
	switch {
	case status == playfield.Running || w.players > 1 && lead == 0:
		return 0
	case w.players == 1 && status == playfield.Won || w.players > 1 && lead > 0:
		return 1
	}
	return -1
}
