package roster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

// The limits of archives, besides those of a bot's copy.
const (
	maxNesting    = 3 // archives within one another, in a hand-in
	maxClassFiles = 500_000
	maxClassBytes = 16 << 30
	maxPath       = 700 // bytes
	maxName       = 250
)

// refusalError is a fault of a hand-in. Any other error is the machine's, and ends the scan.
type refusalError string

func (e refusalError) Error() string { return string(e) }

func refusef(format string, args ...any) error { return refusalError(fmt.Sprintf(format, args...)) }

// budget is how much may still be unpacked.
type budget struct {
	files int
	bytes int64
}

// unpack unpacks one student's archive into a new folder.
func unpack(ctx context.Context, file, folder string, left *budget) error {
	names, err := memberNames(ctx, file)
	if err != nil {
		return err
	}
	skip := skipper(names)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return walkArchive(ctx, file, func(m member) error {
		if skip(m.name) {
			return nil
		}
		return m.extract(folder, left)
	})
}

// unpackClass unpacks an archive of hand-ins, without any folders that wrap them all. Each top-level
// item has a budget of its own. One that is refused is left out, and returned by its path with the reason.
func unpackClass(ctx context.Context, file, folder string) (refused map[string]error, err error) {
	names, err := memberNames(ctx, file)
	if err != nil {
		return nil, err
	}
	skip := skipper(names)
	wrapper := findWrapper(slices.DeleteFunc(names, func(name string) bool {
		return skip(name) || isFolder(name) || !isSafe(topOf(name))
	}))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	refused = map[string]error{}
	budgets := map[string]*budget{}
	var total int64
	err = walkArchive(ctx, file, func(m member) error {
		if skip(m.name) || strings.HasPrefix(wrapper, m.name) && isFolder(m.name) {
			return nil
		}
		m.name = strings.TrimPrefix(m.name, wrapper)
		if !isSafe(topOf(m.name)) {
			refused[cmp.Or(m.name, wrapper)] = m.check()
			return nil
		}
		top := unportable.ReplaceAllString(topOf(m.name), "_")
		if refused[top] != nil {
			return nil
		}
		left := cmp.Or(budgets[top], &budget{maxFiles, MaxBytes})
		budgets[top] = left
		before := left.bytes
		err := m.extract(folder, left)
		total += before - left.bytes
		if total > maxClassBytes {
			return fmt.Errorf("it unpacks to more than %s; split the class", files.Size(maxClassBytes))
		} else if refusal, ok := errors.AsType[refusalError](err); ok {
			refused[top] = refusal
			return os.RemoveAll(filepath.Join(folder, top))
		}
		return err
	})
	return refused, err
}

// topOf returns the path of the top-level file or folder that a path is, or lies in.
func topOf(name string) string { return strings.SplitAfter(name, "/")[0] }

// findWrapper returns the path of the folders that hold all of some files, short of a student's.
func findWrapper(names []string) (wrapper string) {
	for len(names) > 0 {
		top, _, isInside := strings.Cut(strings.TrimPrefix(names[0], wrapper), "/")
		isOutside := func(name string) bool { return !strings.HasPrefix(name, wrapper+top+"/") }
		if !isInside || !isSafe(top) || parseMoodle(top).owner != "" || slices.ContainsFunc(names, isOutside) {
			break
		}
		wrapper += top + "/"
	}
	return wrapper
}

func memberNames(ctx context.Context, file string) (names []string, err error) {
	err = walkArchive(ctx, file, func(m member) error {
		names = append(names, m.name)
		if len(names) > maxClassFiles {
			return refusef("it has more than %d files", maxClassFiles)
		}
		return nil
	})
	return names, err
}

// skipper returns a test for the members that a folder's listing would skip, so that a virtual
// environment's links and size do not count against a student.
func skipper(names []string) func(name string) bool {
	environments := map[string]bool{}
	for _, name := range names {
		if path.Base(name) == "pyvenv.cfg" {
			environments[path.Dir(name)] = true
		}
	}
	for _, name := range names {
		if isMain(name) {
			delete(environments, strings.TrimSuffix(path.Dir(name), "/ml"))
		}
	}
	return func(name string) bool {
		if !isSafe(name) {
			return name == ""
		}
		for name = path.Clean(name); name != "."; name = path.Dir(name) {
			if ignored(path.Base(name)) || environments[name] {
				return true
			}
		}
		return false
	}
}

var (
	drive = regexp.MustCompile(`^[A-Za-z]:`)
	// unportable matches what Windows does not allow in a name.
	unportable = regexp.MustCompile(`[<>:"|?*\x00-\x1f]`)
)

// isSafe reports whether a member's path stays inside the folder that it is unpacked in.
func isSafe(name string) bool {
	name = strings.TrimSuffix(name, "/")
	tooLong := len(name) > maxPath || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > maxName })
	return fs.ValidPath(name) && name != "." && !drive.MatchString(name) && !tooLong && filepath.IsLocal(unportable.ReplaceAllString(name, "_"))
}

func (m member) check() error {
	switch {
	case !isSafe(m.name):
		return refusef("the path %s is unsafe or too long; pack the files again from inside their folder", textfmt.Quote(m.name))
	case !m.mode.IsRegular() && !isFolder(m.name):
		return refusef("%s is a link or a device; pack the file itself", textfmt.Quote(m.name))
	}
	return nil
}

// extract writes a member under a folder, and charges the bytes that it really has.
func (m member) extract(folder string, left *budget) error {
	if err := m.check(); err != nil {
		return err
	}
	target := folder
	for part := range strings.SplitAfterSeq(unportable.ReplaceAllString(m.name, "_"), "/") {
		target = filepath.Join(target, part)
		info := files.Stat(target)
		if part == "" || isFolder(part) && info != nil && info.IsDir() {
			continue
		} else if info != nil {
			return refusef("it has two files named %s", textfmt.Quote(m.name))
		}
		left.files--
		var err error
		switch {
		case left.files < 0:
			err = refusalError(errTooLarge.Error())
		case isFolder(part):
			err = os.Mkdir(target, 0o777)
		default:
			err = m.write(target, left)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m member) write(target string, left *budget) error {
	content, err := m.open()
	if err != nil {
		return err
	}
	defer content.Close()
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666|m.mode&0o111)
	if err != nil {
		return err
	}
	size, err := io.Copy(file, io.LimitReader(content, left.bytes+1))
	left.bytes -= size
	if err != nil {
		err = damaged(err)
	} else if left.bytes < 0 {
		err = refusalError(errTooLarge.Error())
	}
	return cmp.Or(file.Close(), err)
}
