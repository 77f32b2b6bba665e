// Package stock holds the sprites, sounds and music that a script uses by name.
// Each kind is built on first use. The assets and animations are shared, so
// callers must not change them.
package stock

import (
	"slices"
	"sync"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// Side is the width and height of every sprite in the atlas. Scripts show
// sprites at twice that.
const Side = 16

// figure is a named sprite and the way to paint its frames.
type figure struct {
	name  string
	paint func() []sprite.Canvas
}

var figures = slices.Concat(space, items, creatures, scenery, tiles)

var packed = sync.OnceValues(func() (*sprite.Atlas, map[string]sprite.Animation) {
	atlas, animations := sprite.NewAtlas("stock"), map[string]sprite.Animation{}
	for _, f := range figures {
		for _, frame := range f.paint() {
			animations[f.name] = append(animations[f.name], atlas.Add(frame))
		}
	}
	return atlas, animations
})

var (
	atlasAsset = sync.OnceValue(func() scene.Asset {
		atlas, _ := packed()
		return atlas.Asset()
	})
	soundAssets = sync.OnceValue(func() []scene.Asset { return synthesize(effects) })
	musicAssets = sync.OnceValue(func() []scene.Asset { return synthesize(tracks) })
)

// SpriteNames returns the sprites' names, in the order of docs/stock.png.
func SpriteNames() []string {
	names := make([]string, len(figures))
	for i, f := range figures {
		names[i] = f.name
	}
	return names
}

// Sprite returns a sprite's frames, one or more, drawn to loop at 8 a second.
// Whatever has a direction faces right.
func Sprite(name string) (sprite.Animation, bool) {
	_, animations := packed()
	animation, ok := animations[name]
	return animation, ok
}

// Atlas returns the image that holds every sprite. Its ID is "stock".
func Atlas() scene.Asset { return atlasAsset() }

// SoundNames returns the IDs of Sounds, without synthesising them.
func SoundNames() []string { return tuneNames(effects) }

// Sounds returns the sound effects.
func Sounds() []scene.Asset { return slices.Clone(soundAssets()) }

// MusicNames returns the IDs of Music, without synthesising it.
func MusicNames() []string { return tuneNames(tracks) }

// Music returns the tracks, each of which loops without a seam.
func Music() []scene.Asset { return slices.Clone(musicAssets()) }
