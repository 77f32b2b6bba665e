//go:build !js

package script

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/script/vmtest"
)

func TestRunawayScriptsAreStoppedAtTheirLine(t *testing.T) {
	// Whether time or memory runs out first depends on the machine.
	for script, want := range map[string][]*fault.Fault{
		"x = 0\n»while True: x += 1":                                           {fault.InfiniteLoop},
		def("setup", "for i in range(5000):\n    x = i\n»x = [0] * 100000000"): {fault.OutOfMemory, fault.Timeout},
		def("update", "s = 'x'\n»while ticks() == 3: s += s"):                  {fault.OutOfMemory, fault.Timeout, fault.InfiniteLoop},
		def("draw", "x = 0\n»print(all(range(1, 1000000000000)))"):             {fault.Timeout},
	} {
		text, line := vmtest.Marked(script)
		g := start(load(text))
		var track match.Track
		track.Append(playfield.Input{}, 5)
		g.Prefetch(track, 0, 5)
		got, _ := cmp.Or(idle(g, 5).Err(), g.DrawErr()).(*fault.Fault) //nolint:errorlint // it is never wrapped
		if got == nil || got.Line != line || !got.Stopped || !slices.ContainsFunc(want, func(f *fault.Fault) bool { return f.Cause == got.Cause }) {
			t.Errorf("%s\ngives %v", script, got)
		}
	}
	if err := idle(start(load(def("update", "pass"))), 1).Err(); err != nil {
		t.Errorf("the next script fails: %v", err)
	}
}

func TestOnlyARunOfSlowTicksIsStopped(t *testing.T) {
	const slow, quick = 300 * time.Millisecond, time.Millisecond
	for name, c := range map[string]struct {
		step, draw []time.Duration
		want       int
	}{
		"every tick":   {[]time.Duration{slow}, []time.Duration{quick}, 4},
		"every draw":   {[]time.Duration{quick}, []time.Duration{slow}, 4},
		"both":         {[]time.Duration{slow}, []time.Duration{slow}, 2},
		"now and then": {[]time.Duration{3 * slow, quick}, []time.Duration{quick}, 0},
	} {
		var p slowness
		got := 0
		for i := 0; i < 20 && got == 0; i++ {
			if p.tooSlow(vm.Step, c.step[i%len(c.step)]) || p.tooSlow(vm.Draw, c.draw[i%len(c.draw)]) {
				got = i + 1
			}
		}
		if got != c.want {
			t.Errorf("%s: stopped on tick %d, want %d", name, got, c.want)
		}
	}
}
