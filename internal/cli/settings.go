package cli

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/words"
)

// maxSettingFile is the largest file that a setting takes.
const maxSettingFile = 8 << 20

// readSettings turns the NAME=VALUE arguments of --set into checked values, with
// files replaced by their content.
func readSettings(spec *playfield.Spec, arguments []string) (playfield.Values, error) {
	values := playfield.Values{}
	for _, argument := range arguments {
		name, value, ok := strings.Cut(argument, "=")
		if !ok {
			return nil, usagef("--set takes NAME=VALUE, not %s", words.Quote(argument))
		}
		setting, err := spec.Setting(name)
		if err != nil {
			return nil, usageError{err}
		}
		if values[name], err = readSetting(setting, value); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// pathLike matches what is more likely a mistyped path than content.
var pathLike = regexp.MustCompile(`^[^@\n?]*(\.[a-z]{2,5}|[/\\][^@\n?]*\w)$`)

func readSetting(setting playfield.Setting, value string) (string, error) {
	isFile := setting.Type == playfield.FileSetting
	if _, err := os.Stat(value); isFile && err == nil {
		return readSettingFile(setting, value)
	}
	checked, err := setting.Check(value)
	switch {
	case err == nil:
		return checked, nil
	case !isFile:
		return "", usagef("setting %s: %w", setting.Name, err)
	case pathLike.MatchString(value) && !strings.Contains(value, "://"):
		return readSettingFile(setting, value) // to say why it cannot be opened
	}
	return "", fmt.Errorf("setting %s: there is no file %s, and as a value: %w", setting.Name, words.Quote(value), err)
}

func readSettingFile(setting playfield.Setting, path string) (string, error) {
	text, err := files.ReadText(path, maxSettingFile)
	if err != nil {
		return "", err
	}
	checked, err := setting.Check(text)
	return checked, files.Explain(path, err)
}
