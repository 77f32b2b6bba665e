package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/playfield/playfield/internal/contest/roster"
)

// Entry is a student's place in a final.
type Entry struct {
	Student  ID
	Version  ID // 0 if they handed nothing in
	Cells    []string
	Nickname string

	Grade    string // a percentage, or empty
	Forfeits int
	GradeRow []string // of grades.csv
}

// FinalSheet is what a final froze as it began, and what it found.
type FinalSheet struct {
	Headings  [][]string // of the class list
	GradeHead [][]string // the rows of grades.csv that come before the students'
	Entries   []Entry    // in the order of the class list
}

// ClassList returns the list that the final was played with, and a member for each of the Entries.
func (f FinalSheet) ClassList() (*roster.ClassList, []roster.Member, error) {
	var rows [][]string
	for _, e := range f.Entries {
		rows = append(rows, e.Cells)
	}
	list, err := roster.NewClassList(f.Headings, rows)
	if err != nil {
		return nil, nil, err
	}
	members, err := list.Members()
	return list, members, err
}

// FinalSheet returns that of an assignment which is not open.
func (s *Store) FinalSheet(ctx context.Context, assignment ID) (FinalSheet, error) {
	sheet, err := first(ctx, s.read, func(f *FinalSheet) []any { return []any{asJSON{&f.Headings}, asJSON{&f.GradeHead}} },
		`SELECT headings, grade_head FROM assignments WHERE id = $1 AND state <> $2`, assignment, Accepting)
	if err == nil {
		sheet.Entries, err = list(ctx, s.read, entryFields, selectEntries+`ORDER BY place`, assignment)
	}
	return sheet, err
}

const selectEntries = `SELECT student_id, coalesce(version_id, 0), cells, nickname, grade, forfeits, grade_row FROM entries WHERE assignment_id = $1 `

func entryFields(e *Entry) []any {
	return []any{&e.Student, &e.Version, asJSON{&e.Cells}, &e.Nickname, &e.Grade, &e.Forfeits, asJSON{&e.GradeRow}}
}

// Entry returns a student's.
func (s *Store) Entry(ctx context.Context, assignment, student ID) (Entry, error) {
	return first(ctx, s.read, entryFields, selectEntries+`AND student_id = $2`, assignment, student)
}

// StartFinal closes an open assignment, and freezes the class with the version of each student that counts.
// count finds those among all the versions, while no other can arrive.
func (s *Store) StartFinal(ctx context.Context, a Assignment, count func([]Version) (map[ID]ID, error)) error {
	assignment := a.ID
	return s.transact(ctx, func(tx *sql.Tx) error {
		err := update(ctx, tx, `UPDATE assignments SET state = $4, run = run + 1, headings = coalesce((SELECT headings FROM class), '[]')
			WHERE id = $1 AND revision = $2 AND state = $3`, assignment, a.Revision, Accepting, Running)
		if errors.Is(err, ErrNotFound) {
			return ErrWrongState
		} else if err != nil {
			return err
		}
		versions, err := list(ctx, tx, versionFields, selectVersions+`WHERE assignment_id = $1 ORDER BY number DESC`, assignment)
		if err != nil {
			return err
		}
		counted, err := count(versions)
		if err != nil {
			return err
		}
		err = exec(ctx, tx, `INSERT INTO entries (assignment_id, student_id, place, cells, nickname)
			SELECT $1, id, place, cells, nickname FROM students WHERE enrolled = 1`, assignment)
		for student, version := range counted {
			if err == nil {
				err = exec(ctx, tx, `UPDATE entries SET version_id = $3 WHERE assignment_id = $1 AND student_id = $2`, assignment, student, version)
			}
		}
		return err
	})
}

// FinishFinal stores the grades of a run, unless the teacher has stopped it.
func (s *Store) FinishFinal(ctx context.Context, a Assignment, sheet FinalSheet, notes []string) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		err := update(ctx, tx, `UPDATE assignments SET state = $4, has_report = 1, grade_head = $5, notes = $6 WHERE id = $1 AND run = $2 AND state = $3`,
			a.ID, a.Run, Running, Graded, asJSON{sheet.GradeHead}, asJSON{notes})
		if errors.Is(err, ErrNotFound) {
			return ErrWrongState
		}
		for _, e := range sheet.Entries {
			if err == nil {
				err = exec(ctx, tx, `UPDATE entries SET grade = $3, forfeits = $4, grade_row = $5 WHERE assignment_id = $1 AND student_id = $2`,
					a.ID, e.Student, e.Grade, e.Forfeits, asJSON{e.GradeRow})
			}
		}
		return err
	})
}

// Reopen stops a final or withdraws its grades. The matches that it has played are kept for the next.
func (s *Store) Reopen(ctx context.Context, assignment ID) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		err := update(ctx, tx, `UPDATE assignments SET state = $2, has_report = 0, published = 0, notes = '[]' WHERE id = $1`, assignment, Accepting)
		if err == nil {
			err = exec(ctx, tx, `DELETE FROM matches WHERE assignment_id = $1 AND purpose = $2 AND state <> $3`, assignment, Final, Played)
		}
		if err != nil {
			return err
		}
		return exec(ctx, tx, `DELETE FROM entries WHERE assignment_id = $1`, assignment)
	})
}

// Publish shows the students their grades, or hides them.
func (s *Store) Publish(ctx context.Context, assignment ID, published bool) error {
	err := update(ctx, s.write, `UPDATE assignments SET published = $3 WHERE id = $1 AND state = $2`, assignment, Graded, flag(published))
	if errors.Is(err, ErrNotFound) {
		return ErrWrongState
	}
	return err
}
