package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/lint"
)

const (
	star = "game.star"
	py   = "game.py"
)

// check analyses a text, in which each line "-- NAME" starts another file.
func check(main, text string) (*lint.Report, *fault.Fault) {
	parts := strings.Split(text, "\n-- ")
	script := lint.Script{
		Main: main, Scripts: map[string]string{main: parts[0]},
		Builtins: strings.Fields(`True False None print len range enumerate zip list dict any map getattr property game obj pointer
			held pressed released typed ticks every after sound music keyboard keys mouse screen clock Actor`),
		Functions: map[string][]string{"held": {"key"}, "pressed": {"key"}, "released": {"key"}, "ticks": nil, "sound": {"name"}},
		CheckLiteral: func(_, _, text string) *fault.Fault {
			if text == "coin" {
				return nil
			}
			return fault.New("There is no such sound.", "")
		},
	}
	for _, part := range parts[1:] {
		name, text, _ := strings.Cut(part, "\n")
		script.Scripts[name] = text
	}
	return lint.Check(script)
}

// warning is a script with » on the line that must get its only hint, and text that the hint must contain.
type warning struct{ script, want string }

var warningsInBoth = []warning{
	{"def on_key(key):\n» if key == \"left\" or \"a\": pass", `key in ("left", "a")`},
	{"def f(n):\n» return n != 1 and 2 and 3", "n not in (1, 2, 3)"},
	{"def f(n):\n» return n == ('a' or 'b')", "n in ('a', 'b')"},
	{"def over(): return True\ndef update():\n» if over: pass", "over()"},
	{"def over(): return True\ndef f(n):\n» while n and not over: pass", "over()"},
	{"def over(): return True\ndef update():\n» if over == True: pass", "over()"},
	{"def update():\n» if ticks: pass", "ticks()"},
	{"def f(text):\n» if text.isdigit: pass", "text.isdigit()"},
	{"def f(x, y):\n» return x^2 + y^2", "power"},
	{"»A = 10 ^ 6", "power"},
	{"def f(x):\n» return x ^ 0.5 + (x & 1)", "power"},
	{"def f(ship):\n» ship.x + 2", "+="},
	{"def f(a):\n» a.items = a.items.append(1)", "Leave out a.items ="},
	{"»WIDHT = 800", "WIDTH"},
	{"def update():\n print(game.speed, game.speed)\n» game.sped = 1", "speed"},
}

var warningsInPython = []warning{
	{"def on_key_down(key):\n» if key == keys.LEFT or keys.A: pass", "key in (keys.LEFT, keys.A)"},
	{"def update():\n» if keys.LEFT: pass", "keyboard.left"},
	{"def on_key_down(key):\n» if key == 'enter': pass", "keys.RETURN"},
	{"def f(a):\n» if a.colliderect: pass", "a.colliderect()"},
	{"class A:\n def dead(self): return True\ndef f(a):\n» if a.dead: pass", "a.dead()"},
	{"ship = Actor('ship')\ndef draw():\n» ship.draw", "ship.draw()"},
	{"def reset(): pass\ndef update():\n» reset", "reset()"},
	{"x = 0\ndef f():\n global x\n» x == 1", "one ="},
	{"score = 0\ndef update():\n» score += 1", "global score"},
	{"over = False\ndef update():\n» over = True\ndef draw(): print(over)", "global over"},
	{"lives = 3\nclass A:\n def hit(self):\n  if lives:\n»   lives = 0", "global lives"},
	{"»def Update(): pass", "def update():"},
	{"»def on_keydown(key): pass", "def on_key_down(key):"},
	{"»def on_mouse_click(pos): pass", "def on_mouse_down(pos):"},
	{"»def on_key_held(key): pass", "on_key_up"},
	{"def draw(): pass\n»def draw(): pass", "already"},
	{"def draw():\n» def update(): pass", "left edge"},
	{"class A:\n» def _init_(self): pass", "__init__"},
	{"def update():\n» clock.schedule_interval(print, 1)", "call it once"},
	{"speed = 1\ndef f():\n» return sped", "Did you mean speed?"},
	{"def f():\n» return math.pi", "import math"},
	{"class A:\n def __init__(self): self.hp = 1\n def f(self):\n»  return hp", "self.hp"},
	{"def f(a):\n for i in range(len(a)):\n»  del a[i]", "reversed(range(len(a)))"},
	{"def f(a):\n for i in range(len(a)):\n»  a.pop(i)", "reversed(range(len(a)))"},
	{"score = 0\ndef draw():\n» screen.draw.text('Score: {score}', (0, 0))", `f"{score}"`},
	{"def f(ship):\n» print('at {ship.x:.1f}')", `f"{ship.x:.1f}"`},
	{"def on_mouse_down(button):\n» if mouse.LEFT: pass", "button == mouse.LEFT"},
	{"import pygame\na = Actor('a')\n»a.scale = 2\nprint(pygame.transform.scale)", "Nothing reads .scale"},
	{"a = Actor('a')\ndef update():\n» a.flip_x = True", "mirrored"},
	{"import hud\n»print(lives)\n-- hud.py\nlives = 3", "hud.lives"},
	{"def f():\n» held('lfet')", `"left"`},
	{"def f():\n» sound(name='con')", "no such sound"},
}

func TestLikelyMistakesGetOneHint(t *testing.T) {
	for main, warnings := range map[string][]warning{star: warningsInBoth, py: append(warningsInPython, warningsInBoth...)} {
		for _, w := range warnings {
			before, after, _ := strings.Cut(w.script, "»")
			report, f := check(main, before+after)
			if hints := report.Hints; f != nil || len(hints) != 1 || hints[0].Line != 1+strings.Count(before, "\n") || !strings.Contains(hints[0].Error(), w.want) {
				t.Errorf("%s:\n%s\nwant %q, got %v and %v", main, w.script, w.want, f, hints)
			}
		}
	}
}

func TestValidPythonGetsNoHints(t *testing.T) {
	for _, script := range []string{
		"def f(a, b): return a == 1 or b, a == 1 and 2 or 3, b or 'x'",
		"def f(a): return a ^ 1, a ^ a",
		"def f(a): return (a ^ 2) & 3",
		"def f(): pass\ndef g(f):\n if f: f()",
		"def f(): pass\nif f is None or f == print: f = None",
		"class A:\n @property\n def dead(self): return True\ndef f(a):\n if a.dead: pass",
		"class A:\n def stop(self): pass\nclass B:\n stop = False\ndef f(a):\n if a.stop: pass",
		"x = 0\ndef f():\n global x\n x += 1\ndef g():\n x = 2\n return x",
		"def f():\n global late\n late = 1\ndef g(): return late",
		"n = 0\ndef f():\n n = 0\n def g():\n  nonlocal n\n  n += 1\n return g",
		"def f(a): return [b := c for c in a], b, [d for c in a for d in c]",
		"from math import *\ndef f(): return tau",
		"import os.path, a as b\ntry: pass\nexcept len as e: print(os, b, e, __name__)",
		"def f(a):\n match a:\n  case [b, *c] | {1: b, **c}: return b, c",
		"class A:\n size = 1\n twice = [size for _ in range(2)][0] if False else size\n def update(self): pass\n def draw(self): pass\nsize = 2",
		"def f():\n class A:\n  def draw(self): pass\n return A",
		"game = 3\ndef f():\n game = 4\n WIDTH = 5\n return game, WIDTH",
		"def f(a):\n a.speed_x = a.speed_x + 1\n a.speed_y = 0",
		"def f(a): print('{a}'.format(a=a), f'{a}'), print('{b}')",
		"def f(a):\n for i in range(len(a)):\n  del a[i]\n  break",
		"def f(a):\n for i in range(len(a)): a.insert(i, a.pop(i) + 1)",
		"class A:\n def sort(self): return self\ndef f(a): a = a.sort()",
		"a = Actor('a')\na.scale = 2\nprint(a.scale)",
		"import broken\n-- broken.py\ndef f(",
	} {
		if report, f := check(py, script); f != nil || report.Hints != nil {
			t.Errorf("%s\ngot %v and %v", script, f, report.Hints)
		}
	}
}

func TestStarlarkNamesAreResolvedBeforeItRuns(t *testing.T) {
	for script, line := range map[string]int{
		"def f(): return b\nb = 1":                       0,
		"a = [b for _ in []]\nb = 1":                     0,
		"len = len\nb += 1":                              0,
		"a = b\nb = 1":                                   1,
		"a = [1 for _ in b]\nb = 1":                      1,
		"def f(a=b): pass\nb = 1":                        1,
		"a = [b for b in []]\nprint(b)":                  2,
		"load('b.star', c='b')\nb\n-- b.star\nb = 1":     2,
		"load('b.star', 'b')\n-- b.star\n\n\nb = nobody": 3,
		"a = 'b.star'\n-- b.star\nb = nobody":            0,
	} {
		if _, f := check(star, script); (f == nil) != (line == 0) || f != nil && f.Line != line {
			t.Errorf("%s\nwant an error on line %d, got %v", script, line, f)
		}
	}
}

// describe lists the keys that get a button, with + before those that are held, and then the flags that are set.
func describe(u keys.Usage) string {
	var words []string
	for k := range u.Pressed.Union(u.Held).Union(u.Mentioned).All() {
		if u.Held.Has(k) {
			words = append(words, "+"+k.Name())
		} else {
			words = append(words, k.Name())
		}
	}
	for i, set := range []bool{u.AnyPress, u.AnyHeld, u.Events, u.Pointer} {
		if set {
			words = append(words, []string{"ANYPRESS", "ANYHELD", "EVENTS", "POINTER"}[i])
		}
	}
	return strings.Join(words, " ")
}

func TestOnlyTestedKeysAreFound(t *testing.T) {
	const other = "\nOTHER = {'q': ['z', 'enter']}\n"
	for _, c := range []struct{ main, script, want string }{
		{star, "def on_key(key):\n if key == 'a' or key in ('b', 'c'): held('up')", "+up a b c"},
		{star, "def on_key(key): print('a')", "ANYPRESS"},
		{star, "def on_click(x, y): pressed('a'); released('b')", "a +b EVENTS POINTER"},
		{star, "def f(): return typed(), pointer.x", "ANYPRESS EVENTS POINTER"},
		{star, "D = {'left': 'x', 'up': 'y'}\ndef on_key(key): print(D[key])", "left up ANYPRESS"},
		{star, "D = {'left': 'x'}\ndef move(k): return D.get(k)\ndef on_key(key): move(key)", "left ANYPRESS"},
		{star, "def on_key(key): game.last = key\ndef update(): print(game.last == 'r', game.cell == 'x')", "r ANYPRESS"},
		{star, "def on_key(key): print(key in 'ws', ['1', '2'].index(key))", "s w 1 2 ANYPRESS"},
		{star, "D = {'a': 'x', 'd': 'y'}\ndef update():\n for k, v in D.items(): held(k)", "a d ANYHELD"},
		{star, "D = {'a': 'x', 'd': 'y'}\ndef update(): held(D['d'])", "y ANYHELD"},
		{star, "def update():\n for i, (k, v) in enumerate([('a', 'x'), ('d', 'y')]): held(k)", "a d ANYHELD"},
		{star, "def f(up, name): return obj(key=up, name=name)\nP = [f('w', 'a'), f(name='b', up='i')]\ndef update(): held(P[0].key)", "i w ANYHELD"},
		{star, "def update(): any(map(held, 'a b'.split()))", "a b ANYHELD"},
		{star, "K = []\nK.append('a')\ndef pick(): return K[0]\ndef update(): held(pick() if K else 'b')", "a b ANYHELD"},
		{star, "load('b.star', K='KEYS')\ndef update(): held(K[1])\n-- b.star\nKEYS = ['a', 'b']", "b ANYHELD"},
		{py, "def update(): print(keyboard.left, keyboard[keys.A], keyboard.K_1, keyboard.RETURN)", "+left +enter +a +1 EVENTS"},
		{py, "def on_key_down(key): print(key == keys.SPACE, key in (keys.A, pygame.K_LEFT))", "left space a EVENTS"},
		{py, "def on_key_up(key): print(key == keys.SPACE)", "+space EVENTS"},
		{py, "def on_key_down(): pass\ndef on_mouse_down(pos): pass", "ANYPRESS EVENTS POINTER"},
		{py, "def on_key_down(key, unicode): print(unicode == 'y', key.name == 'TAB', key == 32)", "space y tab ANYPRESS EVENTS"},
		{py, "def on_key(key):\n match key:\n  case 'a' | 'b': pass\n  case _: pass", "a b"},
		{py, "class P:\n def __init__(self, k): self.k = k\n def f(self): return keyboard[self.k]\nP(keys.W)", "+w ANYHELD EVENTS"},
		{py, "def f():\n for name in ('w', 's'): getattr(keyboard, name)", "+s +w ANYHELD EVENTS"},
		{py, "import b\ndef update(): b.move(keyboard)\n-- b.py\ndef move(board): return board.up", "+up ANYHELD EVENTS"},
		{py, "def update(): print(pygame.key.get_pressed()[pygame.K_d], pygame.mouse.get_pos())", "+d ANYHELD EVENTS POINTER"},
	} {
		report, f := check(c.main, other+c.script)
		if got := describe(report.Keys); f != nil || got != c.want {
			t.Errorf("%s\ngives %q and %v, want %q", c.script, got, f, c.want)
		}
	}
}

func TestTheReportHasTheSizeAndTheSounds(t *testing.T) {
	report, f := check(star, "WIDTH, HEIGHT = 320, 2 * 100\ndef music(): sound('coin')\nmusic()")
	if got := fmt.Sprint(report.Size, report.Sounds, report.Music); f != nil || got != "map[WIDTH:320] true false" {
		t.Errorf("got %s and %v", got, f)
	}
	if got := report.AtGlobal(fault.New("", ""), "music"); got.Line != 2 {
		t.Errorf("music is placed on line %d", got.Line)
	}
}

// FuzzCheck checks that a Python file is refused only if it does not parse.
func FuzzCheck(f *testing.F) {
	for _, w := range append(warningsInPython, warningsInBoth...) {
		f.Add(strings.ReplaceAll(w.script, "»", ""))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, got := check(star, text); got != nil && got.Cause == "" {
			t.Errorf("got %+v", *got)
		}
		if report, got := check(py, text); (got == nil) != (report.Files[py] != nil) {
			t.Errorf("got %v", got)
		}
	})
}
