package folder

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/playfield/playfield/internal/files/caseless"
	"github.com/playfield/playfield/internal/script/source"
)

// maxEntries limits the walk of an asset folder.
const maxEntries = 20 * source.MaxFiles

type readRequest struct {
	// ID is that of the game which the page has open. If it is another's, the reply has no files.
	ID string `json:"id"`
	// Known gives the version of each file that the page has, or "" for one that it wants.
	Known map[string]string `json:"known"`
}

type readReply struct {
	ID   string `json:"id"`
	Main string `json:"main"`
	// Files has the game's files, and those of Known that exist.
	Files map[string]file `json:"files"`
	// Skipped has those that exist, but cannot be sent.
	Skipped []*problem `json:"skipped,omitempty"`
}

// file has no content if the page has this version.
type file struct {
	content
	Version string `json:"version"`
}

// digest is the version that a file had when it had this metadata.
type digest struct {
	info    fs.FileInfo
	version string
}

func (f *Folder) read(request readRequest) readReply {
	f.mu.Lock()
	defer f.mu.Unlock()
	reply := readReply{ID: f.id, Main: f.main, Files: map[string]file{}}
	if request.ID != f.id {
		return reply
	}
	root, err := os.OpenRoot(f.path)
	if err != nil {
		reply.Skipped = append(reply.Skipped, problemOf(f.main, err))
		return reply
	}
	defer func() { _ = root.Close() }()
	var total int64
	for _, name := range f.names(root, slices.Sorted(maps.Keys(request.Known))) {
		info, err := stat(root, name)
		if err == nil && (len(reply.Files) >= source.MaxFiles || total+info.Size() > source.MaxTotal) {
			err = errTooMany
		}
		var found file
		if err == nil {
			found, err = f.readUnlessKnown(root, name, info, request.Known[name])
		}
		if err == nil {
			reply.Files[name] = found
			total += info.Size()
		} else if !isMissing(err) {
			reply.Skipped = append(reply.Skipped, problemOf(name, err))
		}
	}
	return reply
}

func (f *Folder) readUnlessKnown(root *os.Root, name string, info fs.FileInfo, known string) (file, error) {
	last, found := f.digests[name]
	if found && last.version == known && os.SameFile(last.info, info) && last.info.Size() == info.Size() && last.info.ModTime().Equal(info.ModTime()) {
		return file{Version: known}, nil
	}
	data, err := readFile(root, name)
	if err != nil {
		return file{}, err
	}
	version := versionOf(data)
	// Some file systems keep times to two seconds, so a newer file could change unnoticed.
	if time.Since(info.ModTime()) > 2*time.Second {
		f.digests[name] = digest{info, version}
	}
	if version == known {
		return file{Version: version}, nil
	}
	return file{decode(name, data), version}, nil
}

// names returns the game's files and some others, the most needed first. They may not exist.
func (f *Folder) names(root *os.Root, others []string) []string {
	folder := caseless.FS{Base: root.FS()}
	used := slices.Concat([]string{f.main}, slices.Sorted(maps.Keys(f.source.Scripts)), slices.Sorted(maps.Keys(f.source.Media)))
	for i := 1; i < len(used); i++ {
		used[i] = folder.Resolve(used[i])
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(used, others, slices.Sorted(maps.Keys(f.made)), assets(folder)), func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated || !isGameFile(name)
	})
}

// assets returns the files in the asset folders that are of their folder's kind.
func assets(folder caseless.FS) (names []string) {
	kinds := map[string]source.Kind{source.MusicFolder: source.Sound}
	for kind, name := range source.Folders {
		kinds[name] = kind
	}
	for _, top := range slices.Sorted(maps.Keys(kinds)) {
		entries := 0
		_ = fs.WalkDir(folder.Base, folder.Resolve(top), func(name string, entry fs.DirEntry, err error) error {
			entries++
			switch {
			case entries > maxEntries:
				return fs.SkipAll
			case err != nil: // the game cannot read it either
			case entry.IsDir() && entry.Name()[0] == '.':
				return fs.SkipDir
			case !entry.IsDir() && source.KindOf(name) == kinds[top]:
				names = append(names, name)
			}
			return nil
		})
	}
	return names
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// stat fails for anything but a regular file within its size limit.
func stat(root *os.Root, name string) (fs.FileInfo, error) {
	info, err := root.Stat(name)
	switch {
	case err != nil && !isMissing(err) && hasLink(root, name):
		return nil, errLink
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotFile
	case info.Size() > sizeLimit(name):
		return nil, errTooLarge
	}
	return info, nil
}

func readFile(root *os.Root, name string) ([]byte, error) {
	opened, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, sizeLimit(name)+1))
	if int64(len(data)) > sizeLimit(name) {
		return nil, errTooLarge
	}
	return data, err
}
