package gym

import (
	"cmp"
	"crypto/rand"
	"errors"

	"github.com/playfield/playfield/internal/train/batch"
)

type stateRequest struct {
	// These are for restore. Without a Journal, the answer says if the ID is unknown.
	ID      string
	Journal *batch.Journal
	Reseed  *uint64

	// These are for copy. Reseeds is nil, or has a seed for each copy.
	Sources, Targets []int
	Reseeds          []uint64
}

// stateCache keeps the states that were saved or restored lately. An older one is made again
// from its journal.
type stateCache struct {
	limit        int // of each generation
	newer, older map[string]*batch.State
}

// init takes whether the game's states are small, as those of a game with a Tensor are.
func (c *stateCache) init(small bool) {
	c.limit, c.newer = 1<<10, map[string]*batch.State{}
	if small {
		c.limit = 1 << 15
	}
}

func (c *stateCache) put(id string, state *batch.State) {
	if len(c.newer) >= c.limit {
		c.newer, c.older = map[string]*batch.State{}, c.newer
	}
	c.newer[id] = state
}

func (c *stateCache) get(id string) *batch.State { return cmp.Or(c.newer[id], c.older[id]) }

// save answers with a state's ID, and with its journal or why it has none.
func (s *server) save(index int) (any, error) {
	state, err := s.batch.Save(index)
	if err != nil {
		return nil, err
	}
	id := rand.Text()
	s.states.put(id, state)
	journal, err := s.batch.Journal(state)
	if err != nil {
		return map[string]any{"id": id, "no_journal": err.Error()}, nil
	}
	return map[string]any{"id": id, "journal": journal}, nil
}

func (s *server) restore(index int, r *stateRequest, out *batch.Output) (response any, err error) {
	state := s.states.get(r.ID)
	if state == nil && r.Journal == nil {
		return map[string]bool{"unknown": true}, nil
	} else if state == nil {
		if state, err = s.batch.Load(r.Journal); err != nil {
			return nil, argumentError{err}
		}
	}
	s.states.put(r.ID, state)
	if err := s.batch.Restore(index, state, batch.Restoration{Reseed: r.Reseed, LaterSeeds: true}); err != nil {
		return nil, err
	}
	return nil, s.batch.Write(out)
}

// copyStates saves every source before it overwrites any game.
func (s *server) copyStates(r *stateRequest, out *batch.Output) (err error) {
	if len(r.Sources) != len(r.Targets) || r.Reseeds != nil && len(r.Reseeds) != len(r.Targets) {
		return argumentError{errors.New("each copy needs a source, a target, and a seed if any has one")}
	}
	states := map[int]*batch.State{}
	for i, from := range r.Sources {
		if err := errors.Join(s.checkIndex(from), s.checkIndex(r.Targets[i])); err != nil {
			return argumentError{err}
		}
		if states[from] == nil {
			if states[from], err = s.batch.Save(from); err != nil {
				return err
			}
		}
	}
	for i, to := range r.Targets {
		var how batch.Restoration
		if r.Reseeds != nil {
			how.Reseed = &r.Reseeds[i]
		}
		if err := s.batch.Restore(to, states[r.Sources[i]], how); err != nil {
			return err
		}
	}
	return s.batch.Write(out)
}
