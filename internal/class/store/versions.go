package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// What a student may hand in for one assignment.
const (
	MaxVersions   = 100
	MaxTotalBytes = 500 << 20
)

// The reasons for which a hand-in is refused.
var (
	ErrClosed = errors.New("the assignment is closed")
	ErrQuota  = errors.New("the student has handed in too much")
)

// Version is one upload of a student's bot, without its content.
type Version struct {
	ID, Assignment, Student ID
	Number                  int // from 1, among the student's for the assignment
	Uploaded                time.Time
	FileName                string
	Size                    int64
	Chosen                  bool   // the student has said that it counts
	Standing                string // its figures on the leaderboard, when it had first played all its matches
}

const selectVersions = `SELECT id, assignment_id, student_id, number, uploaded, file_name, size, chosen, standing
	FROM versions JOIN version_marks ON version_id = id `

func versionFields(v *Version) []any {
	return []any{&v.ID, &v.Assignment, &v.Student, &v.Number, asSeconds{&v.Uploaded}, &v.FileName, &v.Size, &v.Chosen, &v.Standing}
}

// Versions returns those of an assignment, with each student's newest first.
func (s *Store) Versions(ctx context.Context, assignment ID) ([]Version, error) {
	return list(ctx, s.read, versionFields, selectVersions+`WHERE assignment_id = $1 ORDER BY number DESC`, assignment)
}

// VersionsOf returns one student's, with the newest first.
func (s *Store) VersionsOf(ctx context.Context, assignment, student ID) ([]Version, error) {
	return list(ctx, s.read, versionFields, selectVersions+`WHERE assignment_id = $1 AND student_id = $2 ORDER BY number DESC`, assignment, student)
}

// Version returns one.
func (s *Store) Version(ctx context.Context, id ID) (Version, error) {
	return first(ctx, s.read, versionFields, selectVersions+`WHERE id = $1`, id)
}

// Upload returns a version with its content.
func (s *Store) Upload(ctx context.Context, id ID) (v Version, content []byte, err error) {
	if v, err = s.Version(ctx, id); err == nil {
		content, err = first(ctx, s.read, column[[]byte], `SELECT content FROM versions WHERE id = $1`, id)
	}
	return v, content, err
}

// lockOpen returns ErrClosed unless a student can hand in at a time. No final starts until the transaction ends.
func lockOpen(ctx context.Context, tx *sql.Tx, assignment, student ID, at time.Time) error {
	deadline, err := lockAssignment(ctx, tx, assignment, Accepting)
	if errors.Is(err, ErrWrongState) {
		return ErrClosed
	} else if err != nil {
		return err
	}
	extension, err := first(ctx, tx, func(t *time.Time) []any { return []any{asSeconds{t}} },
		`SELECT max(deadline) FROM extensions WHERE assignment_id = $1 AND student_id = $2`, assignment, student)
	if err == nil && !(Assignment{State: Accepting, Terms: Terms{Deadline: deadline}}).Accepts(extension, at) {
		return ErrClosed
	}
	return err
}

// AddVersion stores an upload that arrived at a time, and returns its number.
func (s *Store) AddVersion(ctx context.Context, assignment, student ID, fileName string, content []byte, at time.Time) (number int, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		if err := lockOpen(ctx, tx, assignment, student, at); err != nil {
			return err
		}
		sum, err := first(ctx, tx, func(v *Version) []any { return []any{&v.Number, &v.Size} },
			`SELECT count(*), coalesce(sum(size), 0) FROM versions WHERE assignment_id = $1 AND student_id = $2`, assignment, student)
		if err != nil {
			return err
		} else if sum.Number >= MaxVersions || sum.Size+int64(len(content)) > MaxTotalBytes {
			return ErrQuota
		}
		id := newID()
		number = sum.Number + 1
		if err := exec(ctx, tx, `INSERT INTO versions VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			id, assignment, student, number, at.Unix(), storable(fileName), len(content), content); err != nil {
			return err
		}
		return exec(ctx, tx, `INSERT INTO version_marks (version_id) VALUES ($1)`, id)
	})
	return number, err
}

// Choose makes the student's version with a number the one that counts. With 0, none is chosen.
func (s *Store) Choose(ctx context.Context, assignment, student ID, number int, at time.Time) error {
	const own = `SELECT id FROM versions WHERE assignment_id = $1 AND student_id = $2`
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := lockOpen(ctx, tx, assignment, student, at); err != nil {
			return err
		} else if err := exec(ctx, tx, `UPDATE version_marks SET chosen = 0 WHERE version_id IN (`+own+`)`, assignment, student); err != nil || number == 0 {
			return err
		}
		return update(ctx, tx, `UPDATE version_marks SET chosen = 1 WHERE version_id IN (`+own+` AND number = $3)`, assignment, student, number)
	})
}

// SetStanding records a version's figures.
func (s *Store) SetStanding(ctx context.Context, version ID, standing string) error {
	return exec(ctx, s.write, `UPDATE version_marks SET standing = $2 WHERE version_id = $1`, version, standing)
}
