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

// spriteDef is a sprite's name and the function that renders its frames.
type spriteDef struct {
	name   string
	render func() []sprite.Canvas
}

var spriteDefs = slices.Concat(space, items, creatures, scenery, tiles)

var packedAtlas = sync.OnceValues(func() (*sprite.Atlas, map[string]sprite.Animation) {
	atlas := sprite.NewAtlas("stock")
	animations := map[string]sprite.Animation{}
	for _, f := range spriteDefs {
		for _, frame := range f.render() {
			animations[f.name] = append(animations[f.name], atlas.Add(frame))
		}
	}
	return atlas, animations
})

var (
	atlasAsset = sync.OnceValue(func() scene.Asset {
		atlas, _ := packedAtlas()
		return atlas.Asset()
	})
	soundAssets = sync.OnceValue(func() []scene.Asset { return synthesize(effects) })
	musicAssets = sync.OnceValue(func() []scene.Asset { return synthesize(tracks) })
)

// SpriteNames returns the sprites' names, in the order of docs/stock.png.
func SpriteNames() []string {
	names := make([]string, len(spriteDefs))
	for i, f := range spriteDefs {
		names[i] = f.name
	}
	return names
}

// Sprite returns a sprite's one or more frames, which are designed to loop at 8 frames a
// second. Sprites that have a direction face right.
func Sprite(name string) (sprite.Animation, bool) {
	_, animations := packedAtlas()
	animation, ok := animations[name]
	return animation, ok
}

// Atlas returns the image that holds every sprite. Its ID is "stock".
func Atlas() scene.Asset { return atlasAsset() }

// SoundNames returns the IDs of Sounds, without synthesising them.
func SoundNames() []string { return soundNames(effects) }

// Sounds returns the sound effects.
func Sounds() []scene.Asset { return slices.Clone(soundAssets()) }

// Sound returns the WAV file of an effect or a track, or nil if there is none of that name.
func Sound(name string) []byte {
	if i := slices.Index(SoundNames(), name); i >= 0 {
		return soundAssets()[i].Data
	}
	if i := slices.Index(MusicNames(), name); i >= 0 {
		return musicAssets()[i].Data
	}
	return nil
}

// MusicNames returns the IDs of Music, without synthesising it.
func MusicNames() []string { return soundNames(tracks) }

// Music returns the tracks, each of which loops without a seam.
func Music() []scene.Asset { return slices.Clone(musicAssets()) }
