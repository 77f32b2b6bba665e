package bots_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/process"
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/textfmt"
)

var findPython = sync.OnceValues(func() (string, error) { return python.Find(context.Background(), "") })

// game is a match of Blocks that has been played.
type game struct {
	match.Result
	printed string
	inputs  match.Track
}

// trial says how to play one. Its files go into a folder with an awkward name.
type trial struct {
	files    map[string]string
	bot      string // with DIR and PYTHON to be filled in; DIR/bot.py by default
	settings playfield.Values
	seed     uint64
	ticks    int
	timeout  time.Duration
	pointer  bool // the game takes one
	player   int  // the bot's seat; dt10 has any other
}

func (tr trial) play(t *testing.T) game {
	t.Helper()
	interpreter, err := findPython()
	if err != nil {
		t.Skip(err)
	}
	dir := filepath.Join(t.TempDir(), "我的 bots")
	for name, text := range tr.files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777), os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if tr.bot == "" {
		tr.bot = "DIR/bot.py"
	}
	spec := blocks.Spec()
	spec.Pointer = tr.pointer
	bot, err := bots.Find(spec, strings.NewReplacer("DIR", dir, "PYTHON", interpreter).Replace(tr.bot))
	if err != nil {
		t.Fatal(err)
	}
	setup, _ := spec.Setup(tr.seed, tr.settings)
	var printed strings.Builder
	options := bots.Options{Python: interpreter, Timeout: tr.timeout, Dir: t.TempDir(), Output: func(line string) { printed.WriteString(line + "\n") }}
	options.Keyboard = func() []int { return []int{1073741904} }
	seats := []match.Seat{bot.Seat(t.Context(), spec, setup, tr.player, options)}
	if spec.PlayersIn(setup) == 2 {
		seats = slices.Insert(seats, 1-tr.player, bots.Bot{Name: "dt10"}.Seat(t.Context(), spec, setup, 1-tr.player, options))
	}
	m := match.New(spec, setup, seats)
	recorder := replay.Record(m)
	m.Run(t.Context(), max(tr.ticks, 3))
	m.Close()
	if said := m.Result().Players[0]; strings.Contains(said.Name+said.Error, filepath.Base(dir)) {
		t.Errorf("the result holds a path: %s %s", said.Name, said.Error)
	}
	return game{m.Result(), printed.String(), recorder.Track(0)}
}

// updating returns a bot whose update has the given lines.
func updating(lines ...string) map[string]string {
	return map[string]string{"bot.py": "import os, sys, time\nclass MLPlay:\n  def update(self, info, keyboard):\n    " + strings.Join(lines, "\n    ")}
}

func TestEverySignatureIsCalled(t *testing.T) {
	for init, want := range map[string]string{
		"(self):\n    print('none')":                                          "none",
		"(self, side):\n    print(side)":                                      "1P",
		"(self, who):\n    print(who)":                                        "1P",
		"(self, ai_name, *args, **kwargs):\n    print(ai_name, *kwargs)":      "1P game_params group ai_label",
		"(self, *, game_params, ai_name='x'):\n    print(game_params['das'])": "166",
	} {
		for _, update := range []string{"(self, info)", "(self, info, keyboard=[], *args, **kwargs)"} {
			g := trial{files: map[string]string{"bot.py": "class MLPlay:\n  def __init__" + init + "\n  def update" + update + ":\n    return 'hold'"}}.play(t)
			if g.printed != want+"\n" || g.Players[0].Error != "" || len(g.inputs.At(0).Presses) != 1 {
				t.Errorf("%s %s printed %q, and failed with %q", init, update, g.printed, g.Players[0].Error)
			}
		}
	}
}

func TestWhatStudentsBotsDoWorks(t *testing.T) {
	g := trial{ticks: 500, files: map[string]string{
		"helper.py":    "WORD = '你好'",
		"ml/model.pkl": "c__main__\nModel\n)R.",
		"bot.py": `import os, pickle, pygame, helper
from .helper import WORD
class Model: pass
class MLPlay:
    def __init__(self, ai_name, **kwargs):
        print(WORD, type(pickle.load(open("games/x/ml/model.pkl", "rb"))).__name__, flush=False)
        os.write(1, b"from C\n")
    def update(self, info, keyboard):
        self.last = info
        if info["frame"] == 1 or info["status"] != "GAME_ALIVE":
            return "RESET"
        return ("NONE", "hard_drop") if pygame.K_LEFT in keyboard else None
    def reset(self):
        print("reset", self.last["status"], type(pickle.loads(pickle.dumps(self.last))).__name__)
`}}.play(t)
	if want := "你好 Model\nfrom C\nreset GAME_ALIVE dict\nreset GAME_OVER dict\n"; !strings.HasSuffix(g.printed, want) || g.Status != "over" {
		t.Errorf("it is %s after printing %q, and failed with %q", g.Status, g.printed, g.Players[0].Error)
	}
}

func TestChanceComesFromTheSeed(t *testing.T) {
	draws := []string{"import random", "random.seed()", "print(random.random(), random.Random().random(), list(set('abcdefgh')))"}
	if interpreter, _ := findPython(); exec.Command(interpreter, "-c", "import numpy").Run() != nil {
		t.Skip("NumPy is not installed")
	}
	draws = append(draws, "import numpy", "print(numpy.random.rand(), numpy.random.default_rng().random())", "return numpy.array(['left'])")
	printed := func(seed uint64) []string {
		return strings.Fields(trial{files: updating(draws...), seed: seed}.play(t).printed)
	}
	first, again, other := printed(0), printed(0), printed(1)
	if len(first) != 36 || !slices.Equal(first, again) {
		t.Fatalf("one seed gives %v and %v", first, again)
	}
	for _, i := range []int{0, 1, 10, 11} {
		if first[i] == other[i] {
			t.Errorf("draw %d is %s with either seed", i, first[i])
		}
	}
}

func TestABotThatFailsForfeitsWithItsReason(t *testing.T) {
	for _, c := range []struct {
		trial
		want string
	}{
		{trial{files: updating("1 / 0")}, "File \"bot.py\", line 4, in update\n    1 / 0"},
		{trial{files: updating("open(__file__ + '.gone')")}, "No such file or directory: 'bot.py.gone'"},
		{trial{files: updating("sys.exit(3)")}, "SystemExit: 3"},
		{trial{files: updating("print('bye')", "os._exit(4)")}, "exit status 4) after printing:\nbye"},
		{trial{files: updating("input()")}, "EOFError"},
		{trial{files: updating("while True: print('x' * 999)")}, "flooded"},
		{trial{files: updating("print('x' * 500_000)"), ticks: 50}, "flooded"},
		{trial{files: updating("return 'x' * 9_000_000")}, "flooded"},
		{trial{files: updating("return 'MOVE_LEFT'")}, `unknown action "MOVE_LEFT"; choose from: left`},
		{trial{files: updating("return 7")}, "an action's name"},
		{trial{files: updating("return ['left'] * 999")}, "the most is 256"},
		{trial{files: updating("return self")}, "MLPlay cannot be sent"},
		{trial{files: updating("return {'actions': 'left', 'drwa': []}")}, `"drwa" is unknown`},
		{trial{files: updating("return {'draw': [{'type': 'rect'}]}")}, "drawing is faulty"},
		{trial{files: updating("return {'cells': [[0, 9], [1, 9], [2, 9], [3, 9]]}")}, "it answered"},
		{trial{files: updating("info['bord']")}, "KeyError: 'bord'\nscene_info has no 'bord'; it has board"},
		{trial{files: updating("import sklearn_")}, "'sklearn_'\nIf sklearn_ is your own code"},
		{trial{files: updating("return {'x': float('nan')}")}, "NaN or infinite"},
		{trial{files: updating("return {'pointer': {'x': 1.5}}")}, "in whole pixels"},
		{trial{files: updating("return {'pointer': {'x': 1e12}}")}, "in whole pixels"},
		{trial{files: map[string]string{"bot.py": "import games.arkanoid.communication\ndef ml_loop(): pass"}}, "write a class MLPlay instead"},
		{trial{files: updating("return {'action': 'left'}")}, `"action" is unknown`},
		{trial{files: updating("def (")}, "SyntaxError"},
		{trial{files: map[string]string{"bot.py": "x = 1"}}, "no class MLPlay"},
		{trial{bot: `exec:PYTHON -c "print('hello')"`}, `"hello", which is not JSON`},
		{trial{bot: `exec:PYTHON -c "print('[]')"`}, `not with {"type": "ready"`},
		{trial{bot: `exec:PYTHON -c 'print("""{"type": "ready", "protocol": 2}""")'`}, "version 2 of the protocol"},
	} {
		if got := c.play(t).Players[0].Error; !strings.Contains(got, c.want) {
			t.Errorf("%v%s gives %q, want %q", c.files, c.bot, got, c.want)
		}
	}
}

func TestABotThatHangsForfeitsAndTheOtherGoesOn(t *testing.T) {
	g := trial{files: updating("time.sleep(99)"), timeout: 500 * time.Millisecond, settings: playfield.Values{"mode": "versus"}, ticks: 1e6}.play(t)
	if !errors.Is(g.Players[0].Cause, process.ErrTimeout) || g.Status != "over" || g.Players[1].Score <= g.Players[0].Score {
		t.Errorf("got %+v", g.Result)
	}
}

func TestAFailureAfterTheGameIsOnlyAWarning(t *testing.T) {
	g := trial{files: map[string]string{"bot.py": "class MLPlay:\n  def update(self, _): pass\n  def reset(self): 1 / 0"}}.play(t)
	if p := g.Players[0]; p.Error != "" || !strings.Contains(p.Warning, "ZeroDivisionError") {
		t.Errorf("the warning is %q, and the error %q", p.Warning, p.Error)
	}
}

func TestPlacementsAreListedAndTaken(t *testing.T) {
	g := trial{settings: playfield.Values{"queue": "IIO", "board": "GGGG......"}, files: updating(
		"if info['frame'] == 0: return next(p for p in info['placements'] if sorted(p['cells']) == [[x, 0] for x in range(4, 8)] and not p['hold'])",
		"if info['frame'] == 1: return {'placement': {'cells': [[8, 0], [9, 0], [8, 1], [9, 1]], 'hold': True}, 'draw': []}",
		"print(info['lines'], info['hold'], info['board'][-1])",
	)}.play(t)
	if g.printed != "1 I ........OO\n" {
		t.Errorf("it printed %q, and failed with %q", g.printed, g.Players[0].Error)
	}
}

func TestOpenCanBeUsedInEveryWay(t *testing.T) {
	g := trial{files: updating(
		"import inspect, io, pathlib",
		"class Holder: opener = io.open",
		"print(pathlib.Path(__file__).read_text()[:6], Holder().opener('bot.py').read(6), open.__name__, *list(inspect.signature(open).parameters)[:2])",
	)}.play(t)
	if !strings.HasPrefix(g.printed, "import import open file mode\n") {
		t.Errorf("it printed %q, and failed with %q", g.printed, g.Players[0].Error)
	}
}

func TestAForfeitIsSummedUpByItsException(t *testing.T) {
	for line, want := range map[string]string{
		"raise ValueError('one\\ntwo')":                       "ValueError: one",
		"raise ValueError('one' + '\\ntwo' * 9000)":           "ValueError: one",
		"raise ValueError('one') from KeyError('two' * 9000)": "ValueError: one",
		"info['bord']":          "KeyError: 'bord'",
		"import helpers":        "ModuleNotFoundError: No module named 'helpers'",
		"from .absent import x": "ModuleNotFoundError: No module named '_bot.absent'",
		"exec(''.join(f'def f{i}(): f{i + 1}()\\n' for i in range(300)) + 'def f300(): raise OSError(\"a\" + \"\\\\nb\" * 9000)\\nf0()', {})": "OSError: a",
	} {
		reason := trial{files: updating(line)}.play(t).Players[0].Error
		if got := textfmt.ErrorSummary(reason); got != want || len(reason) > 7000 {
			t.Errorf("%s gives %.99q in %d bytes, want %q", line, got, len(reason), want)
		}
	}
}

func TestAPointerMayBeInWholeFloats(t *testing.T) {
	g := trial{pointer: true, files: updating("return {'pointer': {'x': 8 / 2, 'y': -3.0, 'down': True} if info['frame'] == 0 else {'y': 7}}")}.play(t)
	if g.inputs.At(0).Pointer != (playfield.Pointer{X: 4, Y: -3, Down: true}) || g.inputs.At(1).Pointer != (playfield.Pointer{X: 4, Y: 7}) {
		t.Errorf("got %+v and %+v, and the error %q", g.inputs.At(0), g.inputs.At(1), g.Players[0].Error)
	}
}

func TestABotLearnsItsOwnOutcome(t *testing.T) {
	loser := updating("if 'outcome' in info: print(info['status'], info['outcome'])", "return 'hard_drop'")
	versus := playfield.Values{"mode": "versus"}
	for want, tr := range map[string]trial{
		"GAME_OVER lost\n":   {},
		"GAME_2P_WIN lost\n": {settings: versus},
		"GAME_1P_WIN lost\n": {settings: versus, player: 1},
		"GAME_PASS won\n":    {settings: playfield.Values{"mode": "sprint", "queue": strings.Repeat("O", 100)}},
	} {
		tr.files, tr.ticks = loser, 1e6
		if tr.settings["mode"] == "sprint" {
			tr.files = updating("if 'outcome' in info: print(info['status'], info['outcome'])", "return {'rotation': 0, 'x': info['pieces'] % 5 * 2}")
		}
		if g := tr.play(t); g.printed != want {
			t.Errorf("it printed %q, want %q", g.printed, want)
		}
	}
}

func TestEachUnknownTypeInADrawingGetsOneWarning(t *testing.T) {
	g := trial{files: updating("print('x')", "return {'draw': [{'type': 'circle'}, {'type': 'star'}, {'type': 'circle'}]}")}.play(t)
	lines := strings.Split(strings.TrimPrefix(g.printed, "x\nx\nx\n"), "\n")
	if len(lines) != 3 || !strings.Contains(lines[0], `"circle"; choose from: rect, disc`) || !strings.Contains(lines[1], `"star"`) || g.Players[0].Error != "" {
		t.Errorf("it printed %q, and failed with %q", g.printed, g.Players[0].Error)
	}
}

func TestALateProgramIsToldToFlush(t *testing.T) {
	const code = "import sys\nprint('{\"type\": \"ready\", \"protocol\": 1.0}', flush=True)\nsys.stdin.read()"
	g := trial{files: map[string]string{"bot.py": code}, bot: `exec:PYTHON "DIR/bot.py"`, timeout: 200 * time.Millisecond}.play(t)
	if got := g.Players[0].Error; !strings.Contains(got, "for a move") || !strings.Contains(got, "flush") {
		t.Errorf("got %q", got)
	}
}

func TestAProgramInThisFolderIsSuggested(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mybot.exe", nil, 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := bots.Find(blocks.Spec(), "exec:mybot.exe -v"); err == nil || !strings.HasSuffix(err.Error(), "write ."+string(filepath.Separator)+"mybot.exe") {
		t.Errorf("got %v", err)
	}
}
