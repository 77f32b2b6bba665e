package host

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/mixer"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
	"github.com/playfield/playfield/synth"
)

// Silence is the ID of the track that stands for no music.
const Silence = "(silence)"

// Assets finds the images, sounds, fonts, maps and data files that a script names. It is safe for concurrent use.
type Assets struct {
	Source *source.Source

	graphics *canvas.Graphics
	files    []string          // the names of the source's Media, in order
	caseless map[string]string // those by their lower case; nil for Starlark
	images   sync.Map          // an Image for each plain name that has been found
	sounds   sync.Map          // the ID for each plain name that has been found
	clips    sync.Map          // a mixer.Clip by ID
	maps     sync.Map          // a mapResult by file
}

// NewAssets returns the assets of a source.
func NewAssets(src *source.Source) *Assets {
	a := &Assets{Source: src, graphics: canvas.NewGraphics(src), files: slices.Sorted(maps.Keys(src.Media))}
	if source.IsPython(src.Main) {
		a.caseless = map[string]string{}
		for _, file := range a.files {
			a.caseless[fold(file)] = file
		}
	}
	return a
}

// Graphics returns the images and fonts.
func (a *Assets) Graphics() *canvas.Graphics { return a.graphics }

// Warnings returns one for each sound that browsers cannot play, and for each map that is not drawn as in Tiled.
func (a *Assets) Warnings() (warnings []*fault.Fault) {
	warn := func(cause, reason string) {
		warning := fault.File(cause, reason)
		warning.File = a.Source.Main
		warnings = append(warnings, warning)
	}
	for _, name := range a.files {
		if data := a.Source.Media[name]; source.KindOf(name) == source.Sound {
			if err := media.CheckSound(data); err != nil {
				warn(textfmt.Quote(name)+" stays silent", err.Error())
			}
		} else if source.IsMap(name, data) {
			if m, f := a.FindMap(name); f == nil && len(m.leftOut()) > 0 {
				warn(textfmt.Quote(name)+" does not look as it does in Tiled", "a script leaves out "+strings.Join(m.leftOut(), ", ")+"; do without that in the map")
			}
		}
	}
	return warnings
}

var silence = sync.OnceValue(func() scene.Asset { return synth.Sound(Silence, 0.1, synth.Voice{Notes: "."}) })

// Stage returns a stage with the assets, and with no size or colour. It has the stock sounds and music only if
// they are used.
func (a *Assets) Stage(sounds, music bool) scene.Stage {
	stage := a.graphics.Stage()
	if sounds {
		stage.Sounds = stock.Sounds()
	}
	if music {
		stage.Music = append(stock.Music(), silence())
	}
	for _, name := range a.files {
		if source.KindOf(name) != source.Sound {
			continue
		}
		// The page decodes every sound at once, but a track only when it is played.
		asset := scene.Asset{ID: name, Data: a.Source.Media[name]}
		if !IsTrack(name) {
			stage.Sounds = append(stage.Sounds, asset)
		}
		stage.Music = append(stage.Music, asset)
	}
	return stage
}

// IsTrack reports whether a sound is left out of a stage's Sounds.
func IsTrack(id string) bool { return strings.HasPrefix(id, source.MusicFolder+"/") }

// Clip returns a sound or a track by its ID.
func (a *Assets) Clip(id string) mixer.Clip {
	if known, ok := a.clips.Load(id); ok {
		return known.(mixer.Clip)
	}
	data := a.Source.Media[id]
	if data == nil {
		data = stock.Sound(id)
	}
	clip := mixer.Clip{Sound: id, Duration: media.SoundDuration(data)}
	a.clips.Store(id, clip)
	return clip
}

// Image is an image with its frames.
type Image struct {
	Frames sprite.Animation
	Scale  float64 // at which it is drawn by default
}

// FindImage returns one of the script's own images, or else a stock sprite.
func (a *Assets) FindImage(name string) (Image, *fault.Fault) {
	if known, ok := a.images.Load(name); ok {
		return known.(Image), nil
	}
	var found Image
	file := a.Find(source.Image, source.Folders[source.Image], name)
	if size, ok := a.graphics.Images[file]; ok {
		found = Image{sprite.Animation{{Image: file, Region: scene.Region{Width: size.X, Height: size.Y}}}, 1}
	} else if frames, ok := stock.Sprite(name); ok {
		found = Image{frames, 2}
	} else {
		return found, a.unknownAsset(source.Image, source.Folders[source.Image], name, stock.SpriteNames())
	}
	if plain, _ := source.Clean(name); plain == name && (file == "" || strings.Contains(file, name)) { // a file has countless other spellings
		a.images.Store(name, found)
	}
	return found, nil
}

// ImageNames returns the names by which a script can draw images.
func (a *Assets) ImageNames() []string {
	return slices.Concat(shortNames(a.files, source.Image, source.Folders[source.Image]), stock.SpriteNames())
}

// FindSound returns the ID of one of the script's own sounds, or else of a stock sound. Music is looked for
// in the folder of sounds too.
func (a *Assets) FindSound(name string, music bool) (string, *fault.Fault) {
	if known, ok := a.sounds.Load(name); ok && !music {
		return known.(string), nil
	}
	id, f := a.findSound(name, music)
	if plain, _ := source.Clean(name); f == nil && !music && plain == name && strings.Contains(id, name) { // as for images
		a.sounds.Store(name, id)
	}
	return id, f
}

func (a *Assets) findSound(name string, music bool) (string, *fault.Fault) {
	folder, names := source.Folders[source.Sound], stock.SoundNames()
	file := a.Find(source.Sound, folder, name)
	if music && file == "" && search(source.Sound, folder, name, func(file string) bool { return a.Source.Faults[file] != "" }) == "" {
		folder = source.MusicFolder
		file = a.Find(source.Sound, folder, name)
	}
	if music {
		names = stock.MusicNames()
	}
	switch {
	case file != "":
		return file, nil
	case slices.Contains(names, name):
		return name, nil
	}
	return "", a.unknownAsset(source.Sound, folder, name, names)
}

// FileNames lists the game's files, in order.
func (a *Assets) FileNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a.Source.Media)), maps.Keys(a.Source.Scripts))
	slices.Sort(names)
	return names
}

// ReadFile returns one of the game's files by its clean path. The caller must not change it.
func (a *Assets) ReadFile(name string) (data []byte, found bool) {
	if text, found := a.Source.Scripts[name]; found {
		return []byte(text), true
	}
	data, found = a.Source.Media[name]
	return data, found
}

// OutsideFolder explains a name that leads out of the script's folder.
func OutsideFolder(name string) *fault.Fault {
	return fault.New(textfmt.Quote(name)+" is outside the script's folder, which a script cannot leave.", "Copy the file into the folder, and give its name from there.")
}

// MissingFile explains why a file is not among the script's files.
func (a *Assets) MissingFile(name string) *fault.Fault {
	if why := a.Source.Faults[name]; why != "" {
		return fault.File(textfmt.Quote(name)+" cannot be used", why)
	}
	return fault.New("The game has no file "+textfmt.Quote(name)+".",
		`A game takes the files whose whole names stand in its text, such as "ship.png" or "walk%d.png". One in the images or sounds folder needs only "ship".`)
}
