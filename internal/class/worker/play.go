package worker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
)

// What keeps a slow bot from holding a worker. A final has only the assignment's own limits.
const (
	checkTicks = 300
	// checkTime is on top of the time that a bot may take to start, and its time bank.
	checkTime    = 10 * time.Second
	practiceTime = 2 * time.Minute
)

// yieldToChecks waits a little while every slot for checks is in use, since students are waiting for those answers.
func (w *Worker) yieldToChecks(ctx context.Context) {
	const maxWait, interval = 5 * time.Second, 100 * time.Millisecond
	for end := time.Now().Add(maxWait); int(w.checks.Load()) >= w.checkSlots() && time.Now().Before(end) && ctx.Err() == nil; {
		time.Sleep(interval)
	}
}

// play returns an error only if the machine or the database has failed.
func (w *Worker) play(ctx context.Context, m store.Match) (store.Outcome, error) {
	spec, err := m.Key.Spec()
	if err != nil {
		return store.Outcome{}, err
	}
	switch m.Purpose {
	case store.Check:
		w.checks.Add(1)
		defer w.checks.Add(-1)
	case store.Practice:
		w.yieldToChecks(ctx)
	}
	if m.Alone {
		w.machine.Lock()
		defer w.machine.Unlock()
	} else {
		w.machine.RLock()
		defer w.machine.RUnlock()
	}
	a, err := w.cache.acquire(ctx, w, revision{m.Assignment, spec.Revision})
	if err != nil {
		return store.Outcome{}, err
	}
	defer w.cache.release(a)
	stage := *a.Stages[spec.Stage]
	if stage.Game.Rules() != spec.Rules {
		return store.Outcome{}, fmt.Errorf("this worker has version %s of the game's rules, and the server has %s; give both the same Playfield", stage.Game.Rules(), spec.Rules)
	}
	pairing, remarks := contest.Pairing{Stage: &stage, Seed: spec.Seed}, ""
	for _, side := range spec.Sides {
		if side.Version == 0 {
			pairing.Sides = append(pairing.Sides, stage.References[side.Reference])
			continue
		}
		h, err := a.handIn(ctx, w.store, side.Version)
		if err != nil || h.bot == nil {
			return store.Outcome{State: store.Unplayable, Remarks: h.remarks}, err
		}
		pairing.Sides = append(pairing.Sides, h.bot)
		if m.Purpose == store.Check { // in any other match they could be an opponent's
			remarks = h.remarks
		}
	}

	attempt, err := a.try(ctx, m, pairing)
	fault, isFault := errors.AsType[*contest.Fault](err)
	switch {
	case err == nil:
		if m.Purpose != store.Check {
			remarks = strings.Join(attempt.GameOutput, "\n")
		}
		return store.Outcome{State: store.Played, Remarks: remarks, Line: attempt.Line, Recording: attempt.Recording}, nil
	case errors.Is(err, context.DeadlineExceeded), isFault && fault.NoResult && m.Purpose == store.Check:
		return store.Outcome{State: store.Unfinished, Remarks: remarks}, nil
	case isFault && fault.Machine:
		return store.Outcome{}, errors.New("the machine failed: " + fault.Reason) // the fault's own text has the seed
	case isFault && (m.Alone || m.Purpose != store.Final):
		return store.Outcome{State: store.Failed, Remarks: fault.Reason}, nil
	case isFault, errors.Is(err, contest.ErrSuspect):
		return store.Outcome{State: store.Suspect}, nil
	}
	return store.Outcome{}, err
}

// try plays a match within the limits of its purpose. Only a final leaves a suspect forfeit for a second
// try alone, since that stops every other match on the machine. A check gets its second try at once.
func (a *cached) try(ctx context.Context, m store.Match, p contest.Pairing) (contest.Attempt, error) {
	within := func(limit time.Duration, isRetry bool) (contest.Attempt, error) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return a.Play(ctx, p, isRetry)
	}
	switch m.Purpose {
	case store.Final:
		return a.Play(ctx, p, m.Alone)
	case store.Practice:
		return within(practiceTime, true)
	}
	p.Stage.Ticks = min(p.Stage.Ticks, checkTicks)
	limit := a.Options.LongTimeout() + a.Options.TimeBank + checkTime
	attempt, err := within(limit, m.Alone)
	if errors.Is(err, contest.ErrSuspect) {
		return within(limit, true)
	}
	return attempt, err
}
