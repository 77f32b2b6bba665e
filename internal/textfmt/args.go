package textfmt

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// ShellQuote returns a path as it can be typed in a command.
func ShellQuote(path string) string {
	if strings.ContainsAny(path, "$`\"!") { // a shell interprets these even inside double quotes
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	if strings.ContainsAny(path, " &()';|<>*?#") {
		return `"` + path + `"`
	}
	return path
}

// ParseDuration reads a time such as 500ms, or a bare number of seconds.
func ParseDuration(text string) (time.Duration, error) {
	withUnit := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		withUnit += "s"
	}
	parsed, err := time.ParseDuration(withUnit)
	if err != nil || parsed < 0 || parsed > 1000*time.Hour {
		return 0, fmt.Errorf("%s is not a time such as 2s or 500ms", Quote(text))
	}
	return parsed, nil
}
