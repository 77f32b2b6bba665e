package batch

import (
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
)

// history is a ring buffer of the latest actions of all agents, with a line for each step. An
// episode can be replayed from its seed and these actions, so recording adds almost nothing to
// a step.
type history struct {
	actions []byte
	rows    int
	steps   int
}

// historyBytes is the size of the buffer. Its pages do not become resident until they are
// written.
const historyBytes = 64 << 20

func newHistory(rows int) history {
	return history{actions: make([]byte, historyBytes/rows*rows), rows: rows}
}

func (h *history) capacity() int      { return len(h.actions) / h.rows }
func (h *history) at(step int) []byte { return row(h.actions, step%h.capacity(), h.rows) }
func (h *history) next() []byte       { return h.at(h.steps) }

// episode says how to play a game again: past holds its first steps, and the history those
// from start up to end. end is -1 while it is in progress.
type episode struct {
	setup      *playfield.Setup // nil before the first
	seed       uint64
	past       *segment
	start, end int
}

func (e *episode) seededSetup() playfield.Setup {
	setup := *e.setup
	setup.Seed = e.seed
	return setup
}

// segment is a run of an episode's steps. It never changes, so copies of a game share it.
type segment struct {
	before  *segment
	actions []byte
	reseed  *uint64 // after the actions
	lost    bool    // the history no longer had the actions
}

// episodeState is the state of one game that most steps do not touch.
type episodeState struct {
	setup             *playfield.Setup // for its next episodes
	seeds             seedSequence
	current, previous episode
}

// seedSequence gives the seeds of the episodes that follow one with an explicit seed.
type seedSequence struct {
	first uint64
	drawn int
	rand  playfield.Rand
}

func newSeedSequence(first uint64) seedSequence {
	return seedSequence{first: first, rand: playfield.NewRand(^first)}
}

func (s *seedSequence) next() uint64 {
	s.drawn++
	return s.rand.Uint64() >> 11 // 53 bits, which a JSON number holds exactly
}

func (e *episodeState) begin(seed *uint64, step int) {
	e.previous = e.current
	if e.previous.end < 0 {
		e.previous.end = step
	}
	e.current = episode{setup: e.setup, start: step, end: -1}
	if seed == nil {
		e.current.seed = e.seeds.next()
	} else {
		e.current.seed, e.seeds = *seed, newSeedSequence(*seed)
	}
}

// settle moves the steps of an episode of game i from the history to its past.
func (b *Batch) settle(i int, e *episode) {
	end := e.end
	if end < 0 {
		end = b.history.steps
	}
	if end == e.start {
		return
	}
	e.past = &segment{before: e.past, lost: b.history.steps-e.start > b.history.capacity()}
	for step := e.start; step < end && !e.past.lost; step++ {
		e.past.actions = append(e.past.actions, row(b.history.at(step), i, b.Agents)...)
	}
	e.start = end
}

// Leg is a run of an episode's steps, and the seed that the game was then given, if any.
type Leg struct {
	Actions []byte  `json:"actions"`
	Reseed  *uint64 `json:"reseed,omitempty"`
}

// legs returns the steps up to the end of a segment. Every leg but the last has a Reseed.
func (b *Batch) legs(last *segment) ([]Leg, error) {
	var segments []*segment
	for s := last; s != nil; s = s.before {
		if s.lost {
			return nil, fmt.Errorf("that episode began more than %d steps ago, which is as far back as a batch of %d remembers; use fewer environments",
				b.history.capacity(), b.Rows)
		}
		segments = append(segments, s)
	}
	legs := []Leg{{}}
	for _, s := range slices.Backward(segments) {
		leg := &legs[len(legs)-1]
		leg.Actions, leg.Reseed = append(leg.Actions, s.actions...), s.reseed
		if s.reseed != nil {
			legs = append(legs, Leg{})
		}
	}
	return legs, nil
}

// replayer returns a worker whose only game stands at the start of an episode. It shares
// nothing with the batch that either changes.
func (b *Batch) replayer(setup *playfield.Setup, seed uint64) *worker {
	single := &Batch{Space: b.Space, Agents: b.Agents, config: b.config, players: b.players}
	single.allocate(1)
	single.episodes[0].setup = setup
	w := newWorker(single, 0, 1)
	w.startEpisode(0, &seed)
	return w
}

// replay plays legs in a replayer.
func (w *worker) replay(legs []Leg) error {
	g := &w.envs[0]
	features := make([]float32, w.Slots*w.Features)
	for _, leg := range legs {
		for actions := range slices.Chunk(leg.Actions, w.Agents) {
			if !w.inProgress(g) {
				break
			}
			for player := range w.Agents {
				if w.Placements {
					w.loadSlots(0, player, features)
				}
			}
			w.play(0, actions)
		}
		if leg.Reseed != nil {
			if err := w.reseed(g.Game, *leg.Reseed); err != nil {
				return err
			}
		}
	}
	return nil
}

// Recording returns a recording of game i's current episode so far, or of the previous
// episode.
func (b *Batch) Recording(i int, previous bool) (*replay.Recording, error) {
	e := &b.episodes[i].current
	if previous {
		e = &b.episodes[i].previous
	}
	if e.setup == nil {
		return nil, errors.New("there is no such episode yet")
	}
	b.settle(i, e)
	legs, err := b.legs(e.past)
	if err != nil {
		return nil, err
	} else if len(legs) > 1 {
		return nil, errors.New("that episode was reseeded, so no seed and inputs give it")
	}
	w := b.replayer(e.setup, e.seed)
	g := &w.envs[0]
	defer g.closeMatch()
	if g.match == nil { // a recorder watches a match
		w.addMatch(0, nil)
	}
	recorder := replay.Record(g.match)
	if err := w.replay(legs); err != nil {
		return nil, err
	}
	return recorder.Recording(), nil
}
