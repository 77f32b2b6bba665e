package source

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/tiled"
)

// Which images, sounds, fonts and data files belong to a game.

// maxEntries limits the files that are considered in one walk of a folder.
const maxEntries = 20 * MaxFiles

// NotNamed is the reason in Faults for a file that the scripts do not seem to use.
const NotNamed = "a game takes only the files whose names stand in its text, in quotes"

// placeholder matches the part of a file name that the script fills in, as in "walk%d.png"
// and f"level{n + 1:02}.txt".
var placeholder = regexp.MustCompile(`%\d*[ds]|\{[^{}]*\}`)

// assetFolder is a folder whose files have short names. A Starlark game looks in it only if it
// has one of the words that use it.
type assetFolder struct {
	name  string
	kind  Kind
	words []string
}

var assetFolders = []assetFolder{
	{Folders[Image], Image, []string{"image", "image_size", "tiles"}},
	{Folders[Font], Font, []string{"font"}},
	{Folders[Sound], Sound, []string{"sound", "music"}},
	{MusicFolder, Sound, []string{"music"}},
	{Folders[Map], Map, []string{"tilemap"}},
}

func (r *reader) uses(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return r.words[word] })
}

// addNamed adds the files in order of how surely the game uses them, so that those which a
// limit leaves out are the least likely to be missed.
func (r *reader) addNamed() {
	for _, name := range r.literals {
		if !placeholder.MatchString(name) && r.wants(name) {
			r.add(name)
		}
	}
	for _, name := range r.literals {
		if kind := KindOf(name); placeholder.MatchString(name) && kind != Other && kind != Data && r.wants(name) {
			r.addMatches(name)
		}
	}
	if r.readsData() {
		r.addDataFiles()
	}
	var unnamed []string
	for _, folder := range assetFolders {
		whole := r.python && folder.kind != Map
		if !whole && !r.uses(folder.words...) {
			continue
		}
		for _, name := range r.list(folder) {
			short := name[len(folder.name)+1:]
			if !r.addIfComposable(name, name, short, strings.TrimSuffix(short, path.Ext(short))) && whole {
				unnamed = append(unnamed, name)
			}
		}
	}
	for _, name := range unnamed {
		r.add(name)
	}
	if r.python && r.uses("open", "os", "pathlib") {
		r.noteSkipped()
	}
}

// wants reports whether the game has a use for the file that a string names.
func (r *reader) wants(name string) bool {
	switch kind := KindOf(name); {
	case kind == Image || kind == Sound:
		return true
	case kind == Font:
		return r.python || r.uses("font")
	case (kind == Map || isJSON(name)) && r.uses("tilemap"):
		return true
	case !r.readsData() || IsHidden(name):
		return false
	case kind != Other:
		return true
	}
	// Most strings are not file names, so one with an unknown extension counts only if the file exists.
	info, err := fs.Stat(r.folder, name)
	return err == nil && info.Mode().IsRegular()
}

// IsHidden reports whether a file, or a folder that it is in, has a name that starts with a dot.
func IsHidden(name string) bool { return strings.Contains("/"+name, "/.") }
func isJSON(name string) bool   { return strings.EqualFold(path.Ext(name), ".json") }

// canCompose reports whether a name is a concatenation of fragments, digits and slashes, in
// which at most maxLetters of the fragments are single letters.
func (r *reader) canCompose(name string, maxLetters int) bool {
	name = norm.NFC.String(name)
	letters := slices.Repeat([]int{maxLetters + 1}, len(name)+1) // the fewest that reach each index
	letters[0] = 0
	for from := range len(name) {
		for to := from + 1; letters[from] <= maxLetters && to <= len(name); to++ {
			switch piece := name[from:to]; {
			case strings.Trim(piece, "0123456789/") == "":
				letters[to] = min(letters[to], letters[from])
			case !r.fragments[piece]:
			case len(piece) == 1 && piece != "_" && piece != "-" && piece != ".":
				letters[to] = min(letters[to], letters[from]+1)
			default:
				letters[to] = min(letters[to], letters[from])
			}
		}
	}
	return letters[len(name)] <= maxLetters
}

// addIfComposable adds a file if the scripts can compose any of the names that refer to it.
func (r *reader) addIfComposable(file string, names ...string) bool {
	if slices.ContainsFunc(names, func(name string) bool { return r.canCompose(name, len(name)) }) {
		r.add(file)
		return true
	}
	r.leaveOut(file)
	return false
}

func (r *reader) leaveOut(file string) {
	if !r.tried[file] && len(r.Faults) < MaxFiles {
		r.Faults[norm.NFC.String(file)] = NotNamed
	}
}

func (r *reader) addMatches(pattern string) {
	r.watch(path.Dir(pattern))
	names, _ := fs.Glob(r.folder, placeholder.ReplaceAllString(pattern, "*")) // a malformed pattern matches nothing
	for _, name := range names {
		r.addIfComposable(name, name)
	}
}

// list returns the files of an asset folder's kind, including those in its subfolders.
func (r *reader) list(folder assetFolder) (names []string) {
	r.watch(folder.name)
	r.walk(folder.name, func(string) bool { return true }, func(name string) {
		if KindOf(name) == folder.kind {
			names = append(names, name)
		}
	})
	return names
}

// addDataFiles adds the data files whose paths the scripts can compose. A game that has the
// alphabet among its strings could spell any name, so single letters hardly count.
func (r *reader) addDataFiles() {
	const maxLetters = 1
	composable := func(name string) bool { return r.canCompose(name, maxLetters) }
	enter := func(folder string) bool {
		return composable(folder) || r.isListed(folder) || slices.ContainsFunc(r.literals, func(name string) bool { return strings.HasPrefix(name, folder+"/") })
	}
	// One data file may name another, as a list of levels does.
	for scanned := map[string]bool{}; ; {
		r.walk(".", enter, func(name string) {
			switch kind := KindOf(name); {
			case kind != Data && kind != Map:
			case composable(name) || r.isListed(path.Dir(name)):
				r.add(name)
			default:
				r.leaveOut(name)
			}
		})
		known := len(r.fragments)
		for name, data := range r.Media {
			if KindOf(name) == Data && !scanned[name] {
				scanned[name] = true
				r.addMentions(data)
			}
		}
		if len(r.fragments) == known {
			return
		}
	}
}

var fileMention = regexp.MustCompile(`[\pL\pN_/-]+\.[a-z]+`)

// addMentions makes fragments of the data files' names in a text, with and without their extensions.
func (r *reader) addMentions(text []byte) {
	for _, found := range fileMention.FindAll(text[:min(len(text), MaxScript)], -1) {
		if name := string(found); KindOf(name) == Data || KindOf(name) == Map {
			r.fragments[name], r.fragments[strings.TrimSuffix(name, path.Ext(name))] = true, true
		}
	}
}

// walk visits the files under a folder that are not hidden, and watches the folders that it
// enters. An unreadable folder is treated as empty, so the script is told that its file is missing.
func (r *reader) walk(top string, enter func(folder string) bool, visit func(name string)) {
	entries := 0
	_ = fs.WalkDir(r.folder, top, func(name string, entry fs.DirEntry, err error) error {
		entries++
		switch hidden := name != top && IsHidden(name); {
		case entries > maxEntries:
			return fs.SkipAll
		case err != nil:
		case !entry.IsDir():
			if !hidden {
				visit(name)
			}
		case name != top && (hidden || !enter(name)):
			return fs.SkipDir
		default:
			r.watch(name)
		}
		return nil
	})
}

// IsMap reports whether a file is a Tiled map, by its name or, for JSON, by its content.
func IsMap(name string, data []byte) bool {
	return KindOf(name) == Map || isJSON(name) && tiled.Resembles(string(data))
}

// Beside returns the key of a file that a map refers to. It reports false for one outside the
// script's folder.
func Beside(mapName, reference string) (string, bool) {
	name, inside := Clean(path.Join(path.Dir(mapName), reference))
	return norm.NFC.String(name), inside && !path.IsAbs(reference)
}

// ParseMap reads a map. file returns a tileset or a template by its key.
func ParseMap(name string, data []byte, file func(name string) ([]byte, error)) (*tiled.Map, error) {
	text, err := files.Text(data)
	if err != nil {
		return nil, err
	}
	return tiled.Parse(text, func(reference string) (string, error) {
		other, inside := Beside(name, reference)
		if !inside {
			return "", errors.New("it is outside the script's folder")
		}
		content, err := file(other)
		return string(content), err
	})
}

// File returns the content of one of the Media, or the reason why it is not there.
func (s *Source) File(name string) ([]byte, error) {
	if data, found := s.Media[name]; found {
		return data, nil
	}
	if reason := s.Faults[name]; reason != "" {
		return nil, errors.New(reason)
	}
	return nil, errors.New("there is no such file")
}

// addMapFiles adds a map's tilesets and templates, and the images that it shows. A map that
// does not parse is reported when the script loads it.
func (r *reader) addMapFiles(name string, data []byte) {
	parsed, err := ParseMap(name, data, func(other string) ([]byte, error) {
		if KindOf(other) == Data && !IsHidden(other) {
			r.add(other)
		}
		return r.File(other)
	})
	if err != nil {
		return
	}
	addImage := func(picture tiled.Image) {
		if file, inside := Beside(name, picture.Path); inside && KindOf(file) == Image {
			r.add(file)
		}
	}
	tiles := map[int]bool{0: true}
	addTile := func(tile tiled.Tile) {
		if !tiles[tile.ID()] {
			tiles[tile.ID()] = true
			addImage(parsed.Info(tile).Image)
		}
	}
	for _, layer := range parsed.Layers {
		addImage(layer.Image)
		for _, cell := range layer.Cells {
			addTile(cell.Tile)
		}
		for _, object := range layer.Objects {
			addTile(object.Tile)
		}
	}
}
