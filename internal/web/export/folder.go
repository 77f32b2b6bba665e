package export

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

// checksumFile is the file that lists what export wrote, as lines of "SHA256  PATH".
// Nothing else is ever replaced or removed.
const checksumFile = ".playfield-site"

// Destination is a folder or a zip file that export may write.
type Destination interface {
	Write(site Files) error
}

// folder is a Destination. A path has two sums if an export was interrupted.
type folder struct {
	dir  string
	sums map[string][]string
}

// Folder fails unless dir is missing, empty, or holds an export that nobody has edited.
// Files that were added to an export stay.
func Folder(dir string) (Destination, error) {
	f := &folder{dir, map[string][]string{}}
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name a folder", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) == 0 {
		return f, files.Explain(dir, err)
	}
	checksums, err := files.ReadText(f.path(checksumFile), 1<<20)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds files that export did not write, such as %s, and is left as it is; name a new or empty folder", dir, textfmt.Quote(entries[0].Name()))
	} else if err != nil {
		return nil, err
	}
	err = files.Lines(strings.NewReader(checksums), 1<<20, func(_ int, line []byte) error {
		if sum, name, _ := strings.Cut(string(line), "  "); filepath.IsLocal(name) {
			f.sums[name] = append(f.sums[name], sum)
		}
		return nil
	})
	if err != nil {
		return nil, files.Explain(f.path(checksumFile), err)
	}
	return f, f.check(slices.Sorted(maps.Keys(f.sums)))
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// check fails if any of the named files is there, and is not as export wrote it.
func (f *folder) check(names []string) error {
	for _, name := range names {
		data, err := os.ReadFile(f.path(name))
		if err == nil && !slices.Contains(f.sums[name], sumOf(data)) {
			return fmt.Errorf("%s is not as export wrote it, so nothing has been changed; move that file away, or name a new folder", f.path(name))
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return files.Explain(f.path(name), err)
		}
	}
	return nil
}

// sumOf hashes a file with CRLF read as LF, since Git converts line ends on Windows.
func sumOf(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}

func formatChecksums(sums map[string][]string) (checksums []byte) {
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		for _, sum := range sums[name] {
			checksums = fmt.Appendf(checksums, "%s  %s\n", sum, name)
		}
	}
	return checksums
}

func (f Files) sums() map[string][]string {
	sums := map[string][]string{}
	for name, data := range f {
		sums[name] = []string{sumOf(data)}
	}
	return sums
}

// Write leaves a site that works, the old or the new, wherever it is interrupted.
func (f *folder) Write(site Files) error {
	names := site.names()
	sums := site.sums()
	if err := f.check(names); err != nil {
		return err
	}
	for name, sum := range sums {
		f.sums[name] = append(f.sums[name], sum...)
	}
	err := f.put(checksumFile, formatChecksums(f.sums))
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(b, "/") - strings.Count(a, "/") }) // entry points last
	for _, name := range names {
		if err == nil {
			err = f.put(name, site[name])
		}
	}
	if err != nil {
		return err
	}
	for name := range f.sums {
		if sums[name] != nil {
			continue
		}
		if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return files.Explain(f.path(name), err)
		}
		for dir := path.Dir(name); dir != "." && os.Remove(f.path(dir)) == nil; { // if it is now empty
			dir = path.Dir(dir)
		}
	}
	return f.put(checksumFile, formatChecksums(sums))
}

func (f *folder) put(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
		return files.Explain(f.dir, err)
	}
	return files.Write(f.path(name), data)
}
