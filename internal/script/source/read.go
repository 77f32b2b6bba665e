package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/media"
	"github.com/playfield/playfield/internal/words"
)

// Folders says where a kind of file is found without its path or extension.
var Folders = map[Kind]string{Image: "images", Sound: "sounds"}

var (
	// blank is the part of a file's name that the script fills in: "walk%d.png".
	blank = regexp.MustCompile(`%[ds]|\{\w*\}`)
	// uses finds the words that draw on each of the Folders.
	uses = map[Kind]*regexp.Regexp{Image: regexp.MustCompile(`\b(image|tiles)\b`), Sound: regexp.MustCompile(`\b(sound|music)\b`)}
)

// Read gathers the script at a path, every file that its text names, and the
// Folders that it uses. It takes no other, since recordings carry them all. It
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
		tried:  map[string]bool{},
	}
	r.tried[r.Main] = true
	return r.Source, r.addScript(r.Main, text)
}

type reader struct {
	*Source
	folder fs.FS
	note   func(name string)
	tried  map[string]bool
	used   budget
}

func (r *reader) addScript(name, text string) error {
	if err := r.used.spend(len(text), 0); err != nil {
		return err
	}
	text = norm.NFC.String(text) // Starlark's names take é as one letter only
	r.Scripts[name] = text
	for literal := range Strings(text) {
		if named, inside := Clean(literal); !inside || KindOf(named) == Other {
			continue
		} else if blank.MatchString(named) && KindOf(named) != Script {
			r.addMatches(named)
		} else {
			r.add(named)
		}
	}
	for kind := Image; kind <= Sound; kind++ {
		if uses[kind].MatchString(Code(text)) {
			r.addFolder(Folders[kind], kind)
		}
	}
	return nil
}

func (r *reader) addMatches(pattern string) {
	r.note(path.Dir(pattern))
	names, _ := fs.Glob(r.folder, blank.ReplaceAllString(pattern, "*")) // a malformed pattern matches nothing
	for _, name := range names {
		r.add(name)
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
			r.add(name)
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
	if near := words.Nearest(path.Base(name), names); near != "" && near != r.Main {
		return fmt.Errorf("there is no such file, though there is %s", words.Quote(path.Join(path.Dir(name), near)))
	}
	return errors.New("there is no such file")
}
