package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
)

// digestsFile maps the path of each file that an output has written to its SHA-256. If it is
// lost or damaged, every such file counts as the user's.
const digestsFile = ".report.json"

// output writes files into a results folder, and removes those of the last run that are not
// written again. What it did not write, or what was edited since, it keeps under another name.
// Paths are from the folder, with forward slashes.
type output struct {
	folder  string
	note    func(roster.Note)
	digests map[string]string
	current map[string]bool // the paths of this run
	err     error           // the first
}

func openOutput(folder string, note func(roster.Note)) *output {
	o := &output{folder: folder, note: note, current: map[string]bool{}}
	if json.Unmarshal(o.read(digestsFile), &o.digests) != nil || o.digests == nil {
		o.digests = map[string]string{}
	}
	maps.DeleteFunc(o.digests, func(name, _ string) bool { return !filepath.IsLocal(name) })
	return o
}

func (o *output) path(name string) string { return filepath.Join(o.folder, filepath.FromSlash(name)) }
func (o *output) fail(err error)          { o.err = cmp.Or(o.err, err) }
func (o *output) warn(name, text string)  { o.note(roster.Note{Name: o.path(name), Text: text}) }

// wrote reports whether this run or the last has written a file.
func (o *output) wrote(name string) bool { return o.digests[name] != "" }

// read returns nil for anything but a regular file that can be read.
func (o *output) read(name string) []byte {
	if info, err := os.Lstat(o.path(name)); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := os.ReadFile(o.path(name))
	return data
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// owns reports whether a file is as it was written.
func (o *output) owns(name string) bool { return digest(o.read(name)) == o.digests[name] }

func (o *output) write(name string, fill func(io.Writer) error) {
	o.current[name] = true
	var content bytes.Buffer
	if err := fill(&content); err != nil {
		o.fail(files.Explain(o.path(name), err))
		return
	}
	if !bytes.Equal(o.read(name), content.Bytes()) {
		if err := o.replace(name, content.Bytes()); err != nil {
			o.fail(err)
			return
		}
	}
	o.digests[name] = digest(content.Bytes())
}

func (o *output) replace(name string, content []byte) error {
	if files.Exists(o.path(name)) && !o.owns(name) {
		if err := o.keep(name); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(o.path(path.Dir(name)), 0o777); err != nil {
		return files.Explain(o.path(path.Dir(name)), err)
	}
	return files.Write(o.path(name), content)
}

// keep moves a file or a folder of the user's out of the way.
func (o *output) keep(name string) error {
	extension := path.Ext(name)
	for n := 1; ; n++ {
		kept := o.path(fmt.Sprintf("%s.kept-%d%s", strings.TrimSuffix(name, extension), n, extension))
		if files.Exists(kept) {
			continue
		}
		if err := os.Rename(o.path(name), kept); err != nil {
			return files.Explain(o.path(name), err)
		}
		o.warn(name, "it was edited, or the contest did not write it, so it is kept as "+kept)
		return nil
	}
}

// claimFolder moves a whole folder out of the way if anything in it is the user's, so that what is
// then written there can be handed out as it is.
func (o *output) claimFolder(name string) {
	if !files.Exists(o.path(name)) {
		return
	}
	entries, err := os.ReadDir(o.path(name))
	isUsers := func(entry fs.DirEntry) bool {
		litter := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "Thumbs.db" || entry.Name() == "desktop.ini"
		return !litter && !o.owns(path.Join(name, entry.Name()))
	}
	if err != nil || slices.ContainsFunc(entries, isUsers) {
		o.fail(o.keep(name))
	}
}

// close removes the stale files, and returns the first error of all.
func (o *output) close() error {
	for _, name := range slices.Sorted(maps.Keys(o.digests)) {
		if o.current[name] {
			continue
		}
		if err := o.removeStale(name); err != nil {
			o.fail(err)
		} else {
			delete(o.digests, name)
		}
	}
	data, _ := json.MarshalIndent(o.digests, "", " ") // it is plain data
	o.fail(files.Write(o.path(digestsFile), append(data, '\n')))
	return o.err
}

func (o *output) removeStale(name string) error {
	if !files.Exists(o.path(name)) {
		return nil
	} else if !o.owns(name) {
		return o.keep(name)
	}
	if err := os.Remove(o.path(name)); err != nil {
		return files.Explain(o.path(name), err)
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if info, err := os.Lstat(o.path(folder)); err == nil && info.IsDir() {
			_ = os.Remove(o.path(folder)) // only an empty one goes
		}
	}
	return nil
}
