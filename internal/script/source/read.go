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
var Folders = map[Kind]string{Image: "images", Sound: "sounds", Font: "fonts", Map: "maps"}

// MusicFolder is a second folder of sounds, for those that are played as music.
const MusicFolder = "music"

// Read loads the script at a path, and the files that it can use: those whose names appear in
// its string literals, whole or in fragments, and for Python also the modules that it imports
// and the contents of the asset folders. It loads no other file, since recordings include them
// all. It calls watch before it reads each file or folder. Only a failure to read the main
// script is an error. Other failures are kept in Faults, and reported if the script uses the file.
func Read(scriptPath string, watch func(path string)) (*Source, error) {
	watch(scriptPath)
	if err := files.RefuseSpecial(scriptPath); err != nil {
		return nil, err
	}
	data, err := files.Read(scriptPath, MaxScript)
	if err != nil {
		return nil, err
	}
	// An os.Root follows no symbolic link that leads out of the folder.
	root, err := os.OpenRoot(filepath.Dir(scriptPath))
	if err != nil {
		return nil, files.Explain(filepath.Dir(scriptPath), err)
	}
	defer func() { _ = root.Close() }()
	src, err := gather(root.FS(), strings.ToValidUTF8(filepath.Base(scriptPath), "?"), data, func(name string) {
		watch(filepath.Join(root.Name(), filepath.FromSlash(name)))
	})
	if err != nil {
		return nil, files.Explain(scriptPath, err)
	}
	return src, nil
}

// ReadFS is Read for a script at the top of a file system in memory.
func ReadFS(folder fs.FS, main string) (*Source, error) {
	data, err := fs.ReadFile(folder, main)
	switch {
	case err != nil || KindOf(main) != Script || strings.Contains(main, "/"):
		return nil, fmt.Errorf("there is no script %s to run", textfmt.Quote(main))
	case len(data) > MaxScript:
		return nil, fmt.Errorf("%s is larger than the limit of %s", textfmt.Quote(main), files.Size(MaxScript))
	}
	src, err := gather(folder, main, data, func(string) {})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", main, err)
	}
	return src, nil
}

// gather decodes the main script, and adds the files of a folder that it can use.
func gather(base fs.FS, main string, data []byte, watch func(name string)) (*Source, error) {
	text, err := decodeScript(main, data)
	if err != nil {
		return nil, err
	}
	folder := caseless.FS{Base: base}
	r := reader{
		Source: &Source{Main: main, Scripts: map[string]string{}, Media: map[string][]byte{}, Faults: map[string]string{}},
		folder: folder, python: IsPython(main), watch: func(name string) { watch(folder.Resolve(name)) },
		tried: map[string]bool{main: true}, fragments: map[string]bool{}, words: map[string]bool{}, listings: map[string][]fs.DirEntry{},
		listed: map[string]bool{},
	}
	if err := r.addScript(main, text); err != nil {
		return nil, err
	}
	r.addNamed()
	return r.Source, nil
}

type reader struct {
	*Source
	folder fs.FS
	python bool
	watch  func(name string)
	tried  map[string]bool
	used   budget

	listings map[string][]fs.DirEntry // by folder
	listed   map[string]bool          // the answers of isListed

	// These are resolved after every script has been read.
	literals  []string        // cleaned as file names
	fragments map[string]bool // the string literals, split at each placeholder
	words     map[string]bool // the names in the code
}

var (
	word        = regexp.MustCompile(`\w+`)
	callInField = regexp.MustCompile(`\{[^{}\n]*\([^{}\n]*\}`)
)

func (r *reader) addScript(name, text string) error {
	if err := r.used.add(len(text), 0); err != nil {
		return err
	}
	r.Scripts[name] = text
	code, literals := BlankLiterals(text), slices.Collect(StringLiterals(text))
	words := word.FindAllString(code, -1)
	if r.python { // an f-string's fields are code too
		for _, field := range callInField.FindAllString(strings.Join(literals, "\n"), -1) {
			literals = slices.AppendSeq(literals, StringLiterals(field))
			words = append(words, word.FindAllString(BlankLiterals(field), -1)...)
		}
	}
	for _, literal := range literals {
		named, inside := Clean(placeholder.ReplaceAllString(literal, "{}"))
		for _, fragment := range slices.Concat(placeholder.Split(literal, -1), placeholder.Split(named, -1)) {
			r.fragments[norm.NFC.String(fragment)] = true
		}
		switch {
		case !inside:
		case KindOf(named) != Script:
			r.literals = append(r.literals, named)
		case !r.python && !IsPython(named):
			r.add(named)
		}
	}
	for _, found := range words {
		r.words[found] = true
	}
	if r.python {
		r.addImports(name, code)
	}
	return nil
}

func (r *reader) add(name string) {
	if r.tried[name] || len(r.tried) > maxEntries {
		return
	}
	r.tried[name] = true
	if r.used.files >= MaxFiles { // so that a huge folder is neither read nor polled
		r.Faults[norm.NFC.String(name)] = r.used.add(0, 0).Error()
		return
	}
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
		text, err := decodeScript(name, data)
		if err != nil {
			return err
		}
		return r.addScript(name, text)
	}
	err = r.used.addMedia(name, data)
	if err == nil && KindOf(name) == Image {
		_, err = media.DecodeImage(data)
	}
	if err != nil {
		return err
	}
	r.Media[norm.NFC.String(name)] = data
	if IsMap(name, data) {
		r.addMapFiles(name, data)
	}
	return nil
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
