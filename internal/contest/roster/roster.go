// Package roster finds each student's bot among the hand-ins of a class, as a teacher
// collects them or a course platform packs them. It matches them to a class list, and
// writes the grades in that list's form. Where a bot or its owner is in doubt, it gives
// the reason and does not guess. docs/hand-ins.md has the rules.
package roster

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/train/network"
)

// MainFile is the usual name of a bot's code.
const MainFile = "ml_play.py"

// Entrant is a bot of a contest.
type Entrant struct {
	Name   string
	Slug   string // its name, made safe as a file name
	Digest string // changes when its files do
	// Weights is set if its file is a weights file or a network, not Python.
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

// Size returns the bytes of its files.
func (e *Entrant) Size() int64 { return e.tree.size }

// Note describes something among the hand-ins that is not a bot, is left out in whole or in part, or needs a look.
type Note struct{ Name, Text string }

// Roster is what the hand-ins of a class hold.
type Roster struct {
	Entrants []*Entrant // in order of name
	// Students has one for each row of the class list, and then one for each hand-in that matches no row.
	Students []*Student
	Notes    []Note

	list *ClassList // may be nil
}

// Student is a row of the class list, or a hand-in that matches no row.
type Student struct {
	Name    string   // unique in the roster, and the same as its Entrant's
	Slug    string   // its name, made safe as a file name
	Entrant *Entrant // nil if nothing can be played
	Problem string   // why nothing can be played, or else a warning

	row *listRow // nil if it is not on the class list
}

// Listed reports whether the student is a row of the class list.
func (s *Student) Listed() bool { return s.row != nil }

// AddNote appends a note, with any unprintable characters escaped.
func (r *Roster) AddNote(name, format string, args ...any) {
	r.Notes = append(r.Notes, Note{escapeUnprintable(name), escapeUnprintable(fmt.Sprintf(format, args...))})
}

// Find returns the entrant with a name, or nil.
func (r *Roster) Find(name string) *Entrant {
	if i := slices.IndexFunc(r.Entrants, func(e *Entrant) bool { return e.Name == name }); i >= 0 {
		return r.Entrants[i]
	}
	return nil
}

// Exclusions are the subfolders that Scan skips.
type Exclusions struct {
	Folders []string
	// IsResults reports whether a folder holds a contest's results. It is skipped unless it is also a bot. It may be nil.
	IsResults func(folder string) bool
}

// Options say how Scan reads the hand-ins.
type Options struct {
	Exclusions
	Weights   bool       // the game can be played by a weights file
	Networks  bool       // the game can be played by an exported network
	ClassList *ClassList // may be nil
	// Game is the folder of an MLGame game, or empty. An unchanged copy of one of its sample bots is not a student's work.
	Game string
}

// Scan copies the hand-ins at path into snapshot, an empty folder that the caller removes, and finds the bots there.
// Digests are those of the copies, and Entrant.CopyTo reads only the copies, so later edits change nothing.
// A fault in one hand-in is that student's Problem, but a failure to write the snapshot is an error.
func Scan(ctx context.Context, path, snapshot string, options Options) (*Roster, error) {
	s, err := newScanner(snapshot, options)
	if err != nil {
		return nil, err
	}
	if err := s.scan(ctx, path); err != nil {
		return nil, err
	}
	r := s.roster
	r.enrol(s.handIns)
	r.sort()
	return r, nil
}

func (r *Roster) sort() {
	slices.SortFunc(r.Entrants, func(a, b *Entrant) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortStableFunc(r.Notes, func(a, b Note) int { return cmp.Compare(a.Name, b.Name) })
}

// takes reports whether the game can be played by a file that isWeights has accepted.
func (o Options) takes(t *tree, name string) bool {
	return o.Weights || o.Networks && network.Resembles(t.jsonText(name))
}

// ScanOne is Scan for one bot: a .py or weights file with the files beside it that it needs, a folder or an archive.
func ScanOne(ctx context.Context, path, snapshot string) (*Entrant, error) {
	s, err := newScanner(snapshot, Options{Weights: true, Networks: true})
	if err != nil {
		return nil, err
	}
	if err := s.scanOne(ctx, path); err != nil {
		return nil, err
	}
	s.roster.enrol(s.handIns)
	student := s.roster.Students[0]
	if student.Entrant == nil {
		return nil, fmt.Errorf("%s: %s", path, student.Problem)
	}
	return student.Entrant, nil
}

// enrol makes the students and the entrants.
func (r *Roster) enrol(handIns []*handIn) {
	if r.list != nil {
		var byRow []*handIn
		byRow, handIns = r.list.assign(handIns)
		for i, row := range r.list.rows {
			r.addStudent(byRow[i], r.list.uniqueName(row)).row = row
		}
	}
	// Bots choose their names first, so that a hand-in with no bot never renames one.
	var unlisted []*Student
	for _, playable := range []bool{true, false} {
		for _, h := range handIns {
			if playable == (h.entrant != nil) {
				unlisted = append(unlisted, r.addStudent(h, h.names...))
			}
		}
	}
	slices.SortFunc(unlisted, func(a, b *Student) int { return cmp.Compare(a.Name, b.Name) })
	r.Students = append(r.Students[:len(r.Students)-len(unlisted)], unlisted...)
}

// addStudent adds a hand-in's student under the first of the names that is free, or else the last with a number.
func (r *Roster) addStudent(h *handIn, names ...string) *Student {
	s := &Student{Entrant: h.entrant}
	for i := 0; s.Name == "" || slices.ContainsFunc(r.Students, func(other *Student) bool { return other.Name == s.Name }); i++ {
		if i < len(names) {
			s.Name = escapeUnprintable(names[i])
		} else {
			s.Name = fmt.Sprintf("%s (%d)", escapeUnprintable(names[len(names)-1]), i-len(names)+2)
		}
	}
	s.Slug = slug(s.Name)
	r.Students = append(r.Students, s)
	remarks := h.warnings
	if s.Entrant == nil {
		remarks = append([]string{h.problem}, remarks...)
		r.AddNote(s.Name, "left out: %s", h.problem)
	} else {
		s.Entrant.Name, s.Entrant.Slug = s.Name, s.Slug
		r.Entrants = append(r.Entrants, s.Entrant)
	}
	for _, warning := range h.warnings {
		r.AddNote(s.Name, "%s", warning)
	}
	s.Problem = escapeUnprintable(strings.Join(remarks, "; "))
	return s
}
