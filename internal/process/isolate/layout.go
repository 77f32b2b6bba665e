//go:build linux && (amd64 || arm64)

package isolate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/files"
)

// mount shows a file or folder of the machine, read-only and at the same path.
type mount struct {
	path string
	link string // if set, the path is only a symbolic link to this one
}

type mounts []mount

// with returns the mounts that also show those of the paths that exist.
func (m mounts) with(paths ...string) mounts {
	all := slices.Clone(m)
	for _, path := range paths {
		resolved, err := filepath.EvalSymlinks(path)
		if err != nil {
			continue
		}
		all = append(all, mount{path: resolved})
		if resolved != path {
			all = append(all, mount{path: path, link: resolved})
		}
	}
	slices.SortFunc(all, func(a, b mount) int { return strings.Compare(a.path, b.path) }) // parents first
	var needed mounts
	for _, next := range all {
		if !needed.show(next.path) {
			needed = append(needed, next)
		}
	}
	return needed
}

func (m mounts) show(path string) bool {
	return slices.ContainsFunc(m, func(one mount) bool { return strings.HasPrefix(path+"/", strings.TrimSuffix(one.path, "/")+"/") })
}

// Shows reports whether everything in the sandbox can read a path, since it lies among the system's or Python's files.
func (s *Sandbox) Shows(path string) bool {
	resolved, err := filepath.EvalSymlinks(path)
	return err == nil && s.python.mounts.show(resolved)
}

// folderCopy is a folder that confine.py copies into the sandbox.
type folderCopy struct {
	From  string `json:"from"` // where the original is mounted
	To    string `json:"to"`   // its path on the machine
	Owned bool   `json:"owned"`
}

// layout is one sandbox's file system. All that is writable lies in one tmpfs, whose size is the disk cap.
type layout struct {
	mounts mounts
	copies []folderCopy
	copied int64 // bytes
}

func (s *Sandbox) layOut(folders Folders) (*layout, error) {
	for _, folder := range append([]string{folders.Home}, folders.Readable...) {
		if !filepath.IsAbs(folder) {
			return nil, fmt.Errorf("the folder %q is not an absolute path", folder)
		}
	}
	l := &layout{mounts: s.python.mounts}
	for _, folder := range folders.Readable {
		if _, err := os.Stat(folder); err != nil {
			return nil, files.Explain(folder, err)
		}
		if !s.asRoot || isPublic(folder) {
			l.mounts = l.mounts.with(filepath.Clean(folder))
		} else if err := l.addCopy(folder, false); err != nil { // the user nobody could not read the original
			return nil, err
		}
	}
	if l.mounts.show(folders.Home) {
		return nil, errors.New("the bot's folder lies inside one that is read-only there")
	}
	return l, l.addCopy(folders.Home, true)
}

// isPublic reports whether every user may read all of a folder.
func isPublic(folder string) bool {
	return walk(folder, func(info fs.FileInfo) error {
		if info.Mode()&0o004 == 0 || info.IsDir() && info.Mode()&0o001 == 0 {
			return fs.ErrPermission
		}
		return nil
	}) == nil
}

func (l *layout) addCopy(folder string, owned bool) error {
	l.copies = append(l.copies, folderCopy{From: fmt.Sprint("/run/playfield/", len(l.copies)), To: filepath.Clean(folder), Owned: owned})
	page := int64(os.Getpagesize())
	return walk(folder, func(info fs.FileInfo) error {
		if !info.IsDir() {
			l.copied += (info.Size() + page - 1) / page * page
		}
		return nil
	})
}

// walk visits a folder and all that it holds. It follows no link but the folder's own.
func walk(folder string, visit func(fs.FileInfo) error) error {
	return filepath.Walk(folder+"/", func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return files.Explain(path, err)
		}
		return visit(info)
	})
}

// args returns bubblewrap's arguments for the layout, with that many bytes free.
func (l *layout) args(free int64) []string {
	args := []string{
		"--size", strconv.FormatInt(l.copied+free, 10), "--tmpfs", "/",
		"--proc", "/proc", "--remount-ro", "/proc", // or the bot could write to the memory of the sandbox's init
		"--dir", "/dev", "--perms", "1777", "--dir", "/tmp", "--perms", "1777", "--dir", "/dev/shm",
		"--symlink", "/proc/self/fd", "/dev/fd",
	}
	for fd, name := range []string{"stdin", "stdout", "stderr"} {
		args = append(args, "--symlink", fmt.Sprint("/proc/self/fd/", fd), "/dev/"+name)
	}
	for _, device := range []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"} { // and no terminal
		args = append(args, "--dev-bind", device, device)
	}
	for _, m := range l.mounts {
		args = append(args, "--dir", filepath.Dir(m.path)) // which bubblewrap would otherwise make private
		if m.link != "" {
			args = append(args, "--symlink", m.link, m.path)
		} else {
			args = append(args, "--ro-bind", m.path, m.path)
		}
	}
	for _, c := range l.copies {
		args = append(args, "--ro-bind", c.To, c.From, "--dir", c.To)
	}
	return args
}
