package contest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/files"
)

const (
	mainFile = "ml_play.py"
	deepest  = 4 // folders above a mainFile, the student's own included
)

// entrant is a bot of the contest.
type entrant struct {
	name   string
	slug   string
	digest string // changes when its files do
	tree   tree   // what each of its matches gets a copy of
	file   string // its code, in the tree
	dir    string // its working directory, in the tree
}

// Note tells of something in the bots' folder that does not play, or not whole.
type Note struct{ Name, Text string }

// field is what a folder of bots holds.
type field struct {
	entrants []*entrant // in order of name
	notes    []Note
}

func (f *field) note(name, format string, args ...any) {
	f.notes = append(f.notes, Note{legible(name), legible(fmt.Sprintf(format, args...))})
}

// gather finds the bots in a folder, which may also hold the excepted ones.
func gather(ctx context.Context, folder string, except ...string) (*field, error) {
	root, err := resolve(folder)
	if err != nil {
		return nil, err
	}
	listed, err := os.ReadDir(root)
	if err != nil {
		return nil, fmt.Errorf("%w; name the folder that holds the bots", files.Explain(folder, err))
	}
	f := new(field)
	var loose []*looseItem
	for _, entry := range listed {
		name, t := entry.Name(), tree{root: root}
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if clutter(name) {
			continue
		}
		within := root
		if entry.IsDir() {
			within = t.full(name)
		}
		if err := t.add(name, within, except); err != nil {
			f.note(name, "left out: %v", err)
			continue
		}
		for _, why := range t.unread[:min(len(t.unread), 5)] {
			if inner, isInner := strings.CutPrefix(why, name+"/"); isInner {
				f.note(name, "not copied: %s", inner)
			} else {
				f.note(name, "left out%s", strings.TrimPrefix(why, name))
			}
		}
		switch mains := findMains(t.paths); {
		case t.excepted && !slices.ContainsFunc(t.paths, func(p string) bool { return !isFolder(p) }), len(t.paths) == 0:
		case !entry.IsDir() || len(mains) == 0:
			loose = append(loose, &looseItem{name: name, tree: t})
		case len(mains) > 1:
			f.note(name, "left out: it has both %s and %s; keep one", mains[0], mains[1])
		default:
			dir := path.Dir(mains[0])
			if dir != name && strings.EqualFold(path.Base(dir), "ml") { // MLGame is started from above it
				dir = path.Dir(dir)
			}
			f.enter(&entrant{tree: t, file: mains[0], dir: dir}, t.paths, name)
		}
	}
	f.enterLoose(root, loose)
	slices.SortFunc(f.entrants, func(a, b *entrant) int { return cmp.Compare(a.name, b.name) })
	slices.SortStableFunc(f.notes, func(a, b Note) int { return cmp.Compare(a.Name, b.Name) })
	return f, nil
}

// findMains returns the files named mainFile that lie least deep.
func findMains(paths []string) (mains []string) {
	for depth := 1; depth <= deepest && mains == nil; depth++ {
		for _, name := range paths {
			if !isFolder(name) && strings.Count(name, "/") == depth && strings.EqualFold(path.Base(name), mainFile) {
				mains = append(mains, name)
			}
		}
	}
	return mains
}

// enter adds a bot whose play depends on some of its paths, under the first free name.
func (f *field) enter(e *entrant, paths []string, names ...string) {
	last := names[len(names)-1]
	var err error
	if e.digest, err = e.tree.digest(paths); err != nil {
		f.note(last, "left out: %v", err)
		return
	}
	for i := 0; e.name == "" || f.find(e.name) != nil; i++ {
		if i < len(names) {
			e.name = legible(names[i])
		} else {
			e.name = fmt.Sprintf("%s (%d)", legible(last), i-len(names)+2)
		}
	}
	e.slug = slug(e.name)
	f.entrants = append(f.entrants, e)
}

func (f *field) find(name string) *entrant {
	if i := slices.IndexFunc(f.entrants, func(e *entrant) bool { return e.name == name }); i >= 0 {
		return f.entrants[i]
	}
	return nil
}
