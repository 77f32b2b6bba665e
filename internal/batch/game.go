package batch

import (
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// game is what every step touches, kept small. The rest is in episodes.
type game struct {
	playfield.Game
	tensor playfield.Tensor // nil if it is observed in another way
	// loop is there if the game needs more than its Step: it has opponents, can fail, or is watched.
	loop  *match.Match
	held  playfield.ActionSet
	lead  int // the score, less the best of the opponents'
	ticks int32
	ended bool
}

// worker steps a range of the games.
type worker struct {
	*Batch
	from, to int
	inputs   [1]playfield.Input
	painter  painter
}

// Input implements match.Player, for the seat that is being trained.
func (w *worker) Input(_ *match.Match, in *playfield.Input) error {
	buffer := in.Presses
	*in = w.inputs[0]
	in.Presses = append(buffer[:0], in.Presses...)
	return nil
}

func (w *worker) work() error {
	for i := w.from; i < w.to; i++ {
		g, before := &w.games[i], 0
		switch {
		case w.actions == nil && (w.chosen == nil || w.chosen[i]):
			w.start(i, w.seeds[i])
			before = w.leadOf(g, g.Score(0))
		case w.actions == nil || g.ended && w.config.Manual:
			before = g.lead
		case g.ended:
			w.start(i, nil)
			before = w.leadOf(g, g.Score(0))
		case w.config.Placements:
			before = g.lead
			w.place(i, int(w.actions[i]))
		default:
			before = g.lead
			w.press(g, &w.choices[w.actions[i]])
		}
		if g.loop != nil && g.loop.Err() != nil {
			return fmt.Errorf("%w\n  This was after %d ticks, with seed %d.", g.loop.Err(), g.ticks, w.episodes[i].now.seed) //nolint:revive,staticcheck // it ends a fault's sentences
		}
		score, out := g.Score(0), w.out
		g.lead = w.leadOf(g, score)
		terminated := g.Status() != playfield.Running
		truncated := !terminated && w.config.MaxTicks > 0 && int(g.ticks) >= w.config.MaxTicks
		if ended := terminated || truncated; ended && !g.ended {
			g.ended, w.episodes[i].now.end = true, w.history.steps
		}
		out.Rewards[i], out.Scores[i], out.Terminated[i], out.Truncated[i] = float32(g.lead-before), int64(score), terminated, truncated
		if g.tensor != nil {
			g.tensor.WriteTensor(0, row(out.Bytes, i, w.Bytes), row(out.Floats, i, w.Floats))
		} else if err := w.observe(i); err != nil {
			return err
		}
		if w.Slots > 0 {
			g.Game.(playfield.Afterstates).WriteSlots(0, row(out.Mask, i, w.Slots), row(w.values, i, w.Slots), row(out.Features, i, w.Slots*w.Features))
			w.episodes[i].noteMask(row(out.Mask, i, w.Slots))
		}
	}
	return nil
}

func row[T any](all []T, i, length int) []T { return all[i*length : (i+1)*length] }

func (w *worker) leadOf(g *game, score int) int {
	if w.players == 1 {
		return score
	}
	best := g.Score(1)
	for player := 2; player < w.players; player++ {
		best = max(best, g.Score(player))
	}
	return score - best
}

func (w *worker) observe(i int) error {
	if w.flat != nil {
		return w.flat.write(w.games[i].Game, row(w.out.Floats, i, w.Floats))
	}
	return w.painter.paint(w.games[i].Game, w.config.Pixels, row(w.out.Bytes, i, w.Bytes))
}

// start begins game i's next episode.
func (w *worker) start(i int, seed *uint64) {
	g, setup := &w.games[i], w.config.Setup
	setup.Seed = w.episodes[i].begin(seed, w.history.steps)
	if restarter, ok := g.Game.(playfield.Restarter); ok {
		restarter.Restart(setup.Seed)
	} else {
		g.Game = w.config.Spec.New(setup)
		if w.config.Pixels.Width == 0 {
			g.tensor, _ = g.Game.(playfield.Tensor)
		}
	}
	g.held, g.ticks, g.ended = 0, 0, false
	if _, fallible := g.Game.(match.Fallible); fallible || w.players > 1 {
		g.loop = w.newLoop(g.Game, setup)
	}
}

func (w *worker) newLoop(playing playfield.Game, setup playfield.Setup) *match.Match {
	seats := []match.Seat{{Name: "agent", Player: w}}
	for player := 1; player < w.players; player++ {
		seat, _ := match.BotSeat(w.config.Spec, w.config.Opponent, player, setup.Seed) // New has checked its name
		seats = append(seats, seat)
	}
	loop := (&match.Match{Spec: w.config.Spec, Setup: setup}).Fork(seats)
	loop.Game = playing
	return loop
}

// tick plays the worker's input. For one player, all that the loop would do is Step.
func (w *worker) tick(g *game) {
	if g.loop == nil {
		g.Step(w.inputs[:])
	} else if !g.loop.Step() {
		return
	}
	g.ticks++
}

func (w *worker) goesOn(g *game) bool {
	return g.Status() == playfield.Running && (w.config.MaxTicks == 0 || int(g.ticks) < w.config.MaxTicks) && (g.loop == nil || g.loop.Err() == nil)
}

// press taps on a step's first tick, and holds through all of them.
func (w *worker) press(g *game, c *choice) {
	in := &w.inputs[0]
	in.Held, in.Presses = c.held, c.presses[c.kept(g.held)]
	g.held = c.held
	w.tick(g)
	for skipped := 1; skipped < w.config.FrameSkip && w.goesOn(g); skipped++ {
		in.Presses = nil
		w.tick(g)
	}
}

// place plays a slot, or the nearest that has a placement, and waits until the game wants another.
func (w *worker) place(i, slot int) {
	g, in := &w.games[i], &w.inputs[0]
	*in = playfield.Input{Value: row(w.values, i, w.Slots)[w.episodes[i].nearestSlot(slot, w.Slots)], HasValue: true}
	w.tick(g)
	placer, waits := g.Game.(playfield.Placer)
	for *in = (playfield.Input{}); waits && !placer.Ready(0) && w.goesOn(g); {
		w.tick(g)
	}
}
