package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/match/headless"
	"github.com/playfield/playfield/internal/process"
)

// maxInitialFailures ends a new contest early: if the game fails in this many of its first
// matches, without exception, the game is taken to be broken.
const maxInitialFailures = 10

// Fault is a match in which the game itself failed. It counts for nobody and is not stored.
type Fault struct {
	Seed   uint64
	Bots   []string
	Reason string
}

func (p *Fault) Error() string {
	return fmt.Sprintf("the game failed on seed %d with %s: %s", p.Seed, strings.Join(p.Bots, " and "), p.Reason)
}

var errTimedOut = errors.New("a bot timed out")

// scheduler plays matches into a store.
type scheduler struct {
	*Config
	store *store

	mu       sync.Mutex
	progress Progress
	faults   []*Fault
	// needsRetry holds, for each waiting match, why its first attempt does not count.
	needsRetry []error
}

// run plays the matches in parallel. It then retries, one at a time, those in which a bot
// timed out or the game failed, since a busy machine may have been the cause. It retries
// them even with one job, so that the results do not depend on the number of jobs.
func (r *scheduler) run(ctx context.Context, waiting []pairing) error {
	r.Progress(r.progress)
	r.needsRetry = make([]error, len(waiting))
	workers, workCtx := errgroup.WithContext(ctx)
	workers.SetLimit(r.Jobs)
	for i := 0; i < len(waiting) && workCtx.Err() == nil; i++ {
		workers.Go(func() error { return r.firstAttempt(workCtx, waiting[i], i) })
	}
	err := workers.Wait()
	for i := 0; i < len(waiting) && err == nil && ctx.Err() == nil; i++ {
		if r.needsRetry[i] != nil {
			err = r.retry(ctx, waiting[i])
		}
	}
	return cmp.Or(err, ctx.Err())
}

// firstAttempt plays the waiting match with an index, and stores it or marks it for a retry.
func (r *scheduler) firstAttempt(ctx context.Context, p pairing, index int) error {
	if err := ctx.Err(); err != nil { // the contest stopped while this match waited for a worker
		return err
	}
	finished, err := r.play(ctx, p, false)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		return r.save(finished)
	} else if !isFault(err) && !errors.Is(err, errTimedOut) {
		return err
	}
	r.needsRetry[index] = err
	if r.gameAlwaysFails() {
		return r.needsRetry[0]
	}
	r.progress.Retries++
	r.Progress(r.progress)
	return nil
}

// gameAlwaysFails reports whether the game has failed in all the first matches of a new contest.
func (r *scheduler) gameAlwaysFails() bool {
	return r.progress.Kept == 0 && len(r.needsRetry) >= maxInitialFailures &&
		!slices.ContainsFunc(r.needsRetry[:maxInitialFailures], func(err error) bool { return !isFault(err) })
}

func (r *scheduler) retry(ctx context.Context, p pairing) error {
	finished, err := r.play(ctx, p, true)
	r.progress.Retries--
	if fault, failed := errors.AsType[*Fault](err); failed {
		r.faults = append(r.faults, fault)
		return nil
	} else if err != nil {
		return err
	}
	return r.save(finished)
}

func isFault(err error) bool {
	_, failed := errors.AsType[*Fault](err)
	return failed
}

func (r *scheduler) save(finished *Record) error {
	if err := r.store.add(finished); err != nil {
		return err
	}
	r.progress.Done++
	r.Progress(r.progress)
	return nil
}

// play plays a match with fresh copies of its bots, and saves its recording. If a bot
// times out, that is a forfeit in a retry, and otherwise errTimedOut.
func (r *scheduler) play(ctx context.Context, p pairing, isRetry bool) (*Record, error) {
	dir, err := os.MkdirTemp(r.store.work, "")
	if err != nil {
		return nil, err
	}
	defer func() { _ = remove(dir) }() // if this fails, it is removed with the work folder
	job := matchJob{seed: p.seed, ticks: r.Ticks, dir: filepath.Join(dir, "game")}
	printed := make([]tail, len(p.players))
	for i, e := range p.players {
		s, err := r.seat(e, filepath.Join(dir, fmt.Sprint(i+1)), &printed[i])
		if err != nil {
			return nil, err
		}
		job.seats = append(job.seats, s)
	}
	extra := extras{Recording: p.recording(r.Game.extension)}
	target := r.store.path(extra.Recording)
	if err := cmp.Or(os.Mkdir(job.dir, 0o777), os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return nil, err
	}
	draft, err := files.Create(target)
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	recording := &checkedWriter{file: draft.File}
	job.recording = recording
	result, err := r.Game.play(ctx, job)
	switch {
	case ctx.Err() != nil || recording.err != nil:
		return nil, cmp.Or(ctx.Err(), files.Explain(target, recording.err))
	case err != nil:
		return nil, &Fault{p.seed, p.names(), files.WithoutPaths(err.Error(), dir, r.Game.folder)}
	case slices.ContainsFunc(result.Players, func(p match.PlayerResult) bool { return errors.Is(p.Cause, process.ErrTimeout) }):
		extra.Timeout = r.Options.Timeout.Seconds()
		if !isRetry {
			return nil, errTimedOut
		}
	}
	for _, player := range result.Players {
		if errors.Is(player.Cause, bots.ErrNotStarted) { // the machine is at fault, so it is not a forfeit
			return nil, &Fault{p.seed, p.names(), player.Error}
		}
	}
	home, _ := os.UserHomeDir() // there may be none
	for i, e := range p.players {
		result.Players[i].Name = e.Name
		extra.Digests = append(extra.Digests, e.Digest)
		if result.Players[i].Error != "" {
			extra.Printed = append(extra.Printed, make([]string, len(p.players)-len(extra.Printed))...)
			extra.Printed[i] = files.WithoutPaths(printed[i].String(), job.seats[i].Options.Dir, dir, r.Game.folder, home)
		}
	}
	if err := draft.Commit(); err != nil {
		return nil, err
	}
	return newRecord(result, extra)
}

// seat copies a bot into a folder, and returns it ready to run there.
func (r *scheduler) seat(e *roster.Entrant, folder string, printed *tail) (headless.Bot, error) {
	file, dir, err := e.CopyTo(folder)
	options := r.Options
	options.Dir = dir
	options.Output = printed.add
	return headless.Bot{Bot: bots.Bot{Kind: bots.Python, Name: e.Name, File: file}, Options: options}, err
}

// checkedWriter remembers a failure, so that a full disk is not taken for the game's fault.
type checkedWriter struct {
	file *os.File
	err  error
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	n, err := w.file.Write(data)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// tail keeps the end of what a bot prints. Read it once the bot has been closed.
type tail struct{ lines []string }

func (t *tail) add(line string) {
	const maxLines, maxLineLength = 15, 200
	if len(line) > maxLineLength {
		line = strings.ToValidUTF8(line[:maxLineLength], "") + "..."
	}
	t.lines = append(t.lines[max(len(t.lines)-maxLines+1, 0):], line)
}

func (t *tail) String() string { return strings.TrimSpace(strings.Join(t.lines, "\n")) }
