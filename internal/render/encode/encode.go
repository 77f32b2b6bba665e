// Package encode writes the frames of a render.Source to PNG or GIF files.
package encode

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/scene"
)

// Kind is the output format that a path selects.
type Kind int

// The kinds of output.
const (
	PNG Kind = iota
	GIF
	Numbered
)

var numberPattern = regexp.MustCompile(`%0?\d?d`)

// KindOf tells the kind of output from its path.
func KindOf(path string) (Kind, error) {
	info, err := os.Stat(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case err == nil && info.IsDir(), extension == "", extension == ".png" && numberPattern.MatchString(filepath.Base(path)):
		return Numbered, nil
	case extension == ".png":
		return PNG, nil
	case extension == ".gif":
		return GIF, nil
	}
	return 0, errors.New("the output is a .png, a .gif, or for numbered pictures a folder or a name such as frames/%04d.png")
}

// Job is a range of a source's frames, and the options to draw them with.
type Job struct {
	Source             render.Source
	First, Last, Every int
	View               playfield.View
	Options            raster.Options
	Progress           func(done, total int)
}

// Write draws the job's frames to path.
func (j Job) Write(ctx context.Context, path string) error {
	kind, err := KindOf(path)
	switch {
	case err != nil:
		return err
	case kind == GIF:
		return j.writeGIF(ctx, path)
	case kind == PNG:
		return j.eachFrame(ctx, func(_ int, picture *image.RGBA) error { return writePNG(path, picture, png.DefaultCompression) })
	}
	folder, name := filepath.Split(path)
	if !numberPattern.MatchString(name) || filepath.Ext(name) == "" {
		folder = path
		name = "%05d.png"
	}
	if err := os.MkdirAll(filepath.Clean(folder), 0o777); err != nil {
		return files.Explain(folder, err)
	}
	return j.eachFrame(ctx, func(n int, picture *image.RGBA) error {
		numbered := numberPattern.ReplaceAllStringFunc(name, func(verb string) string { return fmt.Sprintf(verb, n) })
		return writePNG(filepath.Join(folder, numbered), picture, png.BestSpeed)
	})
}

func (j Job) eachFrame(ctx context.Context, write func(n int, picture *image.RGBA) error) error {
	painter := raster.New(j.Source.Stage(j.View))
	total := (j.Last-j.First)/j.Every + 1
	var frame scene.Frame
	for i := range total {
		n := j.First + i*j.Every
		if err := errors.Join(ctx.Err(), j.Source.Seek(n)); err != nil {
			return err
		}
		frame.Reset()
		j.Source.Draw(&frame, j.View)
		picture, err := painter.DrawContext(ctx, &frame, j.Options)
		if err == nil {
			err = write(n, picture)
		}
		if err != nil {
			return err
		}
		j.Progress(i+1, total)
	}
	return nil
}

func (j Job) writeGIF(ctx context.Context, path string) error {
	return writeFile(path, func(w io.Writer) error {
		gif := newGIF(w)
		err := j.eachFrame(ctx, func(n int, picture *image.RGBA) error {
			// Rounding each frame's end time, not its duration, keeps rounding errors from
			// adding up.
			return gif.add(picture, (n-j.First+j.Every)*100/j.Source.Rate())
		})
		if err != nil {
			return err
		}
		return gif.close()
	})
}

func writePNG(path string, picture *image.RGBA, level png.CompressionLevel) error {
	return writeFile(path, func(w io.Writer) error { return (&png.Encoder{CompressionLevel: level}).Encode(w, picture) })
}

func writeFile(path string, write func(io.Writer) error) error {
	draft, err := files.Create(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	buffered := bufio.NewWriterSize(draft, 1<<16)
	if err := write(buffered); err != nil {
		return files.Explain(path, err)
	}
	if err := buffered.Flush(); err != nil {
		return files.Explain(path, err)
	}
	return draft.Commit()
}
