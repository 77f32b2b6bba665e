package interp_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/interptest"
)

// program is an interpreter that has run a top level.
type program struct {
	*interp.Interp
	t      testing.TB
	file   *interp.File
	output *strings.Builder
}

func start(t testing.TB, source string) *program {
	t.Helper()
	file, err := interptest.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	p := &program{t: t, file: file, output: new(strings.Builder)}
	p.Interp = interp.New(p.options())
	p.must(func() { p.RunMain(file) })
	return p
}

func (p *program) options() interp.Options {
	return interp.Options{Print: func(text string) { p.output.WriteString(text) }}
}

func (p *program) must(f func()) {
	p.t.Helper()
	p.SetSteps(interptest.Steps)
	if err := p.Try(f); err != nil {
		p.t.Fatal(err, err.Stack)
	}
}

// call calls a top-level function, and returns what it prints.
func (p *program) call(name string) string {
	p.t.Helper()
	p.output.Reset()
	p.must(func() { p.Call(p.Main().Get(name)) })
	return strings.TrimSpace(p.output.String())
}

func (p *program) restore(snapshot []byte) {
	p.t.Helper()
	var err error
	if p.Interp, err = interp.Restore(snapshot, p.file, p.options()); err != nil {
		p.t.Fatal(err)
	}
}

func TestKeep(t *testing.T) {
	const game = `
SPEED = 5
score = 0
class Ship:
    made = 0
    size = 1
    def __init__(self):
        self.x, self.armour = 0, 3
        Ship.made += 1
    def move(self):
        self.x += SPEED
class Fast(Ship):
    def move(self):
        super().move()
def bonus():
    return 1
def make_counter():
    n = 0
    def count():
        nonlocal n
        n += 1
        return n
    return count
ship = Fast()
others, seen = [], {ship: "me"}
options = {"lives": 3, "level": 1}
count = make_counter()
calls = []
def update():
    global score
    score += bonus()
    options["level"] += 1
    ship.move()
    others.append(Ship())
    calls.extend([bonus, ship.move, lambda: "old"])
    count()
def show():
    calls[1]()
    print(score, ship.x, ship.armour, Ship.made, others[0].size, options, count(), calls[0](), calls[2](), seen[ship], calls[0] is bonus, isinstance(others[0], Ship))
`
	const unchanged = "1 10 3 2 1 {'lives': 3, 'level': 2} 2 1 old me True True"
	for _, test := range []struct {
		name, from, to, want string
		passedOver           bool
	}{
		{"nothing", "", "", unchanged, false},
		{"a constant", "SPEED = 5", "SPEED = 7", "1 12 3 2 1 {'lives': 3, 'level': 2} 2 1 old me True True", false},
		{"a variable that has changed", "score = 0", "score = 100", unchanged, true},
		{"a stored function", "return 1\n", "return 9\n", "1 10 3 2 1 {'lives': 3, 'level': 2} 2 9 old me True True", false},
		{"a method", "self.x += SPEED", "self.x -= SPEED", "1 0 3 2 1 {'lives': 3, 'level': 2} 2 1 old me True True", false},
		{"a field", "0, 3", "0, 8", "1 10 8 2 1 {'lives': 3, 'level': 2} 2 1 old me True True", true}, // seen holds the ship too, and cannot be merged
		{"a class attribute", "size = 1", "size = 4", "1 10 3 2 4 {'lives': 3, 'level': 2} 2 1 old me True True", false},
		{"an item", `"lives": 3`, `"lives": 9`, "1 10 3 2 1 {'lives': 9, 'level': 2} 2 1 old me True True", false},
		{"a closure", "n += 1", "n += 10", "1 10 3 2 1 {'lives': 3, 'level': 2} 11 1 old me True True", false},
		{"a lambda", `"old"`, `"new"`, "1 10 3 2 1 {'lives': 3, 'level': 2} 2 1 new me True True", false},
		{"a new name for an object", "def show():\n", "target = [ship]\ndef show():\n    print(target[0] is ship)\n", "True\n" + unchanged, false},
		{"a stored function is gone", "bonus", "prize", "", false},
		{"a class is gone", "Fast", "Quick", "", false},
		{"a lambda comes before a stored one", "    ship.move()\n", "    (lambda: 0)()\n", "", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			running, original, edited := start(t, game), start(t, game), start(t, strings.ReplaceAll(game, test.from, test.to))
			running.call("update")
			var snapshot []byte
			var passedOver bool
			var err error
			edited.must(func() { snapshot, passedOver, err = edited.Keep(running.Interp, original.Interp) })
			if cannot := errors.Is(err, interp.ErrCannotKeep); cannot != (test.want == "") {
				t.Fatalf("the error is %v", err)
			} else if cannot {
				return
			}
			edited.restore(snapshot)
			if got := edited.call("show"); got != test.want || passedOver != test.passedOver {
				t.Errorf("got %s, passed over %v\nwant %s, %v", got, passedOver, test.want, test.passedOver)
			}
		})
	}
}

func TestKeepRefusesAWaitingGenerator(t *testing.T) {
	const source = "waves = (n for n in range(3))\ndef update():\n    next(waves)\n"
	running, original, edited := start(t, source), start(t, source), start(t, source)
	running.call("update")
	edited.must(func() {
		if _, _, err := edited.Keep(running.Interp, original.Interp); !errors.Is(err, interp.ErrCannotKeep) {
			t.Errorf("the error is %v", err)
		}
	})
}
