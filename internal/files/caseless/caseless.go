// Package caseless finds files on every system as Windows and macOS do, whatever the letter
// case of their names. A name that exists as written is always preferred.
package caseless

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// FS is a file system that resolves each name before it is used.
type FS struct{ Base fs.FS }

// Open implements fs.FS.
func (f FS) Open(name string) (fs.File, error) { return f.Base.Open(f.Resolve(name)) }

// Stat implements fs.StatFS, so that a pipe is not opened to be examined.
func (f FS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.Base, f.Resolve(name)) }

// Resolve returns a name as it is spelt on the disk. It also matches accents that are composed
// differently, as macOS does. A part of the name with no match, or several, stays as it is.
func (f FS) Resolve(name string) string {
	if _, err := fs.Stat(f.Base, name); !errors.Is(err, fs.ErrNotExist) || path.Dir(name) == name {
		return name
	}
	folder, base := f.Resolve(path.Dir(name)), path.Base(name)
	if info, err := fs.Stat(f.Base, folder); err != nil || !info.IsDir() {
		return path.Join(folder, base)
	}
	entries, _ := fs.ReadDir(f.Base, folder) // an unreadable folder has no match
	var matches []string
	for _, entry := range entries {
		if strings.EqualFold(norm.NFC.String(entry.Name()), norm.NFC.String(base)) {
			matches = append(matches, entry.Name())
		}
	}
	if len(matches) == 1 {
		base = matches[0]
	}
	return path.Join(folder, base)
}

// Path resolves a path of the operating system. One that matches no file is returned as it is.
func Path(name string) string {
	absolute, err := filepath.Abs(name)
	if err != nil || exists(name) {
		return name
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	resolved := filepath.Join(root, FS{os.DirFS(root)}.Resolve(filepath.ToSlash(strings.TrimPrefix(absolute, root))))
	if !exists(resolved) {
		return name
	}
	return resolved
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return !errors.Is(err, fs.ErrNotExist)
}
