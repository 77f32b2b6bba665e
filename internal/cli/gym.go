package cli

import (
	"context"
	"os"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/train/gym"
	"github.com/playfield/playfield/internal/web/session"
)

type gymCommand struct {
	NoOpen bool `env:"PLAYFIELD_NO_OPEN" help:"Do not open the browser."`
}

func (c *gymCommand) Run(ctx context.Context, app *App) error {
	protocol := app.Stdout
	app = new(*app)
	app.Stdout = app.Stderr
	if protocol == os.Stdout {
		os.Stdout = os.Stderr // so that a game's prints cannot corrupt the protocol
	}
	host := gym.Host{
		Setup: func(game string, arguments []string) (*playfield.Spec, playfield.Setup, error) {
			spec, err := app.game(game)
			if err != nil {
				return nil, playfield.Setup{}, err
			}
			settings, err := app.readSettings(spec, arguments)
			if err != nil {
				return nil, playfield.Setup{}, err
			}
			setup, err := spec.Setup(0, settings.Values)
			return spec, setup, err
		},
		Show: func(open func() render.Stream) (string, error) {
			flags := serveFlags{Addr: "127.0.0.1:0", NoOpen: c.NoOpen}
			s, err := flags.listen(app, &session.Config{Viewer: func() (render.Source, error) { return open(), nil }})
			if err != nil {
				return "", err
			}
			go func() { _ = s.Serve(ctx) }() // training goes on without its page
			return s.URL(), nil
		},
	}
	ended := make(chan error, 1)
	go func() { ended <- gym.Serve(host, os.Stdin, protocol) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
