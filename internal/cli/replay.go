package cli

import (
	"cmp"
	"context"
)

type replayCommand struct {
	File    string `arg:"" help:"The recording."`
	Dataset string `placeholder:"FILE" help:"Save each tick's observation and action, as lines of JSON."`
	JSON    bool   `help:"Print the result as JSON."`
}

func (*replayCommand) examples(sample) []example {
	return []example{
		{"replay game.json", "Check a recording, and print its result."},
		{"replay game.json --dataset moves.jsonl", "Turn it into training data."},
	}
}

func (c *replayCommand) Run(ctx context.Context, app *App) error {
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
