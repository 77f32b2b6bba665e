package batch

import (
	"golang.org/x/sys/cpu"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/train/agent"
)

// maxObservers bounds the pictures' caches, where games have many different settings.
const maxObservers = 32

// worker steps a range of the games.
type worker struct {
	*Batch
	from, to  int
	inputs    []playfield.Input // by agent
	observers map[observerKey]*agent.Observer
	groups    groups
	_         cpu.CacheLinePad // prevents false sharing with the next worker
}

type observerKey struct {
	setup  *playfield.Setup
	player int
}

func newWorker(b *Batch, from, to int) *worker {
	// The spare capacity keeps two workers' inputs out of one cache line.
	inputs := make([]playfield.Input, b.Agents, b.Agents+1)
	w := &worker{Batch: b, from: from, to: to, inputs: inputs, observers: map[observerKey]*agent.Observer{}}
	w.groups.init(w)
	return w
}

// run steps or resets the worker's games and writes their rows. A fault stops it at once.
func (w *worker) run() error {
	if w.actions != nil && w.groups.grouper != nil {
		w.stepInGroups()
		return nil
	}
	for i := w.from; i < w.to; i++ {
		if w.actions != nil {
			w.step(i)
		} else if w.starts != nil {
			w.reset(i)
		}
		w.writeResults(i)
		if err := w.writeObservations(i); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) reset(i int) {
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

func (w *worker) step(i int) {
	if !w.envs[i].ended {
		w.play(i, row(w.actions, i, w.Agents))
	} else if !w.config.ManualReset {
		w.startEpisode(i, nil)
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
