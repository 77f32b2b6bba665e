package batch

import (
	"fmt"

	"golang.org/x/sys/cpu"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// env is the state of one game that every step touches, kept small for cache locality. The
// rest is in episodeState.
type env struct {
	playfield.Game
	tensor playfield.Tensor // nil if it is observed in another way
	// match is set if calling Step is not enough: the game has opponents, can fail, or is
	// being recorded.
	match *match.Match
	held  playfield.ActionSet
	lead  int   // the score minus the best opponent's score
	x, y  int16 // the position of the last click
	ticks int32
	ended bool
}

// groupSize games fit in the CPU cache, and their rows of output fill whole cache lines. It
// must be less than 256, because step links games by uint8 indexes.
const groupSize = 64

// worker steps a range of the games.
type worker struct {
	*Batch
	from, to int
	inputs   [1]playfield.Input
	painter  painter
	_        cpu.CacheLinePad // prevents false sharing with the next worker
}

// Input implements match.Player, for the seat that is being trained.
func (w *worker) Input(_ *match.Match, in *playfield.Input) error {
	buffer := in.Presses
	*in = w.inputs[0]
	in.Presses = append(buffer[:0], in.Presses...)
	return nil
}

// run processes the worker's games a group at a time, so that a game is still in the CPU cache
// when its observation is written.
func (w *worker) run() error {
	size := groupSize
	if w.flat != nil || w.config.Pixels.Width > 0 {
		size = 1 // slow games gain nothing from grouping, and a fault should stop the step at once
	}
	for from := w.from; from < w.to; from += size {
		to := min(from+size, w.to)
		if w.actions == nil {
			w.reset(from, to)
		} else {
			w.step(from, to)
		}
		w.writeRewards(from, to)
		if err := w.writeObservations(from, to); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) reset(from, to int) {
	for i := from; i < to; i++ {
		if w.resetMask == nil || w.resetMask[i] {
			w.startEpisode(i, w.seeds[i])
		}
	}
}

// step steps a group of games, ordered by action for better branch prediction.
func (w *worker) step(from, to int) {
	// Each action has a linked list of games. The indexes count from 1, and 0 ends a list.
	var first [maxActions]uint8
	var next [256]uint8
	envs := w.envs[from:to]
	ahead := w.envs[to:w.to] // to prefetch for the next group
	for i, action := range w.actions[from:to] {
		if n := uint8(i + 1); !envs[i].ended {
			next[n] = first[uint8(action)]
			first[uint8(action)] = n
		} else if !w.config.ManualReset {
			w.startEpisode(from+i, nil)
		}
	}
	fetched := 0
	for action, n := range first[:len(w.Actions)] {
		for ; n > 0; n = next[n] {
			if fetched < len(ahead) {
				prefetch(&ahead[fetched].Game)
				fetched++
			}
			switch g := &envs[n-1]; {
			case w.config.Placements:
				w.stepPlacement(from+int(n-1), action)
			case g.match == nil && w.config.FrameSkip == 1 && !w.config.Spec.Pointer: // stepKeys, inlined for the common case
				w.setInput(g, &w.actionTable[action])
				g.ticks++
				g.Step(w.inputs[:])
			default:
				w.stepKeys(g, &w.actionTable[action])
			}
		}
	}
}

// writeRewards writes the games' scores, rewards, and terminated and truncated flags.
func (w *worker) writeRewards(from, to int) {
	envs := w.envs[from:to]
	out := w.out
	scores := out.Scores[from:to]
	terminated := out.Terminated[from:to]
	for i := range envs { // the interface calls have their own loop, so that the next loop does not spill registers
		scores[i] = int64(envs[i].Score(0))
		terminated[i] = envs[i].Status() != playfield.Running
	}
	rewards := out.Rewards[from:to]
	truncated := out.Truncated[from:to]
	for i := range envs {
		g := &envs[i]
		lead := w.leadOf(g, int(scores[i]))
		rewards[i] = float32(lead - g.lead)
		g.lead = lead
		truncated[i] = w.config.MaxTicks > 0 && int(g.ticks) >= w.config.MaxTicks && !terminated[i]
		if (terminated[i] || truncated[i]) && !g.ended {
			g.ended = true
			w.episodes[from+i].current.end = w.history.steps
		}
	}
}

// writeObservations writes the games' observations, or returns the first fault.
func (w *worker) writeObservations(from, to int) error {
	out := w.out
	if g := &w.envs[from]; g.tensor != nil && g.match == nil && w.Floats+w.Slots == 0 { // a fast path; all the games of a batch are alike in this
		envs := w.envs[from:to]
		length := w.Bytes
		for i := range envs {
			envs[i].tensor.WriteTensor(0, row(out.Bytes, from+i, length), nil)
		}
		return nil
	}
	for i := from; i < to; i++ {
		g := &w.envs[i]
		if g.match != nil && g.match.Err() != nil {
			return fmt.Errorf("%w\n  This was after %d ticks, with seed %d.", g.match.Err(), g.ticks, w.episodes[i].current.seed) //nolint:revive,staticcheck // a fault is written in full sentences
		}
		if g.tensor != nil {
			g.tensor.WriteTensor(0, row(out.Bytes, i, w.Bytes), row(out.Floats, i, w.Floats))
		} else if err := w.observe(i); err != nil {
			return err
		}
		if w.Slots > 0 {
			g.Game.(playfield.Afterstates).WriteSlots(0, row(out.Mask, i, w.Slots), row(w.slotValues, i, w.Slots), row(out.Features, i, w.Slots*w.Features))
			w.episodes[i].setMask(row(out.Mask, i, w.Slots))
		}
	}
	return nil
}

func row[T any](all []T, i, length int) []T { return all[i*length : (i+1)*length] }

func (w *worker) leadOf(g *env, score int) int {
	if w.players > 1 {
		score -= w.bestOpponent(g)
	}
	return score
}

func (w *worker) bestOpponent(g *env) int {
	best := g.Score(1)
	for player := 2; player < w.players; player++ {
		best = max(best, g.Score(player))
	}
	return best
}

func (w *worker) observe(i int) error {
	if w.flat != nil {
		return w.flat.write(w.envs[i].Game, row(w.out.Floats, i, w.Floats))
	}
	return w.painter.paint(w.envs[i].Game, w.config.Pixels, row(w.out.Bytes, i, w.Bytes))
}

// startEpisode begins game i's next episode.
func (w *worker) startEpisode(i int, seed *uint64) {
	g := &w.envs[i]
	setup := w.config.Setup
	setup.Seed = w.episodes[i].begin(seed, w.history.steps)
	if g.Game == nil && i > w.from {
		g.Game = cloneForRestart(w.envs[i-1].Game)
	}
	if restarter, ok := g.Game.(playfield.Restarter); ok {
		restarter.Restart(setup.Seed)
	} else {
		g.Game = w.config.Spec.New(setup)
	}
	if w.config.Pixels.Width == 0 {
		g.tensor, _ = g.Game.(playfield.Tensor)
	}
	g.held = 0
	g.x, g.y = 0, 0
	g.ticks = 0
	g.ended = false
	g.lead = w.leadOf(g, g.Score(0))
	if _, fallible := g.Game.(match.Fallible); fallible || w.players > 1 {
		g.match = w.newMatch(g.Game, setup)
	}
}

// cloneForRestart returns a clone of a game that can be restarted, or nil if the game lacks
// either interface. Unlike new games, clones share their immutable data.
func cloneForRestart(game playfield.Game) playfield.Game {
	if both, ok := game.(interface {
		playfield.Cloner
		playfield.Restarter
	}); ok {
		return both.Clone()
	}
	return nil
}

func (w *worker) newMatch(game playfield.Game, setup playfield.Setup) *match.Match {
	seats := []match.Seat{{Name: "agent", Player: w}}
	for player := 1; player < w.players; player++ {
		seat, _ := match.BotSeat(w.config.Spec, w.config.Opponent, player, setup.Seed) // New has checked its name
		seats = append(seats, seat)
	}
	m := (&match.Match{Spec: w.config.Spec, Setup: setup}).Fork(seats)
	m.Game = game
	return m
}

// tick advances a game by one tick with the worker's input. Without a match it calls Step
// directly, which is all that the match loop would do for one player.
func (w *worker) tick(g *env) {
	if g.match == nil {
		g.Step(w.inputs[:])
	} else if !g.match.Step() {
		return
	}
	g.ticks++
}

func (w *worker) inProgress(g *env) bool {
	return g.Status() == playfield.Running && (w.config.MaxTicks == 0 || int(g.ticks) < w.config.MaxTicks) && (g.match == nil || g.match.Err() == nil)
}

// setInput sets the worker's input from a discrete action.
func (w *worker) setInput(g *env, c *discreteAction) {
	in := &w.inputs[0]
	in.Held = c.held
	in.Presses = c.presses[c.heldMask(g.held)]
	g.held = c.held
}

// stepKeys plays one action for FrameSkip ticks. Taps are pressed on the first tick, and holds
// last through all of them.
func (w *worker) stepKeys(g *env, c *discreteAction) {
	w.setInput(g, c)
	if c.click.Down {
		g.x, g.y = int16(c.click.X), int16(c.click.Y)
	}
	w.inputs[0].Pointer = playfield.Pointer{X: int32(g.x), Y: int32(g.y), Down: c.click.Down}
	w.tick(g)
	for skipped := 1; skipped < w.config.FrameSkip && w.inProgress(g); skipped++ {
		w.inputs[0].Presses = nil
		w.tick(g)
	}
}

// stepPlacement plays the placement in a slot, or in the nearest legal slot. It then ticks
// until the game is ready for another placement.
func (w *worker) stepPlacement(i, slot int) {
	g := &w.envs[i]
	in := &w.inputs[0]
	*in = playfield.Input{Value: row(w.slotValues, i, w.Slots)[w.episodes[i].nearestSlot(slot, w.Slots)], HasValue: true}
	w.tick(g)
	placer, isPlacer := g.Game.(playfield.Placer)
	*in = playfield.Input{}
	for isPlacer && !placer.Ready(0) && w.inProgress(g) {
		w.tick(g)
	}
}
