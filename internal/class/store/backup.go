package store

import (
	"compress/gzip"
	"context"
	"database/sql"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
)

// A backup is a gzip file of Go's gob encoding: a backupHeader, a backupRow for each row, and an empty backupRow.
// It is the same for both databases.
const (
	backupFormat  = "playfield-class-backup"
	backupVersion = 1
)

type backupHeader struct {
	Format  string
	Version int
	Schema  int64 // the last migration
}

type backupRow struct {
	Table  string
	Values map[string]any // by column, with none for NULL
}

type backupTable struct{ name, where string }

// backupTables has each table before those that refer to it. Sessions are left out, and so are jobs, with the
// matches that wait for them. The server schedules those again.
var backupTables = []backupTable{
	{name: "class"}, {name: "students"}, {name: "assignments"}, {name: "bundles"}, {name: "extensions"}, {name: "versions"}, {name: "version_marks"},
	{"matches", `WHERE state <> 'waiting'`},
	{"match_versions", `WHERE match_id IN (SELECT id FROM matches WHERE state <> 'waiting')`},
	{name: "entries"},
}

func (s *Store) schemaVersion(ctx context.Context) (int64, error) {
	migrator, err := s.migrator()
	if err != nil {
		return 0, err
	}
	return migrator.GetDBVersion(ctx)
}

// Backup writes the class as it stands at one moment. A server may be running.
func (s *Store) Backup(ctx context.Context, w io.Writer) error {
	schema, err := s.schemaVersion(ctx)
	if err != nil {
		return err
	}
	var snapshot *sql.TxOptions // any transaction of SQLite's sees one moment
	if s.dialect == goose.DialectPostgres {
		snapshot = &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}
	}
	tx, err := s.read.BeginTx(ctx, snapshot)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it changes nothing
	compressed := gzip.NewWriter(w)
	encoder := gob.NewEncoder(compressed)
	if err := encoder.Encode(backupHeader{backupFormat, backupVersion, schema}); err != nil {
		return err
	}
	for _, table := range backupTables {
		if err := table.write(ctx, tx, encoder); err != nil {
			return err
		}
	}
	return errors.Join(encoder.Encode(backupRow{}), compressed.Close())
}

func (t backupTable) write(ctx context.Context, tx *sql.Tx, encoder *gob.Encoder) error {
	rows, err := tx.QueryContext(ctx, `SELECT * FROM `+t.name+` `+t.where)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Err reports the same
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	for rows.Next() {
		values, pointers := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			pointers[i] = &values[i]
		}
		if err := rows.Scan(pointers...); err != nil {
			return err
		}
		row := backupRow{t.name, map[string]any{}}
		for i, value := range values {
			if value != nil {
				row.Values[columns[i]] = value
			}
		}
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Restore loads a backup into a database that holds no class. It loads all of it, or nothing.
func (s *Store) Restore(ctx context.Context, r io.Reader) error {
	schema, err := s.schemaVersion(ctx)
	if err != nil {
		return err
	}
	var header backupHeader
	plain, err := gzip.NewReader(r)
	decoder := gob.NewDecoder(plain)
	if err != nil || decoder.Decode(&header) != nil || header.Format != backupFormat {
		return errors.New("this is not the backup of a class")
	} else if header.Version > backupVersion || header.Schema > schema {
		return errors.New("this backup was made by a newer version; update Playfield")
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		if rows, err := first(ctx, tx, column[int], `SELECT (SELECT count(*) FROM students) + (SELECT count(*) FROM assignments)`); err != nil {
			return err
		} else if rows > 0 {
			return errors.New("the database holds a class already, which is left as it is; restore into a new folder or database")
		} else if err := exec(ctx, tx, `DELETE FROM class`); err != nil {
			return err
		}
		for {
			var row backupRow
			err := decoder.Decode(&row)
			if err == nil && row.Table == "" {
				if _, err = io.Copy(io.Discard, plain); err == nil { // gzip checks its sum at the end
					return nil
				}
			}
			if err != nil {
				return fmt.Errorf("the backup is damaged or cut short: %w", err)
			} else if err := row.insert(ctx, tx); err != nil {
				return fmt.Errorf("cannot restore a row of %q: %w", row.Table, err)
			}
		}
	})
}

func (r backupRow) insert(ctx context.Context, tx *sql.Tx) error {
	if !slices.ContainsFunc(backupTables, func(t backupTable) bool { return t.name == r.Table }) {
		return errors.New("there is no such table")
	}
	var columns, places []string
	var values []any
	for name, value := range r.Values {
		values = append(values, value)
		columns = append(columns, `"`+strings.ReplaceAll(name, `"`, `""`)+`"`)
		places = append(places, fmt.Sprint("$", len(values)))
	}
	return exec(ctx, tx, `INSERT INTO `+r.Table+` (`+strings.Join(columns, ", ")+`) VALUES (`+strings.Join(places, ", ")+`)`, values...)
}
