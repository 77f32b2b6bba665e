package process

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestUnfinishedLinesShowOnlyInLiveOutput(t *testing.T) {
	// A tilde is a long pause, and a bar a short one.
	for _, c := range []struct{ printed, live, whole string }{
		{"a| |b|\n|c|\r\n\n", "a b,c,", "a b,c,"},
		{"wait~ed\n", "wait,ed", "waited"},
		{"wait~\nnext\n", "wait,next", "wait,next"},
		{"a\r~\n", "a", "a"},
		{"a\xe4\xbd~\xa0\n", "a,你", "a你"},
		{".|.|.|.|.|.|\n", ".....,.", "......"},
		{"a|||b\nc|||d\n", "ab,cd", "ab,cd"},
	} {
		for live, want := range map[bool]string{true: c.live, false: c.whole} {
			synctest.Test(t, func(t *testing.T) {
				var lines []string
				o := newOutput(nil, Command{Live: live, Output: func(line string) { lines = append(lines, line) }})
				for part := range strings.SplitSeq(strings.ReplaceAll(c.printed, "~", strings.Repeat("|", 20)), "|") {
					_, _ = io.WriteString(o, part)
					time.Sleep(unfinishedLineDelay * 2 / 9)
				}
				if got := strings.Join(lines, ","); got != want || !slices.Equal(o.tail, strings.Split(c.whole, ",")) {
					t.Errorf("%q with live %v gives %q and the tail %q, want %q", c.printed, live, got, o.tail, want)
				}
			})
		}
	}
}
