package replay

import (
	"context"
	"slices"
	"sort"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// Snapshots is the watcher that keeps clones of a game, so that any tick can be reached
// in a few steps. All of them in the process share one memory budget. A nil *Snapshots
// keeps none.
type Snapshots struct {
	// The budget's lock guards these, since any goroutine may thin them out.
	list     []snapshot // by tick
	bytes    int
	interval int  // ticks from one new snapshot to the next; 0 once released
	idle     bool // see SetIdle
}

type snapshot struct {
	tick, bytes int
	game        playfield.Cloner // never stepped
}

// sizer is a game that knows how many bytes a clone takes. Such a game is a script, whose
// ticks are slow, so it gets as many snapshots as fit.
type sizer interface{ Size() int }

const (
	scriptInterval   = 8
	compiledInterval = 300
	compiledSize     = 256 << 10 // assumed
)

// newSnapshots starts with a snapshot of the match's current state.
func newSnapshots(m *match.Match) *Snapshots {
	s := &Snapshots{interval: compiledInterval}
	if _, ok := m.Game.(sizer); ok {
		s.interval = scriptInterval
	}
	budget.add(s)
	s.Watch(m, nil)
	return s
}

// Watch implements match.Watcher.
func (s *Snapshots) Watch(m *match.Match, _ []playfield.Input) {
	cloner, ok := m.Game.(playfield.Cloner)
	if !ok || !s.due(m.Tick) {
		return
	}
	clone, ok := cloner.Clone().(playfield.Cloner)
	if !ok {
		return
	}
	taken := snapshot{tick: m.Tick, bytes: compiledSize, game: clone}
	if sized, ok := m.Game.(sizer); ok {
		taken.bytes = sized.Size()
	}
	budget.mu.Lock()
	defer budget.mu.Unlock()
	s.list = append(s.list, taken)
	s.bytes += taken.bytes
	budget.enforce()
}

func (s *Snapshots) due(tick int) bool {
	budget.mu.Lock()
	defer budget.mu.Unlock()
	return s.interval > 0 && (len(s.list) == 0 || tick >= s.list[len(s.list)-1].tick+s.interval)
}

// SetIdle marks whether the match has no viewer. When memory runs short, idle
// snapshots are thinned out first.
func (s *Snapshots) SetIdle(idle bool) {
	if s == nil {
		return
	}
	budget.mu.Lock()
	defer budget.mu.Unlock()
	s.idle = idle
}

// Release gives the memory back to the budget at once, which otherwise happens when the
// snapshots are garbage collected. Seeking still works, by playing from the start.
func (s *Snapshots) Release() {
	if s == nil {
		return
	}
	budget.mu.Lock()
	defer budget.mu.Unlock()
	s.setList(nil)
	s.interval = 0
}

// halve drops every other snapshot, or the only one.
func (s *Snapshots) halve() {
	var kept []snapshot
	for i := 0; i < len(s.list) && len(s.list) > 1; i += 2 {
		kept = append(kept, s.list[i])
	}
	s.setList(kept)
	if !s.idle { // an idle match keeps its interval, so that seeking stays fast in ticks played after it resumes
		s.interval = min(2*s.interval, MaxTicks)
	}
}

func (s *Snapshots) setList(list []snapshot) {
	s.list = list
	s.bytes = 0
	for _, kept := range list {
		s.bytes += kept.bytes
	}
}

// countBefore returns how many snapshots are of earlier ticks.
func (s *Snapshots) countBefore(tick int) int {
	return sort.Search(len(s.list), func(i int) bool { return s.list[i].tick >= tick })
}

// truncate drops the snapshots after a tick.
func (s *Snapshots) truncate(tick int) {
	if s == nil {
		return
	}
	budget.mu.Lock()
	defer budget.mu.Unlock()
	s.setList(slices.Delete(s.list, s.countBefore(tick+1), len(s.list)))
}

// before returns the last snapshot of an earlier tick.
func (s *Snapshots) before(tick int) (snapshot, bool) {
	if s == nil {
		return snapshot{}, false
	}
	budget.mu.Lock()
	defer budget.mu.Unlock()
	if n := s.countBefore(tick); n > 0 {
		return s.list[n-1], true
	}
	return snapshot{}, false
}

// seek moves a match whose players are recorded tracks to a tick. It starts from an earlier
// snapshot and steps, since a clone does not carry the events of its tick, such as sounds.
func (s *Snapshots) seek(m *match.Match, tick int) {
	if m.Game != nil && m.Err() != nil || tick < m.Tick {
		m.Game = nil
	}
	if nearest, ok := s.before(tick); ok && (m.Game == nil || nearest.tick > m.Tick) {
		m.Game, m.Tick = nearest.game.Clone(), nearest.tick
	}
	if m.Game == nil {
		m.Game, m.Tick = m.Spec.New(m.Setup), 0
	}
	m.Run(context.Background(), tick)
}
