package flags

import (
	"slices"
	"strings"
	"testing"
)

func TestMLGamesFlagsInEverySpelling(t *testing.T) {
	for _, line := range []string{
		"-1 -f 60 --nd -i a.py game -l 2",
		"--one-shot --fps=60 --no-display --input-ai a.py game -l 2",
		"-1f60 --no -ia.py -- game -l 2",
		"-1f 60 --nd -i=a.py game -l 2",
		"--one --f 60 --no-d --in=a.py game -l 2",
	} {
		var f Flags
		base, later, extra := f.optionSets()
		_, rest, err := parseOptions(strings.Fields(line), base, later, extra)
		if err != nil || !f.OneShot || f.FPS != 60 || !f.NoDisplay || !slices.Equal(f.inputs, []string{"a.py"}) || strings.Join(rest, " ") != "game -l 2" {
			t.Errorf("%s: got %+v, %q and %v", line, f, rest, err)
		}
	}
	for line, want := range map[string]string{
		"-f":         "-f needs a value",
		"-i -1":      "-i needs a value",
		"-p -5":      `"-5" is not a whole number`,
		"--nd=yes":   "takes no value",
		"--progress": "could be --progress-folder or --progress-frame-frequency",
		"--seeed 1":  "did you mean --seed?",
		"-1x":        `unknown flag "-x"`,
	} {
		var f Flags
		base, later, extra := f.optionSets()
		if _, _, err := parseOptions(strings.Fields(line), base, later, extra); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
