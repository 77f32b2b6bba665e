package load

import (
	"path/filepath"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

// maxSettingFile is the largest file that a setting takes, or imports.
const maxSettingFile = 8 << 20

// settingFile is a file given to a FileSetting.
type settingFile struct {
	setting playfield.Setting
	watchedFile
	overridden bool     // by a later --set
	warnings   []string // of the last load
}

// load returns the setting's checked value. Errors name the file.
func (f *settingFile) load() (string, error) {
	f.states, f.warnings = nil, nil
	f.track(f.path)
	text, err := files.ReadText(f.path, maxSettingFile)
	if err != nil {
		return "", err
	}
	value, err := f.convert(text)
	return value, files.Explain(f.path, err)
}

func (f *settingFile) watcher() *Watcher {
	return &Watcher{file: &f.watchedFile, last: f.states, setting: f.setting.Name, read: func(into *Change) (err error) {
		into.Value, err = f.load()
		into.Warnings = f.namedWarnings()
		return err
	}}
}

// namedWarnings returns the warnings with the file's path in front.
func (f *settingFile) namedWarnings() (named []string) {
	for _, warning := range f.warnings {
		named = append(named, f.path+": "+warning)
	}
	return named
}

// convert turns the file's text into a checked value that needs no other file.
func (f *settingFile) convert(text string) (value string, err error) {
	var warnings []string
	switch {
	case f.setting.Load != nil:
		text, warnings, err = f.setting.Load(text, func(name string) ([]byte, error) { return readLinked(f, name, files.Read) })
	case f.setting.Import != nil:
		text, err = f.setting.Import(text, func(name string) (string, error) { return readLinked(f, name, files.ReadText) })
	}
	if err != nil {
		return "", err
	}
	for _, warning := range warnings {
		f.warnings = append(f.warnings, textfmt.Printable(warning))
	}
	return f.setting.Check(text)
}

// readLinked reads a file that f names, as bytes or as text.
func readLinked[T any](f *settingFile, name string, read func(path string, limit int64) (T, error)) (content T, err error) {
	path, err := files.Linked(filepath.Dir(f.path), name)
	if err != nil {
		return content, err
	}
	f.track(path)
	if err := files.RefuseSpecial(path); err != nil {
		return content, err
	}
	return read(path, maxSettingFile)
}
