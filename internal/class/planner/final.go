package planner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest/bracket"
	"github.com/playfield/playfield/internal/files"
)

// Progress says how far a final is, or its report.
type Progress struct {
	Waiting, Total int    // matches, of those that are known to be needed
	Problem        string // why it is held up
	// Report is the folder of its results, once that is whole.
	Report      string
	HasKnockout bool
}

// finalRun is one run of a final, in a goroutine of its own.
type finalRun struct {
	run    int
	cancel func()
	done   chan struct{}

	mu       sync.Mutex
	progress Progress
}

func (f *finalRun) update(change func(*Progress)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(&f.progress)
}

func (f *finalRun) stop() {
	if f != nil {
		f.cancel()
		<-f.done
	}
}

// Progress returns that of an assignment's final.
func (p *Planner) Progress(a store.Assignment) (progress Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if plan := p.plans[a.ID]; plan != nil && plan.final != nil && plan.final.run == a.Run && hasFinal(a) {
		plan.final.update(func(now *Progress) { progress = *now })
	}
	return progress
}

func hasFinal(a store.Assignment) bool { return a.State == store.Running || a.HasReport }

// reportName is that of a run's folder. Until it is whole, it has a suffix.
func reportName(a store.Assignment) string { return fmt.Sprint(a.ID, "-", a.Run) }

const unfinished = ".unfinished"

// RemoveOldReports removes the folders of the finals that have been withdrawn, or that name a deleted student.
func RemoveOldReports(folder string, all []store.Assignment) (err error) {
	entries, _ := os.ReadDir(folder) // there may be no such folder
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), unfinished)
		if !slices.ContainsFunc(all, func(a store.Assignment) bool { return hasFinal(a) && reportName(a) == name }) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}

// steerFinal starts or stops the goroutine of an assignment's final. A final that has its grades is run
// again from its stored matches if its report is missing, as after a restore.
func (p *Planner) steerFinal(ctx context.Context, a store.Assignment, plan *plan) {
	if plan.final != nil && (!hasFinal(a) || plan.final.run != a.Run) {
		plan.final.stop()
		p.publish(func() { plan.final = nil })
	}
	if plan.final != nil || !hasFinal(a) {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	f := &finalRun{run: a.Run, cancel: cancel, done: make(chan struct{})}
	p.publish(func() { plan.final = f })
	go func() {
		defer close(f.done)
		folder := filepath.Join(p.Folder, reportName(a))
		for pause := time.Second; ctx.Err() == nil; pause = min(2*pause, 30*time.Second) {
			var err error
			if a.State == store.Running || !files.IsDir(folder) {
				err = p.runFinal(ctx, a, f, folder)
			}
			if err == nil {
				f.update(func(now *Progress) {
					*now = Progress{Report: folder, HasKnockout: files.Exists(filepath.Join(folder, bracket.DataFile))}
				})
				return
			} else if ctx.Err() == nil {
				p.Log.Error("a final is held up; trying again", "assignment", a.Title, "error", err)
				f.update(func(now *Progress) { *now = Progress{Problem: err.Error()} })
			}
			sleep(ctx, pause)
		}
	}()
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}

// runFinal runs the contest from its start. The matches that the database holds are not played again.
func (p *Planner) runFinal(ctx context.Context, a store.Assignment, f *finalRun, folder string) error {
	sheet, err := p.Store.FinalSheet(ctx, a.ID)
	if err != nil {
		return err
	}
	game, err := p.load(ctx, a)
	if err != nil {
		return err
	}
	defer game.Close()
	c := &finalContest{store: p.Store, assignment: a, run: f, sheet: sheet, config: game.Config}
	c.config.Title, c.config.Stages, c.config.Out = a.Title, game.FinalStages(a.Terms), folder+unfinished
	if err := errors.Join(os.RemoveAll(folder), os.RemoveAll(c.config.Out)); err != nil {
		return err
	} else if err := c.play(ctx); err != nil {
		return err
	} else if err := os.Rename(c.config.Out, folder); err != nil || a.State != store.Running {
		return err
	}
	err = p.Store.FinishFinal(ctx, a, c.sheet, c.notes)
	if errors.Is(err, store.ErrWrongState) { // an earlier try has got through, or the teacher has stopped it
		return nil
	}
	return err
}
