package stream

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/font"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/scene"
)

// player is one viewer's position in a run.
type player struct {
	newest func() (run *Run, live bool)

	run   *Run
	runs  int // how often the stage has changed
	stage *scene.Stage
	index []entry

	entry entry
	data  []byte // the present frame's JSON; empty before the first
}

// NewSource returns a source of the run's frames, with a position of its own.
func (r *Run) NewSource() render.Stream { return newPlayer(func() (*Run, bool) { return r, false }) }

func newPlayer(newest func() (*Run, bool)) *player {
	p := &player{newest: newest}
	p.Poll()
	return p
}

func (p *player) Poll() render.Status {
	run, live := p.newest()
	run.mu.Lock()
	defer run.mu.Unlock()
	if run != p.run || run.stage != p.stage {
		p.run = run
		p.stage = run.stage
		p.data = p.data[:0]
		p.runs++
	}
	p.index = run.index
	return render.Status{Run: p.runs, Live: live, Players: run.players, Notes: slices.Clip(run.notes), Result: run.result}
}

func (p *player) Title() string { return p.run.title }
func (p *player) Rate() int     { return p.run.options.Rate }
func (p *player) Len() int      { return len(p.index) }

func (p *player) Seek(n int) error {
	if n >= len(p.index) {
		return nil
	}
	p.entry = p.index[n]
	p.data = slices.Grow(p.data[:0], int(p.entry.size))[:p.entry.size]
	_, err := p.run.spool.ReadAt(p.data, p.entry.offset)
	if err != nil {
		p.data = p.data[:0]
	}
	if err != nil && !errors.Is(err, os.ErrClosed) { // closed means that a newer run has come
		return fmt.Errorf("cannot read frame %d back from its temporary file: %w", n, err)
	}
	return nil
}

func (p *player) Stage(playfield.View) scene.Stage {
	if p.stage != nil {
		return *p.stage
	}
	waiting := scene.Text("Waiting for MLGame...", 320, 164, scene.PixelFont(32), scene.RGB(0xaab2e4)).Aligned(scene.Center)
	return scene.Stage{Width: 640, Height: 360, Color: scene.RGB(0x14163a), Background: scene.Layer{waiting}}
}

func (p *player) Draw(frame *scene.Frame, _ playfield.View) {
	if len(p.data) == 0 || frame.UnmarshalJSON(p.data) != nil { // it was checked when it was added
		return
	}
	frame.Bias = p.entry.bias
	frame.HasBias = p.entry.hasBias
	frame.Music = ""
	frame.Sounds = frame.Sounds[:0]
	if p.entry.music != nil {
		frame.Music = *p.entry.music
	}
	for _, layer := range frame.Layers() {
		*layer = drawable(*layer, p.stage.Fonts)
	}
}

func (p *player) AppendSounds(ids []string) []string {
	if p.stage == nil || len(p.stage.Sounds) == 0 {
		return ids
	}
	for _, id := range gjson.GetBytes(p.data, "sounds.#.sound_id").Array() {
		if i := slices.IndexFunc(p.stage.Sounds, func(s scene.Asset) bool { return s.ID == id.String() }); i >= 0 {
			ids = append(ids, p.stage.Sounds[i].ID)
		}
	}
	return ids
}

// drawable drops the objects that painters skip, and resolves the fonts, so that
// the page and the rasteriser use the same ones.
func drawable(layer scene.Layer, own []scene.Asset) scene.Layer {
	kept := layer[:0]
	for i := range layer {
		o := &layer[i]
		if o.Kind == scene.KindText && !slices.ContainsFunc(own, func(font scene.Asset) bool { return font.ID == o.Font.Family }) {
			resolveFont(o)
		}
		if slices.Contains(kinds, o.Kind) && raster.Finite(o) {
			kept = append(kept, *o)
		}
	}
	return kept
}

// resolveFont sets a text's font to one that this machine has. For a family that
// it lacks, pygame uses a bold sans at 11/16 of the size, with a shorter ascent.
func resolveFont(o *scene.Object) {
	family, known := font.Family(o.Font.Family)
	o.Font.Family = family
	if !known {
		o.Font.Size = o.Font.Size * 11 / 16
		o.Font.Bold = true
		o.Y -= float64(o.Font.Size / 8)
	}
}
