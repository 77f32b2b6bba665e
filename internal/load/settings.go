package load

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// Settings are the checked values of a game's settings, with the files that they came from.
type Settings struct {
	Values   playfield.Values // with each file replaced by its content
	files    []*settingFile
	warnings map[string][]string // by setting, for the value in use
}

// ReadSettings checks a list of NAME=VALUE, as --set takes them. The last value for a name wins.
func ReadSettings(spec *playfield.Spec, assignments []string) (Settings, error) {
	s := Settings{Values: playfield.Values{}, warnings: map[string][]string{}}
	for _, assignment := range assignments {
		name, value, err := SplitAssignment(assignment)
		if err != nil {
			return Settings{}, err
		}
		setting, err := spec.Setting(name)
		if err != nil {
			return Settings{}, usage.Mark(err)
		}
		for _, earlier := range s.files {
			earlier.overridden = earlier.overridden || earlier.setting.Name == name
		}
		if namesFile(setting, value) {
			file := &settingFile{setting: setting, watchedFile: watchedFile{path: value}}
			s.files = append(s.files, file)
			s.Values[name], err = file.load()
			s.warnings[name] = file.namedWarnings()
		} else {
			s.Values[name], err = checkValue(setting, value)
			s.warnings[name] = inlineWarnings(setting, value)
		}
		if err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

// SplitAssignment splits NAME=VALUE.
func SplitAssignment(assignment string) (name, value string, err error) {
	name, value, ok := strings.Cut(assignment, "=")
	if !ok {
		return "", "", usage.Errorf("--set takes NAME=VALUE, not %s", textfmt.Quote(assignment))
	}
	return name, value, nil
}

// Paths returns every file that was read for the settings.
func (s Settings) Paths() (paths []string) {
	for _, file := range s.files {
		paths = append(paths, file.paths()...)
	}
	return paths
}

// Warnings says what the game left out of the values in use.
func (s Settings) Warnings() (warnings []string) {
	for _, name := range slices.Sorted(maps.Keys(s.warnings)) {
		warnings = append(warnings, s.warnings[name]...)
	}
	return warnings
}

// inlineWarnings returns the warnings for a file's content that was given in place of its path.
func inlineWarnings(setting playfield.Setting, value string) []string {
	if setting.Load == nil {
		return nil
	}
	noFiles := func(string) ([]byte, error) { return nil, errors.New("the setting was not given as a file") }
	_, warnings, _ := setting.Load(value, noFiles) // checkValue reports an invalid value
	for i, warning := range warnings {
		warnings[i] = fmt.Sprintf("setting %s: %s", setting.Name, textfmt.Printable(warning))
	}
	return warnings
}

// Watchers returns a watcher for each file whose value is in use.
func (s Settings) Watchers() (watchers []*Watcher) {
	for _, file := range s.files {
		if !file.overridden {
			watchers = append(watchers, file.watcher())
		}
	}
	return watchers
}

// pathLike matches what is more likely a mistyped path than content.
var pathLike = regexp.MustCompile(`^[^@\n?]*(\.[a-z]{2,5}|[/\\][^@\n?]*\w)$`)

// namesFile reports whether value is meant as a path. A valid value with no
// separator or extension, such as 2, is never a path, even if a file has that name.
func namesFile(setting playfield.Setting, value string) bool {
	if setting.Type != playfield.FileSetting {
		return false
	}
	_, invalid := setting.Check(value)
	if _, err := os.Stat(value); err == nil {
		return invalid != nil || strings.ContainsAny(value, `/\.`)
	}
	return invalid != nil && pathLike.MatchString(value) && !strings.Contains(value, "://")
}

func checkValue(setting playfield.Setting, value string) (string, error) {
	checked, err := setting.Check(value)
	switch {
	case err == nil:
		return checked, nil
	case setting.Type != playfield.FileSetting:
		return "", usage.Errorf("setting %s: %w", setting.Name, err)
	}
	return "", fmt.Errorf("setting %s: there is no file %s, and as a value: %w", setting.Name, textfmt.Quote(value), err)
}
