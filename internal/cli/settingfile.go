package cli

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
)

// maxSettingFile is the largest file that a setting takes, or imports.
const maxSettingFile = 8 << 20

// settingFile is a file given to a FileSetting.
type settingFile struct {
	setting    playfield.Setting
	path       string
	overridden bool // by a later --set
	// seen holds this file and those it asked for, as each was just before it
	// was read.
	seen snapshot
}

// snapshot says how some files stood, by path. A missing one is nil.
type snapshot map[string]fs.FileInfo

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

// note adds a file to those seen.
func (f *settingFile) note(path string) {
	if f.seen == nil {
		f.seen = snapshot{}
	}
	if _, again := f.seen[path]; !again {
		f.seen[path] = stat(path)
	}
}

// stat returns nil for a file that cannot be found; reading it says why.
func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}
