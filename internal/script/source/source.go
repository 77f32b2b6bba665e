// Package source gathers a script and the files that it uses into one value,
// which is all that a script game ever sees of the disk.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/render/typeface"
	"github.com/playfield/playfield/internal/textfmt"
)

// The limits of a script game.
const (
	MaxScript = 1 << 20
	MaxFile   = 16 << 20
	MaxTotal  = 64 << 20
	MaxFiles  = 1000
	MaxPixels = 64 << 20
)

// Source is a script game's files, keyed by their slash-separated paths relative to the main
// script's folder. It is immutable. Its JSON is part of a recording.
type Source struct {
	Main    string            `json:"main"`
	Scripts map[string]string `json:"scripts"`
	Media   map[string][]byte `json:"media,omitempty"` // images, sounds, fonts and data files
	// Start, if set, is the state to begin from in place of running setup.
	Start []byte `json:"start,omitempty"`
	Music string `json:"music,omitempty"` // what is playing at Start
	// Faults gives the reason for each file that was not loaded.
	Faults map[string]string `json:"-"`
	// Skipped lists, in order, what else lies beside a Python script that looks for files. A folder whose
	// contents are unknown ends in a slash. Like Faults, it is for messages, and must not affect a game.
	Skipped []string `json:"-"`
}

// Kind is what a file is, by its extension.
type Kind int

// The kinds of file.
const (
	Other Kind = iota
	Script
	Image
	Sound
	Font
	Map  // a map of the Tiled editor
	Data // text that a script or a map reads
)

// IsPython reports whether a script is in Python, and not in Starlark.
func IsPython(name string) bool { return strings.EqualFold(path.Ext(name), ".py") }

// KindOf returns the kind of the named file.
func KindOf(name string) Kind {
	return kinds[strings.ToLower(path.Ext(name))]
}

// Extensions lists each kind's extensions, in the order in which a name without one is looked
// up. Formats that cannot be used come last. They are listed so that such a file is read, and
// the script is told what it is.
var Extensions = map[Kind][]string{
	Script: {".star", ".py"},
	Font:   inBothCases(".ttf .otf"),
	Map:    inBothCases(".tmx .tmj"),
	Data:   inBothCases(".txt .csv .tsv .json .xml .dat .map .lvl .level .tsx .tsj .tx .tj"),
	Image: slices.Concat(
		inBothCases(".png .jpg .jpeg .gif .bmp .webp"), inBothCases(".jfif .jpe .jif .pjpeg .apng .dib"),
		inBothCases(".heic .heif .avif .jxl .jp2 .tif .tiff .svg .psd .xcf .ase .aseprite .ico .tga .qoi .dds .ppm .pcx")),
	Sound: slices.Concat(
		inBothCases(".wav .mp3 .ogg"), inBothCases(".wave .oga .opus"),
		inBothCases(".flac .m4a .mp4 .aac .mp2 .mid .midi .xm .aif .aiff .wma .webm .weba .caf .au .amr .ac3")),
}

func inBothCases(list string) []string { return strings.Fields(list + " " + strings.ToUpper(list)) }

var kinds = func() map[string]Kind {
	byExtension := map[string]Kind{}
	for kind, extensions := range Extensions {
		for _, extension := range extensions {
			byExtension[extension] = kind
		}
	}
	return byExtension
}()

// Clean turns a file name, as a script writes it, into its key in a Source. It reports false
// for a name that leads out of the script's folder.
func Clean(name string) (string, bool) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	return name, fs.ValidPath(name) && !strings.Contains(name, ":")
}

// Check validates a Source that Read did not make, such as one from a recording.
func (s *Source) Check() error {
	if _, found := s.Scripts[s.Main]; !found || KindOf(s.Main) != Script {
		return errors.New("its main script is missing")
	}
	var used budget
	for name, text := range s.Scripts {
		if len(text) > MaxScript {
			return fmt.Errorf("%s is larger than the limit of %s", textfmt.Quote(name), files.Size(MaxScript))
		}
		if strings.Contains(text, "\r") { // Read removes them, and line numbering relies on that
			return fmt.Errorf("%s has a carriage return in it", textfmt.Quote(name))
		}
		if err := used.add(len(text), 0); err != nil {
			return err
		}
	}
	for name, data := range s.Media {
		if err := used.addMedia(name, data); err != nil {
			return fmt.Errorf("%s: %w", textfmt.Quote(name), err)
		}
	}
	return nil
}

// Extended reports whether the source has more than Starlark, images and sounds, which are
// all that a recording of format version 2 can hold.
func (s *Source) Extended() bool {
	for name := range s.Media {
		if kind := KindOf(name); kind != Image && kind != Sound {
			return true
		}
	}
	return IsPython(s.Main)
}

// Hash adds every file's name and content to h.
func (s *Source) Hash(h *playfield.Hash) {
	h.Text(s.Main)
	h.Text(string(s.Start))
	h.Text(s.Music)
	h.Int(len(s.Scripts), len(s.Media))
	for _, name := range slices.Sorted(maps.Keys(s.Scripts)) {
		h.Text(name)
		h.Text(s.Scripts[name])
	}
	for _, name := range slices.Sorted(maps.Keys(s.Media)) {
		h.Text(name)
		h.Text(string(s.Media[name]))
	}
}

// Equal reports whether two sources hold the same files.
func (s *Source) Equal(other *Source) bool {
	return s.Main == other.Main && maps.Equal(s.Scripts, other.Scripts) && maps.Equal(s.Faults, other.Faults) &&
		maps.EqualFunc(s.Media, other.Media, slices.Equal)
}

// budget counts a Source's files, bytes and pixels against the limits.
type budget struct{ files, bytes, pixels int }

func (b *budget) add(bytes, pixels int) error {
	if b.files >= MaxFiles || b.bytes+bytes > MaxTotal || b.pixels+pixels > MaxPixels {
		return fmt.Errorf("the game's files are past the limit of %d files, %s and %d million pixels; move those that it does not use out of its folders",
			MaxFiles, files.Size(MaxTotal), MaxPixels>>20)
	}
	*b = budget{b.files + 1, b.bytes + bytes, b.pixels + pixels}
	return nil
}

// addMedia checks that an image, a sound or a font is of the kind that its extension says, and counts
// it. A sound that would be silent passes: the game works without it, and gets a warning.
func (b *budget) addMedia(name string, data []byte) error {
	switch KindOf(name) {
	case Image:
		size, err := media.ImageSize(data)
		if err != nil {
			return err
		}
		return b.add(len(data), size.X*size.Y)
	case Sound:
		if err := media.CheckSound(data); err != nil && !errors.Is(err, media.ErrUnplayable) {
			return err
		}
		return b.add(len(data), 0)
	case Font:
		if _, err := typeface.Parse(data); err != nil {
			return err
		}
		return b.add(len(data), 0)
	case Script:
		return errors.New("a script cannot be used as a data file")
	default:
		return b.add(len(data), 0)
	}
}
