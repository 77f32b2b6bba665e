package replay

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

func TestJunkIsRefusedInLittleMemory(t *testing.T) {
	const n = 400_000
	for _, junk := range []string{
		`"players":[` + strings.Repeat("{},", n) + "{}]",
		`"PLAYERS":[` + strings.Repeat("null,", n) + `0],"players":[]`,
		`"checks":[` + strings.Repeat("{},", n) + "{}]",
		`"settings":{` + strings.Repeat(`"\"":"",`, n) + `"":""}`,
		`"script":{"media":{` + strings.Repeat(`"a":"",`, n) + `"":""}}`,
		`"players":[{"inputs":[` + strings.Repeat("0,", MaxRuns+1) + "0]}]",
	} {
		text := `{"format":"playfield-recording","version":1,` + junk + "}"
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := library.Decode(text)
		runtime.ReadMemStats(&after)
		times := int(after.TotalAlloc-before.TotalAlloc) / len(text)
		if err == nil || !strings.Contains(err.Error(), "too many") && !strings.Contains(err.Error(), "limit") || times > 6 {
			t.Errorf("%.20s: got %v, after allocating %d times its size", junk, err, times)
		}
	}
}

func TestALongGameKeepsTheStartThatFits(t *testing.T) {
	const room = 200_000
	var track match.Track
	for tick := range 2000 {
		track.Append(playfield.Input{
			Held: 3, Presses: slices.Repeat([]playfield.Action{5}, 20+tick%2),
			Pointer: playfield.Pointer{X: math.MinInt32, Y: math.MinInt32}, Value: math.MinInt32, HasValue: true,
		}, 1)
	}
	setup, _ := games[0].Setup(0, playfield.Values{"mode": "research", "queue": strings.Repeat("T", 10_000)})
	m := match.New(games[0], setup, []match.Seat{{Player: track}})
	recorder := Record(m)
	recorder.maxSize = room
	m.Run(t.Context(), 300)
	if err := recorder.Rewind(100); err != nil {
		t.Fatal(err)
	}
	m.Run(t.Context(), track.Ticks())
	text := encoded(t, recorder)
	if len(text) > room+1000 || len(text) < room*9/10 {
		t.Errorf("the file has %d bytes, with room for %d", len(text), room)
	}
	if timeline, err := open(t, text); err != nil || timeline.Len() >= m.Tick {
		t.Errorf("the start of %d ticks does not play: %v", m.Tick, err)
	}
}

func TestOnlyWholeNumbersAreRead(t *testing.T) {
	for _, line := range []string{"1 - =0x10", "1 - =0.5", "1 - =", "1 - 5", "1 - =0 x", "1 - @0,0x1,true", "1 - @0,0,truer", "1 - @0,0", "1 - =4294967296"} {
		if _, in, err := parseRun(games[0], line); err == nil {
			t.Errorf("%q was read as %+v", line, in)
		}
	}
}
