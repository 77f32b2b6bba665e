package cli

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
	"github.com/playfield/playfield/internal/web/session"
)

const (
	// pollEvery is also how long a file has to stay the same before it is read.
	pollEvery = 40 * time.Millisecond
	// patience is how many polls a file that is faulty, empty or missing has to
	// stay so, since its editor may be in the middle of saving it.
	patience = 12
)

// watch reports each save of the files, or of any they asked for, until ctx is
// done. Polling needs nothing of the platform, and follows a save by renaming.
func watch(ctx context.Context, watchers []*watcher, report func(session.Reload)) {
	// A pipe can be read only once.
	watchers = slices.DeleteFunc(watchers, func(w *watcher) bool { return files.RefuseSpecial(w.file.path) != nil })
	for len(watchers) > 0 {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollEvery):
		}
		for _, w := range watchers {
			if reload, ok := w.poll(); ok {
				report(reload)
			}
		}
	}
}

type watcher struct {
	file    *trail
	setting string // empty for a script
	read    func(into *session.Reload) error
	last    snapshot
	changed bool // and not yet reported
	quiet   int  // polls since the last change
}

func (w *watcher) poll() (reload session.Reload, ok bool) {
	if w.moved() || !w.changed {
		return reload, false
	}
	if w.quiet++; w.quiet > 1 && w.quiet < patience {
		return reload, false
	}
	if reload = w.load(); w.moved() { // while it was being read
		return reload, false
	}
	w.last = w.file.seen
	info := w.last[w.file.path]
	if doubtful := reload.Err != nil || info == nil || info.Size() == 0; doubtful && w.quiet < patience {
		return reload, false
	}
	w.changed = false
	return reload, true
}

// moved looks at the files again, and reports whether any has changed.
func (w *watcher) moved() bool {
	now := make(snapshot, len(w.last))
	for path := range w.last {
		now[path] = stat(path)
	}
	if maps.EqualFunc(now, w.last, unchanged) {
		return false
	}
	w.last, w.changed, w.quiet = now, true, 0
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
func (w *watcher) load() (reload session.Reload) {
	path := w.file.path
	reload = session.Reload{Setting: w.setting, File: filepath.Base(path)}
	defer func() {
		if cause := recover(); cause != nil {
			reload.Err = fmt.Errorf("%s: the game crashed while reading it: %v", path, cause)
		}
	}()
	if reload.Err = files.RefuseSpecial(path); reload.Err != nil {
		w.file.seen = w.last
	} else {
		reload.Err = w.read(&reload)
	}
	return reload
}
