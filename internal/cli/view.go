package cli

import (
	"context"
	"fmt"

	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/internal/web/results"
	"github.com/playfield/playfield/internal/web/server"
	"github.com/playfield/playfield/internal/web/session"
)

type viewCommand struct {
	Source string `arg:"" optional:"" help:"A recording, a contest's results, a scene-data folder, a captured stream or a progress folder."`
	Listen bool   `help:"Take MLGame's stream instead, at the ws:// address that this prints."`
	Save   string `placeholder:"FILE" help:"With --listen, save the stream. A name that is taken gets a number."`
	sourceFlags
	serveFlags
}

func (*viewCommand) examples(sample) []example {
	return []example{
		{"view game.json", "Watch a recording."},
		{"view results", "Open a contest's report, and watch its matches."},
		{"view --listen --save stream.jsonl", "Watch an MLGame game as it runs, and save it."},
	}
}

func (c *viewCommand) Run(ctx context.Context, app *App) error {
	switch {
	case c.Listen == (c.Source != ""):
		return usage.Errorf("view takes either a SOURCE or --listen")
	case c.Listen && c.Init != "", !c.Listen && c.Save != "":
		return usage.Errorf("--init goes with a SOURCE, and --save with --listen")
	case c.Listen:
		return c.takeStreams(ctx, app)
	case results.Resembles(c.Source):
		return c.serveResults(ctx, app)
	}
	source, err := c.open(ctx, app, c.Source)
	if err != nil {
		return err
	}
	defer source.Close()
	return c.serve(ctx, app, &session.Config{Games: app.Games, Viewer: source.NewSource})
}

func (c *viewCommand) serveResults(ctx context.Context, app *App) error {
	if c.Init != "" {
		return usage.Errorf("--init is for a progress folder; a contest's recordings have their own init data")
	}
	options, err := c.options(app)
	if err != nil {
		return err
	}
	site, err := results.Open(c.Source, results.Options{Loader: app.loader(), Rate: options.Rate, Log: func(err error) {
		options.Note(render.Note{Error: true, Text: err.Error()})
	}})
	if err != nil {
		return err
	}
	defer site.Close()
	s, err := c.start(app, func(options server.Options) (*server.Server, error) { return server.ListenResults(options, site) })
	if err != nil {
		return err
	}
	return s.Serve(ctx)
}

func (c *viewCommand) takeStreams(ctx context.Context, app *App) error {
	options, err := c.options(app)
	if err != nil {
		return err
	}
	listener, err := stream.Listen(options, c.Save, func(result []byte) { _, _ = app.Stdout.Write(result) })
	if err != nil {
		return err
	}
	defer listener.Close()
	s, err := c.listen(app, &session.Config{Games: app.Games, Viewer: func() (render.Source, error) { return listener.NewSource(), nil }})
	if err != nil {
		return err
	}
	address := s.HandleStream(listener)
	fmt.Fprintln(app.Stdout, address)
	fmt.Fprintf(app.Stderr, "Now run: python -m mlgame --nd -1 --ws_url %s -i BOT GAME\n", address)
	return s.Serve(ctx)
}
