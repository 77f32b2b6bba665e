package batch

import (
	"fmt"

	"golang.org/x/sys/cpu"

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
	lead  int   // the score, less the best of the opponents'
	x, y  int16 // where it last clicked
	ticks int32
	ended bool
}

// groupSize games fit in the cache, and their rows of output fill whole lines of it.
// It must be less than 256, for step's chains.
const groupSize = 64

// worker steps a range of the games.
type worker struct {
	*Batch
	from, to int
	inputs   [1]playfield.Input
	painter  painter
	_        cpu.CacheLinePad // from the next worker
}

// Input implements match.Player, for the seat that is being trained.
func (w *worker) Input(_ *match.Match, in *playfield.Input) error {
	buffer := in.Presses
	*in = w.inputs[0]
	in.Presses = append(buffer[:0], in.Presses...)
	return nil
}

// work goes through its games a group at a time, so that a game is still in the
// cache when it is shown.
func (w *worker) work() error {
	size := groupSize
	if w.flat != nil || w.config.Pixels.Width > 0 {
		size = 1 // slow games gain nothing, and a fault should stop them at once
	}
	for from := w.from; from < w.to; from += size {
		to := min(from+size, w.to)
		if w.actions == nil {
			w.reset(from, to)
		} else {
			w.step(from, to)
		}
		w.judge(from, to)
		if err := w.show(from, to); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) reset(from, to int) {
	for i := from; i < to; i++ {
		if w.chosen == nil || w.chosen[i] {
			w.start(i, w.seeds[i])
		}
	}
}

// step takes games with the same action one after another, since the processor
// then foresees which way the rules will branch.
func (w *worker) step(from, to int) {
	// Each action has a chain of games. They count from 1, and 0 ends it.
	var first [maxChoices]uint8
	var next [256]uint8
	games, ahead := w.games[from:to], w.games[to:w.to]
	for i, action := range w.actions[from:to] {
		if n := uint8(i + 1); !games[i].ended {
			first[uint8(action)], next[n] = n, first[uint8(action)]
		} else if !w.config.Manual {
			w.start(from+i, nil)
		}
	}
	fetched := 0
	for action, n := range first[:len(w.Actions)] {
		for ; n > 0; n = next[n] {
			if fetched < len(ahead) {
				prefetch(&ahead[fetched].Game)
				fetched++
			}
			switch g := &games[n-1]; {
			case w.config.Placements:
				w.place(from+int(n-1), action)
			case g.loop == nil && w.config.FrameSkip == 1 && !w.config.Spec.Pointer: // all that press would do, less its calls
				w.choose(g, &w.choices[action])
				g.ticks++
				g.Step(w.inputs[:])
			default:
				w.press(g, &w.choices[action])
			}
		}
	}
}

// judge writes the games' rewards and endings.
func (w *worker) judge(from, to int) {
	games, out := w.games[from:to], w.out
	scores, terminated := out.Scores[from:to], out.Terminated[from:to]
	for i := range games { // the calls have a loop to themselves, so that the next keeps its registers
		scores[i], terminated[i] = int64(games[i].Score(0)), games[i].Status() != playfield.Running
	}
	rewards, truncated := out.Rewards[from:to], out.Truncated[from:to]
	for i := range games {
		g := &games[i]
		lead := w.leadOf(g, int(scores[i]))
		rewards[i], g.lead = float32(lead-g.lead), lead
		truncated[i] = w.config.MaxTicks > 0 && int(g.ticks) >= w.config.MaxTicks && !terminated[i]
		if (terminated[i] || truncated[i]) && !g.ended {
			g.ended, w.episodes[from+i].now.end = true, w.history.steps
		}
	}
}

// show writes the games' observations, or returns the first fault.
func (w *worker) show(from, to int) error {
	out := w.out
	if g := &w.games[from]; g.tensor != nil && g.loop == nil && w.Floats+w.Slots == 0 { // as for one, so for all
		games, length := w.games[from:to], w.Bytes
		for i := range games {
			games[i].tensor.WriteTensor(0, row(out.Bytes, from+i, length), nil)
		}
		return nil
	}
	for i := from; i < to; i++ {
		g := &w.games[i]
		if g.loop != nil && g.loop.Err() != nil {
			return fmt.Errorf("%w\n  This was after %d ticks, with seed %d.", g.loop.Err(), g.ticks, w.episodes[i].now.seed) //nolint:revive,staticcheck // it ends a fault's sentences
		}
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
	if w.players > 1 {
		score -= w.bestOpponent(g)
	}
	return score
}

func (w *worker) bestOpponent(g *game) int {
	best := g.Score(1)
	for player := 2; player < w.players; player++ {
		best = max(best, g.Score(player))
	}
	return best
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
	if g.Game == nil && i > w.from {
		g.Game = spare(w.games[i-1].Game)
	}
	if restarter, ok := g.Game.(playfield.Restarter); ok {
		restarter.Restart(setup.Seed)
	} else {
		g.Game = w.config.Spec.New(setup)
	}
	if w.config.Pixels.Width == 0 {
		g.tensor, _ = g.Game.(playfield.Tensor)
	}
	g.held, g.x, g.y, g.ticks, g.ended = 0, 0, 0, 0, false
	g.lead = w.leadOf(g, g.Score(0))
	if _, fallible := g.Game.(match.Fallible); fallible || w.players > 1 {
		g.loop = w.newLoop(g.Game, setup)
	}
}

// spare returns a copy of a game to be restarted, or nil if it cannot. Unlike
// new games, copies share whatever never changes.
func spare(of playfield.Game) playfield.Game {
	if both, ok := of.(interface {
		playfield.Cloner
		playfield.Restarter
	}); ok {
		return both.Clone()
	}
	return nil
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

// choose makes a choice the input.
func (w *worker) choose(g *game, c *choice) {
	in := &w.inputs[0]
	in.Held, in.Presses, g.held = c.held, c.presses[c.kept(g.held)], c.held
}

// press taps on a step's first tick, and holds through all of them.
func (w *worker) press(g *game, c *choice) {
	if w.choose(g, c); c.click.Down {
		g.x, g.y = int16(c.click.X), int16(c.click.Y)
	}
	w.inputs[0].Pointer = playfield.Pointer{X: int32(g.x), Y: int32(g.y), Down: c.click.Down}
	w.tick(g)
	for skipped := 1; skipped < w.config.FrameSkip && w.goesOn(g); skipped++ {
		w.inputs[0].Presses = nil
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
