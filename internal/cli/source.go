package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// sourceFlags supply what MLGame's data lacks.
type sourceFlags struct {
	Init string `placeholder:"FILE" help:"Init data for a progress folder: an init.json or a captured stream."`
	FPS  int    `name:"fps" placeholder:"N" default:"30" help:"Frames a second of MLGame's data; 30 by default."`
}

func (f sourceFlags) options(app *App) (stream.Options, error) {
	if f.FPS < 1 || f.FPS > 300 {
		return stream.Options{}, usage.Errorf("--fps goes from 1 to 300")
	}
	return stream.Options{Rate: f.FPS, Init: f.Init, Note: func(note render.Note) {
		label := "warning"
		if note.Error {
			label = "error"
		}
		lines := strings.Split(note.Text, "\n")
		for i, line := range lines {
			lines[i] = textfmt.Printable(line)
		}
		fmt.Fprintf(app.Stderr, "%s: %s\n", label, strings.Join(lines, "\n  "))
	}}, nil
}

// open opens a recording or MLGame's scene data, and shows the progress of reading it.
func (f sourceFlags) open(ctx context.Context, app *App, path string) (load.Frames, error) {
	options, err := f.options(app)
	if err != nil {
		return load.Frames{}, err
	}
	meter := app.meter()
	defer meter.clear()
	options.Progress = func(frames int) { meter.show("read %d frames", frames) }
	return app.loader().Frames(ctx, path, options)
}
