package cli

import (
	"context"

	"github.com/playfield/playfield/internal/reel"
	"github.com/playfield/playfield/internal/session"
)

type viewCommand struct {
	Source string `arg:"" help:"A recording."`
	serveFlags
}

func (c *viewCommand) Run(ctx context.Context, app *App) error {
	timeline, err := app.playRecording(ctx, c.Source)
	if err != nil {
		return err
	}
	open := func() (reel.Reel, error) { return timeline.Recording().Play(ctx) }
	return c.serve(ctx, app, &session.Config{Games: app.Games, Reel: open})
}
