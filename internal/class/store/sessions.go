package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
)

// How long a session and the teacher's one-time code last.
const (
	SessionLifetime     = 12 * time.Hour
	TeacherCodeLifetime = time.Hour
)

// Teacher is the ID by which a session belongs to the teacher.
const Teacher ID = 0

// newCode returns 80 random bits, in Base32 and in groups of four. That is too many to guess, even from
// the hash, so the hash need not be a slow one.
func newCode() string {
	text := rand.Text()
	return text[:4] + "-" + text[4:8] + "-" + text[8:12] + "-" + text[12:16]
}

// misread replaces the digits that Base32 lacks with the letters that they resemble.
var misread = strings.NewReplacer("0", "O", "1", "I", "8", "B", "-", "")

// HashCode returns what is stored of a code, however it was typed.
func HashCode(code string) string {
	return hash(misread.Replace(strings.ToUpper(strings.Join(strings.Fields(code), ""))))
}

func hash(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// IssueCodes gives each of the students a new code, and ends their sessions. Only the hashes are kept.
func (s *Store) IssueCodes(ctx context.Context, ids []ID) (codes []string, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		for _, id := range ids {
			code := newCode()
			codes = append(codes, code)
			if err := update(ctx, tx, `UPDATE students SET code_hash = $2 WHERE id = $1`, id, HashCode(code)); err != nil {
				return err
			} else if err := exec(ctx, tx, `DELETE FROM sessions WHERE student_id = $1`, id); err != nil {
				return err
			}
		}
		return nil
	})
	return codes, err
}

// IssueTeacherCode returns a code that signs the teacher in once.
func (s *Store) IssueTeacherCode(ctx context.Context, now time.Time) (string, error) {
	code := newCode()
	return code, exec(ctx, s.write, `INSERT INTO teacher_codes VALUES ($1, $2)`, HashCode(code), now.Add(TeacherCodeLifetime).Unix())
}

// EndTeacherSessions signs the teacher out everywhere, and withdraws the codes that have not been used.
func (s *Store) EndTeacherSessions(ctx context.Context) error {
	return execAll(ctx, s.write, []string{`DELETE FROM teacher_codes`, `DELETE FROM sessions WHERE student_id IS NULL`})
}

// SignIn returns the token of a new session, or ErrNotFound for a wrong code. A student keeps their ten newest sessions.
func (s *Store) SignIn(ctx context.Context, code string, now time.Time) (token string, err error) {
	token = rand.Text()
	return token, s.transact(ctx, func(tx *sql.Tx) error {
		owner, err := first(ctx, tx, column[*ID], `SELECT id FROM students WHERE code_hash = $1 AND enrolled = 1`, HashCode(code))
		if errors.Is(err, ErrNotFound) {
			err = update(ctx, tx, `DELETE FROM teacher_codes WHERE hash = $1 AND expires > $2`, HashCode(code), now.Unix())
		}
		if err == nil {
			err = exec(ctx, tx, `DELETE FROM sessions WHERE expires <= $1 OR student_id = $2
				AND hash NOT IN (SELECT hash FROM sessions WHERE student_id = $2 ORDER BY expires DESC LIMIT 9)`, now.Unix(), owner)
		}
		if err != nil {
			return err
		}
		return exec(ctx, tx, `INSERT INTO sessions VALUES ($1, $2, $3)`, hash(token), owner, now.Add(SessionLifetime).Unix())
	})
}

// SessionOwner returns whose a session is, or ErrNotFound if it has ended. For the teacher, it is a Student with the ID Teacher.
func (s *Store) SessionOwner(ctx context.Context, token string, now time.Time) (Student, error) {
	return first(ctx, s.read, func(s *Student) []any { return []any{&s.ID, &s.Name, &s.Nickname} },
		`SELECT coalesce(id, 0), coalesce(name, ''), coalesce(nickname, '') FROM sessions LEFT JOIN students ON id = student_id
		WHERE hash = $1 AND expires > $2 AND (student_id IS NULL OR enrolled = 1)`, hash(token), now.Unix())
}

// SignOut ends a session.
func (s *Store) SignOut(ctx context.Context, token string) error {
	return exec(ctx, s.write, `DELETE FROM sessions WHERE hash = $1`, hash(token))
}
