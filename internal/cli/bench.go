package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/playfield/playfield/internal/bench"
)

type benchCommand struct {
	Name string `arg:"" optional:"" help:"\"step [GAME]\", the default, or \"raster SOURCE\"."`
	Arg  string `arg:"" optional:"" help:"The game or the source."`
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
	return usagef("unknown benchmark %q; choose from: step, raster", c.Name)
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
	_, err := fmt.Fprintf(app.Stdout, "%s: %.0f %s\n", result.Name, result.Rate, result.Unit)
	return err
}
