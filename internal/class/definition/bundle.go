package definition

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/assignment"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/textfmt"
)

// MaxBundleBytes bounds what one archive of an assignment unpacks to.
const MaxBundleBytes = 256 << 20

// Files is the folder in which an assignment's uploads are put together. Defer Close.
type Files struct {
	workspace *contest.Workspace
	folder    string
}

// NewFiles starts from the files of a stored bundle, or with nil from none.
func NewFiles(bundle []byte) (*Files, error) {
	workspace, err := NewWorkspace()
	if err != nil {
		return nil, err
	}
	f := &Files{workspace: workspace}
	if f.folder, err = workspace.NewFolder(); err == nil && bundle != nil {
		err = unpackBundle(bundle, f.folder)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close removes the folder.
func (f *Files) Close() { f.workspace.Close() }

// Add adds a file, in place of any with its name. An archive becomes a folder, unless it holds an
// assignment's TOML. Its files are then added one by one.
func (f *Files) Add(ctx context.Context, name string, content io.Reader) error {
	if !filepath.IsLocal(name) || strings.ContainsAny(name, "/\x00") || strings.HasPrefix(name, ".") {
		return fmt.Errorf("%s cannot be the name of a file", textfmt.Quote(name))
	}
	from, err := f.workspace.NewFolder()
	if err != nil {
		return err
	}
	err = files.WriteWith(filepath.Join(from, name), func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
	if err == nil && roster.IsArchive(name) {
		from, err = unpack(ctx, filepath.Join(from, name))
	}
	if err != nil {
		return files.Explain(name, err)
	}
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		target := filepath.Join(f.folder, entry.Name())
		err = errors.Join(err, os.RemoveAll(target), os.Rename(filepath.Join(from, entry.Name()), target))
	}
	return err
}

// unpack returns a folder whose entries are to be added.
func unpack(ctx context.Context, archive string) (string, error) {
	parent := filepath.Join(filepath.Dir(archive), ".unpacked")
	folder := filepath.Join(parent, roster.ArchiveStem(filepath.Base(archive)))
	if err := roster.Unpack(ctx, archive, folder, MaxBundleBytes); err != nil {
		return "", err
	}
	for { // a folder that wraps everything gives its own name
		entries, err := os.ReadDir(folder)
		if err != nil {
			return "", err
		} else if len(entries) != 1 || !entries[0].IsDir() {
			break
		}
		parent, folder = folder, filepath.Join(folder, entries[0].Name())
	}
	if len(assignmentsIn(folder)) > 0 && !runner.Resembles(folder) {
		return folder, nil
	}
	return parent, nil
}

func assignmentsIn(folder string) []string {
	names, _ := fs.Glob(os.DirFS(folder), "*") // the pattern is valid
	return slices.DeleteFunc(names, func(name string) bool { return !assignment.IsFile(name) || name == "pyproject.toml" })
}

// TakeSource removes the assignment's TOML from the files, and returns it with its name. Both are empty if there is none.
func (f *Files) TakeSource() (source, name string, err error) {
	switch names := assignmentsIn(f.folder); len(names) {
	case 0:
		return "", "", nil
	case 1:
		file := filepath.Join(f.folder, names[0])
		if source, err = files.ReadText(file, 1<<20); err != nil {
			return "", "", errors.New(files.WithoutPaths(err.Error(), f.folder))
		}
		return source, strings.TrimSuffix(names[0], path.Ext(names[0])), os.Remove(file)
	default:
		return "", "", fmt.Errorf("there is more than one assignment file: %s", strings.Join(names, ", "))
	}
}

// Games lists the files and folders that could be an assignment's game.
func (f *Files) Games() (found []string) {
	top, _ := fs.Glob(os.DirFS(f.folder), "*") // the patterns are valid
	inner, _ := fs.Glob(os.DirFS(f.folder), "*/*")
	for _, name := range slices.Concat(top, inner) {
		full := filepath.Join(f.folder, name)
		if kind := load.KindOf(full); !runner.Resembles(filepath.Dir(full)) && (kind == load.KindMLGame || kind == load.KindScript) {
			found = append(found, "./"+name)
		}
	}
	return found
}

// Bundle returns the files as a zip.
func (f *Files) Bundle() ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	err := errors.Join(archive.AddFS(os.DirFS(f.folder)), archive.Close())
	return data.Bytes(), err
}

// Names lists the top level of a bundle. A folder ends in a slash.
func Names(bundle []byte) (names []string, err error) {
	archive, err := zip.NewReader(bytes.NewReader(bundle), int64(len(bundle)))
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(archive, ".")
	for _, entry := range entries {
		names = append(names, entry.Name()+map[bool]string{true: "/"}[entry.IsDir()])
	}
	return names, err
}
