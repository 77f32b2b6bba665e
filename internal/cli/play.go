package cli

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/pkg/browser"
	"github.com/skip2/go-qrcode"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/internal/web/server"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/studio"
)

type playCommand struct {
	Game string `arg:"" optional:"" help:"Serve only this game. A .star file opens in the studio."`
	serveFlags
	Bot  []string `placeholder:"BOT" sep:"none" help:"Watch this bot play, or in a game for two play against it. Give two to watch both."`
	Seed *uint64  `placeholder:"N" help:"Use this seed for every game, which makes them practice."`
	Set  []string `placeholder:"NAME=VALUE" sep:"none" help:"Change one of the game's settings. A file is reloaded when it is saved."`
	botFlags
}

func (*playCommand) examples(s sample) []example {
	return []example{
		{"play " + s.game + s.set, "Play one game."},
		{"play " + s.game + " --bot " + s.bot, "Watch a bot."},
		{"play mygame.star", "Open a script in the studio, which follows each save."},
		{"play --lan", "Open the arcade to phones on this network."},
	}
}

func (c *playCommand) Run(ctx context.Context, app *App) error {
	config := &session.Config{Games: app.Games, Seed: c.Seed}
	if c.Game == "" {
		if len(c.Set) > 0 || len(c.Bot) > 0 {
			return usage.Errorf("--set and --bot need a game: %s play GAME ...", app.Name)
		}
		return c.serve(ctx, app, config)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	config.Log = app.logger(ctx)
	var watchers []*load.Watcher
	var err error
	if load.IsScript(c.Game) {
		// The studio opens on a faulty script too, and shows the fault.
		file := load.NewScriptFile(c.Game)
		loaded, err := file.Load()
		if err != nil {
			return err
		}
		studio.Configure(config, loaded)
		watchers = append(watchers, file.Watcher())
		app.printDiagnostics(loaded)
		// The studio's memory is mostly snapshots, which hold no pointers, so frequent collections are cheap.
		defer debug.SetGCPercent(debug.SetGCPercent(40))
	} else if config.Game, err = app.game(c.Game); err != nil {
		return err
	}
	settings, err := load.ReadSettings(config.Game, c.Set)
	if err != nil {
		return err
	}
	config.Settings = settings.Values
	watchers = append(watchers, settings.Watchers()...)
	if config.Bots, err = c.bots(ctx, config); err != nil {
		return err
	}
	s, err := c.listen(app, config)
	if err != nil {
		return err
	}
	go load.Watch(ctx, watchers, func(change load.Change) {
		if change.Err != nil {
			fmt.Fprintf(app.Stderr, "%s: %v\nThe last good version stays in use.\n", app.Name, change.Err)
		} else if change.Script == nil || app.printDiagnostics(change.Script) {
			fmt.Fprintf(app.Stderr, "Reloaded %s.\n", change.File)
		}
		if change.Setting == "" {
			s.Reload(studio.ScriptChange{Script: change.Script, Err: change.Err})
		} else {
			s.Reload(session.SettingChange{Setting: change.Setting, File: change.File, Value: change.Value, Err: change.Err})
		}
	})
	return s.Serve(ctx)
}

func (c *playCommand) bots(ctx context.Context, config *session.Config) (seatBots []session.Bot, err error) {
	setup, err := config.Game.Setup(0, config.Settings)
	if err != nil {
		return nil, usage.Mark(err)
	}
	if players := config.Game.PlayersIn(setup); len(c.Bot) > players {
		return nil, usage.Errorf("%s has %s, but --bot gives %d", config.Game.Name, textfmt.Count(players, "player"), len(c.Bot))
	}
	found, options, err := c.find(ctx, config.Game, c.Bot)
	for _, bot := range found {
		seatBots = append(seatBots, func(spec *playfield.Spec, setup playfield.Setup, player int, link *session.BotLink) match.Seat {
			options, label := options, ""
			if len(found) > 1 {
				label = fmt.Sprintf("[%dP] ", player+1)
			}
			options.Background = link
			options.Keyboard = link.Keys
			options.Output = func(line string) {
				config.Log(label + line)
				link.Print(label + line)
			}
			return bot.Seat(ctx, spec, setup, player, options)
		})
	}
	return seatBots, err
}

// logger returns a function that prints text, and drops it rather than wait for a
// terminal that has fallen far behind.
func (a *App) logger(ctx context.Context) func(text string) {
	queue := make(chan string, 1000)
	go func() {
		for {
			select {
			case text := <-queue:
				for line := range strings.SplitSeq(text, "\n") {
					fmt.Fprintln(a.Stderr, textfmt.Printable(line))
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	return func(text string) {
		select {
		case queue <- text:
		default:
		}
	}
}

// serveFlags are those of every command that opens the page.
type serveFlags struct {
	Addr   string `placeholder:"HOST:PORT" help:"Where to listen; 127.0.0.1:8420 by default. Port 0 picks a free one."`
	NoOpen bool   `help:"Do not open the browser."`
	LAN    bool   `name:"lan" help:"Let phones on this network in, through a secret address and its QR code."`
}

func (f *serveFlags) serve(ctx context.Context, app *App, config *session.Config) error {
	s, err := f.listen(app, config)
	if err != nil {
		return err
	}
	return s.Serve(ctx)
}

// listen opens the port, prints the address and opens the browser.
func (f *serveFlags) listen(app *App, config *session.Config) (*server.Server, error) {
	config.NewSource = app.loader().Library().NewSource
	options := server.Options{Addr: f.Addr, LAN: f.LAN}
	if err := options.Check(); err != nil {
		return nil, usage.Mark(err)
	}
	s, err := server.Listen(options, config)
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(app.Stdout, s.URL())
	if f.LAN {
		if code, err := qrcode.New(s.URL(), qrcode.Low); err == nil {
			fmt.Fprintf(app.Stderr, "Scan this with a phone on the same network:\n%s", code.ToSmallString(false))
		}
	}
	fmt.Fprintln(app.Stderr, "Press Ctrl-C to stop.")
	go f.openBrowser(app, s.LocalURL())
	return s, nil
}

// What the browser prints must not mix with the command's output.
func init() { browser.Stdout, browser.Stderr = nil, nil }

// openBrowser may not return until the browser is closed.
func (f serveFlags) openBrowser(app *App, address string) {
	if f.NoOpen {
		return
	}
	if browser.OpenURL(address) != nil {
		fmt.Fprintln(app.Stderr, "No browser could be started; open the address above in one.")
	}
}
