package replay

import (
	"reflect"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

var eventsGame = &playfield.Spec{Actions: []playfield.ActionSpec{{Name: "a"}}, Events: true, Pointer: true}

func FuzzEvents(f *testing.F) {
	f.Add("1 a !a @1,2,true =3 *KeyA+MouseRight ^+KeyA:65,+MouseRight:0:-1:2,+:233,-Tab")
	f.Add("1 - *Nothing")
	f.Add("1 - ^+KeyA:10,")
	f.Fuzz(func(t *testing.T, line string) {
		track, err := parseTrack(eventsGame, []string{line})
		if err != nil {
			return
		}
		lines := formatTrack(eventsGame, track)
		again, err := parseTrack(eventsGame, lines)
		if err != nil || !reflect.DeepEqual(track, again) || len(lines[0]) > sizeOfRun(eventsGame, &track[0].Input) {
			t.Errorf("%q is written as %q: %v", line, lines, err)
		}
	})
}

func TestEventsAreStoredInOrder(t *testing.T) {
	var track match.Track
	track.Append(playfield.Input{Keys: []string{"F1"}, Events: []playfield.Event{{Key: "F1", Down: true}, {Key: "MouseLeft", X: 4}, {Down: true, Char: 'é'}}}, 1)
	if got, want := formatTrack(eventsGame, track)[0], "1 - *F1 ^+F1,-MouseLeft:0:4,+:233"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, line := range []string{"1 - *F99", "1 - *F1+F1", "1 - ^F1", "1 - ^+", "1 - ^+F1:x", "1 - ^+F1:7"} {
		if _, err := parseTrack(eventsGame, []string{line}); err == nil {
			t.Errorf("%q is accepted", line)
		}
	}
}
