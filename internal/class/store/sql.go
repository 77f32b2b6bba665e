package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"errors"
	"strings"
	"time"
)

// ID identifies a row. It is random, so it says nothing about other rows.
type ID int64

func newID() ID {
	var random [8]byte
	_, _ = rand.Read(random[:])                           // it never fails
	return ID(binary.BigEndian.Uint64(random[:])>>12 + 1) // JavaScript holds 53 bits
}

// querier is a pool or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// transact commits what change does, unless it fails.
func (s *Store) transact(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := s.write.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func exec(ctx context.Context, q querier, query string, args ...any) error {
	_, err := q.ExecContext(ctx, query, args...)
	return err
}

// execAll runs statements that take the same arguments.
func execAll(ctx context.Context, q querier, queries []string, args ...any) error {
	for _, query := range queries {
		if err := exec(ctx, q, query, args...); err != nil {
			return err
		}
	}
	return nil
}

// update is exec for a statement that must change a row, and otherwise returns ErrNotFound.
func update(ctx context.Context, q querier, query string, args ...any) error {
	result, err := q.ExecContext(ctx, query, args...)
	if err != nil {
		return err
	} else if changed, err := result.RowsAffected(); err != nil || changed > 0 {
		return err
	}
	return ErrNotFound
}

// list returns a query's rows. fields returns where a row's columns go.
func list[T any](ctx context.Context, q querier, fields func(*T) []any, query string, args ...any) (all []T, err error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, errors.Join(err, rows.Close())
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// first is list for a query with one row, and returns ErrNotFound if there is none.
func first[T any](ctx context.Context, q querier, fields func(*T) []any, query string, args ...any) (row T, err error) {
	all, err := list(ctx, q, fields, query, args...)
	if err != nil {
		return row, err
	} else if len(all) == 0 {
		return row, ErrNotFound
	}
	return all[0], nil
}

// column is the fields function of a query with one column.
func column[T any](value *T) []any { return []any{value} }

// asJSON stores what a pointer points to as JSON.
type asJSON struct{ pointer any }

func (j asJSON) Value() (driver.Value, error) {
	data, err := json.Marshal(j.pointer)
	return string(data), err
}

func (j asJSON) Scan(value any) error {
	var text sql.NullString
	if err := text.Scan(value); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), j.pointer)
}

// asSeconds stores a time as seconds, and the zero time as 0.
type asSeconds struct{ time *time.Time }

func (s asSeconds) Value() (driver.Value, error) {
	if s.time.IsZero() {
		return int64(0), nil
	}
	return s.time.Unix(), nil
}

func (s asSeconds) Scan(value any) error {
	var seconds sql.NullInt64
	err := seconds.Scan(value)
	if seconds.Int64 != 0 {
		*s.time = time.Unix(seconds.Int64, 0)
	}
	return err
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// storable replaces what PostgreSQL refuses in a text.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
}
