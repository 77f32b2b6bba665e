package command

import (
	"context"
	"io"
	"sync"

	"github.com/playfield/playfield/internal/web/export"
)

// studio is the studio's site, which is made when it is first asked for. A build from source has to compile it.
type studio struct {
	want         func()
	wanted, done chan struct{}
	site         export.Files
	err          error
}

func newStudio() *studio {
	s := &studio{wanted: make(chan struct{}), done: make(chan struct{})}
	s.want = sync.OnceFunc(func() { close(s.wanted) })
	return s
}

func (s *studio) files(ctx context.Context) (export.Files, error) {
	s.want()
	select {
	case <-s.done:
		return s.site, s.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// buildWhenWanted must run on the main goroutine, as export.Engine must.
func (s *studio) buildWhenWanted(ctx context.Context, env *environment) {
	select {
	case <-s.wanted:
	case <-ctx.Done():
		return
	}
	defer close(s.done)
	if s.site, s.err = export.StudioSite(ctx, env.loader.Games, io.Discard); s.err != nil && ctx.Err() == nil {
		env.log.Error("cannot make the studio", "error", s.err)
	}
}
