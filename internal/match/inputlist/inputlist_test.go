package inputlist_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/match/inputlist"
)

var spec = &playfield.Spec{Actions: []playfield.ActionSpec{{Name: "left", Tap: true}, {Name: "fire"}}}

func TestAnActionIsPressedWhenItStartsBeingHeld(t *testing.T) {
	got, err := inputlist.Parse(spec, "# start\n\n3 fire + left  \n2\tleft # still held\n1 -\n1 left")
	want := match.Track{
		{End: 1, Input: playfield.Input{Held: 3, Presses: []playfield.Action{1, 0}}},
		{End: 3, Input: playfield.Input{Held: 3}},
		{End: 5, Input: playfield.Input{Held: 1}},
		{End: 6},
		{End: 7, Input: playfield.Input{Held: 1, Presses: []playfield.Action{0}}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFaultsGiveLineCauseAndRemedy(t *testing.T) {
	for line, want := range map[string]string{
		"left":                     `line 2: "left" is not a number of ticks`,
		"0 left":                   "from 1 up",
		"-3 left":                  "from 1 up",
		"3":                        `or "-" for none`,
		"3 left fire":              `joined by "+"`,
		"3 left+":                  `joined by "+"`,
		"3 K_LEFT":                 `Did you mean "left"?`,
		"3 jump":                   `line 2: unknown action "jump"; choose from: left, fire`,
		"99999999999999999999 -":   "longer than the limit",
		"60000000 -\n60000000 -\n": "line 3: the list is longer than the limit",
	} {
		if _, err := inputlist.Parse(spec, "1 -\n"+line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestAKeyUnderAnotherNameIsSuggestedIfTheGameHearsIt(t *testing.T) {
	for name, want := range map[string]string{"return": `"enter"?`, "esc": `"escape"?`} {
		for _, events := range []bool{false, true} {
			_, err := inputlist.Parse(&playfield.Spec{Actions: spec.Actions, Events: events}, "1 "+name)
			if err == nil || strings.HasSuffix(err.Error(), want) != events {
				t.Errorf("%s with events %t gives %v", name, events, err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1 left+fire\n# c\n20 -")
	f.Fuzz(func(t *testing.T, text string) {
		track, err := inputlist.Parse(spec, text)
		if err != nil && !strings.HasPrefix(err.Error(), "line ") || track.Ticks() < 0 || track.Ticks() > inputlist.MaxTicks {
			t.Errorf("%d ticks, %v", track.Ticks(), err)
		}
	})
}

func TestThePointerStaysWhereItIsPut(t *testing.T) {
	spec := &playfield.Spec{Name: "a", Pointer: true}
	track, err := inputlist.Parse(spec, "2 - @3, -4,down\n1 -\n")
	if err != nil || track.At(1).Pointer != (playfield.Pointer{X: 3, Y: -4, Down: true}) || track.At(2).Pointer != (playfield.Pointer{X: 3, Y: -4}) {
		t.Errorf("got %v, %v", track, err)
	}
	for _, text := range []string{"1 - @3", "@1,2", "1 - @1,2,up", "1 - @99999999999,1"} {
		if _, err := inputlist.Parse(spec, text); err == nil {
			t.Errorf("%q passes", text)
		}
	}
	if _, err := inputlist.Parse(&playfield.Spec{}, "1 - @1,2"); err == nil {
		t.Error("a game without a pointer takes one")
	}
}
