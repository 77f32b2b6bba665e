package stream

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/scene"
)

// A progress folder holds 0.json, 1.json and so on up to N-end.json, each a list
// of frames. MLGame makes one for each run, named after the time.

const maxProgressFile = 128 << 20

var progressName = regexp.MustCompile(`^(\d{1,9})(-end)?\.json$`)

// progressFiles returns a folder's files of frames in order, and its subfolders.
func progressFiles(folder string) (names, subfolders []string) {
	entries, _ := os.ReadDir(folder) // one that cannot be listed has none
	for _, entry := range entries {
		if entry.IsDir() {
			subfolders = append(subfolders, filepath.Join(folder, entry.Name()))
		} else if progressName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return progressNumber(a) - progressNumber(b) })
	return names, subfolders
}

func progressNumber(name string) int {
	n, _ := strconv.Atoi(progressName.FindStringSubmatch(name)[1])
	return n
}

func (r *Run) readProgress(ctx context.Context, folder string) error {
	names, subfolders := progressFiles(folder)
	for _, subfolder := range slices.Backward(subfolders) {
		if inside, _ := progressFiles(subfolder); len(names) == 0 && len(inside) > 0 {
			names = inside
			folder = subfolder
			if len(subfolders) > 1 {
				r.warn("using the newest run, " + subfolder)
			}
		}
	}
	if len(names) == 0 {
		return fmt.Errorf("%s: the folder has neither %s nor MLGame's progress files, 0.json and so on", folder, framesFile)
	}
	for i, name := range names {
		if i > 0 && progressNumber(name) > progressNumber(names[i-1])+1 {
			r.warn(fmt.Sprintf("the files between %s and %s are missing", names[i-1], name))
		}
		if err := r.readProgressFile(filepath.Join(folder, name)); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if r.stage == nil {
		r.inferStage()
	}
	return nil
}

func (r *Run) readProgressFile(path string) error {
	data, err := readJSON(path, maxProgressFile)
	if err != nil {
		return err
	}
	list := gjson.ParseBytes(data)
	if !list.IsArray() {
		return fmt.Errorf("%s: a progress file is a list of frames", path)
	}
	list.ForEach(func(item, frame gjson.Result) bool {
		if err = r.add([]byte(frame.Raw)); err != nil {
			line := 1 + bytes.Count(data[:frame.Index], []byte("\n"))
			err = fmt.Errorf("line %d, frame %d of the file: %w", line, item.Int()+1, err)
		}
		return err == nil
	})
	return files.Explain(path, err)
}

// For inferring a stage, each axis is cut into bands that objects may cover.
const (
	bandSize = 10
	bands    = 400
	// offscreenGap is the number of empty bands beyond which objects are taken to be off the screen.
	offscreenGap = 40
)

// coverage is the bands that objects have covered, along x and y.
type coverage [2][bands]bool

func (c *coverage) add(o *scene.Object) {
	cover := func(x, y, width, height float64) {
		for axis, span := range [2][2]float64{{x, x + width}, {y, y + height}} {
			for at := max(min(span[0], span[1]), 0); at < min(max(span[0], span[1]), bands*bandSize); at = (math.Floor(at/bandSize) + 1) * bandSize {
				c[axis][int(at/bandSize)] = true
			}
		}
	}
	switch o.Kind {
	case scene.KindText: // roughly
		cover(o.X, o.Y, float64(len(o.Text)*o.Font.Size)/2.5, float64(o.Font.Size))
	case scene.KindLine:
		cover(o.X, o.Y, o.X2-o.X, o.Y2-o.Y)
	default:
		cover(o.X, o.Y, o.Width+o.Radius, o.Height+o.Radius)
	}
	for _, point := range o.Points {
		cover(o.Points[0].X, o.Points[0].Y, point.X-o.Points[0].X, point.Y-o.Points[0].Y)
	}
}

func (c *coverage) side(axis int) int {
	end := 0
	for band, covered := range c[axis] {
		if covered && (end == 0 || band-end < offscreenGap) {
			end = band + 1
		}
	}
	return max(end*bandSize, 100)
}

func (r *Run) inferStage() {
	stage := scene.Stage{Width: r.covered.side(0), Height: r.covered.side(1), Color: scene.RGB(0x303030)}
	r.setStage(stage)
	r.note(render.Note{Text: fmt.Sprintf("there is no init data, so the size %dx%d is inferred from the objects; "+
		"--init FILE gives the real size, colour and images", stage.Width, stage.Height)})
}
