package load

import (
	"context"
	"errors"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/replay"
)

// Frames is a verified recording or MLGame run, open for drawing.
type Frames struct {
	Source render.Source
	// NewSource returns another source of the same frames, with a position of its own.
	NewSource func() (render.Source, error)
	Close     func()
}

// DefaultView shows the toggle layers of MLGame's data, and hides those of a game.
func (f Frames) DefaultView() playfield.View {
	_, isMLGame := f.Source.(render.Stream)
	return playfield.View{Debug: isMLGame}
}

// Frames opens a recording, or any form of MLGame's scene data. Only the latter uses the options.
func (l Loader) Frames(ctx context.Context, path string, options stream.Options) (Frames, error) {
	if stream.Resembles(path) {
		run, err := stream.Open(ctx, path, options)
		if err != nil {
			return Frames{}, err
		}
		newSource := func() (render.Source, error) { return run.NewSource(), nil }
		return Frames{Source: run.NewSource(), NewSource: newSource, Close: run.Close}, nil
	}
	timeline, err := l.Recording(ctx, path)
	switch {
	case errors.Is(err, replay.ErrNotRecording) && KindOf(path) == KindScript:
		return Frames{}, fmt.Errorf("%s is a game, not a recording; make one with \"%s run %[1]s --ticks 600 --record FILE\"", path, l.Program)
	case errors.Is(err, replay.ErrNotRecording):
		return Frames{}, fmt.Errorf("%s: this is not a recording, a captured stream or a file of frames; "+
			"MLGame's data has one JSON object on each line, from the first", path)
	case err != nil:
		return Frames{}, err
	}
	newSource := func() (render.Source, error) { return timeline.Recording().Play(ctx) }
	return Frames{Source: timeline, NewSource: newSource, Close: func() {}}, nil
}
