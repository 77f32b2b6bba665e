package mlgame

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
	"github.com/playfield/playfield/internal/reel"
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
			if names, folder = inside, subfolder; len(subfolders) > 1 {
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

// maxInferredSide keeps a stray object from making a huge stage.
const maxInferredSide = 2000

func (r *Run) stretchExtent(o *scene.Object) {
	reach := func(x, y float64) {
		if x <= maxInferredSide && y <= maxInferredSide {
			r.extent = scene.Point{X: max(r.extent.X, x), Y: max(r.extent.Y, y)}
		}
	}
	if o.Kind == scene.KindText { // roughly
		reach(o.X+float64(len(o.Text)*o.Font.Size)/2, o.Y+float64(o.Font.Size)*1.2)
	}
	reach(o.X+o.Width+o.Radius, o.Y+o.Height+o.Radius)
	reach(o.X2, o.Y2)
	for _, point := range o.Points {
		reach(point.X, point.Y)
	}
}

func (r *Run) inferStage() {
	side := func(extent float64) int { return max(int(math.Ceil(extent/10))*10, 100) }
	stage := scene.Stage{Width: side(r.extent.X), Height: side(r.extent.Y), Color: scene.RGB(0x303030)}
	r.setStage(stage)
	r.note(reel.Note{Text: fmt.Sprintf("a progress folder has no init data, so the size %dx%d is inferred from its objects; "+
		"--init FILE gives the real size, colour and images", stage.Width, stage.Height)})
}
