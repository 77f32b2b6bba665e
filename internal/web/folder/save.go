package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"slices"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/script/source"
)

type saveRequest struct {
	ID      string   `json:"id"`
	Changes []change `json:"changes"`
}

// change writes or deletes one file.
type change struct {
	content
	Name string `json:"name"`
	// Version is the one that it replaces, so that nothing which the page has not seen is lost.
	Version string `json:"version"`
	Delete  bool   `json:"delete"`
}

type saveReply struct {
	// Saved gives the new version of each file that was changed.
	Saved   map[string]string `json:"saved"`
	Problem *problem          `json:"problem,omitempty"`
}

// step is a change that has been checked.
type step struct {
	change
	old       fs.FileInfo // nil for a new file
	data      []byte
	temporary string // holds data, until it is renamed
}

// save changes no file until every change has been checked, and its data is on the disk. So the
// game never loads half a save, and a file that is renamed is not lost to a full disk.
func (f *Folder) save(request saveRequest) saveReply {
	f.mu.Lock()
	defer f.mu.Unlock()
	reply := saveReply{Saved: map[string]string{}}
	fail := func(name string, err error) saveReply {
		delete(f.digests, name)
		if errors.Is(err, fs.ErrPermission) {
			err = errReadOnly
		}
		reply.Problem = problemOf(name, err)
		return reply
	}
	if request.ID != f.id {
		return fail(f.main, errOtherGame)
	}
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return fail(f.main, err)
	}
	defer func() { _ = root.Close() }()

	var writes, deletions []*step
	for _, c := range request.Changes {
		s, err := f.check(root, c)
		switch {
		case err != nil:
			return fail(c.Name, err)
		case c.Delete:
			deletions = append(deletions, s)
		default:
			writes = append(writes, s)
		}
	}
	steps := slices.Concat(writes, deletions)
	if name := f.pastLimits(root, steps); name != "" {
		return fail(name, errTooMany)
	}
	defer func() {
		for _, s := range writes {
			s.discard(root)
		}
	}()
	for _, s := range writes {
		if err := s.stage(root); err != nil {
			return fail(s.Name, err)
		}
	}
	for _, s := range steps {
		if err := s.commit(root); err != nil {
			return fail(s.Name, err)
		}
		if s.Delete {
			reply.Saved[s.Name] = ""
			delete(f.made, s.Name)
		} else {
			reply.Saved[s.Name] = versionOf(s.data)
			f.made[s.Name] = true
		}
	}
	f.onSave()
	return reply
}

func (f *Folder) check(root *os.Root, c change) (*step, error) {
	switch {
	case !isGameFile(c.Name):
		return nil, errName
	case c.Delete != (c.Text == nil && c.Data == nil):
		return nil, errors.New("a change must either have content or be a deletion")
	case c.Delete && c.Name == f.main:
		return nil, errMain
	case hasLink(root, c.Name):
		return nil, errLink
	}
	info, old, err := c.current(root)
	if err != nil {
		return nil, err
	}
	if info != nil && info.Mode()&0o200 == 0 { // a rename would replace it all the same
		return nil, errReadOnly
	}
	data, err := encode(c.Name, c.content, old)
	if int64(len(data)) > sizeLimit(c.Name) {
		return nil, errTooLarge
	}
	return &step{change: c, old: info, data: data}, err
}

// current returns the file that a change replaces, or nil. It fails if that is another version.
func (c change) current(root *os.Root) (fs.FileInfo, []byte, error) {
	info, err := stat(root, c.Name)
	switch {
	case isMissing(err) && c.Version == "":
		return nil, nil, nil
	case isMissing(err):
		return nil, nil, errChanged
	case err != nil:
		return nil, nil, err
	}
	data, err := readFile(root, c.Name)
	if err == nil && versionOf(data) != c.Version {
		err = errChanged
	}
	return info, data, err
}

// hasLink reports whether a file, or a folder on the way to it, is a symbolic link or a junction.
func hasLink(root *os.Root, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if info, err := root.Lstat(name); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			return true
		}
	}
	return false
}

// pastLimits returns a file that takes the game past its limits, or "". Asset folders that are
// past them already must not keep the scripts from being saved, so only other files count.
func (f *Folder) pastLimits(root *os.Root, steps []*step) string {
	sizes, added := map[string]int64{}, ""
	for _, s := range steps {
		if !s.Delete && (s.old == nil || int64(len(s.data)) > s.old.Size()) && source.KindOf(s.Name) != source.Script {
			added = s.Name
		}
	}
	if len(steps) > 2*source.MaxFiles { // more than renaming every file
		return steps[0].Name
	} else if added == "" {
		return ""
	}
	for _, name := range f.names(root, nil) {
		if info, err := stat(root, name); err == nil {
			sizes[name] = info.Size()
		}
	}
	for _, s := range steps {
		sizes[s.Name] = int64(len(s.data))
		if s.Delete {
			delete(sizes, s.Name)
		}
	}
	var total int64
	for _, size := range sizes {
		total += size
	}
	if len(sizes) > source.MaxFiles || total > source.MaxTotal {
		return added
	}
	return ""
}

// stage writes the data to a hidden file beside the one that it will replace.
func (s *step) stage(root *os.Root) error {
	if err := root.MkdirAll(path.Dir(s.Name), 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if s.old != nil {
		mode = 0o600 // private, until it has the old file's permissions
	}
	name := path.Join(path.Dir(s.Name), fmt.Sprintf(".playfield-%016x.tmp", rand.Uint64()))
	temporary, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	s.temporary = name
	if s.old != nil {
		files.CopyPermissions(temporary, s.old)
	}
	_, err = temporary.Write(s.data)
	return cmp.Or(err, temporary.Sync(), temporary.Close())
}

// commit checks the version once more, since staging waits for the disk.
func (s *step) commit(root *os.Root) error {
	info, _, err := s.current(root)
	switch {
	case err != nil, s.Delete && info == nil:
		return err
	case s.Delete:
		return root.Remove(s.Name)
	}
	err = root.Rename(s.temporary, s.Name)
	if err == nil {
		s.temporary = ""
	}
	return err
}

func (s *step) discard(root *os.Root) {
	if s.temporary != "" {
		_ = root.Remove(s.temporary)
	}
}
