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
	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/textfmt"
)

// Folders says where a kind of file is found without its path or extension.
var Folders = map[Kind]string{Image: "images", Sound: "sounds"}

var (
	// blank is the part of a file's name that the script fills in: "walk%d.png".
	blank = regexp.MustCompile(`%\d*[ds]|\{\w*\}`)
	// uses finds the words that draw on each of the Folders.
	uses = map[Kind]*regexp.Regexp{Image: regexp.MustCompile(`\b(image|tiles)\b`), Sound: regexp.MustCompile(`\b(sound|music)\b`)}
)

// Read gathers the script at a path and every file that its text names, whole or
// in pieces. It takes no other, since recordings carry them all. It
// calls note before it looks at a file or folder. Only the main script's own
// faults are errors; the others wait until the script asks for the file.
func Read(scriptPath string, note func(path string)) (*Source, error) {
	note(scriptPath)
	if err := files.RefuseSpecial(scriptPath); err != nil {
		return nil, err
	}
	text, err := files.ReadText(scriptPath, MaxScript)
	if err != nil {
		return nil, err
	}
	// A root follows no link that leads out of the folder.
	root, err := os.OpenRoot(filepath.Dir(scriptPath))
	if err != nil {
		return nil, files.Explain(filepath.Dir(scriptPath), err)
	}
	defer func() { _ = root.Close() }()
	r := reader{
		Source: &Source{
			Main:    strings.ToValidUTF8(filepath.Base(scriptPath), "?"),
			Scripts: map[string]string{}, Media: map[string][]byte{}, Faults: map[string]string{},
		},
		folder: root.FS(),
		note:   func(name string) { note(filepath.Join(root.Name(), filepath.FromSlash(name))) },
		tried:  map[string]bool{}, pieces: map[string]bool{}, folders: map[Kind]bool{},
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
	note   func(name string)
	tried  map[string]bool
	used   budget

	// These wait until every script has been read.
	patterns []string
	folders  map[Kind]bool
	pieces   map[string]bool // the scripts' strings, cut at each blank
}

// spelt reports whether a name can be put together from the pieces and digits.
func (r *reader) spelt(name string) bool {
	name = norm.NFC.String(name)
	reached := make([]bool, len(name)+1)
	reached[0] = true
	for from := range len(name) {
		for to := from + 1; reached[from] && to <= len(name); to++ {
			reached[to] = reached[to] || r.pieces[name[from:to]] || strings.Trim(name[from:to], "0123456789/") == ""
		}
	}
	return reached[len(name)]
}

// addIfSpelt takes a file if the scripts can spell one of the names that it goes by.
func (r *reader) addIfSpelt(file string, names ...string) {
	if slices.ContainsFunc(names, r.spelt) {
		r.add(file)
	} else if !r.tried[file] && len(r.Faults) < MaxFiles {
		r.Faults[norm.NFC.String(file)] = "a game takes only the files whose names stand in its text, in quotes"
	}
}

func (r *reader) addScript(name, text string) error {
	if err := r.used.spend(len(text), 0); err != nil {
		return err
	}
	text = norm.NFC.String(text) // Starlark's names take é as one letter only
	r.Scripts[name] = text
	for literal := range Strings(text) {
		named, inside := Clean(literal)
		for _, piece := range slices.Concat(blank.Split(literal, -1), blank.Split(named, -1)) {
			r.pieces[piece] = true
		}
		switch kind := KindOf(named); {
		case !inside || kind == Other:
		case kind != Script && blank.MatchString(named):
			r.patterns = append(r.patterns, named)
		default:
			r.add(named)
		}
	}
	code := Code(text)
	for kind, word := range uses {
		r.folders[kind] = r.folders[kind] || word.MatchString(code)
	}
	return nil
}

func (r *reader) addMatches(pattern string) {
	r.note(path.Dir(pattern))
	names, _ := fs.Glob(r.folder, blank.ReplaceAllString(pattern, "*")) // a malformed pattern matches nothing
	for _, name := range names {
		r.addIfSpelt(name, name)
	}
}

func (r *reader) addFolder(folder string, kind Kind) {
	r.note(folder)
	// A folder that cannot be read is as good as none: the script then hears that its file is missing.
	_ = fs.WalkDir(r.folder, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir():
			r.note(name)
		case KindOf(name) == kind && !strings.HasPrefix(entry.Name(), "."):
			short := name[len(folder)+1:]
			r.addIfSpelt(name, name, short, strings.TrimSuffix(short, path.Ext(short)))
		}
		return nil
	})
}

func (r *reader) add(name string) {
	if r.tried[name] || len(r.tried) > 2*MaxFiles {
		return
	}
	r.tried[name] = true
	r.note(name)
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
	if err = r.used.admit(name, data); err == nil && KindOf(name) == Image {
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
	if near := textfmt.Nearest(path.Base(name), names); near != "" && near != r.Main {
		return fmt.Errorf("there is no such file, though there is %s", textfmt.Quote(path.Join(path.Dir(name), near)))
	}
	return errors.New("there is no such file")
}
