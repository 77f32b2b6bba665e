package store

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"time"
)

// State says how far an assignment is.
type State string

// The states of an assignment.
const (
	Accepting State = "open"    // for hand-ins, until the deadline
	Running   State = "running" // its final is being played
	Graded    State = "graded"
)

// Assignment is one without its files.
type Assignment struct {
	ID    ID
	Title string
	// Source is the assignment's TOML. Revision grows whenever that or the files change.
	Source   string
	Revision int
	Terms

	State     State
	Run       int  // counts the starts of the final
	HasReport bool // the final's report can be made from what is stored
	Published bool // students can see their grades
	Notes     []string
}

// Terms are what can change without a match being played again.
type Terms struct {
	Deadline time.Time // zero for none
	// FinalSeed is the hidden first seed of the final. FinalSeeds is how many each stage plays, or 0 for its usual number.
	FinalSeed  uint64
	FinalSeeds int
}

// ErrWrongState says that an assignment is not in the state that a change needs.
var ErrWrongState = errors.New("the assignment's state has changed")

const selectAssignments = `SELECT id, title, source, revision, deadline, final_seed, final_seeds, state, run, has_report, published, notes FROM assignments `

func assignmentFields(a *Assignment) []any {
	return []any{&a.ID, &a.Title, &a.Source, &a.Revision, asSeconds{&a.Deadline}, &a.FinalSeed, &a.FinalSeeds, &a.State, &a.Run, &a.HasReport, &a.Published, asJSON{&a.Notes}}
}

// Assignments returns them with the newest first.
func (s *Store) Assignments(ctx context.Context) ([]Assignment, error) {
	return list(ctx, s.read, assignmentFields, selectAssignments+`ORDER BY created DESC, id`)
}

// Assignment returns one.
func (s *Store) Assignment(ctx context.Context, id ID) (Assignment, error) {
	return first(ctx, s.read, assignmentFields, selectAssignments+`WHERE id = $1`, id)
}

// Definition is what an assignment plays: its TOML, and a zip of the files that it names.
type Definition struct {
	Source string
	Bundle []byte
}

// Definition returns that of a revision, or ErrNotFound if there is a newer one.
func (s *Store) Definition(ctx context.Context, id ID, revision int) (Definition, error) {
	return first(ctx, s.read, func(d *Definition) []any { return []any{&d.Source, &d.Bundle} },
		`SELECT source, bundle FROM assignments JOIN bundles ON assignment_id = id WHERE id = $1 AND revision = $2`, id, revision)
}

// AddAssignment adds an open one.
func (s *Store) AddAssignment(ctx context.Context, title string, d Definition, terms Terms) (ID, error) {
	id := newID()
	return id, s.transact(ctx, func(tx *sql.Tx) error {
		err := exec(ctx, tx, `INSERT INTO assignments (id, created, title, deadline, final_seed, final_seeds, state, revision, source)
			VALUES ($1, $2, $3, $4, $5, $6, $7, 1, $8)`,
			id, time.Now().Unix(), storable(title), asSeconds{&terms.Deadline}, strconv.FormatUint(terms.FinalSeed, 10), terms.FinalSeeds, Accepting, storable(d.Source))
		if err != nil {
			return err
		}
		return exec(ctx, tx, `INSERT INTO bundles VALUES ($1, $2)`, id, d.Bundle)
	})
}

// lockAssignment returns an assignment if it is in a state, and keeps it so until the transaction ends.
func lockAssignment(ctx context.Context, tx *sql.Tx, id ID, state State) (deadline time.Time, err error) {
	// This statement locks the row in PostgreSQL. In SQLite the transaction has locked everything.
	if err := update(ctx, tx, `UPDATE assignments SET run = run WHERE id = $1 AND state = $2`, id, state); errors.Is(err, ErrNotFound) {
		return deadline, ErrWrongState
	} else if err != nil {
		return deadline, err
	}
	return first(ctx, tx, func(t *time.Time) []any { return []any{asSeconds{t}} }, `SELECT deadline FROM assignments WHERE id = $1`, id)
}

// EditAssignment changes an open assignment's terms. With a definition it also replaces that, and forgets every match.
func (s *Store) EditAssignment(ctx context.Context, id ID, title string, d *Definition, terms Terms) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if _, err := lockAssignment(ctx, tx, id, Accepting); err != nil {
			return err
		}
		err := exec(ctx, tx, `UPDATE assignments SET title = $2, deadline = $3, final_seed = $4, final_seeds = $5 WHERE id = $1`,
			id, storable(title), asSeconds{&terms.Deadline}, strconv.FormatUint(terms.FinalSeed, 10), terms.FinalSeeds)
		if err != nil || d == nil {
			return err
		}
		if err := exec(ctx, tx, `UPDATE assignments SET revision = revision + 1, source = $2 WHERE id = $1`, id, storable(d.Source)); err != nil {
			return err
		} else if err := exec(ctx, tx, `UPDATE bundles SET bundle = $2 WHERE assignment_id = $1`, id, d.Bundle); err != nil {
			return err
		}
		return execAll(ctx, tx, []string{
			`DELETE FROM matches WHERE assignment_id = $1`,
			`UPDATE version_marks SET standing = '' WHERE version_id IN (SELECT id FROM versions WHERE assignment_id = $1)`,
		}, id)
	})
}

// DeleteAssignment removes one with its hand-ins, matches and grades.
func (s *Store) DeleteAssignment(ctx context.Context, id ID) error {
	return update(ctx, s.write, `DELETE FROM assignments WHERE id = $1`, id)
}

// Extensions returns the students' own deadlines.
func (s *Store) Extensions(ctx context.Context, assignment ID) (map[ID]time.Time, error) {
	type extension struct {
		student ID
		until   time.Time
	}
	all, err := list(ctx, s.read, func(e *extension) []any { return []any{&e.student, asSeconds{&e.until}} },
		`SELECT student_id, deadline FROM extensions WHERE assignment_id = $1`, assignment)
	byStudent := map[ID]time.Time{}
	for _, e := range all {
		byStudent[e.student] = e.until
	}
	return byStudent, err
}

// Extend gives a student a deadline of their own, or with the zero time takes it away.
func (s *Store) Extend(ctx context.Context, assignment, student ID, until time.Time) error {
	if until.IsZero() {
		return exec(ctx, s.write, `DELETE FROM extensions WHERE assignment_id = $1 AND student_id = $2`, assignment, student)
	}
	return exec(ctx, s.write, `INSERT INTO extensions VALUES ($1, $2, $3) ON CONFLICT (assignment_id, student_id) DO UPDATE SET deadline = $3`,
		assignment, student, until.Unix())
}

// DeadlineWith returns the deadline of a student with an extension, which may be zero. An extension never shortens it.
func (t Terms) DeadlineWith(extension time.Time) time.Time {
	if !t.Deadline.IsZero() && extension.After(t.Deadline) {
		return extension
	}
	return t.Deadline
}

// Accepts reports whether a student with an extension can hand in at a time.
func (a Assignment) Accepts(extension, at time.Time) bool {
	return a.State == Accepting && (a.Deadline.IsZero() || !at.After(a.DeadlineWith(extension)))
}
