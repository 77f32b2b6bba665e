// Package planner decides which matches a class needs, and derives its leaderboards and grades from
// those that have been played. It keeps nothing that it cannot derive again from the database, so it
// carries on after any crash. One planner runs for a class, in its server.
package planner

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playfield/playfield/internal/class/definition"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/load"
)

// How often the planner looks at an assignment with matches under way, and at any other.
const (
	busyInterval = 200 * time.Millisecond
	idleInterval = 5 * time.Second
)

// Options say where a planner works.
type Options struct {
	Store  *store.Store
	Loader load.Loader
	Folder string // for the finals' reports
	// Lease is how long a job's heartbeat may stand still before its match is queued again.
	Lease time.Duration
	Log   *slog.Logger
}

// Planner plans for every assignment.
type Planner struct {
	Options
	wake    chan struct{}
	stalled atomic.Bool

	mu    sync.Mutex
	plans map[store.ID]*plan
	woken map[store.ID]bool
}

// plan is the planner's state for one revision of an assignment. The fields without a comment belong to its goroutine.
type plan struct {
	revision  int
	game      *definition.Loaded
	busy      bool
	plannedAt time.Time
	practice  practice
	final     *finalRun // set under the planner's lock
	board     *Board    // likewise
	problem   error     // likewise; why the assignment cannot be loaded
}

// New returns a planner, which does nothing until it is run.
func New(options Options) *Planner {
	return &Planner{Options: options, wake: make(chan struct{}, 1), plans: map[store.ID]*plan{}, woken: map[store.ID]bool{}}
}

// Wake makes the planner look at an assignment at once.
func (p *Planner) Wake(assignment store.ID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.woken[assignment] = true
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Run plans until ctx is done. After a failure of the database it tries again.
func (p *Planner) Run(ctx context.Context) {
	var rescuing sync.WaitGroup
	defer rescuing.Wait()
	rescuing.Go(func() { p.rescue(ctx) })
	defer func() {
		for id := range maps.Clone(p.plans) {
			p.forget(id)
		}
	}()
	for lastFailure := ""; ctx.Err() == nil; {
		busy, err := p.planAll(ctx)
		pause := time.Second
		if err != nil && ctx.Err() == nil && err.Error() != lastFailure {
			p.Log.Error("cannot plan the matches; trying again", "error", err)
			lastFailure = err.Error()
		} else if err == nil && busy {
			pause, lastFailure = busyInterval, ""
		}
		select {
		case <-ctx.Done():
		case <-p.wake:
			time.Sleep(busyInterval / 4) // uploads that arrive together are planned together
		case <-time.After(pause):
		}
	}
}

func (p *Planner) planAll(ctx context.Context) (busy bool, err error) {
	p.mu.Lock()
	woken := p.woken
	p.woken = map[store.ID]bool{}
	p.mu.Unlock()
	all, err := p.Store.Assignments(ctx)
	if err != nil {
		return false, err
	}
	for id, plan := range maps.Clone(p.plans) {
		if !slices.ContainsFunc(all, func(a store.Assignment) bool { return a.ID == id && a.Revision == plan.revision }) {
			p.forget(id)
		}
	}
	err = RemoveOldReports(p.Folder, all)
	for _, a := range all {
		if p.plans[a.ID] == nil {
			p.publish(func() { p.plans[a.ID] = &plan{revision: a.Revision} })
		}
		plan := p.plans[a.ID]
		if plan.busy || woken[a.ID] || time.Since(plan.plannedAt) > idleInterval {
			err = errors.Join(err, p.planOne(ctx, a, plan))
			plan.plannedAt = time.Now()
		}
		busy = busy || plan.busy
	}
	return busy, err
}

func (p *Planner) planOne(ctx context.Context, a store.Assignment, plan *plan) (err error) {
	plan.busy = false
	if plan.game == nil {
		plan.game, err = p.load(ctx, a)
		p.publish(func() { plan.problem = err })
		if err != nil {
			return err
		}
	}
	p.steerFinal(ctx, a, plan)
	return p.planPractice(ctx, a, plan)
}

func (p *Planner) load(ctx context.Context, a store.Assignment) (*definition.Loaded, error) {
	stored, err := p.Store.Definition(ctx, a.ID, a.Revision)
	if err != nil {
		return nil, err
	}
	return definition.Load(ctx, p.Loader, stored)
}

// publish makes a change that the pages can see.
func (p *Planner) publish(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *Planner) forget(id store.ID) {
	plan := p.plans[id]
	p.publish(func() { delete(p.plans, id) })
	plan.final.stop()
	if plan.game != nil {
		plan.game.Close()
	}
}

// Board returns how an assignment stands. It is nil until the planner has first looked at its
// revision, or if the assignment cannot be loaded, which the error then says.
func (p *Planner) Board(a store.Assignment) (*Board, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if plan := p.plans[a.ID]; plan != nil && plan.revision == a.Revision {
		return plan.board, plan.problem
	}
	return nil, nil
}
