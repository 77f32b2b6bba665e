package host

import (
	"fmt"
	"slices"
	"strconv"
	"unsafe"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// maxShapes is the limit on shapes in one frame. Each point of a polygon counts as one.
const maxShapes = 20_000

// Output is a game's picture and sound. It is no part of the hash, and a snapshot holds a Clone of it.
type Output struct {
	// Sounds lists the IDs of the sounds that began on this tick.
	Sounds []string
	Music  string
	// Camera is what the vocabulary's drawing functions subtract from positions.
	Camera scene.Point

	objects scene.Layer
	shapes  int
	// lastName caches the "file:line" name of the objects that are drawn at lastPlace.
	lastPlace interp.Position
	lastName  string
}

// BeginTick forgets the events of the last tick.
func (o *Output) BeginTick() { o.Sounds = nil }

// BeginFrame is called before the draw hook. With erase, the picture starts empty.
func (o *Output) BeginFrame(erase bool) {
	o.Camera = scene.Point{}
	if erase {
		o.objects, o.shapes = o.objects[:0], 0
	}
}

// EndFrame is called after the draw hook, whether or not it failed.
func (o *Output) EndFrame() {}

// AddObject adds an object to the picture, and names it after the source line that drew it.
func (o *Output) AddObject(in *interp.Interp, object scene.Object) {
	o.shapes += max(len(object.Points), 1)
	if o.shapes > maxShapes {
		in.Abort(fault.New(fmt.Sprintf("The picture has more than the limit of %d shapes.", maxShapes),
			"Draw only what is on the screen, and remove the objects that have left it."))
	}
	if at := in.Caller(); at.Line != o.lastPlace.Line || at.File != o.lastPlace.File {
		o.lastPlace, o.lastName = at, at.File+":"+strconv.Itoa(at.Line)
	}
	o.objects.Add(object.Named(o.lastName))
}

// Draw adds the picture and the music to a frame.
func (o *Output) Draw(frame *scene.Frame) {
	frame.Objects.Add(o.objects...)
	frame.Music = o.Music
}

// Clone returns a copy that later changes to either leave alone. Without picture, its picture is empty.
func (o *Output) Clone(picture bool) Output {
	clone := Output{Music: o.Music}
	if picture {
		clone.objects, clone.shapes = slices.Clone(o.objects), o.shapes
	}
	return clone
}

// Size returns about how many bytes the Output keeps in memory.
func (o *Output) Size() int { return cap(o.objects) * int(unsafe.Sizeof(scene.Object{})) }
