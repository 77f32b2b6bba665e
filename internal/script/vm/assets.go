package vm

import (
	"maps"
	"path"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"golang.org/x/image/colornames"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/value"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// Lookup of the colours, images and sounds that a script names.

// Silence is the ID of the track that stands for no music.
const Silence = "(silence)"

var colorNames = colornames.Names

const colorRemedy = `Write a name such as "red" or "skyblue", a code such as "#ff8800", or (255, 136, 0).`

func (p *program) color(v starlark.Value) (scene.Color, *fault.Fault) {
	if name, ok := v.(starlark.String); ok {
		return p.namedColor(string(name))
	}
	parts := [4]uint8{3: 255}
	list, ok := v.(starlark.Indexable)
	ok = ok && (list.Len() == 3 || list.Len() == 4)
	for i := 0; ok && i < list.Len(); i++ {
		var part float64
		part, ok = starlark.AsFloat(list.Index(i))
		if part > 0 {
			parts[i] = uint8(min(part, 255))
		} else {
			parts[i] = 0
		}
	}
	if !ok {
		return scene.Color{}, fault.New(value.Summary(v)+" is not a colour.", colorRemedy)
	}
	return scene.Color{R: parts[0], G: parts[1], B: parts[2], A: parts[3]}, nil
}

func (p *program) namedColor(name string) (scene.Color, *fault.Fault) {
	if p.isColor(name) {
		return p.colors[name], nil
	}
	if _, isSprite := stock.Sprite(name); isSprite {
		return scene.Color{}, fault.New(textfmt.Quote(name)+" is an image, not a colour.", "Draw it with image(name, x, y).")
	}
	return scene.Color{}, fault.New("There is no colour called "+textfmt.Quote(name)+".", fault.Suggest(name, colorNames, "%q", colorRemedy))
}

// maxCached limits the caches of colours and images.
const maxCached = 1000

// isColor reports whether a string names a colour, and if so caches it in p.colors.
func (p *program) isColor(name string) bool {
	if _, known := p.colors[name]; known {
		return true
	}
	color, err := scene.ParseColor(name)
	if err != nil {
		return false
	}
	if len(p.colors) >= maxCached {
		clear(p.colors)
	}
	p.colors[name] = color
	return true
}

// imageAsset is an image with its frames.
type imageAsset struct {
	frames sprite.Animation
	scale  float64
}

// frame returns frame n at its default size. The image is treated as a horizontal strip of the
// given number of frames.
func (p imageAsset) frame(n, stripFrames int) scene.Object {
	s := p.frames[wrap(n, len(p.frames))]
	s.Width /= stripFrames
	s.X += wrap(n, stripFrames) * s.Width
	o := s.At(0, 0)
	o.Width, o.Height = o.Width*p.scale, o.Height*p.scale
	return o
}

// findImage returns one of the script's own images, or else a stock sprite.
func (p *program) findImage(name string) (imageAsset, *fault.Fault) {
	found, known := p.images[name]
	if known {
		return found, nil
	}
	if file := findFile(p.code.Images, source.Image, name); file != "" {
		size := p.code.Images[file]
		found = imageAsset{sprite.Animation{{Image: file, Region: scene.Region{Width: size.X, Height: size.Y}}}, 1}
	} else if frames, ok := stock.Sprite(name); ok {
		found = imageAsset{frames, 2}
	} else {
		return found, p.unknownAsset("image", source.Image, name, p.imageNames())
	}
	if len(p.images) < maxCached {
		p.images[name] = found
	}
	return found, nil
}

func (p *program) imageNames() []string {
	return slices.Concat(shortNames(p.code.Images, source.Image), stock.SpriteNames())
}

// findSound returns the ID of one of the script's own sounds, or else of a stock sound.
func (p *program) findSound(name string, music bool) (string, *fault.Fault) {
	kind := "sound"
	names := stock.SoundNames()
	if music {
		kind = "music"
		names = stock.MusicNames()
	}
	if file := findFile(p.code.Sounds, source.Sound, name); file != "" {
		return file, nil
	}
	if slices.Contains(names, name) {
		return name, nil
	}
	return "", p.unknownAsset(kind, source.Sound, name, slices.Concat(shortNames(p.code.Sounds, source.Sound), names))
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

func (p *program) unknownAsset(noun string, kind source.Kind, written string, names []string) *fault.Fault {
	name, inside := source.Clean(written)
	faulty := findFile(p.code.Faults, kind, name)
	switch {
	case !inside:
		return outsideFolder(written)
	case faulty != "":
		return p.missingFile(faulty)
	case source.KindOf(name) == kind:
		return p.missingFile(name)
	}
	// Also suggest the files in the folder that were not loaded because the script never names
	// them.
	for _, file := range slices.Sorted(maps.Keys(p.code.Faults)) {
		if source.KindOf(file) == kind && strings.HasPrefix(file, source.Folders[kind]+"/") {
			names = append(names, shortName(file, kind))
		}
	}
	own := "For your own, put " + source.Folders[kind] + "/" + name + extensions[kind][1] + " beside the script, or give a file's whole name."
	return fault.New("There is no "+noun+" called "+textfmt.Quote(written)+".",
		fault.Suggest(written, names, "%q", own+" Or choose from "+strings.Join(names[:min(len(names), 60)], ", ")+"."))
}
