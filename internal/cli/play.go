package cli

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/internal/web/folder"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/studio"
)

type playCommand struct {
	Game string `arg:"" optional:"" help:"Serve only this game. A .py or .star script opens in the studio."`
	serveFlags
	Bot  []string `placeholder:"BOT" sep:"none" help:"Watch this bot play, or in a game for two play against it. Give two to watch both. A save reloads it."`
	Seed *uint64  `placeholder:"N" help:"Use this seed for every game, which makes them practice."`
	Set  []string `placeholder:"NAME=VALUE" sep:"none" help:"Change one of the game's settings. A file is reloaded when it is saved."`
	botFlags
}

func (*playCommand) examples(s sample) []example {
	return []example{
		{"play " + s.game + s.set, "Play one game."},
		{"play " + s.game + " --bot " + s.bot, "Watch a bot."},
		{"play mygame.py", "Open a script in the studio, which follows each save."},
		{"play --lan", "Open the arcade to phones on this network."},
	}
}

func (c *playCommand) Run(ctx context.Context, app *App) error {
	config := &session.Config{Games: app.Games, Seed: c.Seed}
	if c.Game == "" {
		if len(c.Set) > 0 || len(c.Bot) > 0 {
			return usage.Errorf("--set and --bot need a game: %s play GAME ...", app.Name)
		}
		studio.AllowProjects(config)
		return c.serve(ctx, app, config)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	config.Log = app.logger(ctx)
	var watchers []*load.Watcher
	var gameFolder *folder.Folder
	saved := make(chan *load.Watcher, 1)
	var err error
	if load.IsScript(c.Game) {
		// The studio opens on a faulty script too, and shows the fault.
		file := load.NewScriptFile(c.Game)
		loaded, err := file.Load()
		if err != nil {
			return err
		}
		studio.Configure(config, loaded)
		watcher := file.Watcher()
		watchers = append(watchers, watcher)
		gameFolder = folder.New(c.Game, loaded.Source, func() {
			select {
			case saved <- watcher:
			default: // a reload is due already
			}
		})
		app.printDiagnostics(loaded)
		// The studio's memory is mostly snapshots, which hold no pointers, so frequent collections are cheap.
		defer debug.SetGCPercent(debug.SetGCPercent(40))
	} else if config.Game, err = app.game(c.Game); err != nil {
		return err
	}
	settings, err := app.readSettings(config.Game, c.Set)
	if err != nil {
		return err
	}
	config.Settings = settings.Values
	watchers = append(watchers, settings.Watchers()...)
	found, err := c.seatBots(ctx, app, config)
	if err != nil {
		return err
	}
	for _, bot := range found {
		if watcher := load.BotWatcher(bot); watcher != nil {
			watchers = append(watchers, watcher)
		}
	}
	s, err := c.listen(app, config)
	if err != nil {
		return err
	}
	if gameFolder != nil {
		s.HandleFolder(gameFolder.Handler())
	}
	go load.Watch(ctx, watchers, saved, func(change load.Change) {
		var forSessions session.Change
		switch {
		case change.Bot != "":
			next := *config
			_, change.Err = c.seatBots(ctx, app, &next)
			forSessions = session.BotChange{File: change.File, Bots: next.Bots, Err: change.Err}
		case change.Setting != "":
			forSessions = session.SettingChange{Setting: change.Setting, File: change.File, Value: change.Value, Err: change.Err}
		default:
			if change.Script != nil {
				gameFolder.SetSource(change.Script.Source)
			}
			forSessions = studio.ScriptChange{Script: change.Script, Err: change.Err}
		}
		if change.Err != nil {
			fmt.Fprintf(app.Stderr, "%s: %v\nThe last good version stays in use.\n", app.Name, change.Err)
		} else if change.Script == nil || app.printDiagnostics(change.Script) {
			fmt.Fprintf(app.Stderr, "Reloaded %s.\n", change.File)
			app.printWarnings(change.Warnings)
		}
		s.Reload(forSessions)
	})
	return s.Serve(ctx)
}

// seatBots finds the bots of --bot, and puts them in the configuration.
func (c *playCommand) seatBots(ctx context.Context, app *App, config *session.Config) ([]bots.Bot, error) {
	setup, err := config.Game.Setup(0, config.Settings)
	if err != nil {
		return nil, usage.Mark(err)
	}
	loads := config.Studio == nil || config.Studio.Err() == nil // otherwise its number of players is not known yet
	if players := config.Game.PlayersIn(setup); loads && len(c.Bot) > players {
		return nil, usage.Errorf("%s has %s, but --bot gives %d", config.Game.Name, textfmt.Count(players, "player"), len(c.Bot))
	}
	found, options, err := c.find(ctx, config.Game, c.Bot)
	config.Bots = nil
	for _, bot := range found {
		if err := app.checkBot(bot, config.Game, setup); loads && err != nil {
			return nil, err
		}
		seat := func(spec *playfield.Spec, setup playfield.Setup, player int, link *session.BotLink) match.Seat {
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
		}
		config.Bots = append(config.Bots, session.Bot{Name: bot.Name, Seat: seat})
	}
	return found, err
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
