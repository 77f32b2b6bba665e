package vm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/scene"
)

func wantPrinted(t *testing.T, script, want string, inputs ...vmtest.Input) {
	t.Helper()
	if got := strings.Join(vmtest.PlayPython(t, script, inputs...).Printed, "|"); got != want {
		t.Errorf("%s\nprints %s\nwant   %s", script, got, want)
	}
}

func TestThePythonTopLevelIsTheSetUpAndDrawFollowsEachUpdate(t *testing.T) {
	wantPrinted(t, "print(__name__, WIDTH, HEIGHT, ticks())\nn = 0\n"+def("setup", "print('setup')")+"def update(dt): print(n, dt == 1 / 60)\n"+def("draw", "global n\nn += 1"),
		"__main__ 800 600 0|setup|0 True|1 True|2 True", vmtest.Idle(3)...)
}

func TestPythonsOwnBuiltinsWinOverTheVocabulary(t *testing.T) {
	wantPrinted(t, "print(pow(2, 5, 7), round(1234, -2), type(map(str, [])).__name__, sum([.1] * 10), format(5, 'b'), sin(90), clamp(9, 0, 3))", "4 1200 map 1.0 101 1.0 3")
}

func TestTheSeedGivesCPythonsRandomNumbers(t *testing.T) {
	wantPrinted(t, "print(random())\nimport random\nprint(randint(1, 100), random.randint(1, 100))", "0.13436424411240122|98 9")
}

func TestTheVocabularyTakesPythonsValues(t *testing.T) {
	wantPrinted(t, `
class Ball:
    x, y, r = 0, 0, 5
    def pop(self): print("pop", ticks())
ball, kept, hero = Ball(), Ball(), Actor("hero", topleft=(3, 0))
print(touching(ball, hero), touching(hero, Rect(43, 0, 5, 5)), len(touching(hero, [ball, obj(x=99, y=0)])))
after(0, kept.pop)
after(0, ball.pop)
cancel(ball.pop)
twin = copy([ball])
twin[0].x = 7
print(ball.x, grid(2, 1, True).row(0))
`, "True False 1|0 [True, True]|pop 1", vmtest.Idle(2)...)
}

func TestWhoseSetupAndOnKeyTheyAre(t *testing.T) {
	const own = "def setup(): print('setup')\ndef on_key(key): print(key)\n"
	const zero, vocabulary = "def draw(): screen.clear()\n", "def update(): ticks()\n"
	for script, want := range map[string]string{
		own:                                   "setup|a",
		own + vocabulary:                      "setup|a",
		own + vocabulary + "setup()":          "setup|a",
		own + vocabulary + "def f(): setup()": "setup|a",
		own + vocabulary + zero:               "setup|a",
		own + zero:                            "",
		own + "import pgzrun":                 "",
		own + zero + "setup()":                "setup",
		own + zero + "from math import *\nx = sqrt(4)":                    "",
		own + zero + "def f(rect, text): return rect, text":               "",
		own + vocabulary + "def on_key_down(key): setup(); on_key('own')": "setup|own",
		zero + "setup = 3\ndef on_key(a, b): pass\npointer = game = None": "",
	} {
		wantPrinted(t, script, want, vmtest.Press("a"))
	}
	if hints := vmtest.PlayPython(t, own+zero).Info.Hints; len(hints) != 2 || !strings.Contains(hints[0].Cause, "Nothing calls setup") {
		t.Errorf("the hints are %v", hints)
	}
}

func TestBackgroundIsASettingOnlyBesideTheVocabulary(t *testing.T) {
	for script, want := range map[string]scene.Color{
		"BACKGROUND = 'red'\ndef draw(): rect(0, 0, 1, 1)":                 scene.RGB(0xff0000),
		"BACKGROUND = 'hero'\ndef draw(): screen.blit(BACKGROUND, (0, 0))": scene.RGB(0),
	} {
		if got := vmtest.PlayPython(t, script).Info.Background; got != want {
			t.Errorf("%s\nhas the background %v", script, got)
		}
	}
}

func TestHooksAreLookedUpOnce(t *testing.T) {
	wantPrinted(t, def("update", "global draw\ndraw = True")+def("draw", "print(draw)"), "True|True", vmtest.Idle(2)...)
}

func TestAGameWithoutUpdateIsDrawnOnlyWhenSomethingHappens(t *testing.T) {
	wantPrinted(t, "def on_key_down(): print('key')\n"+def("draw", "print('draw')"), "draw|key|draw", vmtest.Input{}, vmtest.Input{}, vmtest.Press("a"), vmtest.Input{})
}

func TestTheFirstPictureLeavesTheStateAlone(t *testing.T) {
	p := vmtest.PlayPython(t, "score = 0\n"+def("draw", "global score\nscore += 1\nrect(0, 0, 1, 1)\nprint(not_yet)"))
	if len(p.Objects) != 1 || p.Machine.Summary().Scores[0] != 0 {
		t.Errorf("got %d objects, and the score %d", len(p.Objects), p.Machine.Summary().Scores[0])
	}
}

func TestPythonScoresAndEndings(t *testing.T) {
	for script, want := range map[string]string{
		"import pgzrun, sys\nscore = 1\npgzrun.go()\nsys.exit()": "1 running",
		"score = 3.9":                                          "3 running",
		"score = 3\ngame.score = 4":                            "4 running",
		"score = 'high'\nwin()":                                "0 won",
		"score = 1\ndef update(): exit()":                      "1 over",
		"import sys\nscore = 2\nsys.exit()\nscore = 3":         "2 over",
		"class G: pass\ngame = G()\ngame.score = 5\nscore = 1": "5 running",
		"class G: pass\ngame = G()\nscore = 6":                 "6 running",
	} {
		p := vmtest.PlayPython(t, script)
		if p.State.Status == playfield.Running {
			_ = p.Step(vmtest.Input{})
		}
		if got := fmt.Sprint(p.State.Scores[0], " ", p.State.Status); got != want {
			t.Errorf("%s\ngives %s, want %s", script, got, want)
		}
	}
}

func TestImportsFindTheScriptsOwnFilesFirst(t *testing.T) {
	wantPrinted(t, `
import random, time, pack.inner, loose.part
try:
    import absent
except ImportError as e:
    print(e)
print(random.mine, hasattr(time, "mine"), pack.inner.n, loose.part.__name__)

-- random.py
mine = True
-- time.py
mine = True
-- pack/__init__.py
n = 1
-- pack/inner.py
from . import n
n += 1
-- loose/part.py
`, "No module named 'absent'|True False 2 loose.part")
	if f := vmtest.OpenPython("import broken\n-- broken.py\nx = 1\nif x\n").Run(); f == nil || f.File != "broken.py" || f.Line != 2 {
		t.Errorf("a broken module gives %v", f)
	}
}

func TestATopLevelThatFailsOnlyWithSomeSeedsLoads(t *testing.T) {
	const script = "import random\nprint('before', end='')\nassert random.random() < 0.5" // as with the seed 1, but not 0
	wantPrinted(t, script, "before")
	p := vmtest.OpenPython(script)
	p.Setup.Seed = 0
	if f := p.Run(); f == nil || p.Program.Fault != nil || len(p.Printed) != 1 {
		t.Errorf("got %v after %q", f, p.Printed)
	}
}

func TestTraceOfAPythonTick(t *testing.T) {
	p := vmtest.PlayPython(t, `
import settings
from enum import Enum
from math import pi
class Mode(Enum):
    MENU, PLAY = 1, 2
class Enemy:
    def __init__(self, x): self.x = x
    def __repr__(self): raise SystemExit
mode, hero, enemies = Mode.MENU, Actor("hero"), [Enemy(1), Enemy(2)]
target, still = enemies[0], [Enemy(3)]
def update():
    global mode, target, fresh
    mode, target, fresh = Mode.PLAY, enemies[1], {(1, 2): 3}
    enemies.reverse()
    hero.x += 1
    settings.lives -= 1

-- settings.py
lives = 3
`)
	got := strings.Join(changes("", p.Machine.TraceStep(p.Read(vmtest.Input{})).State), "|")
	want := "mode: Mode.MENU > Mode.PLAY|hero:  > Actor|hero.x: 20.0 > 21.0|enemies: another order > list of 2 items|target: another Enemy > Enemy|target.x: 1 > 2|" +
		"fresh: (new) > {(1, 2): 3}|settings:  > module|settings.lives: 3 > 2"
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
