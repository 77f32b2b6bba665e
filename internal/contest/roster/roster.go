// Package roster finds the bots in a folder of hand-ins, as students submit them: Python
// files with their helpers and data, and subfolders with an ml_play.py.
package roster

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/files"
)

// MainFile is the file that makes a subfolder a bot.
const MainFile = "ml_play.py"

// maxDepth is how many folders may lie above a MainFile, the student's own included.
const maxDepth = 4

// Entrant is a bot of a contest.
type Entrant struct {
	Name   string
	Slug   string // its name, made safe as a file name
	Digest string // changes when its files do
	// Weights is set if its file is a weights file, not Python.
	Weights bool

	tree tree   // the files that each of its matches gets a copy of
	file string // its code, in the tree
	dir  string // its working directory, in the tree
}

// CopyTo makes a folder with a writable copy of the bot's files. It returns the path of
// the bot's code there, and its working directory.
func (e *Entrant) CopyTo(folder string) (file, dir string, err error) {
	return filepath.Join(folder, filepath.FromSlash(e.file)), filepath.Join(folder, filepath.FromSlash(e.dir)), e.tree.copyTo(folder)
}

// Note describes something in the folder that is not a bot, or that is left out in whole or in part.
type Note struct{ Name, Text string }

// Roster is what a folder of hand-ins holds.
type Roster struct {
	Entrants []*Entrant // in order of name
	// Students has one for each row of the class list, and then one for each hand-in that matches no row.
	Students []*Student
	Notes    []Note
}

// Student is a row of the class list, or a hand-in that matches no row.
type Student struct {
	Name    string
	Entrant *Entrant // nil if nothing can be played
	Problem string   // why nothing can be played, or else a warning
}

// AddNote appends a note, with any unprintable characters escaped.
func (r *Roster) AddNote(name, format string, args ...any) {
	r.Notes = append(r.Notes, Note{escapeUnprintable(name), escapeUnprintable(fmt.Sprintf(format, args...))})
}

// Exclusions are the subfolders that Scan skips.
type Exclusions struct {
	Folders []string
	// IsResults reports whether a folder holds a contest's results. It is skipped unless it is also a bot.
	IsResults func(folder string) bool
}

// Options say how Scan reads the hand-ins.
type Options struct {
	Exclusions
	Weights   bool       // the game can be played by a weights file
	ClassList *ClassList // may be nil
	// Game is the folder of an MLGame game, or empty. An unchanged copy of one of its sample bots is not a student's work.
	Game string
}

// Scan copies the hand-ins at path into snapshot, an empty folder that the caller removes, and finds the bots there.
// Digests are those of the copies, and Entrant.CopyTo reads only the copies, so later edits change nothing.
func Scan(ctx context.Context, path, snapshot string, options Options) (*Roster, error) {
	r, err := scanFolder(ctx, path, options.Exclusions)
	if err != nil {
		return nil, err
	}
	for i, e := range r.Entrants {
		copied := filepath.Join(snapshot, fmt.Sprint(i))
		if err := e.tree.copyTo(copied); err != nil {
			return nil, err
		}
		e.tree.root = copied
		r.Students = append(r.Students, &Student{Name: e.Name, Entrant: e})
	}
	return r, nil
}

// ScanOne is Scan for one bot: a .py or weights file with the files beside it that it needs, a folder or an archive.
func ScanOne(ctx context.Context, bot, snapshot string) (*Entrant, error) {
	name := filepath.Base(bot)
	r, err := Scan(ctx, filepath.Dir(bot), snapshot, Options{})
	if err != nil {
		return nil, err
	}
	for _, e := range r.Entrants {
		if e.file == name || strings.HasPrefix(e.file, name+"/") {
			return e, nil
		}
	}
	return nil, fmt.Errorf("%s: there is no bot there", bot)
}

// CopyFolder copies a folder with the skipping and the limits of a bot's, and returns the paths that Digest takes.
func CopyFolder(ctx context.Context, from, to string, exclude Exclusions) (paths []string, err error) {
	root, err := files.Resolve(from)
	if err != nil {
		return nil, err
	}
	listed, err := os.ReadDir(root)
	if err != nil {
		return nil, files.Explain(from, err)
	}
	t := tree{root: root}
	for _, entry := range listed {
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if ignored(entry.Name()) {
			continue
		}
		if err := t.add(entry.Name(), root, exclude); err != nil {
			return nil, files.Explain(from, err)
		}
	}
	return t.paths, t.copyTo(to)
}

func scanFolder(ctx context.Context, folder string, exclude Exclusions) (*Roster, error) {
	root, err := files.Resolve(folder)
	if err != nil {
		return nil, err
	}
	listed, err := os.ReadDir(root)
	if err != nil {
		return nil, fmt.Errorf("%w; name the folder that holds the bots", files.Explain(folder, err))
	}
	r := new(Roster)
	var topLevel []*topLevelItem
	for _, entry := range listed {
		name := entry.Name()
		t := tree{root: root}
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if ignored(name) {
			continue
		}
		within := root
		if entry.IsDir() {
			within = t.full(name)
		}
		if err := t.add(name, within, exclude); err != nil {
			r.AddNote(name, "left out: %v", err)
			continue
		}
		for _, why := range t.unread[:min(len(t.unread), 5)] {
			if inner, isInner := strings.CutPrefix(why, name+"/"); isInner {
				r.AddNote(name, "not copied: %s", inner)
			} else {
				r.AddNote(name, "left out%s", strings.TrimPrefix(why, name))
			}
		}
		switch mains := findMains(t.paths); {
		case t.hasExcluded && !slices.ContainsFunc(t.paths, func(p string) bool { return !isFolder(p) }), len(t.paths) == 0:
			// It is excluded, or holds only excluded folders.
		case !entry.IsDir() || len(mains) == 0:
			topLevel = append(topLevel, &topLevelItem{name: name, tree: t})
		case len(mains) > 1:
			r.AddNote(name, "left out: it has both %s and %s; keep one", mains[0], mains[1])
		default:
			dir := path.Dir(mains[0])
			if dir != name && strings.EqualFold(path.Base(dir), "ml") { // in a copy of a game, MLGame is run from the folder above "ml"
				dir = path.Dir(dir)
			}
			r.add(&Entrant{tree: t, file: mains[0], dir: dir}, t.paths, name)
		}
	}
	r.addTopLevel(root, topLevel)
	slices.SortFunc(r.Entrants, func(a, b *Entrant) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortStableFunc(r.Notes, func(a, b Note) int { return cmp.Compare(a.Name, b.Name) })
	return r, nil
}

// findMains returns the files named MainFile that are nearest to the root.
func findMains(paths []string) (mains []string) {
	for depth := 1; depth <= maxDepth && mains == nil; depth++ {
		for _, name := range paths {
			if !isFolder(name) && strings.Count(name, "/") == depth && strings.EqualFold(path.Base(name), MainFile) {
				mains = append(mains, name)
			}
		}
	}
	return mains
}

// add adds a bot under the first of the names that is free, or else the last with a number.
// Its digest covers the given paths.
func (r *Roster) add(e *Entrant, paths []string, names ...string) {
	last := names[len(names)-1]
	var err error
	if e.Digest, err = Digest(e.tree.root, paths); err != nil {
		r.AddNote(last, "left out: %v", err)
		return
	}
	for i := 0; e.Name == "" || r.Find(e.Name) != nil; i++ {
		if i < len(names) {
			e.Name = escapeUnprintable(names[i])
		} else {
			e.Name = fmt.Sprintf("%s (%d)", escapeUnprintable(last), i-len(names)+2)
		}
	}
	e.Slug = slug(e.Name)
	r.Entrants = append(r.Entrants, e)
}

// Find returns the entrant with a name, or nil.
func (r *Roster) Find(name string) *Entrant {
	if i := slices.IndexFunc(r.Entrants, func(e *Entrant) bool { return e.Name == name }); i >= 0 {
		return r.Entrants[i]
	}
	return nil
}
