package batch

import (
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// State is a game in play, as Save found it. It never changes, and suits only its own batch.
type State struct {
	// game is nil if it or an opponent cannot be copied. Restore then plays the episode again.
	game      playfield.Game
	opponents []match.Seat
	seats     []seat
	position  position

	setup *playfield.Setup
	past  *segment
	seeds seedSequence
	hash  string // if game is nil
}

// Save returns the state of game i.
func (b *Batch) Save(i int) (*State, error) {
	if !b.started {
		return nil, errNotStarted
	}
	g, e := &b.envs[i], &b.episodes[i]
	b.settle(i, &e.current)
	s := &State{seats: slices.Clone(row(b.seats, i, b.Agents)), position: *g.position, setup: e.current.setup, past: e.current.past, seeds: e.seeds}
	if s.game, s.opponents = clone(g.Game, b.opponents(g)); s.game == nil {
		s.hash = match.Hash(g.Game)
	}
	return s, nil
}

func (b *Batch) opponents(g *env) []match.Seat {
	if g.match == nil {
		return nil
	}
	return g.match.Seats[b.Agents:]
}

// clone copies a game and its opponents, or returns a nil game if any of them cannot be copied.
func clone(game playfield.Game, opponents []match.Seat) (playfield.Game, []match.Seat) {
	cloner, ok := game.(playfield.Cloner)
	opponents = slices.Clone(opponents)
	for i := range opponents {
		opponents[i].Player = match.ClonePlayer(opponents[i].Player)
		ok = ok && opponents[i].Player != nil
	}
	if !ok {
		return nil, nil
	}
	return cloner.Clone(), opponents
}

// Restoration says what else Restore does.
type Restoration struct {
	// Reseed, if set, replaces the game's future chance.
	Reseed *uint64
	// LaterSeeds gives the game's later episodes the seeds that the saved game's would have had.
	LaterSeeds bool
}

// Restore puts game i in a saved state, with its settings. Call Write before the next Step.
// After an error the game is as it was.
func (b *Batch) Restore(i int, s *State, how Restoration) error {
	if !b.started {
		return errNotStarted
	}
	game, opponents := clone(s.game, s.opponents)
	if game == nil {
		legs, err := b.legs(s.past)
		if err != nil {
			return err
		}
		w, err := b.replayTo(s.setup, s.position.seed, legs, s.hash)
		if err != nil {
			return err
		}
		game, opponents = w.envs[0].Game, b.opponents(&w.envs[0])
	}
	past := s.past
	if how.Reseed != nil {
		if err := b.reseed(game, *how.Reseed); err != nil {
			return err
		}
		past = &segment{before: past, reseed: how.Reseed}
	}

	e, now := &b.episodes[i], b.history.steps
	e.setup, e.current = s.setup, episode{setup: s.setup, seed: s.position.seed, past: past, start: now, end: -1}
	if s.position.ended {
		e.current.end = now
	}
	if how.LaterSeeds {
		e.seeds = s.seeds
	}
	b.positions[i] = s.position
	copy(row(b.seats, i, b.Agents), s.seats)
	b.pool.owner(i).install(i, game, opponents)
	return nil
}

func (b *Batch) reseed(game playfield.Game, seed uint64) error {
	reseeder, ok := game.(playfield.Reseeder)
	if !ok {
		return fmt.Errorf("%s cannot be reseeded", b.config.Spec.Name)
	}
	reseeder.Reseed(seed)
	return nil
}

// replayTo returns a replayer that has played legs, and reached a state with the given hash.
func (b *Batch) replayTo(setup *playfield.Setup, seed uint64, legs []Leg, hash string) (*worker, error) {
	w := b.replayer(setup, seed)
	g := &w.envs[0]
	err := errors.Join(w.replay(legs), g.fault())
	if err == nil && match.Hash(g.Game) != hash {
		err = errors.New("playing that state's episode again gives another game; it needs the same game and arguments, a script that has not been edited, and an opponent that always plays alike")
	}
	if err != nil {
		g.closeMatch()
		return nil, err
	}
	return w, nil
}
