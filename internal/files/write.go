package files

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write writes a whole file, as Create and Finish do. The data exists already, so if the
// file cannot be replaced, it is always kept under another name.
func Write(path string, data []byte) error {
	draft, err := create(path)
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
	draft, err := create(path)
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
