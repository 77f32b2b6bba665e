package flags

import (
	"strings"
	"testing"
)

func parse(t *testing.T, line string) *Command {
	t.Helper()
	t.Chdir("../runner/testdata")
	c, err := Parse("playfield", "", strings.Fields(line))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestArgsLeaveOutPlayfieldsOwnFlags(t *testing.T) {
	c := parse(t, "--seed 3 -1f 60 --json -i a.py --python=py -- catch --ticks 9 --apples 2 --no-open")
	if got := strings.Join(c.Args, " "); got != "-1f 60 -i a.py -- catch --apples 2" {
		t.Errorf("got %s", got)
	}
}

func TestTheFrameRateIsClamped(t *testing.T) {
	for given, want := range map[string]int{"0": 1, "-5": 1, "60": 60, "1000": 300} {
		t.Run(given, func(t *testing.T) {
			if c := parse(t, "-f "+given+" -i a.py catch"); c.FPS != want || (c.Warnings == nil) != (given == "60") {
				t.Errorf("got %d and %q", c.FPS, c.Warnings)
			}
		})
	}
}
