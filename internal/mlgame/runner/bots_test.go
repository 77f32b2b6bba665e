package runner

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
)

func writeFiles(folder string, texts map[string]string) string {
	for name, text := range texts {
		path := filepath.Join(folder, name)
		must(0, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
	}
	return folder
}

// variant returns a copy of the game whose class has these methods in addition.
func variant(t *testing.T, methods string) string {
	folder := filepath.Join(t.TempDir(), "game")
	must(0, os.CopyFS(folder, os.DirFS(catch)))
	return writeFiles(folder, map[string]string{
		setupFile: "import os, time\nfrom src.game import Catch\nclass Game(Catch):\n  pass\n  " + methods + "\nGAME_SETUP = {'game': Game}\n",
	})
}

func followerWith(t *testing.T, methods string) Seat {
	text := string(must(os.ReadFile(catch+"/ml/follow.py"))) + "\nclass MLPlay(MLPlay):\n  " + methods + "\n"
	return Seat{Bot: must(bots.PythonFile(filepath.Join(writeFiles(t.TempDir(), map[string]string{"bot.py": text}), "bot.py")))}
}

func TestAFailureAfterTheGameKeepsTheResult(t *testing.T) {
	for want, methods := range map[string]string{
		"FileNotFoundError": `def reset(self): open("no/such/log", "w")`,
		"KeyError":          "def update(self, info, keys): return {'GAME_ALIVE': super().update}[info['status']](info, keys)",
		"exit status 3":     `def reset(self): import os; os._exit(3)`,
	} {
		t.Run(want, func(t *testing.T) {
			game, job := setUp(t, catch, map[string]string{"rounds": "2"}, followerWith(t, methods))
			var results []match.Result
			must(0, game.PlayRounds(t.Context(), job, 0, func(r match.Result) error { results = append(results, r); return nil }))
			if p := results[0].Players[0]; len(results) != 1 || results[0].Status != "won" || p.Score != 3 || p.Error != "" || !strings.Contains(p.Warning, want) {
				t.Errorf("got %+v", results)
			}
		})
	}
}

func TestAFailureWhileOutIsAForfeitOnlyIfTheBotMustMoveAgain(t *testing.T) {
	for out, forfeits := range map[string]bool{"self.frame >= 50": false, "50 <= self.frame < 55": true} {
		t.Run(out, func(t *testing.T) {
			folder := variant(t, "def status(self, name): return 'GAME_PASS' if "+out+" else 'GAME_ALIVE'")
			game, job := setUp(t, folder, nil, followerWith(t, "def reset(self): 1 / 0"))
			r := must(game.Play(t.Context(), job))
			if p := r.Players[0]; (p.Error != "") != forfeits || (p.Warning != "") == forfeits || (r.Ticks == 60) == forfeits {
				t.Errorf("got %+v", r)
			}
		})
	}
}

// received returns what the game prints of a bot's first command, and the bot's error.
func received(t *testing.T, body string) (printed, failure string) {
	folder := variant(t, "def update(self, commands): print(repr(commands['1P']))")
	writeFiles(folder, map[string]string{"src/__init__.py": "import enum\nMove = enum.Enum('Move', 'LEFT RIGHT')\n"})
	game, job := setUp(t, folder, nil, bot(t, body))
	if strings.Contains(body, "numpy") && exec.CommandContext(t.Context(), job.Python, "-c", "import numpy").Run() != nil {
		return "no NumPy", ""
	}
	job.Ticks = 1
	job.Output = func(line string) { printed += line }
	failure = must(game.Play(t.Context(), job)).Players[0].Error
	return printed, failure
}

func TestCommandsKeepTheirTypes(t *testing.T) {
	for body, want := range map[string]string{
		`return [(1, 2.0), {3: {4}, (5,): None}, frozenset("a"), b"x", True, 2**70, -1e999]`:                      `[(1, 2.0), {3: {4}, (5,): None}, frozenset({'a'}), b'x', True, 1180591620717411303424, -inf]`,
		`import enum, src; return src.Move.RIGHT, enum.Enum("Own", {"A": "UP"}).A, type("S", (str,), {})("s")`:    `(<Move.RIGHT: 2>, 'UP', 's')`,
		`import numpy as n; return [n.str_("A"), n.array(["B"]), n.array([[2]], "int8"), n.array(["C"], object)]`: `['A', array(['B'], dtype='<U1'), array([[2]], dtype=int8), array(['C'], dtype=object)]`,
	} {
		t.Run(want, func(t *testing.T) {
			if got, failure := received(t, body); got != want && got != "no NumPy" || failure != "" {
				t.Errorf("got %s and %q", got, failure)
			}
		})
	}
}

func TestOnlyPlainDataReachesTheGame(t *testing.T) {
	forged := func(text string) string { // sent in place of what the bot's host would encode
		return "import sys; sys.modules['playfield_main'].dump_plain = lambda _: " + text + "; return 1"
	}
	for body, want := range map[string]string{
		`return [range(3)]`:                                     "type range is not plain data",
		`a = []; a.append(a); return a`:                         "contains itself",
		`return {"left": float("nan")}`:                         "NaN",
		`return "x" * 70000`:                                    "more than 64 KB",
		forged(`"gASVBQAAAAAAAACMAXiULg=="`):                    "cannot read its command",
		forged(`"[" * 30000`):                                   "cannot read its command",
		forged(`'{"array": ["|O8", [1], "0000000000000001"]}'`): "unusable type or shape",
		forged(`'{"array": ["<f8", [1000000000000, 0], ""]}'`):  "unusable type or shape",
	} {
		t.Run(want, func(t *testing.T) {
			if got, failure := received(t, body); got != "None" && got != "" || !strings.Contains(failure, want) {
				t.Errorf("%s: got %s and %q", body, got, failure)
			}
		})
	}
}

func TestABadCommandLeavesTheOthersFrameAsItWouldBe(t *testing.T) {
	// The first player is moved, and its list emptied, before the second's command is read.
	const update = `def update(self, commands):
    self.baskets["1P"] += (commands["1P"] or [0]).pop()
    return self.read(commands["2P"]) or super().update({"1P": None, "2P": None})
  def read(self, command):
    self.last = command
    if command and self.frame >= 9: `
	for name, c := range map[string]struct{ read, body string }{
		"raise":    {"command.pop()", `return 7 if info["frame"] == 9 else None`},
		"ignored":  {"command.pop()", `return 7`},
		"exit":     {"os._exit(1)", `return 7 if info["frame"] == 9 else None`},
		"hang":     {"time.sleep(600)", `return 7 if info["frame"] == 9 else None`},
		"in scene": {"pass\n  def status(self, name): return 1 / (getattr(self, 'last', 0) != 7) and super().status(name)", `return 7 if info["frame"] == 9 else None`},
	} {
		t.Run(name, func(t *testing.T) {
			game, job := setUp(t, variant(t, update+c.read), nil, bot(t, "return [random.random()]"), bot(t, "return None"))
			if name == "hang" {
				job.Timeout = 2 * time.Second
			}
			want := must(game.Play(t.Context(), job))
			job.Seats[1] = bot(t, c.body)
			got := must(game.Play(t.Context(), job))
			if got.Hash != want.Hash || got.Players[0].Error != "" || !strings.Contains(got.Players[1].Error, "cannot take its command 7") {
				t.Errorf("got %+v, want the game of %+v", got, want)
			}
		})
	}
}

func TestANewCommandIsNotBlamedForTheGamesOwnFault(t *testing.T) {
	game, job := setUp(t, catch, map[string]string{"fault": "raise"}, bot(t, "return random.random()"))
	if r, err := game.Play(t.Context(), job); err == nil || !strings.Contains(err.Error(), "a bad apple") {
		t.Errorf("got %+v and %v", r, err)
	}
}

func TestABotsOwnFilesComeFirst(t *testing.T) {
	const code = `import config, src.game, src.agent
from ml.helper import WHO
class MLPlay:
  def update(self, info, keys): print(WHO, config.WHO, src.agent.WHO, open("ml/model.txt").read())
`
	const own = "WHO = 'own'"
	for name, c := range map[string]struct{ bot, ml, root string }{
		"flat":      {"bot.py", "", ""},
		"in ml":     {"ml/bot.py", "ml/", ""},
		"beside ml": {"bot.py", "ml/", ""},
		"deeper":    {"copy/ml/bot.py", "copy/ml/", "copy/"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := writeFiles(variant(t, ""), map[string]string{
				"ml/__init__.py": "", "src/__init__.py": "", "ml/helper.py": "WHO = 'teacher'", "ml/model.txt": "teacher",
			})
			student := writeFiles(t.TempDir(), map[string]string{
				c.bot: code, c.ml + "helper.py": own, c.ml + "model.txt": "own", c.root + "config.py": own, c.root + "src/agent.py": own,
			})
			game, job := setUp(t, folder, nil, Seat{Bot: must(bots.PythonFile(filepath.Join(student, c.bot)))})
			var printed []string
			job.Seats[0].Options = bots.Options{Dir: folder, Output: func(line string) { printed = append(printed, line) }}
			job.Ticks, job.ShareML = 1, true
			if r := must(game.Play(t.Context(), job)); !slices.Equal(printed, []string{"own own own own"}) {
				t.Errorf("it printed %q: %+v", printed, r)
			}
		})
	}
}

func TestAMissingHelperNeverComesFromTheGameInSilence(t *testing.T) {
	for _, share := range []bool{false, true} {
		t.Run(fmt.Sprint(share), func(t *testing.T) {
			folder := writeFiles(variant(t, ""), map[string]string{"ml/__init__.py": "", "ml/helper.py": ""})
			game, job := setUp(t, folder, nil, bot(t, "import ml.helper"))
			printed := ""
			job.Seats[0].Options.Output = func(line string) { printed += line }
			job.Ticks, job.ShareML = 1, share
			failure := must(game.Play(t.Context(), job)).Players[0].Error
			if strings.Contains(failure, "No module named 'ml.helper'") == share || strings.Contains(printed, "no helper.py of its own") != share {
				t.Errorf("it printed %q, and failed with %q", printed, failure)
			}
		})
	}
}

func TestTheGameUsesNoFileOfABot(t *testing.T) {
	folder := variant(t, `def __init__(self, group_ai_list, **params):
    import importlib.util
    assert group_ai_list[0].ai_path == __file__ and not importlib.util.find_spec("students")
    super().__init__(**params)`)
	game, job := setUp(t, folder, nil, follower())
	job.Dir = writeFiles(t.TempDir(), map[string]string{"src/__init__.py": "", "src/game.py": "1 / 0", "students.py": ""})
	if _, err := game.Play(t.Context(), job); err != nil {
		t.Error(err)
	}
}

func TestTheGameAndItsSeatsMustAgree(t *testing.T) {
	for players, seats := range map[int]int{4: 2, 1: 2} {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			folder := variant(t, fmt.Sprintf("def __init__(self, user_num, apples, wind, rounds, fault): super().__init__(%d, apples, wind, rounds, fault)", players))
			game, job := setUp(t, folder, nil, slices.Repeat([]Seat{follower()}, seats)...)
			want := fmt.Sprintf("with these parameters; seat %d,", players)
			if _, err := game.Play(t.Context(), job); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}
