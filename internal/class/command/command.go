// Package command is the command line of the class server.
package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/gofrs/flock"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/toolchain"
	"github.com/playfield/playfield/internal/usage"
)

const program = "playfield-class"

type commands struct {
	Version kong.VersionFlag `help:"Show the version."`

	Serve         serveCommand   `cmd:"" help:"Serve the class, and play its matches."`
	Worker        workerCommand  `cmd:"" help:"Play the matches of a class that is in PostgreSQL."`
	Link          linkCommand    `cmd:"" help:"Print a new sign-in link for the teacher."`
	Backup        backupCommand  `cmd:"" help:"Write the whole class to a file. The server may be running."`
	Restore       restoreCommand `cmd:"" help:"Load a backup into a new folder or an empty database."`
	DeleteStudent deleteCommand  `cmd:"" help:"Delete all of a student's data."`
}

// environment is what every command gets.
type environment struct {
	loader load.Loader
	log    *slog.Logger
}

// Main runs the command that the program's arguments ask for, and returns the exit status. Call it on the main goroutine.
func Main(games []*playfield.Spec) int {
	parser := kong.Must(&commands{}, kong.Name(program), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Description("Take a class's bots, answer each upload, keep a leaderboard, and grade them."),
		kong.Vars{"version": "Playfield " + cmp.Or(toolchain.EngineModule().Version, "development build")})
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		err = usage.Errorf("%w; see %q", err, program+" --help")
	} else {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		context.AfterFunc(ctx, stop) // a second signal ends the program at once
		parsed.BindTo(ctx, (*context.Context)(nil))
		log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
		err = parsed.Run(&environment{load.Loader{Program: "playfield", Games: games}, log})
	}
	if err == nil {
		return 0
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", program, err)
	if usage.Is(err) {
		return 2
	}
	return 1
}

// storeFlags say where a class is.
type storeFlags struct {
	Data     string `placeholder:"FOLDER" default:"class-data" help:"The class's folder; class-data by default. With --database it holds only reports."`
	Database string `placeholder:"ADDRESS" env:"PLAYFIELD_DATABASE" help:"Keep the class in this PostgreSQL database, in place of SQLite."`
}

func (f storeFlags) reports() string { return filepath.Join(f.Data, "reports") }

// open opens a class that exists.
func (f storeFlags) open(ctx context.Context, env *environment) (*store.Store, error) {
	return store.Open(ctx, store.Options{Address: f.Database, Folder: f.Data, Connections: 2, Log: env.log})
}

// claim opens a class, or makes it, as the only server of its folder. Defer release.
func (f storeFlags) claim(ctx context.Context, env *environment, connections int) (s *store.Store, release func(), err error) {
	if err := os.MkdirAll(f.Data, 0o700); err != nil {
		return nil, nil, files.Explain(f.Data, err)
	}
	lock := flock.New(filepath.Join(f.Data, "server.lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, nil, files.Explain(f.Data, err)
	} else if !locked {
		return nil, nil, errors.New("a server is running in " + f.Data + " already")
	}
	s, err = store.Open(ctx, store.Options{Address: f.Database, Folder: f.Data, Migrate: true, Connections: connections, Log: env.log})
	if err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	return s, func() {
		s.Close()
		_ = lock.Close()
	}, nil
}
