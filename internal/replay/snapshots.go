package replay

import (
	"context"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// snapshots is the watcher that keeps clones of a game at even spacing, from
// tick 0. Whenever they outgrow their budget, every other one goes. Nil is none.
type snapshots struct {
	games   []playfield.Game
	spacing int
	bytes   int
}

const snapshotBudget = 128 << 20

// sizer is a game that knows what a clone costs. It gets as many as fit, which
// suits slow ticks. Any other is taken to be quick and to need 256 KB.
type sizer interface{ Size() int }

func sizeOf(game playfield.Game) int {
	if s, ok := game.(sizer); ok {
		return s.Size()
	}
	return 256 << 10
}

// Watch implements match.Watcher.
func (s *snapshots) Watch(m *match.Match, _ []playfield.Input) {
	if s.spacing == 0 {
		s.spacing = 300
		if _, ok := m.Game.(sizer); ok {
			s.spacing = 2
		}
	}
	if m.Tick != len(s.games)*s.spacing {
		return
	}
	cloner, ok := m.Game.(playfield.Cloner)
	if !ok {
		return
	}
	s.games = append(s.games, cloner.Clone())
	if s.bytes += sizeOf(m.Game); s.bytes > snapshotBudget {
		kept := make([]playfield.Game, 0, len(s.games))
		for pair := range slices.Chunk(s.games, 2) {
			kept = append(kept, pair[0])
		}
		s.spacing *= 2
		s.keep(kept)
	}
}

func (s *snapshots) keep(games []playfield.Game) {
	s.games, s.bytes = games, 0
	for _, game := range games {
		s.bytes += sizeOf(game)
	}
}

// truncate forgets what lies after a tick.
func (s *snapshots) truncate(tick int) {
	if s != nil {
		s.keep(slices.Delete(s.games, min(tick/s.spacing+1, len(s.games)), len(s.games)))
	}
}

// seek takes a match whose seats are tracks to a tick. It always gets there by
// starting or by a step, so the game can say what happened on that tick.
func (s *snapshots) seek(m *match.Match, tick int) {
	if m.Game != nil && m.Err() != nil || tick < m.Tick {
		m.Game = nil
	}
	if s != nil && len(s.games) > 0 && tick > 0 {
		if nearest := min((tick-1)/s.spacing, len(s.games)-1); m.Game == nil || nearest*s.spacing > m.Tick {
			m.Game, m.Tick = s.games[nearest].(playfield.Cloner).Clone(), nearest*s.spacing
		}
	}
	if m.Game == nil {
		m.Game, m.Tick = m.Spec.New(m.Setup), 0
	}
	m.Run(context.Background(), tick)
}
