// Package store keeps all of a class in SQLite or PostgreSQL, with the same SQL for both.
// A method that has returned without an error has committed its change to the disk.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	_ "modernc.org/sqlite" // the driver "sqlite"

	"github.com/playfield/playfield/internal/files"
)

// FileName is that of the SQLite database, in the class's folder.
const FileName = "class.db"

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNotFound says that a row does not exist, or no longer does.
var ErrNotFound = errors.New("not found")

// Store is a class's database. It is safe for concurrent use, by any number of processes.
type Store struct {
	// SQLite takes one writer at a time, so reading has connections of its own. In PostgreSQL the two are one pool.
	write, read *sql.DB
	dialect     goose.Dialect
	driver      riverdriver.Driver[*sql.Tx]
	listener    *pgxpool.Pool // nil with SQLite
	jobs        *river.Client[*sql.Tx]
}

// Options say which database to open.
type Options struct {
	Address string // of PostgreSQL; if it is empty, SQLite's file is in Folder
	Folder  string
	// Migrate creates the tables, or brings them up to date. Without it they must be so already.
	Migrate bool
	// Connections is the size of the pool.
	Connections int
	Log         *slog.Logger
}

// Open opens a database. Defer Close.
func Open(ctx context.Context, options Options) (s *Store, err error) {
	if options.Address == "" {
		s, err = openSQLite(options)
	} else {
		s, err = openPostgres(ctx, options)
	}
	if err != nil {
		return nil, err
	}
	if err = s.write.PingContext(ctx); err != nil {
		err = fmt.Errorf("cannot open the database: %w", err)
	} else if err = s.migrate(ctx, options); err == nil {
		s.jobs, err = river.NewClient(s.driver, &river.Config{Logger: options.Log})
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func openSQLite(options Options) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(options.Folder, FileName))
	if err != nil {
		return nil, err
	} else if !options.Migrate && !files.Exists(path) {
		return nil, fmt.Errorf("%s holds no class; name its folder with --data, or its PostgreSQL with --database", options.Folder)
	}
	// SQLite gives its other files the permissions of this one.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, files.Explain(path, err)
	}
	open := func(settings string, connections int) *sql.DB {
		address := url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(30000)&" + settings}
		db, _ := sql.Open("sqlite", address.String()) // it fails only for an unknown driver
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
		return db
	}
	s := &Store{dialect: goose.DialectSQLite3, read: open("_pragma=query_only(1)", options.Connections)}
	s.write = open("_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)", 1)
	s.driver = riversqlite.New(s.write)
	return s, nil
}

func openPostgres(ctx context.Context, options Options) (*Store, error) {
	config, err := pgxpool.ParseConfig(options.Address)
	if err != nil { // its text may repeat a password
		return nil, errors.New("that is not the address of a PostgreSQL database, such as postgres://USER:PASSWORD@HOST/NAME")
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	config.MaxConns = 1
	s := &Store{dialect: goose.DialectPostgres, write: stdlib.OpenDB(*config.ConnConfig)}
	s.write.SetMaxOpenConns(options.Connections)
	s.write.SetMaxIdleConns(options.Connections)
	s.read = s.write
	if s.listener, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	s.driver = riverdatabasesql.NewWithPgxListener(s.write, s.listener)
	return s, nil
}

func (s *Store) migrator() (*goose.Provider, error) {
	folder, _ := fs.Sub(migrations, "migrations") // it is embedded
	return goose.NewProvider(s.dialect, s.write, folder)
}

func (s *Store) migrate(ctx context.Context, options Options) error {
	ours, err := s.migrator()
	if err != nil {
		return err
	}
	stored, wanted, err := ours.GetVersions(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("cannot read the database: %w", err)
	case stored > wanted:
		return fmt.Errorf("the database has version %d, newer than this program's version %d; update Playfield", stored, wanted)
	case !options.Migrate && stored < wanted:
		return errors.New(`the database is not set up for this version of Playfield; run "playfield-class serve" on it first`)
	case !options.Migrate:
		return nil
	}
	rivers, err := rivermigrate.New(s.driver, &rivermigrate.Config{Logger: options.Log})
	if err == nil {
		_, err = rivers.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err == nil {
		_, err = ours.Up(ctx)
	}
	return err
}

// Close closes the connections. Every change has been committed before.
func (s *Store) Close() {
	_ = s.read.Close()
	_ = s.write.Close()
	if s.listener != nil {
		s.listener.Close()
	}
}
