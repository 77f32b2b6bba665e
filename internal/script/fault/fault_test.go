package fault_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vmtest"
)

// mistake is a script with » on the line where the fault must be reported, and text that the
// message must contain.
type mistake struct{ script, want string }

func setup(lines string) string  { return vmtest.Def("setup", lines) }
func update(lines string) string { return vmtest.Def("update", lines) }
func draw(lines string) string   { return vmtest.Def("draw", lines) }

var inputs = []vmtest.Input{vmtest.Press("space"), {}, {}}

// check returns a fault's cause and remedy, with a tab between them, after comparing it with what is wanted.
// main is the name of the script.
func (m mistake) check(t *testing.T, main string, f *fault.Fault) string {
	t.Helper()
	text, line := vmtest.Marked(m.script)
	if f == nil {
		t.Errorf("nothing is said about %s:\n%s", main, m.script)
		return ""
	}
	message := f.Cause + "\t" + f.Remedy
	t.Logf("%s ⇒ %s", strings.TrimSpace(f.Source), message)
	lines := strings.Split(vmtest.Source(main, text).Scripts[f.File], "\n")
	marked, _, _ := strings.Cut(m.script, "»")
	if f.Line != line || f.Source != strings.TrimRight(lines[line-1], " ") || (f.File != main) != strings.Contains(marked, "\n-- ") ||
		f.Remedy == "" || !strings.Contains(f.Cause+" "+f.Remedy, m.want) {
		t.Errorf("want %q for %s:\n%s\ngot %v", m.want, main, m.script, f)
	}
	return message
}

var (
	sharedMistakes   = slices.Concat(syntaxMistakes, foreignSyntaxMistakes, nameMistakes, runtimeMistakes, stateMistakes, callbackMistakes, playerMistakes)
	starlarkMistakes = slices.Concat(sharedMistakes, starlarkLanguageMistakes, starlarkStateMistakes, starlarkLoadMistakes)
	pythonMistakes   = slices.Concat(sharedMistakes, pythonSyntaxMistakes, pythonNameMistakes, pygameZeroMistakes, pythonClassMistakes, pythonValueMistakes, pythonPlayerMistakes)
)

func TestMistakesAreExplained(t *testing.T) {
	var messages []string
	for _, m := range starlarkMistakes {
		text, _ := vmtest.Marked(m.script)
		messages = append(messages, m.check(t, "game.star", vmtest.Open(text).Run(inputs...)))
	}
	for _, m := range pythonMistakes {
		text, _ := vmtest.Marked(m.script)
		p := vmtest.OpenPython(text)
		f := p.Run(inputs...)
		if f == nil && len(p.Info.Hints) > 0 { // what Python runs is never refused
			f = p.Info.Hints[0]
		}
		messages = append(messages, m.check(t, "game.py", f))
	}
	for _, m := range likelyTypos {
		text, _ := vmtest.Marked(m.script)
		messages = append(messages, m.check(t, "game.star", append(vmtest.Play(t, text, inputs...).Info.Hints, nil)[0]))
	}
	checkCorpus(t, append(messages, fault.Timeout.Cause+"\t"+fault.Timeout.Remedy))
	for pattern, message := range fault.Rules() {
		if !slices.ContainsFunc(messages, message.MatchString) {
			t.Errorf("no mistake is explained by the rule %s", pattern)
		}
	}
}

// likelyTypos get hints in Starlark, and still run.
var likelyTypos = []mistake{
	{"»WIDHT = 800", "Did you mean WIDTH?"},
	{"»width, height = 800, 600", "Did you mean WIDTH?"},
	{`»TITEL = "Mine"`, "Did you mean TITLE?"},
	{`»BACKGRUND = "navy"`, "Did you mean BACKGROUND?"},
	{setup("game.speed = 1") + update("print(game.speed)\n»game.sped = 2"), "Did you mean speed?"},
	{"SPEED = 1\n" + update("»SPEED = 2\nprint(SPEED)"), "it is a constant"},
	{"def on_key(key):\n    pass\n»def on_key_up(key):\n    pass", `held("space")`},
}

func TestValidScriptsGetNoHints(t *testing.T) {
	for _, script := range []string{
		"",
		setup("game.g = grid(3, 3)\ngame.g[64.5 // 32, 1] = 1"),
		"速度 = 3\ndef 移动(飞船):\n    飞船.位置 += 速度\n" + setup("game.飞船 = obj(位置=0)") + update("移动(game.飞船)"),
		setup("game.élan = 1\ncafé = game.élan\nprint(café)"),
		draw(`text("你好，世界！（“引号”）", 0, 0)  # 注释：全角，没问题`),
		draw(`text("import f'x' ** is && !", 0, 0)`),
		"def start():\n    game.x = 0\n" + update("start()"),
		"def render(): pass\ndef updated(): pass\ndef drew(): pass\n" + update("pass") + draw("pass"),
		"def draw_ship(): pass\ndef update_all(): pass\ndef on_hit(): pass\ndef reset(): pass\ndef drop(): pass",
		"def on_key_left(): pass\ndef on_key(key):\n    on_key_left()",
		setup("every(1, loop)") + "def loop(): pass",
		update("def draw(): pass\ndraw()"),
		draw("for line in [\"a\"]:\n    text(line, 0, 0)\nrect = 3\nprint(rect)"),
		"def twice(sound):\n    sound(\"anything\")\n" + setup("twice(print)"),
		"def held(name): return name\n" + update(`held("fire")`),
		update("def image(name): pass\nimage(\"nothing\")"),
		"sum = 3\nscore = 5\n" + update("print(sum, score)"),
		"x = 3\n" + update("x = 4\nx += 1\nprint(x)"),
		"row = [1]\n" + update("for row in [[2]]:\n    print(row)\nprint([row for row in [1]])"),
		"y = 1\n_ = 2\n" + update("x, y = 1, 2\n_ = x"),
		"size = 2\ndef grow(size):\n    size += 1\n    return size\n" + update("def inner(size):\n    size = size + 1\ninner(grow(size))"),
		"def move(game):\n    game = game.x\n    return game",
		"def box(*places, **looks):\n    rect(*places, **looks)\n" + draw("box(1, 2, 3, 4, color=\"red\")\nrect(*[1, 2, 3, 4], **{\"color\": \"red\"})"),
		"def update(*values, **named): pass\ndef on_key(key, loud=False): pass\ndef on_click(*at): pass",
		"def on_key(key):\n    key = key.upper()\n    if key == \"A\": pass",
		"def on_key(key):\n    if key.isdigit():\n        key = int(key)\n    if key == 1: pass",
		"def on_key(key):\n    if key == \"fire\": pass\ndef on_click(x, y):\n    on_key(\"fire\")",
		"def on_key(key):\n    print([key for key in [\"gold\"] if key == \"gold\"])",
		"TILE = 32\nWEIGHT = 5\nLIGHT = 1",
		setup("game.lines = 0\ngame.lives = 3\ngame.scores = []") + update("game.lines += 1\ngame.score = len(game.scores)"),
		"load(\"b.star\", \"show\")\n" + setup("game.lines = 0") + update("game.lines += 1\ngame.lives = 3") + "\n-- b.star\ndef show():\n    print(game.lives)",
		"def update():\n\tif True:\n\t\tpass\n",
		update("n = 0\nwhile n < 3:\n    n += 1\n    if n == 2: break"),
		draw("rect(0, 0, 1, 1, \"#f80\")\nrect(0, 0, 1, 1, \"Red\")\ncircle(0, 0, 1, (1, 2, 3))\nimage(\"hero\", 0, 0)\nimage(\"images/hero.png\", 0, 0)"),
		setup("game.items = [2, 1]") + draw("mine = list(game.items)\nmine.sort()\nshuffle(mine)\ncopy(game.items).append(random())"),
	} {
		if hints := vmtest.Play(t, script, inputs...).Info.Hints; len(hints) > 0 {
			t.Errorf("%s\nis warned about: %v", script, hints[0])
		}
	}
}

func TestTheMessageShowsTheLineAndTheCalls(t *testing.T) {
	got := vmtest.Open("load(\"b.star\", \"half\")\n" + update("half(0)") + "\n-- b.star\ndef half(n):\n    return 1 / n").Run(inputs...).Error()
	want := "b.star:2: This divides by zero.\n  line 2 |     return 1 / n\n  called from game.star:3, in update\n  Test the divisor first: if n != 0."
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

// FuzzLoad checks that any text either runs or fails at one of its own lines.
func FuzzLoad(f *testing.F) {
	for _, m := range slices.Concat(syntaxMistakes, nameMistakes, starlarkLanguageMistakes, pythonSyntaxMistakes, pythonClassMistakes) {
		text, _ := vmtest.Marked(m.script)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "\r") || strings.Contains(text, "\n-- ") {
			t.Skip("a Source has no carriage return")
		}
		for _, p := range []*vmtest.Player{vmtest.Open(text), vmtest.OpenPython(text)} {
			got := p.Run(inputs...)
			if got != nil && (got.Cause == "" || got.Line < 0 || got.Line > strings.Count(text, "\n")+1) {
				t.Errorf("got %+v", *got)
			}
			if got == nil {
				p.Machine.TraceStep(p.Read(inputs[0]))
			}
		}
	})
}
