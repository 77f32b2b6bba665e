package host

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
)

// From the name that a script gives, to one of the game's files.

var nouns = map[source.Kind]string{source.Image: "image", source.Sound: "sound", source.Font: "font", source.Map: "map"}

// search looks beside the script, and then in a folder, where the extension may be left out.
// It returns "" if has accepts none of those files.
func search(kind source.Kind, folder, name string, has func(file string) bool) string {
	name, _ = source.Clean(name)
	if has(name) {
		return name
	}
	name = folder + "/" + name
	if has(name) {
		return name
	}
	for _, extension := range source.Extensions[kind] {
		if has(name + extension) {
			return name + extension
		}
	}
	return ""
}

func isKind(file string, kind source.Kind) bool {
	return source.KindOf(file) == kind || kind == source.Map && strings.EqualFold(path.Ext(file), ".json")
}

// Find returns a file of the game, or "". For Python it then ignores letter case, as Windows and macOS do.
func (a *Assets) Find(kind source.Kind, folder, name string) string {
	file := search(kind, folder, name, func(file string) bool { return a.Source.Media[file] != nil && isKind(file, kind) })
	if file != "" || a.caseless == nil {
		return file
	}
	return a.caseless[search(kind, folder, fold(name), func(file string) bool { return a.caseless[file] != "" && isKind(file, kind) })]
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// FindFile returns the file of an image, a sound, a font or a map, whose short names are those in a folder.
func (a *Assets) FindFile(kind source.Kind, folder, name string) (string, *fault.Fault) {
	if file := a.Find(kind, folder, name); file != "" {
		return file, nil
	}
	return "", a.unknownAsset(kind, folder, name, nil)
}

// FindFont returns the file of a font.
func (a *Assets) FindFont(name string) (string, *fault.Fault) {
	return a.FindFile(source.Font, source.Folders[source.Font], name)
}

// FilesIn returns the paths from a folder of the game's files in it, in order.
func (a *Assets) FilesIn(folder string) (names []string) {
	first, _ := slices.BinarySearch(a.files, folder+"/")
	for _, file := range a.files[first:] {
		name, inside := strings.CutPrefix(file, folder+"/")
		if !inside {
			break
		}
		names = append(names, name)
	}
	return names
}

// shortNames returns the names by which a script can use those of some files that are of a kind.
func shortNames(files []string, kind source.Kind, folder string) (names []string) {
	for _, file := range files {
		if short, inFolder := strings.CutPrefix(file, folder+"/"); inFolder && source.KindOf(file) == kind {
			names = append(names, strings.TrimSuffix(short, path.Ext(short)))
		} else if source.KindOf(file) == kind {
			names = append(names, file)
		}
	}
	return names
}

// unknownAsset explains a name that is neither a file's nor one of stock.
func (a *Assets) unknownAsset(kind source.Kind, folder, written string, stock []string) *fault.Fault {
	name, inside := source.Clean(written)
	faulty := search(kind, folder, name, func(file string) bool { return a.Source.Faults[file] != "" })
	switch {
	case !inside:
		return OutsideFolder(written)
	case faulty != "":
		return a.MissingFile(faulty)
	case source.KindOf(name) == kind:
		return a.MissingFile(name)
	}
	names := slices.Concat(shortNames(a.files, kind, folder), stock)
	// Also suggest the files in the folder that were not loaded because the script never names them.
	unloaded := slices.DeleteFunc(slices.Sorted(maps.Keys(a.Source.Faults)), func(file string) bool { return !strings.HasPrefix(file, folder+"/") })
	names = append(names, shortNames(unloaded, kind, folder)...)
	noun, file := nouns[kind], folder+"/"+name+source.Extensions[kind][0]
	if folder == source.MusicFolder {
		noun = "music"
	}
	remedy := "Put " + file + " beside the script."
	if stock != nil {
		remedy = "For your own, put " + file + " beside the script, or give a file's whole name."
	}
	if len(names) > 0 {
		remedy += " Or choose from " + strings.Join(names[:min(len(names), 60)], ", ") + "."
	}
	return fault.New("There is no "+noun+" called "+textfmt.Quote(written)+".", fault.Suggest(written, names, "%q", remedy))
}
