package host

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/mixer"
	"github.com/playfield/playfield/scene"
)

// maxShapes is the limit on the vocabulary's shapes in one frame. Each point of a polygon counts as one.
const maxShapes = 20_000

// Output is a game's picture and sound. It is no part of the hash, and a snapshot holds a Clone of it.
type Output struct {
	// Sounds lists the IDs of the sounds that began on this tick, apart from those of the mixer.
	Sounds []string
	// Music is the track that the vocabulary has asked for. It is silent while the mixer has one.
	Music string
	// Camera is what the vocabulary's drawing functions subtract from positions.
	Camera scene.Point

	objects scene.Layer    // the picture of a Starlark game, which is drawn anew each time
	screen  canvas.Surface // that of a Python game
	voices  []scene.Voice  // of the mixer, at the end of the last tick
	shapes  int
	lent    bool // Screen has been called, so no more rects are deferred
}

const mixerRoot = "playfield.mixer"

// HasMixer reports whether the game has used its mixer.
func HasMixer(in *interp.Interp) bool { return in.Root(mixerRoot).IsSet() }

// Mixer returns the game's mixer. It is a root, since a script can read it.
func Mixer(in *interp.Interp) *mixer.Mixer {
	m, found := in.Root(mixerRoot).Object().(*mixer.Mixer)
	if !found {
		m = new(mixer.Mixer)
		in.SetRoot(mixerRoot, interp.Of(m))
	}
	return m
}

// BeginTick forgets the events of the last tick, and moves the mixer on.
func (o *Output) BeginTick(in *interp.Interp) {
	o.Sounds = nil
	if HasMixer(in) {
		Mixer(in).Advance(1.0 / TickRate)
	}
}

// EndTick is called after the hooks of a tick or of the set-up, unless they failed.
func (o *Output) EndTick(in *interp.Interp) {
	o.screen.EndFrame(in)
	o.screen.Publish()
	if HasMixer(in) {
		var frame scene.Frame
		Mixer(in).Draw(&frame)
		o.voices = frame.Voices
	}
}

// StopPlainMusic ends the track in Music.
func (o *Output) StopPlainMusic() {
	if o.Music != "" {
		o.Music = Silence
	}
}

// BeginFrame is called before the draw hook. With erase, the picture starts empty.
func (o *Output) BeginFrame(erase bool) {
	o.Camera, o.shapes = scene.Point{}, 0
	if erase {
		o.objects = o.objects[:0]
		o.screen.Erase()
	}
}

// Screen returns the picture of a Python game.
func (g *Game) Screen() *canvas.Surface {
	g.screen.Resize(g.Width, g.Height)
	if !g.lent {
		g.lent = true
		g.screen.Expand()
	}
	return &g.screen
}

// Backdrop returns the colour behind the picture.
func (g *Game) Backdrop() scene.Color { return g.Background }

// AddObject adds an object of the vocabulary to the picture.
func (g *Game) AddObject(in *interp.Interp, object *scene.Object) {
	g.countShapes(in, max(len(object.Points), 1))
	object.Name = in.CallerLine()
	if g.Python {
		g.screen.Resize(g.Width, g.Height)
		g.screen.Add(in, object)
	} else {
		g.objects.Add(*object)
	}
}

// Defers reports whether DeferRect may be called.
func (g *Game) Defers() bool { return g.Python && !g.lent }

// DeferRect is a quicker AddObject.
func (g *Game) DeferRect(in *interp.Interp, r *canvas.Rect) {
	g.countShapes(in, 1)
	r.Name = in.CallerLine()
	g.screen.Resize(g.Width, g.Height)
	g.screen.Defer(in, r)
}

func (o *Output) countShapes(in *interp.Interp, n int) {
	o.shapes += n
	if o.shapes > maxShapes {
		in.Abort(fault.New(fmt.Sprintf("The picture has more than the limit of %d shapes.", maxShapes),
			"Draw only what is on the screen, and remove the objects that have left it."))
	}
}

// Draw adds the picture and the sound that goes on to a frame.
func (o *Output) Draw(frame *scene.Frame) {
	frame.Objects.Add(o.objects...)
	o.screen.Draw(frame)
	frame.Voices = append(frame.Voices, o.voices...)
	frame.Music = o.Music
	if o.Music != "" && slices.ContainsFunc(o.voices, func(v scene.Voice) bool { return v.Music }) {
		frame.Music = Silence
	}
}

// Clone returns a copy that later changes to either leave alone. A Starlark game's picture is left out.
func (o *Output) Clone() Output {
	return Output{Music: o.Music, screen: o.screen.Clone(), voices: o.voices}
}

// Size returns about how many bytes a Clone keeps in memory.
func (o *Output) Size() int { return o.screen.Size() + cap(o.voices)*int(unsafe.Sizeof(scene.Voice{})) }
