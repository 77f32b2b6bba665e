package pgzero_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/match/inputlist"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/vmtest"
)

func readBehaviour(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/behaviour/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// startGame starts a game that has the images box, of 20 by 10 pixels, and tall, of 9 by 30.
func startGame(t testing.TB, text, inputs string, settings playfield.Values) *match.Match {
	t.Helper()
	src := vmtest.Source("game.py", text)
	for name, size := range map[string]image.Point{"box": {20, 10}, "tall": {9, 30}} {
		var file bytes.Buffer
		_ = png.Encode(&file, image.NewGray(image.Rectangle{Max: size})) // a buffer takes every write
		src.Media["images/"+name+".png"] = file.Bytes()
	}
	loaded := script.Load(src)
	if loaded.Fault != nil {
		t.Fatal(loaded.Fault)
	}
	track, err := inputlist.Parse(loaded.Spec, inputs)
	if err != nil {
		t.Fatal(err)
	}
	setup, err := loaded.Spec.Setup(1, settings)
	if err != nil {
		t.Fatal(err)
	}
	return match.New(loaded.Spec, setup, []match.Seat{{Player: track}})
}

// printedBy plays a match to its end. With restore, each tick starts from a snapshot.
func printedBy(t *testing.T, m *match.Match, restore bool) string {
	t.Helper()
	lines := m.Game.(match.Printer).Printed()
	for {
		if restore {
			m.Game = m.Game.(playfield.Cloner).Clone()
		}
		if !m.Step() {
			break
		}
		lines = append(lines, m.Game.(match.Printer).Printed()...)
	}
	if err := m.Err(); err != nil {
		t.Fatal(err)
	}
	return strings.Join(lines, "\n") + "\n"
}

// warningLine matches the warning for what Pygame Zero drops in silence.
var warningLine = regexp.MustCompile(`(?m)^Warning: The clock did not call .*\n`)

// Each .out file is what the program printed under Pygame Zero 1.3 and pygame 2.6.1, at 60 frames a second.
func TestProgramsPrintWhatTheyDoUnderPygameZero(t *testing.T) {
	for name, inputs := range map[string]string{"rects": "1 -", "actors": "1 -", "clock": "28 -", "hooks": readBehaviour(t, "inputs.txt")} {
		t.Run(name, func(t *testing.T) {
			var hashes [2]string
			for i, restore := range []bool{false, true} {
				m := startGame(t, readBehaviour(t, name+".py"), inputs, nil)
				if got, want := warningLine.ReplaceAllString(printedBy(t, m, restore), ""), readBehaviour(t, name+".out"); got != want {
					t.Errorf("with snapshots %t, it printed\n%s\nwant\n%s", restore, got, want)
				}
				hashes[i] = match.Hash(m.Game)
			}
			if hashes[0] != hashes[1] {
				t.Error("snapshots change the final state")
			}
		})
	}
}

func TestWhatIsIgnoredIsWarnedOfOnce(t *testing.T) {
	m := startGame(t, "def update():\n    clock.schedule(lambda: print('called'), 0)\n    Actor('box', x=3)\n"+
		"def fire(a):\n    print('called')\nclock.schedule(fire, 0)", "5 -", nil)
	lines := strings.Split(printedBy(t, m, false), "\n")
	if len(lines) != 4 || !strings.Contains(lines[0], "game.py:6: fire will not be called") ||
		!strings.Contains(lines[1], "ignores x=") || !strings.Contains(lines[2], "did not call <lambda>") {
		t.Errorf("it printed %q", lines)
	}
}

func TestAnErrorInATimerEndsOnlyThatTimer(t *testing.T) {
	for _, start := range []string{
		"clock.schedule_interval(shoot, 0)", "clock.each_tick(shoot)", "animate(Actor('box'), duration=0.01, x=1, on_finished=shoot)",
	} {
		m := startGame(t, "def shoot(dt=0):\n    print('shot')\n    sheels.pop()\nshells = []\ndef update():\n    print('update')\n"+start, "5 -", nil)
		got := printedBy(t, m, true)
		if strings.Count(got, "shot") != 1 || strings.Count(got, "update") != 5 ||
			!strings.Contains(got, "Warning: game.py:3: ") || !strings.Contains(got, "Did you mean shells?") {
			t.Errorf("%s printed\n%s", start, got)
		}
	}
}

func TestATimerStillExitsAndMeetsTheLimits(t *testing.T) {
	const start = "\nclock.schedule(stop, 0)"
	if p := vmtest.PlayPython(t, "def stop(): exit()"+start, vmtest.Idle(1)...); p.State.Status != playfield.Over {
		t.Errorf("after exit, the status is %v", p.State.Status)
	}
	if f := vmtest.OpenPython("def stop():\n    while True: pass" + start).Run(vmtest.Idle(1)...); f == nil || !f.Stopped {
		t.Errorf("an endless loop gives %v", f)
	}
}

func TestAChangeOfSizeIsWarnedOfOnce(t *testing.T) {
	m := startGame(t, "HEIGHT = 100\ndef update():\n    global HEIGHT\n    HEIGHT += 1", "5 -", nil)
	if got := printedBy(t, m, false); strings.Count(got, "keeps the size") != 1 {
		t.Errorf("it printed %q", got)
	}
}

func TestObservationsShowKeysByNameAndTheFieldsOfSubclasses(t *testing.T) {
	p := vmtest.PlayPython(t, "class Ball(Rect):\n    pass\nball = Ball(1, 2, 3, 4)\nball.speed = 5\nturns = {keys.UP: keys.LEFT}")
	got, f := p.Machine.Observe(0)
	if want := `{"ball":{"class":"Ball","x":1,"y":2,"w":3,"h":4,"speed":5},"turns":{"UP":"LEFT"}}`; f != nil || string(got) != want {
		t.Errorf("the observation is %s, %v\nwant %s", got, f, want)
	}
}

func TestStorageStartsFromTheSetupAndIsKept(t *testing.T) {
	m := startGame(t, `storage["best"] = storage.get("best", 0) + 1
storage.setdefault("names", []).append(("é", 2.0, None, {1: True}))
storage.save()
storage.clear()
storage.load()
print(storage)

def on_key_down():
    storage["actor"] = Actor("box")
`, "1 space", playfield.Values{"storage": `{"best": 4}`})
	setting, kept, err := m.Game.(match.Keeper).Kept()
	if want := `{"best":5,"names":[["é",2.0,null,{"1":true}]]}`; setting != "storage" || kept != want || err != nil {
		t.Errorf("it keeps %s=%s, %v", setting, kept, err)
	}
	if got := printedBy(t, m, true); got != "{'best': 5, 'names': [['é', 2.0, None, {'1': True}]]}\n" {
		t.Errorf("it printed %s", got)
	}
	if _, _, err := m.Game.(match.Keeper).Kept(); err == nil || !strings.Contains(err.Error(), "Actor") {
		t.Errorf("keeping an Actor gives %v", err)
	}
	if _, err := m.Spec.Setup(1, playfield.Values{"storage": "[1]"}); err == nil {
		t.Error("storage may start as a list")
	}
}

func TestMistakesAreExplainedAtTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		`»Actor("hero", 10, 20)`:                                     "(100, 50)",
		`»Actor("hero", toplfet=(1, 2))`:                             "Did you mean topleft?",
		`»Actor("hero").colliderect((1, 2))`:                         "use collidepoint",
		`»Actor("hero").colliderect([Rect(0, 0, 1, 1)] * 3)`:         "use collidelist",
		`»Actor("hero").collidepoint(Actor("hero"))`:                 ".center",
		`»Actor("hero", anchor=("top", "left"))`:                     `The first is "left"`,
		`»animate(Actor("hero"), "linaer", x=1)`:                     `Did you mean "linear"?`,
		`»animate(Actor("hero"), pos=5)`:                             "cannot be animated",
		"def f():\n    pass\n»clock.schedule(f(), 1)":                "without brackets",
		"x = 1\n»def on_mouse_down(position):\n    pass":             "pos",
		"def update():\n»    print(keyboard.shift)":                  "keyboard.lshift",
		"»print(keys.ENTER)":                                         "keys.RETURN",
		"»print(mouse.pos)":                                          "on_mouse_move(pos)",
		"import pygame\n»class A(pygame.sprite.Sprite): pass":        "Use Actors",
		"import pygame\nwhile True:\n»    pygame.event.get()":        "game loop of your own",
		"»from pgzero.runner import main":                            "pgzrun.go()",
		"from pgzero.clock import Clock\nclock: Clock\n»Clock()":     "clock.schedule",
		"»from pgzero import ptext":                                  "screen.draw.text",
		"import pygame\n»pygame.display.Info()":                      "WIDTH and HEIGHT",
		"class A(Actor):\n    def __init__(self): pass\n»A().draw()": "super().__init__",
	} {
		plain, line := vmtest.Marked(text)
		if f := vmtest.OpenPython(plain).Run(vmtest.Idle(1)...); f == nil || f.Line != line || !strings.Contains(f.Error(), want) {
			t.Errorf("%s\ngives %v\nwant line %d and %q", text, f, line, want)
		}
	}
}

func BenchmarkMovingActors(b *testing.B) {
	m := startGame(b, `actors = [Actor("box", (i * 4, i * 3)) for i in range(200)]
player = Actor("tall")
for a in actors:
    a.vx, a.vy = 2, 1

def update():
    for a in actors:
        a.x += a.vx
        a.y += a.vy
        a.angle += 1
        if a.right > 800 or a.left < 0 or a.colliderect(player):
            a.vx = -a.vx
        if a.bottom > 600 or a.top < 0:
            a.vy = -a.vy

def draw():
    screen.clear()
    for a in actors:
        a.draw()
`, "100000000 -", nil)
	for b.Loop() {
		if !m.Step() {
			b.Fatal(m.Err())
		}
	}
}
