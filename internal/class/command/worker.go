package command

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/class/worker"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// playFlags say how matches are played.
type playFlags struct {
	Jobs   *int   `placeholder:"N" help:"Play this many matches at once; one for each core by default."`
	Python string `placeholder:"PATH" help:"The Python to run bots in; by default the active environment's."`
	// Heartbeat is shortened by tests. A server and its workers need the same.
	Heartbeat time.Duration `hidden:"" default:"3s"`
}

// missedHeartbeats is after how many a worker is taken for dead.
const missedHeartbeats = 5

func (f playFlags) jobs() int { return *cmp.Or(f.Jobs, new(runtime.GOMAXPROCS(0))) }

func (f playFlags) newWorker(ctx context.Context, env *environment, private ...string) (*worker.Worker, error) {
	if f.jobs() < 1 {
		return nil, usage.Errorf("the number of jobs starts at 1; only a server with --database can do with 0")
	}
	options := worker.Options{Loader: env.loader, Python: f.Python, Jobs: f.jobs(), Heartbeat: f.Heartbeat, Log: env.log}
	return worker.New(ctx, options, private...)
}

type workerCommand struct {
	Database string `placeholder:"ADDRESS" env:"PLAYFIELD_DATABASE" required:"" help:"The class's PostgreSQL database."`
	playFlags
}

// workerConnections are enough for any number of jobs, since a match seldom uses one. River opens another to listen on.
const workerConnections = 3

func (c *workerCommand) Run(ctx context.Context, env *environment) error {
	if c.Database == "" {
		return usage.Errorf("--database needs an address")
	}
	w, err := c.newWorker(ctx, env)
	if err != nil {
		return err
	}
	s, err := store.Open(ctx, store.Options{Address: c.Database, Connections: workerConnections, Log: env.log})
	if err != nil {
		return err
	}
	defer s.Close()
	fmt.Printf("Playing with %s.\n", textfmt.Count(c.jobs(), "job"))
	return w.Run(ctx, s)
}
