package files

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
)

// Draft is a file being written. Until Commit, whatever was at its path stays.
type Draft struct {
	*os.File
	path   string
	direct bool // a device or pipe, which cannot be replaced and so is written directly
}

// drafts is the set of the drafts that have a temporary file, for DiscardAll.
var drafts = struct {
	sync.Mutex
	set map[*Draft]bool
}{set: map[*Draft]bool{}}

// Create starts a draft beside path, so a path that cannot be written or replaced fails
// before any work is done. A file that is replaced keeps its permissions, and a symbolic
// link is followed. Defer Discard.
func Create(path string) (*Draft, error) {
	if err := checkReplaceable(path); err != nil {
		return nil, Explain(path, err)
	}
	return create(path)
}

func create(path string) (*Draft, error) {
	old := Stat(path)
	if old != nil && old.IsDir() {
		return nil, fmt.Errorf("%s: this is a folder; name a file", path)
	} else if old != nil && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &Draft{File: file, path: path, direct: true}, Explain(path, err)
	}
	path, err := followLinks(path)
	if err != nil {
		return nil, err
	}
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // private, until it has the old file's permissions
	}
	folder, _ := filepath.Split(path)
	drafts.Lock()
	defer drafts.Unlock()
	file, err := os.OpenFile(fmt.Sprintf("%s.playfield-%016x.tmp", folder, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the folder %s does not exist; make it first", path, filepath.Dir(path))
	} else if err != nil {
		return nil, Explain(path, err)
	}
	if old != nil {
		CopyPermissions(file, old)
	}
	draft := &Draft{File: file, path: path}
	drafts.set[draft] = true
	return draft, nil
}

// followLinks returns the file that a path leads to, which need not exist yet. It does
// not clean the path, since ".." after a linked folder is not that link's parent.
func followLinks(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is not a link
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return "", fmt.Errorf("%s: the symbolic links form a loop", path)
}

// Commit puts the draft in its place. If what is there cannot be replaced, it keeps the
// draft under a numbered name, and returns an error that gives that name.
func (d *Draft) Commit() error {
	if d.direct {
		return Explain(d.path, d.Close())
	}
	err := d.Sync()
	if err == nil {
		err = d.Close()
	}
	if err != nil {
		return Explain(d.path, err)
	}
	err = Explain(d.path, os.Rename(d.Name(), d.path))
	if err == nil {
		return nil
	}
	other := d.path
	for number := 2; Exists(other); number++ {
		other = Numbered(d.path, strconv.Itoa(number))
	}
	if os.Rename(d.Name(), other) != nil {
		return err
	}
	return fmt.Errorf("cannot replace %w; the new file is saved as %s instead", err, other)
}

// Finish writes data and commits.
func (d *Draft) Finish(data []byte) error {
	if _, err := d.Write(data); err != nil {
		return Explain(d.path, err)
	}
	return d.Commit()
}

// Discard removes the draft, unless it has been committed.
func (d *Draft) Discard() {
	drafts.Lock()
	defer drafts.Unlock()
	d.discard()
}

func (d *Draft) discard() {
	_ = d.Close()
	if drafts.set[d] {
		_ = os.Remove(d.Name())
		delete(drafts.set, d)
	}
}

// Exit removes every draft and ends the process, for when there is no time to finish them.
func Exit(status int) {
	drafts.Lock() // for good, so that no more are made
	for draft := range drafts.set {
		draft.discard()
	}
	os.Exit(status)
}
