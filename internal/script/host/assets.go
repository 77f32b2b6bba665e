package host

import (
	"errors"
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
	"github.com/playfield/playfield/synth"
)

// Silence is the ID of the track that stands for no music.
const Silence = "(silence)"

// Assets finds the images, sounds and data files that a script names. It is safe for concurrent use.
type Assets struct {
	Source *source.Source

	imageSizes map[string]image.Point
	sounds     map[string]bool
	images     sync.Map // an Image for each plain name that has been found
}

// NewAssets returns the assets of a source.
func NewAssets(src *source.Source) *Assets {
	a := &Assets{Source: src, imageSizes: map[string]image.Point{}, sounds: map[string]bool{}}
	for name, data := range src.Media {
		switch source.KindOf(name) {
		case source.Sound:
			a.sounds[name] = true
		case source.Image:
			if size, err := media.ImageSize(data); err == nil {
				a.imageSizes[name] = size
			}
		}
	}
	return a
}

// Warnings returns one for each sound that browsers cannot play.
func (a *Assets) Warnings() (warnings []*fault.Fault) {
	for _, name := range slices.Sorted(maps.Keys(a.sounds)) {
		if err := media.CheckSound(a.Source.Media[name]); err != nil {
			warning := fault.File(textfmt.Quote(name)+" stays silent", err.Error())
			warning.File = a.Source.Main
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

var silence = sync.OnceValue(func() scene.Asset { return synth.Sound(Silence, 0.1, synth.Voice{Notes: "."}) })

// Stage returns a stage with the assets, and with no size or colour. It has sounds and music only if they are used.
func (a *Assets) Stage(sounds, music bool) scene.Stage {
	stage := scene.Stage{Images: []scene.Asset{stock.Atlas()}}
	var own []scene.Asset
	for _, name := range slices.Sorted(maps.Keys(a.Source.Media)) {
		switch asset := (scene.Asset{ID: name, Data: a.Source.Media[name]}); source.KindOf(name) {
		case source.Image:
			stage.Images = append(stage.Images, asset)
		case source.Sound:
			own = append(own, asset)
		}
	}
	if sounds {
		stage.Sounds = slices.Concat(stock.Sounds(), own)
	}
	if music {
		stage.Music = slices.Concat(stock.Music(), own, []scene.Asset{silence()})
	}
	return stage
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
	if file := findFile(a.imageSizes, source.Image, name); file != "" {
		size := a.imageSizes[file]
		found = Image{sprite.Animation{{Image: file, Region: scene.Region{Width: size.X, Height: size.Y}}}, 1}
	} else if frames, ok := stock.Sprite(name); ok {
		found = Image{frames, 2}
	} else {
		return found, a.unknownAsset("image", source.Image, name, a.ImageNames())
	}
	if plain, _ := source.Clean(name); plain == name { // a file has countless other spellings
		a.images.Store(name, found)
	}
	return found, nil
}

// ImageNames returns the names by which a script can draw images.
func (a *Assets) ImageNames() []string {
	return slices.Concat(shortNames(a.imageSizes, source.Image), stock.SpriteNames())
}

// FindSound returns the ID of one of the script's own sounds, or else of a stock sound.
func (a *Assets) FindSound(name string, music bool) (string, *fault.Fault) {
	kind := "sound"
	names := stock.SoundNames()
	if music {
		kind = "music"
		names = stock.MusicNames()
	}
	if file := findFile(a.sounds, source.Sound, name); file != "" {
		return file, nil
	}
	if slices.Contains(names, name) {
		return name, nil
	}
	return "", a.unknownAsset(kind, source.Sound, name, slices.Concat(shortNames(a.sounds, source.Sound), names))
}

// FileNames lists the game's files, in order.
func (a *Assets) FileNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a.Source.Media)), maps.Keys(a.Source.Scripts))
	slices.Sort(names)
	return names
}

// ReadFile returns one of the game's files, which the caller must not change. The error is [fs.ErrNotExist],
// or says why a file is not among them.
func (a *Assets) ReadFile(written string) ([]byte, error) {
	name, inside := source.Clean(written)
	if !inside {
		return nil, errors.New("it is outside the script's folder, which a script cannot leave")
	}
	if data, found := a.Source.Media[name]; found {
		return data, nil
	}
	if text, found := a.Source.Scripts[name]; found {
		return []byte(text), nil
	}
	if why := a.Source.Faults[name]; why != "" && !strings.HasPrefix(why, "there is no such file") {
		return nil, errors.New(why)
	}
	return nil, fs.ErrNotExist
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

var extensions = map[source.Kind][]string{
	source.Image: append([]string{""}, source.Extensions[source.Image]...),
	source.Sound: append([]string{""}, source.Extensions[source.Sound]...),
}

// findFile looks beside the script, and then in the kind's folder, where the
// extension may be left out. It returns "" if there is no such file.
func findFile[V any](have map[string]V, kind source.Kind, name string) string {
	if len(have) == 0 {
		return ""
	}
	name, _ = source.Clean(name)
	if _, found := have[name]; found {
		return name
	}
	for _, extension := range extensions[kind] {
		file := source.Folders[kind] + "/" + name + extension
		if _, found := have[file]; found {
			return file
		}
	}
	return ""
}

func shortNames[V any](have map[string]V, kind source.Kind) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(have)) {
		names = append(names, shortName(name, kind))
	}
	return names
}

func shortName(file string, kind source.Kind) string {
	if short, inFolder := strings.CutPrefix(file, source.Folders[kind]+"/"); inFolder {
		return strings.TrimSuffix(short, path.Ext(short))
	}
	return file
}

func (a *Assets) unknownAsset(noun string, kind source.Kind, written string, names []string) *fault.Fault {
	name, inside := source.Clean(written)
	faulty := findFile(a.Source.Faults, kind, name)
	switch {
	case !inside:
		return OutsideFolder(written)
	case faulty != "":
		return a.MissingFile(faulty)
	case source.KindOf(name) == kind:
		return a.MissingFile(name)
	}
	// Also suggest the files in the folder that were not loaded because the script never names
	// them.
	for _, file := range slices.Sorted(maps.Keys(a.Source.Faults)) {
		if source.KindOf(file) == kind && strings.HasPrefix(file, source.Folders[kind]+"/") {
			names = append(names, shortName(file, kind))
		}
	}
	own := "For your own, put " + source.Folders[kind] + "/" + name + extensions[kind][1] + " beside the script, or give a file's whole name."
	return fault.New("There is no "+noun+" called "+textfmt.Quote(written)+".",
		fault.Suggest(written, names, "%q", own+" Or choose from "+strings.Join(names[:min(len(names), 60)], ", ")+"."))
}
