package load

import (
	"path/filepath"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
)

// maxSettingFile is the largest file that a setting takes, or imports.
const maxSettingFile = 8 << 20

// settingFile is a file given to a FileSetting.
type settingFile struct {
	setting playfield.Setting
	watchedFile
	overridden bool // by a later --set
}

// load returns the setting's checked value. Errors name the file.
func (f *settingFile) load() (string, error) {
	f.states = nil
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
		return err
	}}
}

// convert turns the file's text into a checked value that needs no other file.
func (f *settingFile) convert(text string) (value string, err error) {
	if f.setting.Import != nil {
		if text, err = f.setting.Import(text, f.readLinked); err != nil {
			return "", err
		}
	}
	return f.setting.Check(text)
}

// readLinked reads a file that this one names.
func (f *settingFile) readLinked(name string) (string, error) {
	path, err := files.Linked(filepath.Dir(f.path), name)
	if err != nil {
		return "", err
	}
	f.track(path)
	if err := files.RefuseSpecial(path); err != nil {
		return "", err
	}
	return files.ReadText(path, maxSettingFile)
}
