package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bench"
	"github.com/playfield/playfield/internal/train/agent"
	"github.com/playfield/playfield/internal/train/batch"
	"github.com/playfield/playfield/internal/usage"
)

type benchCommand struct {
	Name    string `arg:"" optional:"" help:"\"step [GAME]\", the default, \"raster SOURCE\", \"GAME-env [rgb|grey|self-play]\", or one of a game's own, such as \"perft QUEUE\"."`
	Arg     string `arg:"" optional:"" help:"What the benchmark takes."`
	JSON    bool   `help:"Print each figure as a line of JSON."`
	Games   int    `placeholder:"N" help:"For GAME-env, the size of the batch; 4096 by default, or 16 for pixels."`
	Threads int    `placeholder:"N" default:"1" help:"For GAME-env, the threads. More than one are timed by the wall clock."`
	sourceFlags
}

func (*benchCommand) examples(s sample) []example {
	return []example{
		{"bench", "Measure how fast each game steps."},
		{"bench " + s.game + "-env --json", "Measure a training batch."},
		{"bench raster game.json", "Measure how fast a recording is drawn."},
	}
}

func (c *benchCommand) Run(ctx context.Context, app *App) error {
	switch cmp.Or(c.Name, "step") {
	case "step":
		return c.step(ctx, app)
	case "raster":
		return c.raster(ctx, app)
	}
	if game, isEnv := strings.CutSuffix(c.Name, "-env"); isEnv {
		return c.env(ctx, app, game)
	}
	names := "step, raster, GAME-env"
	for _, spec := range app.Games {
		for _, benchmark := range spec.Benchmarks {
			names += ", " + benchmark.Name
			if benchmark.Name == c.Name {
				return c.custom(ctx, app, benchmark)
			}
		}
	}
	return usage.Errorf("unknown benchmark %q; choose from: %s", c.Name, names)
}

// env measures a training batch. Its argument chooses the kind of observation.
func (c *benchCommand) env(ctx context.Context, app *App, game string) error {
	spec, err := app.game(game)
	if err != nil {
		return err
	}
	config := batch.Config{Spec: spec, Games: 4096, Threads: c.Threads}
	config.Setup, _ = spec.Setup(0, nil) // the defaults cannot fail
	switch {
	case c.Threads < 1:
		return usage.Errorf("--threads starts at 1")
	case c.Arg == "rgb" || c.Arg == "grey":
		config.Games = 16
		config.Pixels = agent.Pixels{Width: 160, Height: 210, Grey: c.Arg == "grey"}
	case c.Arg == "self-play":
		var found bool
		if config.Setup, found = setupForSeveral(spec); !found {
			return usage.Errorf("%s has no mode for several players, so there is no self-play", spec.Name)
		}
		config.SelfPlay = true
		config.Games /= spec.PlayersIn(config.Setup)
	case c.Arg != "":
		return usage.Errorf("bench %s takes rgb, grey, self-play or nothing", c.Name)
	}
	config.Games = cmp.Or(c.Games, config.Games)
	result, err := bench.Env(ctx, c.Name, config)
	if err != nil {
		return err
	}
	return c.print(app, result)
}

// setupForSeveral returns the game's first mode that has more than one player, if there is one.
func setupForSeveral(spec *playfield.Spec) (playfield.Setup, bool) {
	choices := []playfield.Values{nil}
	mode, _ := spec.Mode(nil)
	for _, choice := range mode.Choices {
		choices = append(choices, playfield.Values{mode.Name: choice.Value})
	}
	for _, settings := range choices {
		if setup, err := spec.Setup(0, settings); err == nil && spec.PlayersIn(setup) > 1 {
			return setup, true
		}
	}
	return playfield.Setup{}, false
}

func (c *benchCommand) custom(ctx context.Context, app *App, benchmark playfield.Benchmark) error {
	round, err := benchmark.New(c.Arg)
	if err != nil {
		return usage.Errorf("bench %s %s: %w", benchmark.Name, benchmark.Usage, err)
	}
	result, err := bench.Custom(ctx, benchmark, round)
	if err != nil {
		return err
	}
	return c.print(app, result)
}

func (c *benchCommand) step(ctx context.Context, app *App) error {
	specs, err := app.gamesOrOne(c.Arg)
	if err != nil {
		return err
	}
	for _, spec := range specs {
		result, err := bench.Step(ctx, spec)
		if err == nil {
			err = c.print(app, result)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *benchCommand) raster(ctx context.Context, app *App) error {
	if c.Arg == "" {
		return usage.Errorf("bench raster needs a SOURCE: a recording or MLGame's data")
	}
	source, err := c.open(ctx, app, c.Arg)
	if err != nil {
		return err
	}
	defer source.Close()
	result, err := bench.Raster(ctx, source.Source, source.DefaultView())
	if err != nil {
		return err
	}
	return c.print(app, result)
}

func (c *benchCommand) print(app *App, result bench.Result) error {
	if c.JSON {
		return app.printJSON(result)
	}
	line := fmt.Sprintf("%s: %.0f %s", result.Name, result.Rate, result.Unit)
	if result.Nodes != nil {
		line += fmt.Sprintf(", %d in a round", *result.Nodes)
	}
	_, err := fmt.Fprintln(app.Stdout, line)
	return err
}
