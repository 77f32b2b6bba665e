package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// sourceFlags supply what MLGame's data does not say.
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

// meter shows progress: in place on a terminal, and otherwise a line now and then.
type meter struct {
	app      *App
	terminal bool
	next     time.Time
	width    int // of what is showing
}

func (a *App) meter() *meter {
	m := &meter{app: a, next: time.Now().Add(300 * time.Millisecond)}
	if file, ok := a.Stderr.(*os.File); ok {
		info, err := file.Stat()
		m.terminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return m
}

func (m *meter) show(format string, args ...any) {
	if time.Now().Before(m.next) {
		return
	}
	text := fmt.Sprintf(format, args...)
	if m.next = time.Now().Add(2 * time.Second); !m.terminal {
		fmt.Fprintln(m.app.Stderr, text)
		return
	}
	m.next, m.width = time.Now().Add(100*time.Millisecond), len(text)
	fmt.Fprint(m.app.Stderr, text, "\r")
}

func (m *meter) clear() {
	if m.width > 0 {
		fmt.Fprint(m.app.Stderr, strings.Repeat(" ", m.width), "\r")
	}
}
