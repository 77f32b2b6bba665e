package textfmt

import (
	"regexp"
	"slices"
	"strings"
)

// chainLines separate the exceptions of a chain in a Python traceback.
var chainLines = []string{
	"During handling of the above exception, another exception occurred:",
	"The above exception was the direct cause of the following exception:",
}

var (
	frameLine     = regexp.MustCompile(`^ *File "`)
	bareException = regexp.MustCompile(`^[\w.]+:$`)
)

// ErrorSummary returns the line that best sums up an error of any length, such as a forfeit's
// reason. For a Python traceback that is the line that names the exception, and otherwise the first.
func ErrorSummary(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	exit, exited := strings.CutSuffix(lines[0], " after printing:")
	exception, inTraceback := exceptionLine(lines)
	switch {
	case exited && inTraceback:
		return exit + ": " + exception
	case exited:
		return exit
	}
	return exception
}

// exceptionLine returns the first line after the frames of a chain's last exception, and
// whether it has any frames.
func exceptionLine(lines []string) (line string, hasFrames bool) {
	for i, line := range slices.Backward(lines) {
		if slices.Contains(chainLines, line) {
			lines = lines[i+1:]
			break
		}
	}
	filled := make([]string, 0, len(lines))
	for _, line := range lines {
		if line = strings.TrimPrefix(line, "  | "); strings.TrimSpace(line) != "" { // an exception group has a margin
			filled = append(filled, line)
		}
	}
	if len(filled) == 0 {
		return "", false
	}
	at := 0
	if frame := slices.IndexFunc(filled, frameLine.MatchString); frame >= 0 {
		// "..." stands for the middle of a traceback that was too long.
		if n := slices.IndexFunc(filled[frame+1:], func(line string) bool { return line[0] != ' ' && line != "..." }); n >= 0 {
			at, hasFrames = frame+1+n, true
		}
	}
	line = strings.TrimSpace(filled[at])
	if bareException.MatchString(line) && at+1 < len(filled) { // its message begins with a line break
		line += " " + strings.TrimSpace(filled[at+1])
	}
	return line, hasFrames
}
