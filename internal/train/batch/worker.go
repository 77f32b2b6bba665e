package batch

import (
	"golang.org/x/sys/cpu"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/train/agent"
)

// groupSize games fit in the CPU cache, and their rows of output fill whole cache lines. It
// must be less than 256, because step links games by uint8 indexes.
const groupSize = 64

// maxObservers bounds the pictures' caches, where games have many different settings.
const maxObservers = 32

// worker steps a range of the games.
type worker struct {
	*Batch
	from, to  int
	inputs    []playfield.Input // by agent
	observers map[observerKey]*agent.Observer
	_         cpu.CacheLinePad // prevents false sharing with the next worker
}

type observerKey struct {
	setup  *playfield.Setup
	player int
}

func newWorker(b *Batch, from, to int) *worker {
	// The spare capacity keeps two workers' inputs out of one cache line.
	inputs := make([]playfield.Input, b.Agents, b.Agents+1)
	return &worker{Batch: b, from: from, to: to, inputs: inputs, observers: map[observerKey]*agent.Observer{}}
}

// run processes the worker's games a group at a time, so that a game is still in the CPU cache
// when its observation is written.
func (w *worker) run() error {
	size := groupSize
	if !w.UsesTensor() {
		size = 1 // slow games gain nothing from grouping, and a fault should stop the step at once
	}
	for from := w.from; from < w.to; from += size {
		to := min(from+size, w.to)
		if w.actions != nil {
			w.step(from, to)
		} else if w.starts != nil {
			w.reset(from, to)
		}
		w.writeResults(from, to)
		for i := from; i < to; i++ {
			if err := w.writeObservations(i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *worker) reset(from, to int) {
	for i := from; i < to; i++ {
		switch start := w.starts[i]; {
		case start != nil:
			if start.Setup != nil {
				w.episodes[i].setup = start.Setup
			}
			w.startEpisode(i, start.Seed)
		case !w.started:
			w.startEpisode(i, nil)
		}
	}
}

// step steps a group of games, ordered by their first action for better branch prediction.
func (w *worker) step(from, to int) {
	// Each action has a linked list of games. The indexes count from 1, and 0 ends a list.
	var first [agent.MaxActions]uint8
	var next [256]uint8
	ahead := w.envs[to:w.to] // to prefetch for the next group
	for i := from; i < to; i++ {
		if n, action := uint8(i-from+1), w.actions[i*w.Agents]; !w.envs[i].ended {
			next[n] = first[action]
			first[action] = n
		} else if !w.config.ManualReset {
			w.startEpisode(i, nil)
		}
	}
	fetched := 0
	for _, n := range first[:len(w.Actions)] {
		for ; n > 0; n = next[n] {
			if fetched < len(ahead) {
				prefetch(&ahead[fetched].Game)
				fetched++
			}
			i := from + int(n-1)
			w.play(i, row(w.actions, i, w.Agents))
		}
	}
}

// writeObservations writes what game i's agents see, or returns its fault.
func (w *worker) writeObservations(i int) error {
	g, out := &w.envs[i], w.out
	if err := g.fault(); err != nil {
		return err
	}
	for player := range w.Agents {
		r := i*w.Agents + player
		bytes, floats := row(out.Bytes, r, w.Bytes), row(out.Floats, r, w.Floats)
		if g.tensor != nil {
			g.tensor.WriteTensor(player, bytes, floats)
		} else if err := w.observer(i, player).Write(g.Game, bytes, floats); err != nil {
			return err
		}
		if !w.Placements {
			continue
		}
		mask, values := w.loadSlots(i, player, row(out.Features, r, w.Slots*w.Features))
		copy(row(out.Mask, r, w.Slots), mask)
		if w.Boards {
			w.WriteBoards(g.Game, player, mask, values, row(out.Boards, r, w.Slots*w.BoardRows*w.BoardColumns))
		}
	}
	return nil
}

// loadSlots notes the placements that an agent's next action chooses from.
func (w *worker) loadSlots(i, player int, features []float32) (mask []byte, values []int32) {
	r := i*w.Agents + player
	mask, values = row(w.slotMasks, r, w.Slots), row(w.slotValues, r, w.Slots)
	w.envs[i].Game.(playfield.Afterstates).WriteSlots(player, mask, values, features)
	return mask, values
}

func (w *worker) observer(i, player int) *agent.Observer {
	key := observerKey{w.episodes[i].current.setup, player}
	if w.observers[key] == nil {
		if len(w.observers) >= maxObservers {
			clear(w.observers)
		}
		w.observers[key] = w.NewObserver(player)
	}
	return w.observers[key]
}

func row[T any](all []T, i, length int) []T { return all[i*length : (i+1)*length] }
