package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/encode"
	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/scene"
)

type renderCommand struct {
	Source string `arg:"" help:"A recording, a scene-data folder, a captured stream or a progress folder."`
	Output string `short:"o" required:"" placeholder:"FILE" help:"A .png, a .gif, or for numbered pictures a folder or a name such as frames/%04d.png."`

	Frame  *int   `placeholder:"N" xor:"frames" help:"Draw only this frame. Frames count from 0, which is a PNG's default."`
	Frames string `placeholder:"A-B" xor:"frames" help:"Draw frames A to B. Either may be left out."`
	Every  *int   `placeholder:"N" help:"Draw every Nth frame. A GIF's default keeps it to 50 a second or fewer."`

	NoText      bool    `help:"Leave text out."`
	Pan         string  `placeholder:"X,Y" default:"0,0" help:"Move the picture right and down."`
	Zoom        float64 `placeholder:"Z" default:"1" help:"Zoom about the centre."`
	HideToggles bool    `xor:"toggles" help:"Hide the toggle layers, as recordings do anyway."`
	ShowToggles bool    `xor:"toggles" help:"Show the toggle layers, as MLGame's data does anyway."`
	Portrait    bool    `help:"Use a game's upright layout."`
	sourceFlags
}

func (*renderCommand) examples(sample) []example {
	return []example{
		{"render game.json -o game.gif --frames 0-300", "Make a GIF of the start of a recording."},
		{"render game.json -o shot.png --frame 120", "Draw one frame."},
		{"render game.json -o frames/%04d.png --every 60", "Draw every 60th frame."},
	}
}

func (c *renderCommand) Run(ctx context.Context, app *App) error {
	kind, err := encode.KindOf(c.Output)
	if err != nil {
		return usage.Errorf("%s: %w", c.Output, err)
	}
	options, err := c.camera()
	if err != nil {
		return err
	}
	source, err := c.open(ctx, app, c.Source)
	if err != nil {
		return err
	}
	defer source.Close()

	job := encode.Job{Source: source.Source, View: source.DefaultView(), Options: options}
	job.View.Debug = c.ShowToggles || job.View.Debug && !c.HideToggles
	job.View.Portrait = c.Portrait
	job.Options.HideToggles = !job.View.Debug
	if _, isStream := source.Source.(render.Stream); !isStream { // a stream reports on its own images, and has a wider world
		job.Options.Clip = true
		for _, asset := range source.Source.Stage(job.View).Images {
			if _, err := media.ImageSize(asset.Data); err != nil {
				fmt.Fprintf(app.Stderr, "warning: the image %s is drawn as a magenta box: %v\n", textfmt.Quote(asset.ID), err)
			}
		}
	}
	if err := c.chooseFrames(&job, kind); err != nil {
		return err
	}
	meter := app.meter()
	drawn := 0
	job.Progress = func(done, total int) {
		drawn = done
		meter.show("drew %d of %d frames (%d%%)", done, total, 100*done/total)
	}
	err = job.Write(ctx, c.Output)
	meter.clear()
	if err == nil {
		fmt.Fprintf(app.Stderr, "drew %s to %s\n", textfmt.Count(drawn, "frame"), c.Output)
	}
	return err
}

func (c *renderCommand) camera() (raster.Options, error) {
	xText, yText, _ := strings.Cut(c.Pan, ",")
	x, xErr := strconv.ParseFloat(strings.TrimSpace(xText), 64)
	y, yErr := strconv.ParseFloat(strings.TrimSpace(yText), 64)
	if xErr != nil || yErr != nil || !(math.Abs(x)+math.Abs(y) < math.MaxFloat64) {
		return raster.Options{}, usage.Errorf("--pan takes two numbers, such as 30,-10")
	}
	if !(c.Zoom >= 0.05 && c.Zoom <= 100) {
		return raster.Options{}, usage.Errorf("--zoom goes from 0.05 to 100")
	}
	return raster.Options{Pan: scene.Point{X: x, Y: y}, Zoom: c.Zoom, NoText: c.NoText}, nil
}

func (c *renderCommand) chooseFrames(job *encode.Job, kind encode.Kind) error {
	end := job.Source.Len() - 1
	job.Last = end
	job.Every = 1
	switch {
	case end < 0:
		return fmt.Errorf("%s: there are no frames in it", c.Source)
	case kind == encode.PNG && (c.Frames != "" || c.Every != nil):
		return usage.Errorf("a PNG holds one frame; use --frame, or write a .gif or a folder")
	case c.Frame != nil:
		job.First, job.Last = *c.Frame, *c.Frame
	case kind == encode.PNG:
		job.Last = 0
	case c.Frames != "":
		firstText, lastText, isRange := strings.Cut(c.Frames, "-")
		first, firstErr := strconv.Atoi(cmp.Or(firstText, "0"))
		last, lastErr := strconv.Atoi(cmp.Or(lastText, strconv.Itoa(max(end, first))))
		if !isRange || firstErr != nil || lastErr != nil || first > last {
			return usage.Errorf("--frames takes a range, such as 100-400")
		}
		job.First, job.Last = first, min(last, end)
	}
	if job.First < 0 || job.First > end {
		return usage.Errorf("there is no frame %d; %s has frames 0 to %d", job.First, c.Source, end)
	}
	if c.Every != nil {
		job.Every = min(*c.Every, end+1)
	} else if kind == encode.GIF {
		job.Every = (job.Source.Rate() + 49) / 50
	}
	if job.Every < 1 {
		return usage.Errorf("--every starts at 1")
	}
	return nil
}
