package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/textfmt"
)

// sourceFlags supply what MLGame's data does not say.
type sourceFlags struct {
	Init string `placeholder:"FILE" help:"Init data for a progress folder: an init.json or a captured stream."`
	FPS  int    `name:"fps" placeholder:"N" default:"30" help:"Frames a second of MLGame's data; 30 by default."`
}

func (f sourceFlags) options(app *App) (stream.Options, error) {
	if f.FPS < 1 || f.FPS > 300 {
		return stream.Options{}, usagef("--fps goes from 1 to 300")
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

// openSource is a checked recording or MLGame run.
type openSource struct {
	reel  render.Source
	again func() (render.Source, error) // another place in it
	close func()
}

// view shows the toggle layers of MLGame's data, and hides those of a game.
func (s openSource) view() playfield.View {
	_, isFeed := s.reel.(render.Feed)
	return playfield.View{Debug: isFeed}
}

func (f sourceFlags) open(ctx context.Context, app *App, path string) (openSource, error) {
	options, err := f.options(app)
	if err != nil {
		return openSource{}, err
	}
	if !stream.Resembles(path) {
		timeline, err := app.playRecording(ctx, path)
		if errors.Is(err, replay.ErrNotRecording) {
			return openSource{}, fmt.Errorf("%s: this is not a recording, a captured stream or a file of frames; "+
				"MLGame's data has one JSON object on each line, from the first", path)
		} else if err != nil {
			return openSource{}, err
		}
		return openSource{reel: timeline, again: func() (render.Source, error) { return timeline.Recording().Play(ctx) }, close: func() {}}, nil
	}
	meter := app.meter()
	defer meter.clear()
	options.Progress = func(frames int) { meter.show("read %d frames", frames) }
	run, err := stream.Open(ctx, path, options)
	if err != nil {
		return openSource{}, err
	}
	return openSource{reel: run.Reel(), again: func() (render.Source, error) { return run.Reel(), nil }, close: run.Close}, nil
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
