package cli

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/textfmt"
)

// readSettings turns the NAME=VALUE arguments of --set into checked values, with
// files replaced by their content. It also returns those files.
func readSettings(spec *playfield.Spec, arguments []string) (playfield.Values, []*settingFile, error) {
	values := playfield.Values{}
	var read []*settingFile
	for _, argument := range arguments {
		name, value, ok := strings.Cut(argument, "=")
		if !ok {
			return nil, nil, usagef("--set takes NAME=VALUE, not %s", textfmt.Quote(argument))
		}
		setting, err := spec.Setting(name)
		if err != nil {
			return nil, nil, usageError{err}
		}
		for _, earlier := range read {
			earlier.overridden = earlier.overridden || earlier.setting.Name == name
		}
		if namesFile(setting, value) {
			file := &settingFile{setting: setting, trail: trail{path: value}}
			read = append(read, file)
			values[name], err = file.load()
		} else {
			values[name], err = checkValue(setting, value)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return values, read, nil
}

// pathLike matches what is more likely a mistyped path than content.
var pathLike = regexp.MustCompile(`^[^@\n?]*(\.[a-z]{2,5}|[/\\][^@\n?]*\w)$`)

// namesFile reports whether value is meant as a path. A valid value with no
// separator or extension, such as 2, is not, whatever files there are.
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
		return "", usagef("setting %s: %w", setting.Name, err)
	}
	return "", fmt.Errorf("setting %s: there is no file %s, and as a value: %w", setting.Name, textfmt.Quote(value), err)
}
