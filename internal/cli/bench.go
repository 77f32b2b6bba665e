package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bench"
)

type benchCommand struct {
	Name string `arg:"" optional:"" help:"\"step [GAME]\", the default, \"raster SOURCE\", or one of a game's own, such as \"perft QUEUE\"."`
	Arg  string `arg:"" optional:"" help:"What the benchmark takes."`
	JSON bool   `help:"Print each figure as a line of JSON."`
	sourceFlags
}

func (c *benchCommand) Run(ctx context.Context, app *App) error {
	switch cmp.Or(c.Name, "step") {
	case "step":
		return c.step(ctx, app)
	case "raster":
		return c.raster(ctx, app)
	}
	names := "step, raster"
	for _, spec := range app.Games {
		for _, benchmark := range spec.Benchmarks {
			if names += ", " + benchmark.Name; benchmark.Name == c.Name {
				return c.own(ctx, app, benchmark)
			}
		}
	}
	return usagef("unknown benchmark %q; choose from: %s", c.Name, names)
}

func (c *benchCommand) own(ctx context.Context, app *App, benchmark playfield.Benchmark) error {
	round, err := benchmark.New(c.Arg)
	if err != nil {
		return usagef("bench %s %s: %w", benchmark.Name, benchmark.Usage, err)
	}
	result, err := bench.Own(ctx, benchmark, round)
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
		return usagef("bench raster needs a SOURCE: a recording or MLGame's data")
	}
	source, err := c.open(ctx, app, c.Arg)
	if err != nil {
		return err
	}
	defer source.close()
	result, err := bench.Raster(ctx, source.reel, source.view())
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
