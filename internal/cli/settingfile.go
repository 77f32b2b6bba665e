package cli

import (
	"path/filepath"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/web/session"
)

// maxSettingFile is the largest file that a setting takes, or imports.
const maxSettingFile = 8 << 20

// settingFile is a file given to a FileSetting.
type settingFile struct {
	setting playfield.Setting
	trail
	overridden bool // by a later --set
}

// load returns the setting's checked value. Errors name the file.
func (f *settingFile) load() (string, error) {
	f.seen = nil
	f.note(f.path)
	text, err := files.ReadText(f.path, maxSettingFile)
	if err != nil {
		return "", err
	}
	value, err := f.convert(text)
	return value, files.Explain(f.path, err)
}

func watchSettings(settingFiles []*settingFile) (watchers []*watcher) {
	for _, f := range settingFiles {
		read := func(into *session.Reload) (err error) {
			into.Value, err = f.load()
			return err
		}
		if !f.overridden {
			watchers = append(watchers, &watcher{file: &f.trail, last: f.seen, setting: f.setting.Name, read: read})
		}
	}
	return watchers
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
	f.note(path)
	if err := files.RefuseSpecial(path); err != nil {
		return "", err
	}
	return files.ReadText(path, maxSettingFile)
}
