package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/train/gym"
	"github.com/playfield/playfield/internal/web/session"
)

type gymCommand struct {
	NoOpen bool   `env:"PLAYFIELD_NO_OPEN" help:"Do not open the browser."`
	Python string `env:"PLAYFIELD_GYM_PYTHON" hidden:""` // the one that the environment runs in
}

// maxOpponentProcesses bounds the games of one batch whose opponent is a process.
const maxOpponentProcesses = 256

// opponent finds a bot for the other seats. It has no time limit, so results do not depend on the machine's load.
func (c *gymCommand) opponent(
	ctx context.Context, app *App, spec *playfield.Spec, setup playfield.Setup, name string, games int,
) (func(playfield.Setup, int) match.Seat, error) {
	flags := botFlags{processFlags: processFlags{Python: c.Python}, BotThink: duration(100 * time.Millisecond)}
	found, options, err := flags.find(ctx, spec, []string{name})
	if err != nil {
		return nil, err
	}
	bot := found[0]
	if err := bot.CheckGame(spec, setup); err != nil {
		return nil, err
	}
	if isProcess := bot.Kind == bots.Python || bot.Args != nil; isProcess && games > maxOpponentProcesses {
		return nil, fmt.Errorf("%s needs a process for each game, so it goes with at most %d environments", bot.Name, maxOpponentProcesses)
	}
	options.Output = app.echo(bot.Name + ": ")
	return func(setup playfield.Setup, player int) match.Seat { return bot.Seat(ctx, spec, setup, player, options) }, nil
}

func (c *gymCommand) Run(ctx context.Context, app *App) error {
	protocol := app.Stdout
	app = new(*app)
	app.Stdout = app.Stderr
	if protocol == os.Stdout {
		os.Stdout = os.Stderr // so that a game's prints cannot corrupt the protocol
	}
	host := gym.Host{
		Game: app.game,
		Settings: func(spec *playfield.Spec, arguments []string) (playfield.Values, error) {
			settings, err := app.readSettings(spec, arguments)
			return settings.Values, err
		},
		Opponent: func(spec *playfield.Spec, setup playfield.Setup, name string, games int) (func(playfield.Setup, int) match.Seat, error) {
			return c.opponent(ctx, app, spec, setup, name, games)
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
