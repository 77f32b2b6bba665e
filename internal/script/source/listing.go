package source

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// What a Python game finds when it looks for files, and what it does not.

// readsData reports whether the scripts may read a data file, or ask about one.
func (r *reader) readsData() bool {
	return r.python && r.uses("open") || r.listsFolders() ||
		r.usesPaths("read_text", "read_bytes", "exists", "isfile", "is_file", "isdir", "is_dir", "getsize")
}

func (r *reader) listsFolders() bool {
	return r.usesPaths("listdir", "iterdir", "glob", "rglob", "walk")
}

func (r *reader) usesPaths(functions ...string) bool {
	return r.python && r.uses("os", "pathlib") && r.uses(functions...)
}

// isListed reports whether the scripts may list a subfolder, which they must name. The main script's own
// folder never counts, since private files may lie there.
func (r *reader) isListed(folder string) bool {
	if folder == "." || !r.listsFolders() {
		return false
	}
	if listed, known := r.listed[folder]; known {
		return listed
	}
	isNamed := func(name string) bool {
		return slices.ContainsFunc(r.literals, func(literal string) bool {
			rest, inside := strings.CutPrefix(literal, name+"/")
			return literal == name || inside && strings.ContainsAny(rest, "*?") && (!strings.Contains(rest, "/") || rest[0] == '*')
		})
	}
	descends := r.uses("rglob", "walk") || slices.ContainsFunc(r.literals, func(literal string) bool { return strings.Contains(literal, "*/") })
	r.listed[folder] = isNamed(folder) || r.isListed(path.Dir(folder)) && (descends || isNamed(path.Base(folder)))
	return r.listed[folder]
}

// noteSkipped fills in Skipped. It looks only into the folders that the game has files from, or that it lists.
func (r *reader) noteSkipped() {
	fold := func(name string) string { return strings.ToLower(norm.NFC.String(name)) }
	taken := map[string]bool{}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(r.Media)), maps.Keys(r.Scripts)) {
		for ; name != "."; name = path.Dir(name) {
			taken[fold(name)] = true
		}
	}
	_ = fs.WalkDir(r.folder, ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read gets no warning
		switch {
		case len(r.Skipped) >= maxEntries:
			return fs.SkipAll
		case err != nil || name == "." || taken[fold(name)]:
		case entry.IsDir() && !r.isListed(name):
			r.Skipped = append(r.Skipped, norm.NFC.String(name)+"/")
			return fs.SkipDir
		default:
			r.Skipped = append(r.Skipped, norm.NFC.String(name))
		}
		return nil
	})
	slices.Sort(r.Skipped)
}
