package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/roster"
)

// Student is a member of the class, past or present.
type Student struct {
	ID ID
	roster.Member
	Nickname string
	Enrolled bool // the last class list has them
	HasCode  bool
}

const selectStudents = `SELECT id, name, ids, cells, nickname, enrolled, code_hash IS NOT NULL FROM students `

func studentFields(s *Student) []any {
	return []any{&s.ID, &s.Name, asJSON{&s.IDs}, asJSON{&s.Cells}, &s.Nickname, &s.Enrolled, &s.HasCode}
}

// Students returns the class in the order of its list, and then those who have left it.
func (s *Store) Students(ctx context.Context) ([]Student, error) { return students(ctx, s.read) }

func students(ctx context.Context, q querier) ([]Student, error) {
	return list(ctx, q, studentFields, selectStudents+`ORDER BY enrolled DESC, place`)
}

// Student returns one.
func (s *Store) Student(ctx context.Context, id ID) (Student, error) {
	return first(ctx, s.read, studentFields, selectStudents+`WHERE id = $1`, id)
}

// RosterChange names whom a class list has added, left out and renamed.
type RosterChange struct{ Added, Left, Renamed []string }

// AmbiguousError says that a row of a class list and the stored students cannot be paired.
type AmbiguousError struct{ Name string }

func (e AmbiguousError) Error() string {
	return fmt.Sprintf("the row of %s fits more than one student, or a student that another row fits too; "+
		"to correct IDs that were mixed up, first import a list with only the names", e.Name)
}

// SetRoster replaces the class list. A student who is on both keeps their code and their work.
// One who is left out keeps their work, and cannot sign in until a list has them again.
func (s *Store) SetRoster(ctx context.Context, headings [][]string, members []roster.Member) (change RosterChange, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		if err := exec(ctx, tx, `INSERT INTO class VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET headings = $1`, asJSON{headings}); err != nil {
			return err
		}
		known, err := students(ctx, tx)
		if err != nil {
			return err
		} else if err := exec(ctx, tx, `UPDATE students SET enrolled = 0`); err != nil {
			return err
		}
		kept := map[ID]bool{}
		for place, m := range members {
			var id ID
			switch same := matching(known, m); {
			case len(same) > 1 || len(same) == 1 && kept[same[0].ID]:
				return AmbiguousError{m.Name}
			case len(same) == 1:
				id = same[0].ID
				kept[id] = true
				if slices.ContainsFunc(known, func(s Student) bool { return s.Enrolled && s.Name == m.Name }) && same[0].Name != m.Name {
					return AmbiguousError{m.Name} // its ID is one student's, and its name another's
				} else if same[0].Name != m.Name {
					change.Renamed = append(change.Renamed, same[0].Name+" → "+m.Name)
				}
			default:
				change.Added = append(change.Added, m.Name)
				if id, err = addStudent(ctx, tx); err != nil {
					return err
				}
			}
			if err := exec(ctx, tx, `UPDATE students SET enrolled = 1, place = $2, name = $3, ids = $4, cells = $5 WHERE id = $1`,
				id, place, storable(m.Name), asJSON{m.IDs}, asJSON{m.Cells}); err != nil {
				return err
			}
		}
		for _, student := range known {
			if student.Enrolled && !kept[student.ID] {
				change.Left = append(change.Left, student.Name)
			}
		}
		return nil
	})
	return change, err
}

// matching returns the students that a row may be. Names count only where one side has no ID, so that
// a new student never gets the work of a namesake.
func matching(known []Student, m roster.Member) []Student {
	return slices.DeleteFunc(slices.Clone(known), func(s Student) bool {
		if len(s.IDs) == 0 || len(m.IDs) == 0 {
			return s.Name != m.Name
		}
		return !slices.ContainsFunc(s.IDs, func(id string) bool { return slices.Contains(m.IDs, id) })
	})
}

func addStudent(ctx context.Context, tx *sql.Tx) (ID, error) {
	for try := 0; ; try++ {
		id, nickname := newID(), report.DrawPseudonym(try)
		err := update(ctx, tx, `INSERT INTO students VALUES ($1, 0, 0, '', '[]', '[]', $2, $3, NULL) ON CONFLICT DO NOTHING`, id, nickname, nicknameKey(nickname))
		if !errors.Is(err, ErrNotFound) {
			return id, err
		}
	}
}

func nicknameKey(nickname string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(nickname))), "")
}

// ErrNicknameTaken says that another student has a nickname, apart from case and spaces.
var ErrNicknameTaken = errors.New("the nickname is taken")

// SetNickname changes a student's nickname. With an empty one, it draws another.
func (s *Store) SetNickname(ctx context.Context, id ID, nickname string) error {
	for try := 0; ; try++ {
		wanted := nickname
		if nickname == "" {
			wanted = report.DrawPseudonym(try)
		}
		err := update(ctx, s.write, `UPDATE students SET nickname = $2, nickname_key = $3 WHERE id = $1
			AND NOT EXISTS (SELECT 1 FROM students WHERE nickname_key = $3 AND id <> $1)`, id, wanted, nicknameKey(wanted))
		if !errors.Is(err, ErrNotFound) {
			return err
		} else if _, err := s.Student(ctx, id); err != nil {
			return err
		} else if nickname != "" {
			return ErrNicknameTaken
		}
	}
}

// ErrInFinal says that a student cannot be deleted while a final has them in it.
var ErrInFinal = errors.New("a final with this student is running; wait for it, or stop it")

// DeleteStudent removes a student with their code, hand-ins, matches and grades. The reports of
// their finals are dropped too, since those name them. Nobody else's grade changes.
func (s *Store) DeleteStudent(ctx context.Context, id ID) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		states, err := list(ctx, tx, column[State], `UPDATE assignments SET has_report = 0, notes = '[]'
			WHERE id IN (SELECT assignment_id FROM entries WHERE student_id = $1) RETURNING state`, id)
		if err != nil {
			return err
		} else if slices.Contains(states, Running) {
			return ErrInFinal
		}
		if err := exec(ctx, tx, `DELETE FROM matches WHERE id IN
			(SELECT match_id FROM match_versions JOIN versions ON versions.id = version_id WHERE student_id = $1)`, id); err != nil {
			return err
		}
		return update(ctx, tx, `DELETE FROM students WHERE id = $1`, id)
	})
	if err == nil && s.dialect == goose.DialectSQLite3 { // the log still holds the old pages
		err = exec(ctx, s.write, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return err
}
