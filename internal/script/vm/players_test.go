package vm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/vmtest"
)

var dialects = map[string]func(string) *vmtest.Player{"py": vmtest.OpenPython, "star": vmtest.Open}

// duel is the start of a script for two, in either dialect.
const duel = "PLAYERS = 2\ndef setup():\n    game.scores = [0, 0]\n"

func both(first, second vmtest.Input) vmtest.Input {
	first.Others = []vmtest.Input{second}
	return first
}

func TestEachSeatHasItsOwnInput(t *testing.T) {
	const script = duel + `
def on_key(key, player):
    print("key", key, player)
def on_click(x, y, player):
    print("click", x, y, player)
def update():
    for p in range(PLAYERS):
        print(p, held("up", p), pressed("a", player=p), released("up", p), repr(typed(p)).strip("'\""), pointer[p].x)
        game.scores[p] += len(touching(pointer[p], [obj(x=0, y=0, w=9, h=9)]))
`
	for name, open := range dialects {
		p := open(script)
		f := p.Run(
			both(vmtest.Input{Held: []string{"up"}, Pointer: playfield.Pointer{X: 50}}, vmtest.Input{Presses: []string{"a"}, Pointer: playfield.Pointer{X: 3, Y: 4, Down: true}}),
			both(vmtest.Input{Pointer: playfield.Pointer{X: 50}}, vmtest.Input{Held: []string{"up"}, Pointer: playfield.Pointer{X: 5, Y: 4, Down: true}}))
		const want = "key a 1|click 3 4 1|0 True False False  50|1 False True False a 3|0 False False True  50|1 True False False  5"
		if got := strings.Join(p.Printed, "|"); f != nil || got != want || p.State.Scores != [4]int{0, 2} {
			t.Errorf("%s: got %q, %v, %v", name, got, p.State.Scores, f)
		}
	}
}

func TestPygameZeroWithSeats(t *testing.T) {
	p := vmtest.PlayPython(t, `PLAYERS = 2
scores = [0, 0]
def on_key_down(key, player):
    print(key.name, player, keyboard[0].space, keyboard[1].space)
def on_mouse_move(rel, player):
    print(rel, player)
def update():
    for p in range(PLAYERS):
        scores[p] += keyboard[p].left + 10 * keyboard[p][keys.UP]
`, both(vmtest.Input{Held: []string{"left"}}, vmtest.Input{Held: []string{"up"}, Presses: []string{"space"}, Pointer: playfield.Pointer{X: 2}}),
		both(vmtest.Input{Pointer: playfield.Pointer{X: 7}}, vmtest.Input{Pointer: playfield.Pointer{X: 3}}))
	if got := strings.Join(p.Printed, "|"); got != "(2, 0) 1|SPACE 1 False True|(7, 0) 0|(1, 0) 1" || p.State.Scores != [4]int{1, 10} {
		t.Errorf("got %q and %v", got, p.State.Scores)
	}
}

func TestSeatsKeysBecomeButtons(t *testing.T) {
	for script, want := range map[string]string{
		`held("up", 0), held("down", 1), pressed("space", 0)`: "up=up down=down space=south",
		`held(player=0, key="left")`:                          "left=left",
		`keyboard[0].left, keyboard[1][keys.RIGHT]`:           "left=left right=right",
	} {
		p := vmtest.PlayPython(t, "PLAYERS = 2\nscores = [0, 0]\n"+vmtest.Def("update", script))
		var got []string
		for _, action := range p.Program.Layout.Actions {
			if action.Keys != nil {
				got = append(got, action.Name+"="+string(action.Button))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestTheScoresDecide(t *testing.T) {
	for _, c := range []struct {
		lines  string
		status playfield.Status
		warns  bool
	}{
		{"game.scores[0] = 1\nwin()", playfield.Won, false},
		{"game.scores[1] = 1\nwin()", playfield.Over, false},
		{"game.scores[0] = 1\nlose()", playfield.Won, false},
		{"win(1)\ngame.scores[1] = 1", playfield.Over, false},
		{"game.scores[1] = -1\nlose(1)", playfield.Won, false},
		{"win(0)\nwin(1)", playfield.Over, false},
		{"game.scores = (2.0, True)\nlose(0)\nlose(1)", playfield.Won, false},
		{"game.scores = [3, 3]\nlose()", playfield.Over, false},
		{"game.scores = [3, 3]\nwin()", playfield.Over, true},
		{"lose()", playfield.Over, true},
	} {
		for name, open := range dialects {
			p := open(duel + vmtest.Def("update", `held("up", 0)`+"\n"+c.lines))
			f := p.Run(vmtest.Idle(1)...)
			if f != nil || p.State.Status != c.status || (len(p.Printed) > 0) != c.warns {
				t.Errorf("%s %q: got %v, %q, %v", name, c.lines, p.State.Status, p.Printed, f)
			}
		}
	}
}

func TestObservationsNameThePlayer(t *testing.T) {
	const reads = "def on_key(key, player):\n    game.player = \"mine\"\n"
	for observe, want := range map[string]string{
		"":                                      `"scores":[0,0],"player_":"mine"}`,
		"def observe():\n    return {\"x\": 3}": `{"player":1,"x":3}`,
		"def observe(player):\n    return {\"me\": player}": `{"me":1}`,
	} {
		p := vmtest.Play(t, duel+reads+observe, vmtest.Press("space"))
		got, f := p.Machine.Observe(1)
		if f != nil || !strings.HasSuffix(string(got), want) || observe == "" && !strings.HasPrefix(string(got), `{"player":1,`) {
			t.Errorf("%q: got %s, %v", observe, got, f)
		}
	}
	p := vmtest.PlayPython(t, "PLAYERS = 3\nscores = [0] * 3\nfor player in range(3): held('up', player)")
	if got, f := p.Machine.Observe(1); string(got) != `{"player":1,"PLAYERS":3,"scores":[0,0,0],"player_":2}` {
		t.Errorf("got %s, %v", got, f)
	}
}

// Each of these ran before scripts had seats.
func TestScriptsKeepTheirOwnPlayers(t *testing.T) {
	const scores = "def setup():\n    game.scores = [1, 2]\n    game.score = 7\n"
	for _, c := range []struct{ only, script string }{
		{"", "PLAYERS = 2\n" + scores + vmtest.Def("update", `held("w"), held("up")`)},
		{"", "PLAYERS = [\"Ann\", \"Bo\"]\n" + scores + "def on_key(key):\n    win()"},
		{"", "PLAYERS = 9\n" + scores + "def on_key(key, player=0):\n    pass\ndef observe(player):\n    pass"},
		{"", "PLAYERS = 2\n" + scores + "def held(key, player):\n    pass\ndef update():\n    held('up', 1)"},
		{"", "PLAYERS = 2\n" + scores + vmtest.Def("update", "pointer = [1]\npointer[0]\nheld(*['up'])")},
		{"py", "from pad import *\nPLAYERS = 2\n" + scores + "def update():\n    held('up', 1)\n    win(1)\n-- pad.py\ndef held(key, player): pass\ndef win(player): pass"},
		{"py", "PLAYERS = 2\nscore = 7\ndef on_key(key, player): pass\ndef on_key_down(key): on_key(key, 0)"},
		{"py", "PLAYERS = 2\nscore = 7\ndef on_key_down(key, player=1): assert player == 1\ndef update(): keyboard[0], keyboard[keys.W]"},
		{"py", "PLAYERS = 2\nscore = 7\nkeyboard = ['qwerty']\ndef update(): keyboard[0][1], keyboard[0].upper()"},
	} {
		for name, open := range dialects {
			if c.only != "" && c.only != name {
				continue
			}
			p := open(c.script)
			f := p.Run(vmtest.Press("space"))
			if f != nil || p.Info.Players != 1 || p.State.Scores[0] != 7 {
				t.Errorf("%s:\n%s\ngot %d players, %v, %v", name, c.script, p.Info.Players, p.State.Scores, f)
				continue
			}
			if seen, _ := p.Machine.Observe(0); strings.Contains(string(seen), `"player"`) {
				t.Errorf("%s:\n%s\nthe observation is %s", name, c.script, seen)
			}
		}
	}
}

func TestPlayersThatAreNeverNamedGiveAWarning(t *testing.T) {
	for name, open := range dialects {
		p := open(duel + vmtest.Def("update", `held("up")`))
		if f := p.Run(); f != nil || !strings.Contains(fmt.Sprint(p.Info.Hints), "this game has one seat") {
			t.Errorf("%s: got %v, %v", name, p.Info.Hints, f)
		}
	}
}

func TestOneSeatMayBeNamed(t *testing.T) {
	for name, open := range dialects {
		p := open("PLAYERS = 1\ndef setup():\n    game.scores = [4]\ndef on_key(key, player):\n    held('up')\n    win(player)")
		if f := p.Run(vmtest.Press("space")); f != nil || p.State.Scores[0] != 4 || p.State.Status != playfield.Won {
			t.Errorf("%s: got %+v, %v", name, p.State, f)
		}
	}
}
