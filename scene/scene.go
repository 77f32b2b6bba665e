// Package scene describes pictures as plain data.
//
// A [Stage] is what stays the same through a game, and a [Frame] is one
// picture on it. The origin is at the top left and y runs down. Their JSON is
// MLGame's, with optional extras; docs/scenes.md is the reference.
package scene

import "image"

// The limits of a scene.
const (
	MaxSide     = 8192    // of a stage or an image, in pixels
	MaxObjects  = 100_000 // in a frame
	MaxFontSize = 1024    // larger text is drawn at this size
)

// Stage is the surface that frames are drawn on, with all that they refer to.
type Stage struct {
	Width, Height int
	Color         Color // what each frame is cleared to
	Bias          Point // the camera's offset until a frame sets another

	// PixelArt says that the picture has no detail finer than the stage's pixels. The page may
	// then paint it at the stage's size and enlarge the result, which is several times faster.
	PixelArt bool
	// Turned says that the game draws its world a quarter turn anticlockwise, so that its right
	// is up on the screen. The page then turns the direction controls to match. Nothing is drawn
	// differently because of it.
	Turned bool

	Images []Asset // PNG, JPEG, GIF, BMP or WebP
	Sounds []Asset // WAV, MP3 or Ogg
	Music  []Asset // the same formats, played in a loop
	Fonts  []Asset // TrueType or OpenType; see [Font]

	Background Layer // drawn under every frame; follows the camera
}

// Asset is an image, a sound or a font. Its data must not change once it is in use.
type Asset struct {
	ID   string
	Data []byte // the content of the file
	Path string // where scene data keeps the file; games leave it empty
}

// PNG returns an image asset for a picture made in code. An empty picture
// gives an asset with no data.
func PNG(id string, picture image.Image) Asset {
	if picture.Bounds().Empty() {
		return Asset{ID: id}
	}
	return Asset{ID: id, Data: encodePNG(picture)}
}

// Frame is one picture. Its layers are painted in the order of these fields.
type Frame struct {
	Number int

	Background     Layer // follows the camera
	Objects        Layer // follows the camera
	Toggle         Layer // fixed to the screen; the viewer can hide it
	ToggleWithBias Layer // follows the camera; the viewer can hide it
	Foreground     Layer // fixed to the screen

	// Bias, if HasBias is set, replaces the stage's.
	Bias    Point
	HasBias bool

	Music  string   // the ID of the track to loop; empty changes nothing
	Sounds []string // IDs to play once; the engine fills this in for games
	Voices []Voice  // sounds that the game controls while they play

	Bitmaps []Bitmap // images that objects can name besides the stage's

	scratch *scratch // nil unless the frame has been recycled
}

// Reset empties the frame and keeps its memory.
func (f *Frame) Reset() {
	*f = Frame{
		Background:     f.Background[:0],
		Objects:        f.Objects[:0],
		Toggle:         f.Toggle[:0],
		ToggleWithBias: f.ToggleWithBias[:0],
		Foreground:     f.Foreground[:0],
		Sounds:         f.Sounds[:0],
		Voices:         f.Voices[:0],
	}
}

// Scroll moves the camera, so that the point x, y of the layers that follow it is at the top
// left corner.
func (f *Frame) Scroll(x, y int) {
	f.Bias, f.HasBias = Point{X: float64(-x), Y: float64(-y)}, true
}

// Layers returns the frame's layers in painting order.
func (f *Frame) Layers() [5]*Layer {
	return [5]*Layer{&f.Background, &f.Objects, &f.Toggle, &f.ToggleWithBias, &f.Foreground}
}

// Layer is a list of objects, painted first to last.
type Layer []Object

// Add appends objects to the layer.
func (l *Layer) Add(objects ...Object) { *l = append(*l, objects...) }

// Point is a position in pixels.
type Point struct {
	X, Y float64
}
