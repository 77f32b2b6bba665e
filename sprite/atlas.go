package sprite

import (
	"image"

	"github.com/playfield/playfield/scene"
)

// Atlas packs pictures into one of a stage's images. Build it once, for all
// matches, such as inside a sync.OnceValue.
type Atlas struct {
	id       string
	pictures []image.Image
	places   []scene.Region
	next     image.Point
	size     image.Point
}

// shelfWidth is where the packing starts a new row.
const shelfWidth = 1024

// NewAtlas returns an empty atlas, which will be the image with the given ID.
func NewAtlas(id string) *Atlas { return &Atlas{id: id} }

// Add packs a picture into the atlas, and returns its sprite.
func (a *Atlas) Add(picture image.Image) Sprite {
	const gap = 1 // keeps neighbours from bleeding when a browser smooths
	size := picture.Bounds().Size()
	if a.next.X > 0 && a.next.X+size.X > shelfWidth {
		a.next = image.Pt(0, a.size.Y+gap)
	}
	place := scene.Region{X: a.next.X, Y: a.next.Y, Width: size.X, Height: size.Y}
	a.pictures, a.places = append(a.pictures, picture), append(a.places, place)
	a.size = image.Pt(max(a.size.X, place.X+size.X), max(a.size.Y, place.Y+size.Y))
	a.next.X += size.X + gap
	return Sprite{Image: a.id, Region: place}
}

// Animate calls paint for each of the given number of frames, and adds the results as an
// animation.
func (a *Atlas) Animate(frames int, paint func(frame int) Canvas) Animation {
	animation := make(Animation, frames)
	for i := range animation {
		animation[i] = a.Add(paint(i))
	}
	return animation
}

// Asset returns the image with all that has been added.
func (a *Atlas) Asset() scene.Asset {
	sheet := NewCanvas(a.size.X, a.size.Y)
	for i, picture := range a.pictures {
		sheet.Stamp(picture, a.places[i].X, a.places[i].Y)
	}
	return scene.PNG(a.id, sheet.NRGBA)
}

// Sprite is a part of one of a stage's images.
type Sprite struct {
	Image string
	scene.Region
}

// At returns the sprite with its top left corner at x, y.
func (s Sprite) At(x, y int) scene.Object {
	o := scene.Image(s.Image, x, y, s.Width, s.Height)
	o.Source = s.Region
	return o
}

// Centered returns the sprite with its centre at x, y.
func (s Sprite) Centered(x, y int) scene.Object { return s.At(x, y).Pivoted(0) }

// Strip tiles the sprite horizontally from left to left+width at the height y, shifted left by
// scroll. Strips with different scrolls give a parallax effect.
func (s Sprite) Strip(layer *scene.Layer, left, y, width, scroll int) {
	for x := left - (scroll%s.Width+s.Width)%s.Width; x < left+width; x += s.Width {
		layer.Add(s.At(x, y))
	}
}

// Animation is sprites shown in turn.
type Animation []Sprite

// Loop returns the sprite to show at a tick, when every sprite lasts each ticks and the
// animation repeats.
func (a Animation) Loop(tick, each int) Sprite { return a[(tick/each%len(a)+len(a))%len(a)] }

// Once is Loop for an animation that stops on its last sprite.
func (a Animation) Once(tick, each int) Sprite { return a[min(max(tick/each, 0), len(a)-1)] }
