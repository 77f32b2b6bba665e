package keys_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match/inputlist"
)

func setOf(t *testing.T, names string) (set keys.Set) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		key, found := keys.Find(name)
		if !found {
			t.Fatalf("there is no key %q", name)
		}
		set.Add(key)
	}
	return set
}

func specOf(layout *keys.Layout) *playfield.Spec {
	return &playfield.Spec{Name: "game", Actions: layout.Actions, Events: layout.Events, Pointer: layout.Pointer}
}

// describe gives a tick's events, and in brackets the keys that on_key gets.
func describe(in *keys.Input) string {
	var words []string
	for _, event := range in.Events {
		word := map[bool]string{true: "+", false: "-"}[event.Down] + event.Key
		if event.Char != 0 {
			word += ":" + string(event.Char)
		}
		words = append(words, word)
	}
	for _, key := range in.Presses {
		words = append(words, "("+key.Name()+")")
	}
	return strings.Join(words, " ")
}

func TestInputListsBecomeEvents(t *testing.T) {
	layout := keys.NewLayout(keys.Usage{Pressed: setOf(t, "tab mouse_right"), Held: setOf(t, "left"), AnyPress: true})
	for list, want := range map[string]string{
		"2 left\n1 a":                       "+ArrowLeft (left)||-ArrowLeft +KeyA:a (a)",
		"1 rshift+a\n1 f7+tab":              "+ShiftRight +KeyA:A (shift) (a)|-ShiftRight -KeyA +F7 +Tab (tab)",
		`1 - "é#," @1,2 # "not this"`:       "+:é - +Digit3:# -Digit3 +Comma:, -Comma (3)",
		"1 mouse_right @5,5\n2 - @5,5,down": "+MouseRight (mouse_right)|-MouseRight +MouseLeft|",
	} {
		track, err := inputlist.Parse(specOf(layout), list)
		if err != nil {
			t.Fatal(err)
		}
		var in keys.Input
		var ticks []string
		for tick := range track.Ticks() {
			in = layout.Read(&in, track.At(tick))
			ticks = append(ticks, describe(&in))
		}
		if got := strings.Join(ticks, "|"); got != want {
			t.Errorf("%q gives %q, want %q", list, got, want)
		}
	}
}

func TestAPersonsEventsKeepTheirOrderAndAreNotDoubled(t *testing.T) {
	layout := keys.NewLayout(keys.Usage{Held: setOf(t, "left right"), Events: true, Pointer: true})
	const left, right = 0, 1
	in := layout.Read(new(keys.Input), &playfield.Input{Held: 1 << left})
	if !in.IsDown(left) || len(in.Events) > 0 {
		t.Errorf("a key that was down at the start gives %q", describe(&in))
	}
	in = layout.Read(&in, &playfield.Input{
		Held: 1 << right, Presses: []playfield.Action{right}, Pointer: playfield.Pointer{Down: true}, Keys: []string{"ArrowRight"},
		Events: []playfield.Event{{Key: "ArrowRight", Down: true}, {Key: "ArrowLeft"}, {Key: keys.MouseLeft, Down: true}, {Key: keys.MouseLeft}},
	})
	if got, want := describe(&in), "+ArrowRight -ArrowLeft +MouseLeft -MouseLeft (right)"; got != want || !in.Released(left) {
		t.Errorf("got %q, want %q", got, want)
	}
	in = layout.Read(&in, new(playfield.Input)) // as after a pause
	if got := describe(&in); got != "-ArrowRight" {
		t.Errorf("letting go of everything gives %q", got)
	}
}

func TestAScriptThatNamesNoFurtherKeyHasOnlyTheBasicOnes(t *testing.T) {
	layout := keys.NewLayout(keys.Usage{AnyPress: true, Mentioned: setOf(t, "x end escape")})
	if len(layout.Actions) != keys.Basic || layout.Events || layout.Actions[0].Name != "x" || !layout.Actions[1].Spare {
		t.Errorf("the layout is %+v", layout)
	}
	for _, list := range []string{"1 tab", `1 - "a"`} {
		if _, err := inputlist.Parse(specOf(layout), list); err == nil {
			t.Errorf("%q is accepted", list)
		}
	}
}

func TestKeysBeyondTheActionsStillArrive(t *testing.T) {
	layout := keys.NewLayout(keys.Usage{Held: setOf(t, strings.Join(keys.Names, " "))})
	track, err := inputlist.Parse(specOf(layout), "1 f12")
	if err != nil || len(layout.Actions) != 64 {
		t.Fatal(err, len(layout.Actions))
	}
	f12, _ := keys.Find("f12")
	if in := layout.Read(new(keys.Input), track.At(0)); !in.Held(f12) || !slices.Equal(in.Presses, []keys.Key{f12}) {
		t.Errorf("got %q", describe(&in))
	}
}

func TestRemapKeepsAKeyThatIsNoLongerAnAction(t *testing.T) {
	from := specOf(keys.NewLayout(keys.Usage{Held: setOf(t, "z tab")}))
	to := specOf(keys.NewLayout(keys.Usage{Held: setOf(t, "a z"), Events: true}))
	in := keys.Remap(from, to, &playfield.Input{Held: 0b11, Presses: []playfield.Action{1, 0}})
	if got := fmt.Sprintf("%d %d %s", in.Held, in.Presses, in.Keys); got != "2 [1] [Tab]" {
		t.Errorf("got %s", got)
	}
}

func TestOtherNamesForKeys(t *testing.T) {
	for attribute, want := range map[string]string{"RETURN": "enter", "K_1": "1", "k_a": "a", "KP_7": "kp7", "kp_enter": "kp_enter", "LSHIFT": "lshift"} {
		if key, found := keys.FromPygame(attribute); !found || key.Name() != want {
			t.Errorf("%s is %s, want %s", attribute, key.Name(), want)
		}
	}
	for name, want := range map[string]string{",": "comma", " ": "space", "Esc": "escape", "ArrowLeft": "left", "A": "a", "Control": "ctrl"} {
		if got := keys.Remedy(name); !strings.Contains(got, `"`+want+`"`) {
			t.Errorf("the remedy for %q is %s", name, got)
		}
	}
}
