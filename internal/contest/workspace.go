package contest

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
)

// Workspace is a contest's temporary folder. It holds a snapshot of the game and of every
// bot, from which all matches are played, so that an edit during the contest changes nothing.
type Workspace struct {
	path string
	out  string
	lock *flock.Flock // tells a running contest's folder from a killed one's
}

// NewWorkspace makes one for the contest whose results go to out, and removes any that a
// killed run of that contest has left. Defer Close.
func NewWorkspace(out string) (*Workspace, error) {
	full, err := filepath.Abs(out)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256([]byte(full))
	prefix := fmt.Sprintf("playfield-contest-%x-", sum[:6])
	for _, old := range withPrefix(os.TempDir(), prefix) {
		lock := flock.New(filepath.Join(old, lockFile))
		free, _ := lock.TryLock() // a folder that cannot be locked is left
		_ = lock.Close()
		if free {
			_ = remove(old)
		}
	}
	path, err := os.MkdirTemp("", prefix)
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder for the bots' copies: %w", err)
	}
	w := &Workspace{path: path, out: out, lock: flock.New(filepath.Join(path, lockFile))}
	if _, err = w.lock.TryLock(); err == nil {
		w.path, err = files.Resolve(path) // the form in which a bot prints it
	}
	if err != nil {
		_ = remove(path)
		return nil, files.Explain(path, err)
	}
	return w, nil
}

// NewFolder makes an empty folder in the workspace.
func (w *Workspace) NewFolder() (string, error) {
	path, err := os.MkdirTemp(w.path, "")
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	return path, nil
}

// Exclusions returns what a snapshot leaves out: results, the workspace and the given folders.
func (w *Workspace) Exclusions(folders ...string) roster.Exclusions {
	return roster.Exclusions{Folders: append(folders, w.out, w.path), IsResults: IsResults}
}

// hasRoom reports whether a file of that many bytes can be written.
func (w *Workspace) hasRoom(bytes int) bool {
	file, err := os.CreateTemp(w.path, "")
	if err != nil {
		return false
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(make([]byte, bytes))
	return file.Close() == nil && err == nil
}

// Close removes the workspace. If that fails, the next run does.
func (w *Workspace) Close() {
	_ = w.lock.Close()
	_ = remove(w.path)
}

// withPrefix returns the paths of a folder's entries whose names have a prefix.
func withPrefix(folder, prefix string) (paths []string) {
	names, _ := fs.Glob(os.DirFS(folder), prefix+"*") // the prefixes are plain, and a missing folder has none
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}

// remove deletes a folder, even one that a bot has made read-only.
func remove(folder string) error {
	if os.RemoveAll(folder) == nil {
		return nil
	}
	_ = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // if this fails, so does the next try
		}
		return nil
	})
	return os.RemoveAll(folder)
}
