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
	"sync/atomic"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/process"
)

// hopeless is how many of a contest's first matches the game may fail in, one after another.
const hopeless = 10

// Fault is a match in which the game itself failed. It counts for nobody and is not stored.
type Fault struct {
	Seed   uint64
	Bots   []string
	Reason string
}

func (f *Fault) Error() string {
	return fmt.Sprintf("the game failed on seed %d with %s: %s", f.Seed, strings.Join(f.Bots, " and "), f.Reason)
}

var errLate = errors.New("a bot was late")

// scheduler plays matches into a store.
type scheduler struct {
	*Config
	store *store

	mu       sync.Mutex
	progress Progress
	faults   []*Fault
}

// run plays on all its cores, and then one by one the matches that a busy machine may
// have spoilt. It does that even with one job, so that the number of jobs decides nothing.
func (r *scheduler) run(ctx context.Context, waiting []fixture) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r.Progress(r.progress)
	spoilt := make([]error, len(waiting))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(r.Jobs, len(waiting)) {
		workers.Go(func() {
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(waiting) {
					return
				}
				if err := r.first(ctx, waiting[i], i, spoilt); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	for i, f := range waiting {
		if spoilt[i] != nil && ctx.Err() == nil {
			if err := r.again(ctx, f); err != nil {
				stop(err)
			}
		}
	}
	if err := context.Cause(ctx); err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	return ctx.Err()
}

// first plays the waiting match of an index, and stores it or notes why it is spoilt.
func (r *scheduler) first(ctx context.Context, f fixture, index int, spoilt []error) error {
	finished, err := r.play(ctx, f, false)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		return r.keep(finished)
	} else if !isFault(err) && !errors.Is(err, errLate) {
		return err
	}
	spoilt[index] = err
	if r.progress.Kept == 0 && len(spoilt) >= hopeless && !slices.ContainsFunc(spoilt[:hopeless], func(err error) bool { return !isFault(err) }) {
		return spoilt[0]
	}
	r.progress.Again++
	r.Progress(r.progress)
	return nil
}

func (r *scheduler) again(ctx context.Context, f fixture) error {
	finished, err := r.play(ctx, f, true)
	r.progress.Again--
	if fault, failed := errors.AsType[*Fault](err); failed {
		r.faults = append(r.faults, fault)
		return nil
	} else if err != nil {
		return err
	}
	return r.keep(finished)
}

func isFault(err error) bool {
	_, failed := errors.AsType[*Fault](err)
	return failed
}

func (r *scheduler) keep(finished *record) error {
	if err := r.store.add(finished); err != nil {
		return err
	}
	r.progress.Done++
	r.Progress(r.progress)
	return nil
}

// play plays a match in fresh copies, and saves its recording. Unless it is alone, a
// late bot makes it return errLate.
func (r *scheduler) play(ctx context.Context, f fixture, alone bool) (*record, error) {
	dir, err := os.MkdirTemp(r.store.work, "")
	if err != nil {
		return nil, err
	}
	defer func() { _ = remove(dir) }() // or it goes with the work folder
	b := bout{seed: f.seed, ticks: r.Ticks, dir: filepath.Join(dir, "game")}
	printed := make([]tail, len(f.players))
	for i, e := range f.players {
		s, err := r.seat(e, filepath.Join(dir, fmt.Sprint(i+1)), &printed[i])
		if err != nil {
			return nil, err
		}
		b.seats = append(b.seats, s)
	}
	more := extras{Recording: f.recording(r.Game.extension)}
	target := r.store.path(more.Recording)
	if err := cmp.Or(os.Mkdir(b.dir, 0o777), os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return nil, err
	}
	draft, err := files.Create(target)
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	recording := &checkedWriter{file: draft.File}
	b.recording = recording
	result, err := r.Game.play(ctx, b)
	switch {
	case ctx.Err() != nil || recording.err != nil:
		return nil, cmp.Or(ctx.Err(), files.Explain(target, recording.err))
	case err != nil:
		return nil, &Fault{f.seed, f.names(), files.WithoutPaths(err.Error(), dir, r.Game.folder)}
	case slices.ContainsFunc(result.Players, func(p match.PlayerResult) bool { return errors.Is(p.Cause, process.ErrTimeout) }):
		if more.Timeout = r.Options.Timeout.Seconds(); !alone {
			return nil, errLate
		}
	}
	for _, player := range result.Players {
		if errors.Is(player.Cause, bots.ErrNotStarted) { // the machine's failure, and no forfeit
			return nil, &Fault{f.seed, f.names(), player.Error}
		}
	}
	home, _ := os.UserHomeDir() // there may be none
	for i, e := range f.players {
		result.Players[i].Name, more.Digests = e.name, append(more.Digests, e.digest)
		if result.Players[i].Error != "" {
			more.Printed = append(more.Printed, make([]string, len(f.players)-len(more.Printed))...)
			more.Printed[i] = files.WithoutPaths(printed[i].String(), b.seats[i].options.Dir, dir, r.Game.folder, home)
		}
	}
	if err := draft.Commit(); err != nil {
		return nil, err
	}
	return newRecord(result, more)
}

func (r *scheduler) seat(e *entrant, folder string, printed *tail) (seat, error) {
	options := r.Options
	options.Dir, options.Output = filepath.Join(folder, filepath.FromSlash(e.dir)), printed.add
	return seat{bots.Bot{Kind: bots.Python, Name: e.name, File: filepath.Join(folder, filepath.FromSlash(e.file))}, options}, e.tree.copyTo(folder)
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
	const mostLines, longest = 15, 200
	if len(line) > longest {
		line = strings.ToValidUTF8(line[:longest], "") + "..."
	}
	t.lines = append(t.lines[max(len(t.lines)-mostLines+1, 0):], line)
}

func (t *tail) String() string { return strings.TrimSpace(strings.Join(t.lines, "\n")) }
