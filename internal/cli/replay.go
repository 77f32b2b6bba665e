package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/train/demo"
)

type replayCommand struct {
	File    string `arg:"" help:"The recording."`
	Dataset string `placeholder:"FILE" help:"Save each tick's observation and action, as lines of JSON."`
	JSON    bool   `help:"Print the result as JSON."`
	Arrays  bool   `hidden:"" help:"Print only a seat's steps for the Python package, which gives options on standard input."`
}

func (*replayCommand) examples(sample) []example {
	return []example{
		{"replay game.json", "Check a recording, and print its result."},
		{"replay game.json --dataset moves.jsonl", "Turn it into training data."},
	}
}

func (c *replayCommand) Run(ctx context.Context, app *App) error {
	if c.Arrays {
		return c.printArrays(ctx, app)
	}
	timeline, err := app.loader().Recording(ctx, c.File)
	if err != nil {
		return err
	}
	data, err := createDataset(c.Dataset, []string{c.File})
	if err != nil {
		return err
	}
	defer data.Discard()
	progress, stop := app.showProgress(1)
	progress.ticks.Store(int64(timeline.Recording().Ticks()))
	err = data.Add(ctx, timeline.Recording(), progress.addRow)
	stop()
	if err := cmp.Or(err, data.Commit()); err != nil {
		return err
	}
	return app.printResult(timeline.Result(), c.JSON)
}

func (c *replayCommand) printArrays(ctx context.Context, app *App) error {
	var options demo.Options
	if err := json.NewDecoder(os.Stdin).Decode(&options); err != nil {
		return fmt.Errorf("cannot read the options of --arrays: %w", err)
	}
	if app.Stdout == os.Stdout {
		os.Stdout = os.Stderr // so that a game's prints cannot corrupt the arrays
	}
	timeline, err := app.loader().Recording(ctx, c.File)
	if err != nil {
		return err
	}
	reader, err := demo.NewReader(timeline.Recording(), options)
	if err == nil {
		err = reader.Write(ctx, app.Stdout)
	}
	return files.Explain(c.File, err)
}
