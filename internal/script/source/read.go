package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/files/caseless"
	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/textfmt"
)

// Folders gives the folder in which each kind of file can be named without its path or
// extension.
var Folders = map[Kind]string{Image: "images", Sound: "sounds"}

var (
	// placeholder matches the part of a file name that the script fills in, as in
	// "walk%d.png".
	placeholder = regexp.MustCompile(`%\d*[ds]|\{\w*\}`)
	// folderBuiltins matches the built-ins that look in each of the Folders.
	folderBuiltins = map[Kind]*regexp.Regexp{Image: regexp.MustCompile(`\b(image|tiles)\b`), Sound: regexp.MustCompile(`\b(sound|music)\b`)}
)

// Read loads the script at a path, and every file whose name appears in its string literals,
// whole or in fragments. It loads no other file, since recordings include them all. It calls
// watch before it reads each file or folder. Only a failure to read the main script is an
// error. Other failures are kept in Faults, and reported if the script uses the file.
func Read(scriptPath string, watch func(path string)) (*Source, error) {
	watch(scriptPath)
	if err := files.RefuseSpecial(scriptPath); err != nil {
		return nil, err
	}
	text, err := files.ReadText(scriptPath, MaxScript)
	if err != nil {
		return nil, err
	}
	// An os.Root follows no symbolic link that leads out of the folder.
	root, err := os.OpenRoot(filepath.Dir(scriptPath))
	if err != nil {
		return nil, files.Explain(filepath.Dir(scriptPath), err)
	}
	defer func() { _ = root.Close() }()
	folder := caseless.FS{Base: root.FS()}
	r := reader{
		Source: &Source{
			Main:    strings.ToValidUTF8(filepath.Base(scriptPath), "?"),
			Scripts: map[string]string{}, Media: map[string][]byte{}, Faults: map[string]string{},
		},
		folder: folder,
		watch:  func(name string) { watch(filepath.Join(root.Name(), filepath.FromSlash(folder.Resolve(name)))) },
		tried:  map[string]bool{}, fragments: map[string]bool{}, folders: map[Kind]bool{},
	}
	r.tried[r.Main] = true
	if err := r.addScript(r.Main, text); err != nil {
		return nil, err
	}
	for _, pattern := range r.patterns {
		r.addMatches(pattern)
	}
	for kind := Image; kind <= Sound; kind++ {
		if r.folders[kind] {
			r.addFolder(Folders[kind], kind)
		}
	}
	return r.Source, nil
}

type reader struct {
	*Source
	folder fs.FS
	watch  func(name string)
	tried  map[string]bool
	used   budget

	// These are resolved after every script has been read.
	patterns  []string
	folders   map[Kind]bool
	fragments map[string]bool // the scripts' string literals, split at each placeholder
}

// canCompose reports whether a name is a concatenation of fragments, digits and slashes.
func (r *reader) canCompose(name string) bool {
	name = norm.NFC.String(name)
	reached := make([]bool, len(name)+1)
	reached[0] = true
	for from := range len(name) {
		for to := from + 1; reached[from] && to <= len(name); to++ {
			reached[to] = reached[to] || r.fragments[name[from:to]] || strings.Trim(name[from:to], "0123456789/") == ""
		}
	}
	return reached[len(name)]
}

// addIfComposable adds a file if the scripts can compose any of the names that refer to it.
func (r *reader) addIfComposable(file string, names ...string) {
	if slices.ContainsFunc(names, r.canCompose) {
		r.add(file)
	} else if !r.tried[file] && len(r.Faults) < MaxFiles {
		r.Faults[norm.NFC.String(file)] = "a game takes only the files whose names stand in its text, in quotes"
	}
}

func (r *reader) addScript(name, text string) error {
	if err := r.used.add(len(text), 0); err != nil {
		return err
	}
	text = norm.NFC.String(text) // Starlark accepts é in an identifier only in its composed form
	r.Scripts[name] = text
	for literal := range StringLiterals(text) {
		named, inside := Clean(literal)
		for _, fragment := range slices.Concat(placeholder.Split(literal, -1), placeholder.Split(named, -1)) {
			r.fragments[fragment] = true
		}
		switch kind := KindOf(named); {
		case !inside || kind == Other:
		case kind != Script && placeholder.MatchString(named):
			r.patterns = append(r.patterns, named)
		default:
			r.add(named)
		}
	}
	code := BlankLiterals(text)
	for kind, pattern := range folderBuiltins {
		r.folders[kind] = r.folders[kind] || pattern.MatchString(code)
	}
	return nil
}

func (r *reader) addMatches(pattern string) {
	r.watch(path.Dir(pattern))
	names, _ := fs.Glob(r.folder, placeholder.ReplaceAllString(pattern, "*")) // a malformed pattern matches nothing
	for _, name := range names {
		r.addIfComposable(name, name)
	}
}

func (r *reader) addFolder(folder string, kind Kind) {
	r.watch(folder)
	// An unreadable folder is treated as empty, so the script is told that its file is
	// missing.
	_ = fs.WalkDir(r.folder, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir():
			r.watch(name)
		case KindOf(name) == kind && !strings.HasPrefix(entry.Name(), "."):
			short := name[len(folder)+1:]
			r.addIfComposable(name, name, short, strings.TrimSuffix(short, path.Ext(short)))
		}
		return nil
	})
}

func (r *reader) add(name string) {
	if r.tried[name] || len(r.tried) > 2*MaxFiles {
		return
	}
	r.tried[name] = true
	r.watch(name)
	delete(r.Faults, norm.NFC.String(name))
	if err := r.load(name); err != nil {
		r.Faults[norm.NFC.String(name)] = err.Error()
	}
}

func (r *reader) load(name string) error {
	limit := int64(MaxFile)
	if KindOf(name) == Script {
		limit = MaxScript
	}
	info, err := fs.Stat(r.folder, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return r.missing(name)
	case err != nil:
		return fmt.Errorf("it cannot be opened, or is a link that leads out of the script's folder (%w)", errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return errors.New("it is a folder, device or pipe")
	case info.Size() > limit:
		return fmt.Errorf("it is larger than the limit of %s", files.Size(limit))
	}
	data, err := fs.ReadFile(r.folder, name)
	if err != nil {
		return err
	}
	if KindOf(name) == Script {
		text, err := files.Text(data)
		if err != nil {
			return err
		}
		return r.addScript(name, text)
	}
	err = r.used.addMedia(name, data)
	if err == nil && KindOf(name) == Image {
		_, err = media.DecodeImage(data)
	}
	if err == nil {
		r.Media[norm.NFC.String(name)] = data
	}
	return err
}

func (r *reader) missing(name string) error {
	entries, _ := fs.ReadDir(r.folder, path.Dir(name))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if nearest := textfmt.Nearest(path.Base(name), names); nearest != "" && nearest != r.Main {
		return fmt.Errorf("there is no such file, though there is %s", textfmt.Quote(path.Join(path.Dir(name), nearest)))
	}
	return errors.New("there is no such file")
}
