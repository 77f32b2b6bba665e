package site

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/class/planner"
	"github.com/playfield/playfield/internal/class/store"
)

// overview is an assignment as the teacher sees it.
type overview struct {
	listed
	Board             *planner.Board
	Stalled           bool
	Problems          []string
	Progress          planner.Progress
	Rows              []overviewRow
	HandedIn, Failing int
	AnyOpen           bool // someone's deadline is still to come
}

type overviewRow struct {
	store.Student
	Extension time.Time
	Entry     *planner.Entry // nil if they have handed nothing in
	Row       *planner.Row
	Failure   string // of the version that counts
	// LatestFails says that a newer version than the one that counts has failed.
	LatestFails bool
	Final       store.Entry
}

func (s *Site) showOverview(r *request) error {
	a, err := s.Store.Assignment(r.Context(), r.id("assignment"))
	if err != nil {
		return err
	}
	students, err := s.Store.Students(r.Context())
	if err != nil {
		return err
	}
	extensions, err := s.Store.Extensions(r.Context(), a.ID)
	if err != nil {
		return err
	}
	sheet, err := s.Store.FinalSheet(r.Context(), a.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	finals := map[store.ID]store.Entry{}
	for _, e := range sheet.Entries {
		finals[e.Student] = e
	}
	o := overview{listed: listed{a, a.Deadline, a.Accepts(time.Time{}, time.Now())}, Progress: s.Planner.Progress(a), Stalled: s.Planner.Stalled()}
	if o.Board, err = s.Planner.Board(a); err != nil {
		o.Problems = []string{err.Error()}
	} else if o.Board != nil {
		o.Problems = slices.Clone(o.Board.Problems)
	}
	for _, student := range students {
		if student.Enrolled || finals[student.ID].Student != 0 {
			o.add(overviewRow{Student: student, Extension: extensions[student.ID], Final: finals[student.ID]})
		}
	}
	refresh := refreshLater
	if o.Board == nil || a.State == store.Running || a.HasReport && o.Progress.Report == "" {
		refresh = refreshSoon
	}
	return s.render(r, "overview", page{Title: a.Title, Data: o, Refresh: refresh})
}

func (o *overview) add(row overviewRow) {
	defer func() { o.Rows = append(o.Rows, row) }()
	o.AnyOpen = o.AnyOpen || o.Accepts(row.Extension, time.Now())
	if o.Board == nil || o.Board.Entries[row.ID].Checks == nil {
		return
	}
	entry := o.Board.Entries[row.ID]
	check := entry.Checks[entry.Counted.ID]
	row.Entry, row.Row, row.Failure = &entry, o.Board.Row(row.ID), check.Error
	row.LatestFails = entry.Latest.ID != entry.Counted.ID && entry.Checks[entry.Latest.ID].Verdict == planner.Failed
	for _, m := range cmp.Or(row.Row, &planner.Row{}).Matches {
		row.Failure = cmp.Or(row.Failure, m.Error)
	}
	o.HandedIn++
	if row.Failure != "" {
		o.Failing++
	}
	if check.Fault != "" && len(o.Problems) == 0 {
		o.Problems = []string{check.Fault}
	}
}

// changed wakes the planner after a change that has worked, and goes back to the overview.
func (s *Site) changed(r *request, err error) error {
	if err != nil {
		return err
	}
	s.Planner.Wake(r.id("assignment"))
	return r.redirect("/teacher/assignments/%d", r.id("assignment"))
}

func (s *Site) retryFailures(r *request) error {
	return s.changed(r, s.Store.ForgetFailures(r.Context(), r.id("assignment")))
}

func (s *Site) startFinal(r *request) error {
	a, err := s.Store.Assignment(r.Context(), r.id("assignment"))
	if err != nil {
		return err
	}
	extensions, err := s.Store.Extensions(r.Context(), a.ID)
	if err != nil {
		return err
	}
	extensions[store.Teacher] = time.Time{}
	if slices.ContainsFunc(slices.Collect(maps.Values(extensions)), func(until time.Time) bool { return a.Accepts(until, time.Now()) }) {
		if err := r.readConfirmed(); err != nil {
			return err
		}
	}
	switch err = s.Planner.StartFinal(r.Context(), a); {
	case errors.Is(err, planner.ErrChecking):
		return refuse(http.StatusConflict, "Some versions are still being checked. Try again in a moment.")
	case errors.Is(err, planner.ErrTooFew):
		return refuse(http.StatusConflict, "Too few students have handed in for this game.")
	}
	return s.changed(r, err)
}

func (s *Site) reopen(r *request) error {
	if err := r.readConfirmed(); err != nil {
		return err
	}
	return s.changed(r, s.Store.Reopen(r.Context(), r.id("assignment")))
}

func (s *Site) publish(r *request) error {
	if err := r.readForm(); err != nil {
		return err
	}
	return s.changed(r, s.Store.Publish(r.Context(), r.id("assignment"), r.PostFormValue("published") == "yes"))
}
