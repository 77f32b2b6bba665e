package results

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/session"
)

var errNotListed = errors.New("the contest lists no such match")

// find returns the match that a page names, if it is among those that are served.
func (s *Site) find(name string) (contest.Listed, error) {
	if !within(name, s.part) {
		return contest.Listed{}, errNotListed
	}
	listed, err := s.matches.find(name)
	if err != nil && !errors.Is(err, errNotListed) {
		err = s.explain(err, within(name, publicFolder))
	}
	return listed, err
}

// Session implements server.Results.
func (s *Site) Session(name string) *session.Config {
	return &session.Config{OpenMatch: func(ctx context.Context) (render.Source, func(), error) {
		listed, err := s.find(name)
		if err != nil {
			return nil, nil, err
		}
		public := within(name, publicFolder)
		source, release, err := s.open(ctx, listed, public)
		if err != nil && ctx.Err() == nil {
			err = s.explain(err, public)
		}
		return source, release, err
	}}
}

func (s *Site) open(ctx context.Context, listed contest.Listed, public bool) (_ render.Source, release func(), err error) {
	select {
	case s.opening <- struct{}{}:
		defer func() { <-s.opening }()
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	if info, err := s.root.Stat(listed.Recording); err != nil {
		return nil, nil, fmt.Errorf("%w; run the contest again to replay the match", files.Explain(listed.Recording, err))
	} else if !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is not an ordinary file", listed.Recording)
	}
	return s.options.OpenMatch(ctx, filepath.Join(s.out, filepath.FromSlash(listed.Recording)), listed, public)
}

// OpenMatch opens a file under the names of a listing. A public match keeps no text of its bots.
func (o Options) OpenMatch(ctx context.Context, file string, listed contest.Listed, public bool) (_ render.Source, release func(), err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game crashed: %v", cause)
		}
	}()
	options := stream.Options{Rate: o.Rate, Title: listed.Game, Players: listed.Players, Mute: true, EmbeddedOnly: true, Redact: public}
	frames, err := o.Loader.Frames(ctx, file, options)
	if err != nil {
		return nil, nil, err
	}
	if timeline, isRecording := frames.Source.(*replay.Timeline); isRecording {
		players := timeline.Recording().Players
		if len(players) != len(listed.Players) {
			return nil, nil, fmt.Errorf("%s is not the recording of this match; delete it, and run the contest again", listed.Recording)
		}
		for i := range players {
			players[i].Name = listed.Players[i]
			if public && players[i].Error != "" {
				players[i].Error = "the details are private"
			}
		}
	}
	return frames.Source, frames.Close, nil
}
