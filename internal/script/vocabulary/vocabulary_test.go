package vocabulary_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/scene"
)

var def = vmtest.Def

func wantPrinted(t *testing.T, script, want string, inputs ...vmtest.Input) {
	t.Helper()
	if got := strings.Join(vmtest.Play(t, script, inputs...).Printed, "|"); got != want {
		t.Errorf("%s\nprints %s\nwant   %s", script, got, want)
	}
}

func TestBuiltinsGiveTheRightValues(t *testing.T) {
	const shapes = `T = grid(["###", ".#."])` + "\nBOX = obj(x=0, y=0, w=10, h=10)\n"
	for _, c := range [][2]string{
		{"print(sqrt(9), hypot(3, -4), PI)", "3.0 5.0 3.141592653589793"},
		{"print(sin(0), sin(90), sin(180), sin(-90), sin(720), cos(0), cos(90), cos(180), cos(-270))", "0.0 1.0 0.0 -1.0 0.0 1.0 0.0 -1.0 0.0"},
		{"print(atan2(0, 0), atan2(0, 1), atan2(2, 2), atan2(1, 0), atan2(0, -1), atan2(-1, -1))", "0.0 0.0 45.0 90.0 180.0 -135.0"},
		{"print(pow(2, 70), pow(0, 0), pow(2, -2), pow(-2.0, 3), pow(9, 0.5), pow(0, 0.3))", "1180591620717411303424 1 0.25 -8.0 3.0 0.0"},
		{"print(floor(-1.5), ceil(-1.5), floor(3), round(2.5), round(3.5), round(2.675, 2), round(7, 1))", "-2 -1 3 2 4 2.67 7"},
		{"print(clamp(5, 0, 3), clamp(-1, 0, 3), clamp(1.5, 0, 3), sign(-0.2), sign(0), sign(9))", "3 0 1.5 -1 0 1"},
		{"print(sum([]), sum([1, 2.5]), sum([True, False, True]), sum([[1]], [0]), divmod(-7, 2))", "0 3.5 2 [0, 1] (-4, 1)"},
		{"print(map(str, range(2)), filter(lambda n: n % 2, (1, 2, 3)))", `["0", "1"] [1, 3]`},
		{`print([format(1.005, ".1f"), format(7, "03d"), format(-0.5, "d"), format(2, "+"), format(2.5, "4"), format("a", "2"), format(None)])`,
			`["1.0", "007", "0", "+2", " 2.5", "a ", "None"]`},
		{`print(format(pow(2, 60) + 1, "d"))`, "1152921504606846977"},
		{"print(1 < 1.5, 2.0 <= 2, 2.0 < 2, -1 >= -0.5, 3 > 2, 2 >= 2.0, [1] < [2], 'b' <= 'a')", "True True False False True True True False"},
		{"print(pow(2, 53) + 1 > pow(2.0, 53), 1 < float('nan'), 1 > float('-inf'))", "True True True"},
		{"a = [1, 3, 2, 3]; b = a.copy(); a.sort(reverse=True); b.reverse(); print(a, b, a.count(3), 'aa'.count('a'))", "[3, 3, 2, 1] [3, 2, 3, 1] 2 2"},
		{"a = obj(v=[1]); b = copy([a, a]); b[0].v.append(2); print(a, b[1], a == copy(a), hasattr(a, 'w'), getattr(a, 'w', 4))", "obj(v=[1]) obj(v=[1, 2]) False False 4"},
		{"print(choice('字'), choice([4]), choice({5: 6}), choice(range(100000000)) >= 0, randint(3, 3), uniform(2, 2))", "字 4 5 True 3 2.0"},
		{"print(sorted(set([randint(-1, 1) for _ in range(99)])), sorted(set([floor(random() * 2) for _ in range(99)])))", "[-1, 0, 1] [0, 1]"},
		{"print(sorted(set([floor(uniform(2, 4)) for _ in range(99)])), sorted(set([choice((1, 2)) for _ in range(99)])))", "[2, 3] [1, 2]"},
		{"a = list(range(9)); shuffle(a); print(a == sorted(a), sorted(a) == list(range(9)))", "False True"},
		{"print(T.width, T.height, T[1, 1], T.inside(2, 1), T.inside(3, 0), T.get(0, 1), T.get(9, 9), T.get(-1, 0, None))", "3 2 # True False 0 0 None"},
		{"print(T.row(1), grid([[1], [0, 2]]).cells())", `[0, "#", 0] [(0, 0, 1), (1, 1, 2)]`},
		{"print(T.turned()); print(T.turned(4) == T, T.turned(-1) == T.turned(3), T.turned(2) == T)", ". #|# #|. #|True True False"},
		{"b = grid(3, 3); b.stamp(T, 0, 1, 7); print(b.fits(T, 0, 0), b.fits(grid(['.#']), -1, 2), b.fits(T, 1, -1)); b.remove_row(2); print(b)", "False True False|. . .|. . .|7 7 7"},
		{"b = grid(2, 2, 1); b.erase(T, -1, 0); print(b); b.stamp(T, 1, 1); print(b)", ". .|. 1|. .|. #"},
		{"b = grid(2, 1, []); b[0, 0].append(1); print(b.row(0))", "[[1], []]"},
		{"print([touching(BOX, obj(x=x, y=0, width=5, height=5)) for x in (-5, -4, 9, 10)])", "[False, True, True, False]"},
		{"print([touching(BOX, obj(x=13, y=14, r=r)) for r in (5, 5.1)], [touching(obj(x=x, y=0), BOX) for x in (0, 10)])", "[False, True] [True, False]"},
		{"print(touching(pointer, BOX), touching(BOX, [BOX, obj(x=1, y=1), obj(x=99, y=1)]))", "True [obj(x=1, y=1)]"},
	} {
		wantPrinted(t, shapes+def("setup", c[0]), c[1])
	}
}

func TestATickCallsKeysClickUpdateAndThenTimers(t *testing.T) {
	script := def("setup", "every(1 / 60, print, 'timer')") + "def on_key(key): print(key)\ndef on_click(x, y): print(x, y)\n" +
		def("update", "print(ticks(), seconds() == ticks() / 60, held('a'), pointer.x, pointer.y, pointer.down)")
	first := vmtest.Press("b", "a")
	first.Pointer = playfield.Pointer{X: 3, Y: 4, Down: true}
	wantPrinted(t, script, "b|a|3 4|1 True True 3 4 True|timer|2 True False 3 4 True|timer", first, vmtest.Input{Pointer: first.Pointer})
}

func TestTimers(t *testing.T) {
	wantPrinted(t, "def say(word): print(word, ticks())\ndef beat(): say('beat')\n"+
		def("setup", "every(0.05, beat)\nafter(0.1, say, 'once')\nafter(0, say, 'soon')\nafter(10 / 60, cancel, beat)"),
		"soon 1|beat 3|beat 6|once 6|beat 9", vmtest.Idle(20)...)
}

func TestScoreEndingAndSounds(t *testing.T) {
	p := vmtest.Play(t, def("setup", "music('calm')")+def("update", "game.score = 7.9\nsound('coin')\nsound('coin')\nsound('boing')\nwin()\nlose()"), vmtest.Input{})
	if s := p.State; s.Scores[0] != 7 || s.Status != playfield.Won || p.Frame.Music != "calm" || !slices.Equal(p.Sounds, []string{"coin", "sounds/boing.wav"}) {
		t.Errorf("got %+v with sounds %q", s, p.Sounds)
	}
	p = vmtest.Play(t, def("setup", "music('calm')\nmusic(None)\nlose()"))
	if s := p.State; s.Status != playfield.Over || p.Frame.Music != host.Silence {
		t.Errorf("got %+v", s)
	}
}

func TestLoadedFilesSeeTheGameAndItsSize(t *testing.T) {
	wantPrinted(t, "load('lib/b.star', 'MIDDLE', 'grow')\nWIDTH, HEIGHT = 800, 100\n"+def("setup", "game.f = grow")+def("update", "game.f()\nprint(MIDDLE, game.n)")+
		"\n-- lib/b.star\nMIDDLE = WIDTH // 2\ndef grow(): game.n = HEIGHT", "400 100", vmtest.Input{})
}

func TestAConstantInTheStateStillEqualsItself(t *testing.T) {
	wantPrinted(t, "A, B = obj(), obj()\nNAMES = {A: 'a'}\n"+def("setup", "game.kind = A")+def("update", "print(game.kind == A, game.kind == B, NAMES[game.kind])"), "True False a", vmtest.Input{})
}

func TestDrawing(t *testing.T) {
	red, white := scene.RGB(0xff0000), scene.RGB(0xffffff)
	hero := func(change func(o *scene.Object)) scene.Object {
		o := scene.Object{Kind: scene.Image("", 0, 0, 0, 0).Kind, Image: "images/hero.png", Source: scene.Region{Width: 40, Height: 10}, X: 1, Y: 2, Width: 40, Height: 10}
		change(&o)
		return o
	}
	coin, _ := stock.Sprite("coin")
	tile := coin[0].At(8, 0)
	tile.Width, tile.Height = 8, 8
	for line, want := range map[string]scene.Layer{
		"rect(5, 6, -3, 4)":                          {scene.Rect(2, 6, 3, 4, white)},
		"rect(1e300, 0, 1, 1)":                       {scene.Rect(1e7, 0, 1, 1, white)},
		"camera(10.4, 20); circle(11, 22, 3, 'red')": {scene.Circle(1, 2, 3, red)},
		"line(1, 2, 3, 4, (300, -1, 0), width=5)":    {scene.Line(1, 2, 3, 4, 5, red)},
		"polygon([(0, 0), [1, 0], (0, 1)], '#f00')":  {scene.Polygon(red, scene.Point{}, scene.Point{X: 1}, scene.Point{Y: 1})},
		`text("a\nb", 1, 2, size=8, align="right")`:  {scene.Text("a", 1, 2, scene.PixelFont(8), white).Aligned(scene.Right), scene.Text("b", 1, 12, scene.PixelFont(8), white).Aligned(scene.Right)},
		"image('hero', 1, 2, scale=2, flip=True)": {hero(func(o *scene.Object) {
			o.Width = 80
			o.Height = 20
			o.FlipX = true
		})},
		"image('hero', 1, 2, frames=4, frame=6)": {hero(func(o *scene.Object) {
			o.Source.X = 20
			o.Source.Width = 10
			o.Width = 10
		})},
		"image(['ship', 'hero'], 1, 2, fps=60)": {hero(func(*scene.Object) {})},
		"image('hero', 1, 2, angle=90, flip_y=True)": {hero(func(o *scene.Object) {
			o.X = 21
			o.Y = 7
			o.Centered = true
			o.Angle = -math.Pi / 2
			o.FlipY = true
		})},
		"tiles(grid([['red', 'coin', 0]]), 0, 0, 8)":      {scene.Rect(0, 0, 8, 8, red), tile},
		"tiles(grid(['aab']), -8, 0, 8, {'a': 'red'}, 1)": {scene.Rect(0, 0, 7, 7, red)},
	} {
		for i := range want {
			want[i].Name = "game.star:2"
		}
		if got := vmtest.Play(t, def("draw", line), vmtest.Input{}).Objects; !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", line, got, want)
		}
	}
}

func TestCollisionsAgreesWithTouchingOnEveryPair(t *testing.T) {
	const script = `
def thing():
    x, y, kind = randint(0, 30), choice([randint(0, 30), uniform(0, 30)]), randint(0, 2)
    return [obj(x=x, y=y, w=randint(-9, 9), h=randint(0, 9)), obj(x=x, y=y, r=randint(0, 5)), obj(x=x, y=y)][kind]

def meet(a, b):
    return a != b and len(dir(a)) + len(dir(b)) > 4 and touching(a, b)

def update():
    these = [thing() for _ in range(25)]
    those = [thing() for _ in range(15)] + these[:3]
    within = [(a, b) for i, a in enumerate(these) for b in these[i + 1:] if meet(a, b)]
    across = [(a, b) for a in these for b in those if meet(a, b)]
    print(collisions(these) == within and collisions(these, those) == across and len(within + across) > 0)
`
	wantPrinted(t, script, "True"+strings.Repeat("|True", 99), vmtest.Idle(100)...)
}

func TestTheKeysThatAScriptUsesAreFound(t *testing.T) {
	for script, want := range map[string]string{
		def("update", "held('up')") + "def on_key(key):\n    if key in ('a', 'b') or 'c' == key: sorted([], key=len)": "[up a b c] false",
		def("update", "print(map(held, ['left', 'right']))"):                                                          "[left right] true",
		"def handle(key): pass\non_key = handle":                                                                      "[space] true",
		def("update", "print('a')"):                                                                                   "[] false",
	} {
		var used []string
		anyKey := false
		for _, action := range vmtest.Play(t, script).Program.Layout.Actions {
			if !action.Spare {
				used = append(used, action.Name)
			}
			anyKey = anyKey || action.Spare && action.Keys != nil
		}
		if got := fmt.Sprint(used, anyKey); got != want {
			t.Errorf("%s\ngives %s, want %s", script, got, want)
		}
	}
}

func TestHugePrintsAreTruncated(t *testing.T) {
	printed := vmtest.Play(t, def("setup", "print('字' * 100000)\nfor i in range(1000): print(i)")).Printed
	if len(printed) != 201 || len(printed[0]) > 2010 || !strings.Contains(printed[200], "only 200 lines") {
		t.Errorf("got %d lines, the first of %d bytes", len(printed), len(printed[0]))
	}
}
