package replay

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
)

var games = []*playfield.Spec{blocks.Spec()}

var library = Library{Games: games, NewSource: script.NewSource}

func recordBot(t testing.TB, ticks int) (*match.Match, *Recorder) {
	t.Helper()
	setup, _ := games[0].Setup(1<<63+1, playfield.Values{"mode": "endless", "board": "GGGG..GGGG"})
	seat, _ := match.BotSeat(games[0], "dellacherie", 0, 0)
	m := match.New(games[0], setup, []match.Seat{seat})
	recorder := Record(m)
	m.Run(t.Context(), ticks)
	return m, recorder
}

func encoded(t testing.TB, r *Recorder) string {
	t.Helper()
	data, err := r.Recording().Encode()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func open(t testing.TB, text string) (*Timeline, error) {
	recording, err := library.Decode(text)
	if err != nil {
		return nil, err
	}
	return recording.Play(t.Context())
}

func TestARecordingGivesTheSameResult(t *testing.T) {
	for _, ticks := range []int{0, 1, checkInterval, 1300} {
		m, recorder := recordBot(t, ticks)
		timeline, err := open(t, encoded(t, recorder))
		if err != nil || !reflect.DeepEqual(timeline.Result(), m.Result()) {
			t.Errorf("%d ticks: %v", ticks, err)
		}
	}
}

func TestEveryPartOfAnInputIsKept(t *testing.T) {
	var track match.Track
	track.Append(playfield.Input{Held: 5, Presses: []playfield.Action{3, 1, 3}, Pointer: playfield.Pointer{X: -4, Y: 9, Down: true}, Value: -7, HasValue: true}, 2)
	track.Append(playfield.Input{HasValue: true}, 1)
	lines := formatTrack(games[0], track)
	if got, want := strings.Join(lines, "|"), "2 left+soft_drop !hard_drop+right+hard_drop @-4,9,true =-7|1 - =0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if back, err := parseTrack(games[0], lines); err != nil || !reflect.DeepEqual(back, track) {
		t.Errorf("got %+v, %v", back, err)
	}
}

func TestAnyWayOfReachingATickGivesTheSameState(t *testing.T) {
	_, recorder := recordBot(t, 1300)
	timeline, err := open(t, encoded(t, recorder))
	if err != nil {
		t.Fatal(err)
	}
	for _, snapshots := range [][]snapshot{timeline.snapshots.list, nil} {
		timeline.snapshots.list = snapshots
		for _, tick := range []int{1300, 0, 299, 300, 301, 1299, 5, 900, 899, 1300} {
			m, _ := recordBot(t, tick)
			if err := timeline.Seek(tick); err != nil || match.Hash(timeline.Game()) != match.Hash(m.Game) {
				t.Errorf("tick %d differs with %d snapshots: %v", tick, len(snapshots), err)
			}
		}
	}
}

func TestARewoundMatchRecordsAsIfItHadStoppedThere(t *testing.T) {
	for _, tick := range []int{0, 1, checkInterval - 1, checkInterval, checkInterval + 1, 1300} {
		_, long := recordBot(t, 1300)
		_, short := recordBot(t, tick)
		if err := long.Rewind(tick); err != nil || encoded(t, long) != encoded(t, short) {
			t.Errorf("tick %d: %v", tick, err)
		}
	}
}

// editWithChecksum changes a recording and gives it a valid checksum.
func editWithChecksum(t testing.TB, text string, change func(*file)) string {
	t.Helper()
	f, err := library.decodeFile(text)
	if err != nil {
		t.Fatal(err)
	}
	change(f)
	f.Checksum = f.checksum()
	data, _ := json.Marshal(f)
	return string(data)
}

func TestEachKindOfDamageHasItsMessage(t *testing.T) {
	_, recorder := recordBot(t, 1300)
	good := encoded(t, recorder)
	for _, c := range []struct{ text, want string }{
		{"", "not a Playfield recording"},
		{`{"format": "other"}`, "not a Playfield recording"},
		{good[:len(good)/2], "truncated"},
		{good + "x", "not valid JSON"},
		{strings.Replace(good, "!left", "!right", 1), "altered"},
		{strings.Replace(good, "dellacherie", "me", 1), "altered"},
		{strings.Replace(good, `"das": "166"`, `"das": "16"`, 1), "altered"},
		{strings.Replace(good, `"rules": 1`, `"rules": "1"`, 1), `line 5: field "rules" cannot be a JSON string`},
		{`{"format": "playfield-recording", "version": 4, "players": 7}`, "format version 4, newer"},
		{editWithChecksum(t, good, func(f *file) { f.Rules = 9 }), "version 9 of the rules of blocks"},
		{editWithChecksum(t, good, func(f *file) { f.Game = "chess" }), `unknown game "chess"`},
		{editWithChecksum(t, good, func(f *file) { f.Seed++ }), "between ticks 0 and 600"},
		{editWithChecksum(t, good, func(f *file) { f.Checks[2].Hash = "0" }), "between ticks 1200 and 1300"},
		{editWithChecksum(t, good, func(f *file) { f.Checks = nil }), "no state hashes"},
		{editWithChecksum(t, good, func(f *file) { f.Players = nil }), "0 players"},
		{editWithChecksum(t, good, func(f *file) { f.Settings["board"] = "GG" }), "setting board"},
		{editWithChecksum(t, good, func(f *file) { f.Players[0].Inputs = []string{"5 -"} }), "cover 5 ticks of 1300"},
		{editWithChecksum(t, good, func(f *file) { f.Players[0].Inputs = []string{"999999999999 -"} }), "limit"},
	} {
		_, err := open(t, c.text)
		if _, typed := errors.AsType[*Error](err); !typed || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "%!") {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	_, recorder := recordBot(f, 30)
	f.Add(encoded(f, recorder))
	f.Fuzz(func(t *testing.T, text string) {
		if json.Unmarshal([]byte(text), &file{}) == nil {
			text = editWithChecksum(t, text, func(*file) {}) // to get past the checksum
		}
		recording, err := library.Decode(text)
		if err != nil {
			return
		}
		data, err := recording.Encode()
		if _, again := library.Decode(string(data)); err != nil || again != nil {
			t.Errorf("what was read cannot be written and read again: %v, %v", err, again)
		}
	})
}
