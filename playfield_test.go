package playfield_test

import (
	"hash/fnv"
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

func TestRandIsSplitMix64(t *testing.T) {
	r := playfield.NewRand(0)
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := r.Uint64(); got != want {
			t.Fatalf("got %x, want %x", got, want)
		}
	}
}

func TestRandCoversItsRangeEvenly(t *testing.T) {
	r := playfield.NewRand(1)
	counts := map[int]int{}
	for range 50_000 {
		counts[r.Between(-2, 2)]++
	}
	for n := -2; n <= 2; n++ {
		if counts[n] < 9600 || counts[n] > 10400 || len(counts) != 5 {
			t.Fatalf("counts are %v, want about 10000 for each of -2 to 2", counts)
		}
	}
	if r.IntN(0) != 0 || r.IntN(-5) != 0 {
		t.Error("an empty range must give 0")
	}
}

func TestHashIsFNVOfAnExplicitEncoding(t *testing.T) {
	var h playfield.Hash
	h.Int(-2)
	h.Bool(true, false)
	h.Text("hi")
	want := fnv.New64a()
	want.Write([]byte("\xfe\xff\xff\xff\xff\xff\xff\xff" + "\x01\x00" + "\x02\x00\x00\x00\x00\x00\x00\x00hi"))
	if h.Sum() != want.Sum64() {
		t.Errorf("got %x, want %x", h.Sum(), want.Sum64())
	}
}

func sampleSpec() *playfield.Spec {
	return &playfield.Spec{
		Name: "sample", Rules: 2, Players: 1, TickRate: 60,
		Actions: []playfield.ActionSpec{{Name: "go"}},
		Settings: []playfield.Setting{
			{Name: "size", Type: playfield.IntSetting, Default: "3", Min: 1, Max: 9},
			{Name: "walls", Type: playfield.BoolSetting, Default: "false"},
			{Name: "mode", Type: playfield.ChoiceSetting, Default: "easy", Choices: []playfield.Choice{{Value: "easy"}, {Value: "hard"}}},
		},
		New: func(playfield.Setup) playfield.Game { return nil },
	}
}

func TestSetupFillsDefaultsAndNormalises(t *testing.T) {
	setup, err := sampleSpec().Setup(7, playfield.Values{"size": " 05", "walls": "TRUE"})
	if s := setup.Settings; err != nil || s["size"] != "5" || s.Int("size") != 5 || !s.Bool("walls") || s["mode"] != "easy" || setup.Rules != 2 {
		t.Errorf("got %+v, %v", setup, err)
	}
}

func TestSetupSaysWhatIsValid(t *testing.T) {
	for given, want := range map[[2]string]string{
		{"sise", "3"}:   "choose from: size, walls, mode",
		{"size", "10"}:  "from 1 to 9",
		{"size", "1.5"}: "whole number",
		{"walls", "2"}:  "true or false",
		{"mode", "mad"}: "choose from: easy, hard",
	} {
		if _, err := sampleSpec().Setup(0, playfield.Values{given[0]: given[1]}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", given, err, want)
		}
	}
}

func TestEachPlayerCanHaveAValue(t *testing.T) {
	spec := sampleSpec()
	spec.Players, spec.Settings[0].PerPlayer = 3, true
	for given, want := range map[string]string{
		"4": "4: 4 4 4", "4, 04": "4: 4 4 4", "4,05": "4,5: 4 5 5", "1,2,3": "1,2,3: 1 2 3",
		"1,,3": "use a whole number", "1,10": "from 1 to 9", "1,2,3,4": "got 4 values, one for each player, but this mode has 3",
	} {
		setup, err := spec.Setup(0, playfield.Values{"size": given})
		s := setup.Settings
		got := s["size"] + ": " + s.For("size", 0) + " " + s.For("size", 1) + " " + s.For("size", 2)
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s and %v, want %s", given, got, err, want)
		}
	}
}

func TestValidate(t *testing.T) {
	if err := sampleSpec().Validate(); err != nil {
		t.Fatal(err)
	}
	for want, corrupt := range map[string]func(*playfield.Spec){
		"Name is":              func(s *playfield.Spec) { s.Name = "my game" },
		"New is nil":           func(s *playfield.Spec) { s.New = nil },
		"Players 0":            func(s *playfield.Spec) { s.Players = 0 },
		"TickRate":             func(s *playfield.Spec) { s.TickRate = 0 },
		`action "go"`:          func(s *playfield.Spec) { s.Actions = append(s.Actions, s.Actions[0]) },
		`action "a+b"`:         func(s *playfield.Spec) { s.Actions[0].Name = "a+b" },
		`setting "size"`:       func(s *playfield.Spec) { s.Settings[1].Name = "size" },
		`phrase ["Go"]`:        func(s *playfield.Spec) { s.Phrases = playfield.Phrases{{"en", "de"}, {"Go"}} },
		`has "mad"`:            func(s *playfield.Spec) { s.Actions[0].Modes = []string{"hard", "mad"} },
		"difficulty hard":      func(s *playfield.Spec) { s.Difficulties = []playfield.Difficulty{{Name: "hard", Bot: "nobody"}} },
		"must be a Preference": func(s *playfield.Spec) { s.Settings[0].Prominent = true },
		"default of setting":   func(s *playfield.Spec) { s.Settings[0].Default = "0" },
	} {
		spec := sampleSpec()
		corrupt(spec)
		if err := spec.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
