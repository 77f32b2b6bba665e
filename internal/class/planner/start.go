package planner

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
)

// The reasons for which a final cannot start.
var (
	ErrChecking = errors.New("some versions are still being checked")
	ErrTooFew   = errors.New("too few students have handed in")
)

// StartFinal closes an assignment, and enters the version of each student that counts.
func (p *Planner) StartFinal(ctx context.Context, a store.Assignment) error {
	defer p.Wake(a.ID)
	board, err := p.Board(a)
	if board == nil {
		return errors.Join(ErrChecking, err)
	}
	enrolled, err := p.enrolled(ctx)
	if err != nil {
		return err
	}
	c := &checker{store: p.Store, game: board.game, revision: a.Revision, known: map[store.Match]Check{}}
	_, entries, err := c.read(ctx, a.ID, enrolled)
	if err != nil {
		return err
	} else if suspects := c.suspects(entries); suspects != nil {
		return cmp.Or(p.Store.CheckAlone(ctx, suspects), ErrChecking)
	}
	c.onlyKnown = true // the transaction must not wait for a second connection
	return p.Store.StartFinal(ctx, a, func(versions []store.Version) (map[store.ID]store.ID, error) {
		entries, err := c.entries(ctx, versions, enrolled)
		counted := map[store.ID]store.ID{}
		for student, e := range entries {
			if e.next != 0 && !e.Counted.Chosen {
				return nil, ErrChecking
			}
			counted[student] = e.Counted.ID
		}
		needsMore := func(s *contest.Stage) bool {
			return len(counted) == 0 || len(s.References) == 0 && len(counted) < s.Game.Sides()
		}
		if err == nil && slices.ContainsFunc(board.Stages(), needsMore) {
			err = ErrTooFew
		}
		return counted, err
	})
}

// suspects returns the checks that keep a student's newest version from counting, and that a busy machine may have failed.
func (c checker) suspects(entries map[store.ID]Entry) (matches []store.ID) {
	for _, e := range entries {
		if check := e.Checks[e.Latest.ID]; check.suspect && !e.Counted.Chosen && e.Counted.ID != e.Latest.ID {
			matches = append(matches, check.Match)
		}
	}
	return matches
}
