package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/words"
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

// readLinked reads a file that this one names. The name may come from a stranger,
// so it reaches no device, pipe or other machine.
func (f *settingFile) readLinked(name string) (string, error) {
	// Windows also reaches the network through /??/UNC/host.
	if slashed := strings.ReplaceAll(name, `\`, "/"); strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/") {
		return "", fmt.Errorf("%s: network paths are not followed; copy the file to this computer", words.Printable(name))
	}
	path := filepath.FromSlash(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(f.path), path)
	}
	if err := refuseSpecial(path, f.note(path)); err != nil {
		return "", err
	}
	return files.ReadText(path, maxSettingFile)
}

// note adds a file to those seen, and returns how it stands.
func (f *settingFile) note(path string) fs.FileInfo {
	if f.seen == nil {
		f.seen = snapshot{}
	}
	info := stat(path)
	if _, again := f.seen[path]; !again {
		f.seen[path] = info
	}
	return info
}

// stat returns nil for a file that cannot be found; reading it says why.
func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

func refuseSpecial(path string, info fs.FileInfo) error {
	if info != nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: this is a folder, device or pipe; name an ordinary file", path)
	}
	return nil
}
