package load

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vmtest"
)

// checkPython returns a script's warnings, from its analysis and from playing it, and its fault.
func checkPython(t *testing.T, src *source.Source) (warnings []string, err error) {
	t.Helper()
	loaded := script.Load(src)
	for _, hint := range loaded.Info.Hints {
		warnings = append(warnings, hint.Error())
	}
	_, err = CheckScript(t.Context(), loaded, func(text string) { warnings = append(warnings, text) })
	return warnings, err
}

func TestCheckExplainsAFault(t *testing.T) {
	for text, want := range map[string]string{
		"def f(): 1 / 0\nclock.schedule(f, 0.5)":                           "game.py:1: This divides by zero",
		"def f(): 1 / 0\nanimate(Actor('hero'), x=3, on_finished=f)":       "game.py:1: This divides by zero",
		"def f(dt): print('a\\n' * 300, 1 / len(''))\nclock.each_tick(f)":  "divides by zero",
		"def f(): pass\nclock.schedule(1, f)":                              "wrong way round",
		"screen.draw.text('a', 10, 10)":                                    "position as one value",
		"import random\nrandom.randint(1, 2)\n-- random.py\n":              "Your file random.py",
		"from random import choice\n-- random.py\n":                        "Your file random.py",
		"import hud\nscore = 0\nhud.f()\n-- hud.py\ndef f(): return score": "It belongs to game.py",
		"s = 'eval(s)'\neval(s)":                                           "calls itself",
		"print(*range(2 * 10**6))":                                         "too many values",
	} {
		if _, err := checkPython(t, vmtest.Source("game.py", text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", text, err, want)
		}
	}
}

func TestCheckExplainsAMissingFile(t *testing.T) {
	for text, want := range map[string]string{
		`open(f"save{1}.sav")`: `"save1.sav" is on the disk`, `Actor("playr")`: `"player"?`, `sounds.coim`: `"coin"?`,
	} {
		src, err := source.ReadFS(fstest.MapFS{"game.py": {Data: []byte(text)}, "save1.sav": {}}, "game.py")
		if err == nil {
			_, err = checkPython(t, src)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestCheckGivesEachWarningOnce(t *testing.T) {
	for text, want := range map[string]string{
		"def f(x): pass\nclock.schedule(f, 1)":                          "f will not be called",
		"clock.schedule(lambda: 1, 0.1)":                                "did not call",
		"class E:\n    def hit(self): pass\nclock.schedule(E().hit, 0)": "did not call E.hit",
		"def on_mouse_down(button): print(button == 'left')":            "mouse.LEFT",
		"score = '5'":                                  "score is a text",
		"Actor('Hero')":                                "lower case",
		"Actor('images/hero.png')":                     "would not find",
		"sounds.Boing":                                 "lower case",
		"print(sin(3.14159 / 2))":                      "from math import sin",
		"import math\nprint(cos(math.radians(9)))":     "from math import cos",
		"Actor('hero').y = sin(1) + sin(2)":            "degrees",
		"Actor('hero.png').y = sin(ticks())":           "",
		"print(sin(90) * PI)":                          "",
		"from math import *\nActor('hero').y = sin(1)": "",
	} {
		warnings, err := checkPython(t, vmtest.Source("game.py", text))
		if err != nil || len(warnings) != min(len(want), 1) || !strings.Contains(strings.Join(warnings, ""), want) {
			t.Errorf("%s\ngives %q and %v, want %q", text, warnings, err, want)
		}
	}
}
