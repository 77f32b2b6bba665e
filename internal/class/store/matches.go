package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
)

// Purpose says why a match is played.
type Purpose string

// The purposes. Students can watch their checks and practice, and nothing of a final.
const (
	Check    Purpose = "check"
	Practice Purpose = "practice"
	Final    Purpose = "final"
)

// MatchState says how far a match is. Only a Waiting one can get a result, so each gets at most one.
type MatchState string

// The states of a match.
const (
	Waiting    MatchState = "waiting"    // or being played
	Played     MatchState = "played"     // it has a line and a recording
	Suspect    MatchState = "suspect"    // it needs a second try, alone
	Failed     MatchState = "failed"     // the game or the machine did, as Remarks say
	Unplayable MatchState = "unplayable" // the hand-in holds no bot, as Remarks say
	Unfinished MatchState = "unfinished" // it was stopped with no fault, and has no result
)

// Side is a student's version, or else the stage's reference with an index.
type Side struct {
	Version   ID  `json:"version,omitempty"`
	Reference int `json:"reference,omitempty"`
}

// Spec says what a match is. It names no student.
type Spec struct {
	Revision int    `json:"revision"`
	Rules    string `json:"rules"`
	Stage    int    `json:"stage"`
	Seed     uint64 `json:"seed,string"`
	Sides    []Side `json:"sides"`
}

// Key is a Spec's JSON. No two matches of an assignment have the same purpose and key.
type Key string

// Key returns the spec's key.
func (s Spec) Key() Key {
	data, _ := json.Marshal(s) // it is plain data
	return Key(data)
}

// Spec reads a key.
func (k Key) Spec() (s Spec, err error) {
	err = json.Unmarshal([]byte(k), &s)
	return s, err
}

// Match is one without its line and recording.
type Match struct {
	ID, Assignment ID
	Purpose        Purpose
	Key            Key
	State          MatchState
	Alone          bool // this is its second try
}

// Outcome is what a worker has found.
type Outcome struct {
	State MatchState
	// In a match that has been played, Remarks are those on a check's hand-in, and otherwise what the game printed.
	Remarks         string
	Line, Recording []byte
}

const selectMatches = `SELECT id, assignment_id, purpose, spec, state, alone FROM matches `

func matchFields(m *Match) []any {
	return []any{&m.ID, &m.Assignment, &m.Purpose, &m.Key, &m.State, &m.Alone}
}

// Match returns one.
func (s *Store) Match(ctx context.Context, id ID) (Match, error) {
	return first(ctx, s.read, matchFields, selectMatches+`WHERE id = $1`, id)
}

// Matches returns an assignment's matches of one purpose.
func (s *Store) Matches(ctx context.Context, assignment ID, purpose Purpose) (map[Key]Match, error) {
	all, err := list(ctx, s.read, matchFields, selectMatches+`WHERE assignment_id = $1 AND purpose = $2`, assignment, purpose)
	byKey := make(map[Key]Match, len(all))
	for _, m := range all {
		byKey[m.Key] = m
	}
	return byKey, err
}

// CountWaiting returns how many of one purpose are waiting.
func (s *Store) CountWaiting(ctx context.Context, assignment ID, purpose Purpose) (int, error) {
	return first(ctx, s.read, column[int], `SELECT count(*) FROM matches WHERE assignment_id = $1 AND purpose = $2 AND state = $3`, assignment, purpose, Waiting)
}

// PlayedIn reports whether one of a match's bots is a student's.
func (s *Store) PlayedIn(ctx context.Context, match, student ID) (bool, error) {
	count, err := first(ctx, s.read, column[int],
		`SELECT count(*) FROM match_versions JOIN versions ON id = version_id WHERE match_id = $1 AND student_id = $2`, match, student)
	return count > 0, err
}

// Outcome returns a match's outcome, without its recording.
func (s *Store) Outcome(ctx context.Context, id ID) (Outcome, error) {
	return first(ctx, s.read, func(o *Outcome) []any { return []any{&o.State, &o.Remarks, &o.Line} }, `SELECT state, remarks, line FROM matches WHERE id = $1`, id)
}

// Recording returns that of a match that has been played.
func (s *Store) Recording(ctx context.Context, id ID) ([]byte, error) {
	return first(ctx, s.read, column[[]byte], `SELECT recording FROM matches WHERE id = $1 AND state = $2`, id, Played)
}

// writeChunk is how many matches one transaction changes, so that uploads need not wait long.
const writeChunk = 50

// Schedule adds the matches that are not stored yet, each together with its job.
func (s *Store) Schedule(ctx context.Context, assignment ID, purpose Purpose, specs []Spec) error {
	for chunk := range slices.Chunk(specs, writeChunk) {
		err := s.transact(ctx, func(tx *sql.Tx) error {
			var added []ID
			for _, spec := range chunk {
				id, err := addMatch(ctx, tx, assignment, purpose, spec)
				if err == nil {
					added = append(added, id)
				} else if !errors.Is(err, ErrNotFound) {
					return err
				}
			}
			return s.enqueue(ctx, tx, purpose, added...)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// addMatch returns ErrNotFound if the match is stored already.
func addMatch(ctx context.Context, tx *sql.Tx, assignment ID, purpose Purpose, spec Spec) (ID, error) {
	id := newID()
	err := update(ctx, tx, `INSERT INTO matches (id, assignment_id, purpose, spec, state) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		id, assignment, purpose, spec.Key(), Waiting)
	for _, side := range spec.Sides {
		if err == nil && side.Version != 0 {
			err = exec(ctx, tx, `INSERT INTO match_versions VALUES ($1, $2) ON CONFLICT DO NOTHING`, id, side.Version)
		}
	}
	return id, err
}

// Finish stores the outcome of a match. It does nothing if that try has one already, or the match is gone.
func (s *Store) Finish(ctx context.Context, m Match, o Outcome) error {
	return exec(ctx, s.write, `UPDATE matches SET state = $4, remarks = $5, line = $6, recording = $7 WHERE id = $1 AND state = $2 AND alone = $3`,
		m.ID, Waiting, flag(m.Alone), o.State, storable(o.Remarks), o.Line, o.Recording)
}

// RetrySuspects schedules the second try of a final's suspect matches, and returns how many there are.
func (s *Store) RetrySuspects(ctx context.Context, assignment ID) (count int, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		ids, err := list(ctx, tx, column[ID], `UPDATE matches SET state = $4, alone = 1 WHERE assignment_id = $1 AND purpose = $2 AND state = $3 RETURNING id`,
			assignment, Final, Suspect, Waiting)
		if err != nil {
			return err
		}
		count = len(ids)
		return s.enqueue(ctx, tx, Final, ids...)
	})
	return count, err
}

// CheckAlone schedules another try of some checks, with no other match beside them.
func (s *Store) CheckAlone(ctx context.Context, ids []ID) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		for _, id := range ids {
			if err := exec(ctx, tx, `UPDATE matches SET state = $2, alone = 1 WHERE id = $1 AND alone = 0`, id, Waiting); err != nil {
				return err
			}
		}
		return s.enqueue(ctx, tx, Check, ids...)
	})
}

// DeleteMatches removes some. Their jobs then end without playing.
func (s *Store) DeleteMatches(ctx context.Context, ids ...ID) error {
	for chunk := range slices.Chunk(ids, writeChunk) {
		err := s.transact(ctx, func(tx *sql.Tx) (err error) {
			for i := 0; i < len(chunk) && err == nil; i++ {
				err = exec(ctx, tx, `DELETE FROM matches WHERE id = $1`, chunk[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ForgetFailures removes an assignment's matches in which the game or the machine failed, so that they are played again.
func (s *Store) ForgetFailures(ctx context.Context, assignment ID) error {
	return exec(ctx, s.write, `DELETE FROM matches WHERE assignment_id = $1 AND purpose <> $2 AND state = $3`, assignment, Final, Failed)
}
