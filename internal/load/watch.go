package load

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/script"
)

const (
	// pollInterval is also how long a file has to stay unchanged before it is read.
	pollInterval = 40 * time.Millisecond
	// settlePolls is for how many polls a file has to stay faulty, empty or missing
	// before that is reported, since its editor may be in the middle of saving it.
	settlePolls = 12
)

// Change is the new content of a watched file.
type Change struct {
	Setting  string
	File     string         // its base name, for messages
	Value    string         // the setting's checked value
	Bot      string         // in place of Setting and Value: the name of a bot whose code was saved
	Script   *script.Script // in place of Setting and Value; it may have a Fault
	Warnings []string       // what the game left out of a setting's file
	Err      error          // why the file cannot be used
}

// Watch reports each save of the watchers' files, or of any that they refer to, until
// ctx is done. It polls, which works on every platform and also notices an editor that
// saves by renaming a new file over the old one. A watcher that arrives on saved is read at
// once, changed or not, since its files are known to be whole.
func Watch(ctx context.Context, watchers []*Watcher, saved <-chan *Watcher, report func(Change)) {
	// A pipe can be read only once.
	watchers = slices.DeleteFunc(watchers, func(w *Watcher) bool { return files.RefuseSpecial(w.file.path) != nil })
	for len(watchers) > 0 {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
		case w := <-saved:
			w.refresh()
			w.pending, w.stablePolls = true, 0
		}
		for _, w := range watchers {
			if change, ok := w.poll(); ok {
				report(change)
			}
		}
	}
}

// Watcher follows one script, setting file or bot for Watch.
type Watcher struct {
	file        *watchedFile
	setting     string // for a setting file
	bot         string // for a bot
	read        func(into *Change) error
	last        fileStates
	pending     bool // a change has not been reported yet
	stablePolls int  // since the last change
}

// poll reads a changed file once it has been stable for one poll. If the file then looks
// half written, it is read once more after settlePolls, and reported as it is.
func (w *Watcher) poll() (change Change, ok bool) {
	modified := w.refresh()
	if modified || !w.pending {
		return change, false
	}
	w.stablePolls++
	if w.stablePolls > 1 && w.stablePolls < settlePolls {
		return change, false
	}
	change = w.load()
	if modifiedWhileRead := w.refresh(); modifiedWhileRead {
		return change, false
	}
	w.last = w.file.states
	info := w.last[w.file.path]
	maybePartial := change.Err != nil || info == nil || info.Size() == 0
	if maybePartial && w.stablePolls < settlePolls {
		return change, false
	}
	w.pending = false
	return change, true
}

// refresh takes the files' states again, and reports whether any has changed.
func (w *Watcher) refresh() bool {
	now := make(fileStates, len(w.last))
	for path := range w.last {
		now[path] = files.Stat(path)
	}
	if maps.EqualFunc(now, w.last, unchanged) {
		return false
	}
	w.last = now
	w.pending = true
	w.stablePolls = 0
	return true
}

func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode() && os.SameFile(a, b)
}

// load turns a panic in the game's own reader into an error, which leaves the
// server running.
func (w *Watcher) load() (change Change) {
	path := w.file.path
	change = Change{Setting: w.setting, Bot: w.bot, File: filepath.Base(path)}
	defer func() {
		if cause := recover(); cause != nil {
			change.Err = fmt.Errorf("%s: the game crashed while reading it: %v", path, cause)
		}
	}()
	change.Err = files.RefuseSpecial(path)
	if change.Err != nil {
		w.file.states = w.last
	} else {
		change.Err = w.read(&change)
	}
	return change
}
