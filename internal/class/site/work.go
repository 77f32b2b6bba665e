package site

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"github.com/playfield/playfield/internal/class/planner"
	"github.com/playfield/playfield/internal/class/store"
)

// listed is an assignment as one user has it.
type listed struct {
	store.Assignment
	Due    time.Time // with the student's extension
	IsOpen bool
}

func (s *Site) listFor(r *request, a store.Assignment, student store.ID) (listed, error) {
	extensions, err := s.Store.Extensions(r.Context(), a.ID)
	return listed{a, a.DeadlineWith(extensions[student]), a.Accepts(extensions[student], time.Now())}, err
}

func (s *Site) listAll(r *request) (all []listed, err error) {
	assignments, err := s.Store.Assignments(r.Context())
	all = make([]listed, len(assignments))
	for i := 0; i < len(all) && err == nil; i++ {
		all[i], err = s.listFor(r, assignments[i], r.user.ID)
	}
	return all, err
}

func (s *Site) showHome(r *request) error {
	all, err := s.listAll(r)
	if err != nil {
		return err
	}
	return s.render(r, "home", page{Title: r.locale.T("Assignments"), Data: all})
}

// listOpenAssignments tells the studio where its user can hand in.
func (s *Site) listOpenAssignments(r *request) error {
	all, err := s.listAll(r)
	if err != nil {
		return err
	}
	open := []map[string]any{}
	for _, a := range all {
		if a.IsOpen {
			open = append(open, map[string]any{"id": a.ID, "title": a.Title})
		}
	}
	return r.sendJSON(http.StatusOK, map[string]any{"student": r.user.Name, "assignments": open})
}

// assignment returns the one in the path with its board, which is nil for a moment after a start or an edit.
func (s *Site) assignment(r *request) (store.Assignment, *planner.Board, error) {
	a, err := s.Store.Assignment(r.Context(), r.id("assignment"))
	board, _ := s.Planner.Board(a) // the teacher's overview shows why there is none
	return a, board, err
}

// work is one student's part in an assignment.
type work struct {
	listed
	Student   store.Student
	Extension time.Time
	Board     *planner.Board
	Versions  []checkedVersion // the newest first
	HasChoice bool
	Row       *planner.Row
	Entry     *store.Entry // set if the grade may be seen
	MaxUpload int64
}

type checkedVersion struct {
	store.Version
	planner.Check
	Counts bool
}

func (s *Site) showOwnWork(r *request) error { return s.showWork(r, *r.user) }

func (s *Site) showStudentsWork(r *request) error {
	student, err := s.Store.Student(r.Context(), r.id("student"))
	if err != nil {
		return err
	}
	return s.showWork(r, student)
}

func (s *Site) showWork(r *request, student store.Student) error {
	a, board, err := s.assignment(r)
	if err != nil {
		return err
	}
	w, refresh := work{Student: student, Board: board, MaxUpload: s.MaxUpload}, refreshLater
	if w.listed, err = s.listFor(r, a, student.ID); err != nil {
		return err
	} else if !w.Due.Equal(a.Deadline) {
		w.Extension = w.Due
	}
	versions, err := s.Store.VersionsOf(r.Context(), a.ID, student.ID)
	if err != nil {
		return err
	}
	entry, err := s.Store.Entry(r.Context(), a.ID, student.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	} else if err == nil && a.State == store.Graded && (a.Published || r.isTeacher()) {
		w.Entry = &entry
	}
	var checks map[store.ID]planner.Check
	if board != nil {
		checks, w.Row = board.Entries[student.ID].Checks, board.Row(student.ID)
	}
	for _, v := range versions {
		check := checks[v.ID]
		check.Verdict = cmp.Or(check.Verdict, planner.Pending)
		if !r.isTeacher() {
			check.Fault = "" // the game's traceback shows its code
		}
		counts := v.ID == entry.Version || a.State == store.Accepting && v.ID == planner.Counted(versions, checks).ID
		w.Versions, w.HasChoice = append(w.Versions, checkedVersion{v, check, counts}), w.HasChoice || v.Chosen
		isUnranked := counts && check.Verdict == planner.Passed && (w.Row == nil || w.Row.Version != v.ID)
		if a.State == store.Accepting && (check.Verdict == planner.Pending || isUnranked) {
			refresh = refreshSoon
		}
	}
	if refresh != refreshSoon && w.Row != nil && w.Row.Played < w.Row.Total && a.State == store.Accepting {
		refresh = 2 * time.Second
	}
	return s.render(r, "work", page{Title: a.Title, Data: w, Refresh: refresh})
}

func (s *Site) showLeaderboard(r *request) error {
	a, board, err := s.assignment(r)
	if err != nil {
		return err
	}
	return s.render(r, "leaderboard", page{Title: a.Title, Refresh: refreshLater, Data: struct {
		ID    store.ID
		Board *planner.Board
	}{a.ID, board}})
}

func (s *Site) downloadVersion(r *request) error {
	v, err := s.Store.Version(r.Context(), r.id("version"))
	switch {
	case err != nil:
		return err
	case r.isTeacher():
	case v.Student != r.user.ID:
		return store.ErrNotFound
	case !s.limits.changes.take(r.user.ID):
		return errTooFast
	}
	if !s.limits.downloading.add(r.user.ID, 1) { // each is held in memory until it has been read
		return errTooFast
	}
	defer s.limits.downloading.add(r.user.ID, -1)
	v, content, err := s.Store.Upload(r.Context(), v.ID)
	if err == nil {
		r.beginDownload(v.FileName)
		_, _ = r.w.Write(content) // it fails only if the user has gone
	}
	return err
}
