package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/train/network"
	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/internal/web/export"
	"github.com/playfield/playfield/internal/web/export/worker"
)

type exportCommand struct {
	Game   string   `arg:"" optional:"" help:"Export only this game, or a .py or .star script."`
	Output string   `short:"o" required:"" placeholder:"FOLDER" help:"Where to write: a new or empty folder, or an earlier export."`
	Zip    bool     `help:"Write FOLDER.zip instead of a folder, as itch.io takes it. An -o that ends in .zip does the same."`
	Studio bool     `help:"Export the studio, in which visitors write games and bots of their own."`
	Bot    []string `placeholder:"BOT" sep:"none" help:"Let visitors watch this exported network or built-in bot, or in a game for two play against it."`
	Seed   *uint64  `placeholder:"N" help:"Use this seed for every game, which makes them practice."`
	Set    []string `placeholder:"NAME=VALUE" sep:"none" help:"Change one of the game's settings. A file's content goes into the site."`
}

func (*exportCommand) examples(s sample) []example {
	return []example{
		{"export -o site", "Write the whole arcade."},
		{"export " + s.game + s.set + " -o site", "Write one game."},
		{"export mygame.py -o mygame --zip", "Pack a script game for itch.io."},
		{"export --studio -o site", "Write the studio, for a class to make games in the browser."},
	}
}

func (c *exportCommand) Run(ctx context.Context, app *App) error {
	if c.Output == "" {
		return usage.Errorf("-o needs the name of a folder")
	}
	title, plan, err := c.plan(ctx, app)
	if err != nil {
		return err
	}
	path := filepath.Clean(c.Output)
	open := export.Folder
	next := "Put the folder on any web host."
	if named := strings.EqualFold(filepath.Ext(path), ".zip"); named || c.Zip {
		open = export.Archive
		next = `On itch.io, upload it to a project of the kind "HTML".`
		if !named {
			path += ".zip"
		}
	}
	if base := filepath.Base(path); base == "..zip" || base == "...zip" {
		return usage.Errorf("--zip needs a name, such as: -o mygame --zip")
	}
	destination, err := open(path)
	if err != nil {
		return err
	}
	site, err := assembleSite(ctx, app, title, plan)
	if err == nil {
		err = destination.Write(site)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(app.Stdout, path)
	fmt.Fprintf(app.Stderr, "%s To try it here, run: %s serve %s\n", next, app.Name, textfmt.ShellQuote(path))
	return nil
}

// plan returns the site's title, which is empty for an arcade, and what it plays.
func assembleSite(ctx context.Context, app *App, title string, plan worker.Plan) (export.Files, error) {
	kind := export.Games
	switch {
	case plan.Script != nil:
		kind = export.Scripts
	case plan.Studio:
		return export.StudioSite(ctx, app.Games, app.Stderr)
	case len(plan.Bots) > 0:
		kind = export.Bots
	}
	engine, err := export.Engine(ctx, kind, app.Stderr)
	if err != nil {
		return nil, err
	}
	if kind == export.Games && plan.Game == "" {
		front, err := export.FrontPage(app.Games)
		if err != nil {
			return nil, err
		}
		maps.Copy(engine, front)
	}
	return export.Assemble(title, plan, engine)
}

func (c *exportCommand) plan(ctx context.Context, app *App) (title string, plan worker.Plan, err error) {
	plan.Seed = c.Seed
	var spec *playfield.Spec
	switch {
	case c.Studio && len(c.Bot) > 0:
		return "", plan, usage.Errorf("--studio takes no --bot; export the bot with its game")
	case c.Studio && (c.Game != "" || c.Seed != nil || len(c.Set) > 0):
		return "", plan, usage.Errorf("--studio takes no game, --seed or --set; to hand out a game, open it in the studio and share its link")
	case c.Studio:
		return "", worker.Plan{Studio: true}, nil
	case load.IsScript(c.Game):
		var game load.Game
		if game, err = app.loadGame(c.Game); err != nil {
			return "", plan, err
		}
		if _, err := load.CheckScript(ctx, game.Script, app.printRunWarning); err != nil && ctx.Err() == nil {
			fmt.Fprintf(app.Stderr, "warning: players will meet this fault:\n%v\n", err)
		}
		spec = game.Spec
		plan.Script, err = json.Marshal(game.Script.Source)
	case c.Game != "":
		spec, err = app.game(c.Game)
		plan.Game = c.Game
	case len(app.Games) == 1:
		spec = app.Games[0]
		plan.Game = spec.Name
	case len(c.Set) > 0:
		return "", plan, usage.Errorf("--set needs a game: %s export GAME ...", app.Name)
	case len(c.Bot) > 0:
		return "", plan, usage.Errorf("--bot needs a game: %s export GAME ...", app.Name)
	default:
		return "", plan, nil
	}
	if err != nil {
		return "", plan, err
	}
	settings, err := app.readSettings(spec, c.Set)
	plan.Settings = settings.Values
	if err == nil && len(c.Bot) > 0 {
		plan.Bots, err = c.bots(app, spec, settings.Values)
	}
	return spec.Title, plan, err
}

// bots checks those of --bot, and returns them as a site holds them.
func (c *exportCommand) bots(app *App, spec *playfield.Spec, settings playfield.Values) (all []worker.Bot, err error) {
	setup, err := spec.Setup(0, settings)
	if err != nil {
		return nil, usage.Mark(err)
	}
	if players := spec.PlayersIn(setup); len(c.Bot) > players {
		return nil, usage.Errorf("%s has %s, but --bot gives %d", spec.Name, textfmt.Count(players, "player"), len(c.Bot))
	}
	for _, name := range c.Bot {
		bot, err := bots.Find(spec, name)
		switch {
		case err != nil:
			return nil, err
		case bot.SeesPixels():
			return nil, usage.Errorf("%s sees pixels, and a site has no rasteriser to draw them; train on the array", name)
		case bot.Kind != bots.BuiltIn && bot.Kind != bots.Network:
			return nil, usage.Errorf("a site cannot run %s; it takes a built-in bot, or a network from playfield.policy.export", name)
		}
		if err := app.checkBot(bot, spec, setup); err != nil {
			return nil, err
		}
		exported := worker.Bot{Name: bot.Name}
		if bot.Kind == bots.Network {
			if exported.Network, err = files.ReadText(bot.File, network.MaxSize); err != nil {
				return nil, err
			}
		}
		all = append(all, exported)
	}
	return all, nil
}
