package files

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Draft is a file being written. Until Commit, whatever was at its path stays.
type Draft struct {
	*os.File
	path   string
	direct bool // a device or pipe, which cannot be replaced and so is written directly
}

// Create starts a draft beside path, so a path that cannot be written fails
// before any work is done. Defer Discard.
func Create(path string) (*Draft, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: this is a folder; name a file", path)
	} else if err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &Draft{File: file, path: path, direct: true}, Explain(path, err)
	}
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".playfield-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the folder %s does not exist; make it first", path, filepath.Dir(path))
	}
	return &Draft{File: file, path: path}, Explain(path, err)
}

// Commit puts the draft in its place.
func (d *Draft) Commit() error {
	if d.direct {
		return Explain(d.path, d.Close())
	}
	err := d.Sync()
	if err == nil {
		err = d.Close()
	}
	if err == nil {
		err = os.Rename(d.Name(), d.path)
	}
	return Explain(d.path, err)
}

// Discard removes the draft, unless it has been committed.
func (d *Draft) Discard() {
	_ = d.Close()
	if !d.direct {
		_ = os.Remove(d.Name())
	}
}

// Finish writes data and commits.
func (d *Draft) Finish(data []byte) error {
	if _, err := d.Write(data); err != nil {
		return Explain(d.path, err)
	}
	return d.Commit()
}

// Write writes a whole file.
func Write(path string, data []byte) error {
	draft, err := Create(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	return draft.Finish(data)
}

// WriteNew writes a whole file, and the folders on the way to it, unless its name
// is taken.
func WriteNew(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return Explain(filepath.Dir(path), err)
	}
	placeholder, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and is left as it is; choose another name", path)
	} else if err != nil {
		return Explain(path, err)
	}
	if err = placeholder.Close(); err == nil {
		err = Write(path, data)
	}
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

// Numbered puts a number before a path's extension.
func Numbered(path, number string) string {
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + "-" + number + extension
}

// Same reports whether two paths are one existing file.
func Same(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// WriteWith writes a whole file, whose content fill supplies through a buffer.
func WriteWith(path string, fill func(io.Writer) error) error {
	draft, err := Create(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	buffered := bufio.NewWriterSize(draft, 1<<16)
	if err := cmp.Or(fill(buffered), buffered.Flush()); err != nil {
		return Explain(path, err)
	}
	return draft.Commit()
}
