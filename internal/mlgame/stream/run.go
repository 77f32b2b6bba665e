// Package stream reads what MLGame writes: scene data, progress folders and its
// WebSocket stream. Each becomes a Run, which any number of viewers can play.
package stream

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// The limits of a run.
const (
	maxFrameSize = 16 << 20
	maxFrames    = 2_000_000
	maxSpoolSize = 16 << 30
	maxNotes     = 100
)

// Options are those of every source.
type Options struct {
	Rate int    // frames a second, which MLGame's data does not state
	Init string // a file with the init data, for a source that lacks it
	Mute bool   // leaves out sounds and music
	// Title and Players, if set, replace the file's name and the names that it has for the seats.
	Title   string
	Players []string
	// EmbeddedOnly reads none of the files that the stream names.
	EmbeddedOnly bool
	// Redact keeps only the seat and the frame of each error, and no warning, since those quote
	// bots' code and paths.
	Redact bool
	// Note, if set, gets each warning and each error that the game reported.
	Note func(render.Note)
	// Progress, if set, gets how many frames have been read.
	Progress func(frames int)
}

// Run is one run of a game. Its frames are stored in a temporary file, so memory holds
// only a small entry for each. One goroutine adds to it; any may read it.
type Run struct {
	options Options
	title   string

	scratch scene.Frame
	warned  map[string]bool
	images  map[string]bool
	tracks  map[string]*string // by music ID
	covered coverage           // while there is no stage

	embedded     map[string][]byte // files that came in the stream, by path
	embeddedSize int

	spool *os.File

	mu      sync.Mutex
	stage   *scene.Stage // nil until the init data comes
	index   []entry
	players []string
	notes   []render.Note
	result  *render.Table
}

// entry locates a frame, and holds the camera and music that it inherits from earlier frames.
type entry struct {
	offset  int64
	size    int32
	hasBias bool
	bias    scene.Point
	music   *string
}

func newRun(title string, options Options) (*Run, error) {
	spool, err := os.CreateTemp("", "playfield-frames-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary file for the frames: %w", err)
	}
	_ = os.Remove(spool.Name()) // where an open file can be unlinked, even a kill leaves nothing
	return &Run{options: options, title: cmp.Or(options.Title, title), players: options.Players, spool: spool, warned: map[string]bool{}, embedded: map[string][]byte{}}, nil
}

// Close frees the run's temporary file.
func (r *Run) Close() {
	_ = r.spool.Close()
	_ = os.Remove(r.spool.Name())
}

// start reads the init data, whose paths are relative to folder.
func (r *Run) start(data []byte, folder string) error {
	if r.stage != nil {
		return errors.New("this is a second game_info; a stream holds one run")
	}
	var stage scene.Stage
	if err := stage.UnmarshalJSON(data); err != nil {
		return err
	}
	if r.options.Mute {
		stage.Sounds, stage.Music = nil, nil
	}
	if err := r.loadAssets(&stage, folder); err != nil {
		return err
	}
	r.inspect(stage.Background)
	stage.Background = drawable(stage.Background, stage.Fonts)
	r.setStage(stage)
	return nil
}

func (r *Run) setStage(stage scene.Stage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stage = &stage
}

// add checks a frame and keeps it.
func (r *Run) add(data []byte) error {
	var e entry
	if n := len(r.index); n > 0 {
		e = r.index[n-1]
	}
	e.offset += int64(e.size)
	e.size = int32(len(data))
	switch {
	case len(data) > maxFrameSize:
		return errFrameTooLarge
	case len(r.index) == maxFrames || e.offset > maxSpoolSize:
		return fmt.Errorf("the run is longer than the limit of %d frames or %d GB", maxFrames, maxSpoolSize>>30)
	}
	if err := r.scratch.UnmarshalJSON(data); err != nil {
		return err
	}
	if len(r.index) == 0 {
		r.inspectKeys(data)
	}
	if r.scratch.HasBias {
		e.bias, e.hasBias = r.scratch.Bias, true
	}
	if track := r.tracks[r.scratch.Music]; track != nil {
		e.music = track
	}
	for _, layer := range r.scratch.Layers() {
		r.inspect(*layer)
	}
	if _, err := r.spool.WriteAt(data, e.offset); err != nil {
		return fmt.Errorf("cannot keep the frame in a temporary file: %w", err)
	}
	r.mu.Lock()
	r.index = append(r.index, e)
	r.mu.Unlock()
	if r.options.Progress != nil {
		r.options.Progress(len(r.index))
	}
	return nil
}

var errFrameTooLarge = fmt.Errorf("the frame is larger than the limit of %d MB", maxFrameSize>>20)

var kinds = []scene.Kind{
	scene.KindImage, scene.KindRect, scene.KindText, scene.KindLine,
	scene.KindPolygon, scene.KindOutline, scene.KindCircle, scene.KindTiles,
}

// inspect warns of objects that cannot be drawn as they are.
func (r *Run) inspect(layer scene.Layer) {
	for i := range layer {
		switch o := &layer[i]; {
		case !slices.Contains(kinds, o.Kind):
			r.warn("objects of the unknown type " + textfmt.Quote(string(o.Kind)) + " are skipped")
		case !raster.Finite(o):
			r.warn("objects with a number that is null, NaN or infinite are skipped")
		case (o.Kind == scene.KindImage || o.Kind == scene.KindTiles) && !r.images[o.Image] &&
			!slices.ContainsFunc(r.scratch.Bitmaps, func(b scene.Bitmap) bool { return b.ID == o.Image }):
			r.warn("the image " + textfmt.Quote(o.Image) + " is not in the init data; a placeholder shows instead")
		}
		if r.stage == nil {
			r.covered.add(&layer[i])
		}
	}
}

var frameLists = []string{"background", "object_list", "toggle", "toggle_with_bias", "foreground", "user_info", "musics", "sounds"}

// inspectKeys warns of objects in a list that is not a layer.
func (r *Run) inspectKeys(frame []byte) {
	gjson.ParseBytes(frame).ForEach(func(key, value gjson.Result) bool {
		if !slices.Contains(frameLists, key.Str) && value.Get("0.type").Exists() {
			r.warn(textfmt.Quote(key.Str) + " is not a layer, so it is not drawn; the layers are " + strings.Join(frameLists[:5], ", "))
		}
		return true
	})
}

// warn adds a warning, unless the same text has been added before.
func (r *Run) warn(text string) {
	if !r.options.Redact && !r.warned[text] && len(r.warned) < maxNotes/2 { // leaves room for errors
		r.warned[text] = true
		r.note(render.Note{Text: text})
	}
}

func (r *Run) note(note render.Note) {
	const maxLength = 8 << 10
	if extra := len(note.Text) - maxLength; extra > 0 {
		note.Text = "..." + strings.ToValidUTF8(note.Text[extra:], "") // a traceback ends with its cause
	}
	r.mu.Lock()
	full := len(r.notes) == maxNotes
	if !full {
		note.Text = strings.Clone(note.Text)
		r.notes = append(r.notes, note)
	}
	r.mu.Unlock()
	if !full && r.options.Note != nil {
		r.options.Note(note)
	}
}
