package cli

import (
	"context"

	"github.com/playfield/playfield/internal/web/export"
	"github.com/playfield/playfield/internal/web/server"
)

type serveCommand struct {
	Site string `arg:"" help:"A folder or a zip that export wrote."`
	serveFlags
}

func (*serveCommand) examples(sample) []example {
	return []example{
		{"serve site", "Try an exported site."},
		{"serve mygame.zip --lan", "Try a zip on a phone."},
	}
}

func (c *serveCommand) Run(ctx context.Context, app *App) error {
	site, closer, err := export.Open(c.Site)
	if err != nil {
		return err
	}
	defer func() { _ = closer.Close() }() // it was only read
	s, err := c.start(app, func(options server.Options) (*server.Server, error) { return server.ListenSite(options, site) })
	if err != nil {
		return err
	}
	return s.Serve(ctx)
}
