package bots_test

import (
	"encoding/json"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/bots"
)

// The bot keeps a board of its own, so it fails unless it is told all that happens.
func TestATBPBotIsKeptUpToDate(t *testing.T) {
	text, err := os.ReadFile("testdata/tbp.py")
	if err != nil {
		t.Fatal(err)
	}
	alone := trial{files: map[string]string{"tbp.py": string(text)}, bot: `tbp:PYTHON "DIR/tbp.py"`, ticks: 60}
	if g := alone.play(t); g.Players[0].Error != "" || g.printed != "start\nquit\n" || g.Players[0].Score < 500 {
		t.Errorf("it scored %d, printed %q, and failed with %q", g.Players[0].Score, g.printed, g.Players[0].Error)
	}
	alone.settings, alone.ticks = playfield.Values{"mode": "versus"}, 1e6
	if g := alone.play(t); g.Players[0].Error != "" || g.Status == "running" {
		t.Errorf("versus is %s, with the error %q", g.Status, g.Players[0].Error)
	}
}

// tbpBot returns a trial of testdata/tbp.py, with a line that runs first on each message.
func tbpBot(t *testing.T, line string) trial {
	t.Helper()
	text, err := os.ReadFile("testdata/tbp.py")
	if err != nil {
		t.Fatal(err)
	}
	code := strings.Replace(string(text), `    if kind in ("start", "quit"):`, "    "+line+"\n    if False:", 1)
	return trial{files: map[string]string{"tbp.py": "asked = 0\n" + code}, bot: `tbp:PYTHON "DIR/tbp.py"`}
}

func TestATBPBotWithNoMoveIsAskedAgain(t *testing.T) {
	slow := tbpBot(t, `if kind == "suggest" and (asked := asked + 1) % 3: send(type="suggestion", moves=[]); continue`)
	if g := slow.play(t); g.Players[0].Error != "" || !g.inputs.At(2).HasValue {
		t.Errorf("it failed with %q", g.Players[0].Error)
	}
	never := tbpBot(t, `if kind == "suggest": send(type="suggestion", moves=[]); continue`)
	never.timeout = 500 * time.Millisecond
	if got := never.play(t).Players[0].Error; !strings.Contains(got, "no move to suggest") {
		t.Errorf("it failed with %q", got)
	}
}

func TestATBPMoveMayBeInWholeFloats(t *testing.T) {
	for x, playable := range map[string]bool{"4.0": true, "4.5": false} {
		tr := tbpBot(t, `if kind == "suggest" and not asked: asked = 1; send(type="suggestion", moves=[`+
			`{"location": {"type": queue[0], "orientation": "north", "x": `+x+`, "y": 0.0}, "spin": "none"}]); continue`)
		if g := tr.play(t); (g.Players[0].Error == "") != playable {
			t.Errorf("%s gives %q", x, g.Players[0].Error)
		}
	}
}

// With an hour to think, the bot has not been asked for a move when the host takes its lock back.
func TestATBPBotThinksWithoutTheHostsLock(t *testing.T) {
	code := tbpBot(t, `print(kind, file=sys.stderr, flush=True)`).files["tbp.py"]
	h := newHostWith(t, code, func(bot *bots.Bot, options *bots.Options) {
		*bot = bots.Bot{Kind: bots.TBP, Args: []string{options.Python, bot.File}}
		options.Think = time.Hour
	})
	_ = h.try()
	h.expectPrinted("rules", "start")
	for range 100 {
		if h.try() == nil {
			t.Fatal("it has moved")
		}
		runtime.Gosched()
	}
}

func TestATBPBotIsToldTheBagAndTheHiddenRows(t *testing.T) {
	type start struct {
		Queue      []string
		Board      [][]*string
		Randomizer struct {
			Type string
			Bag  []string `json:"bag_state"`
		}
	}
	told := func(settings playfield.Values) (rules string, s start) {
		tr := tbpBot(t, `if kind in ("rules", "start"): print(line, end="", file=sys.stderr)`)
		tr.settings = settings
		g := tr.play(t)
		lines := strings.Split(g.printed, "\n")
		if len(lines) != 3 || json.Unmarshal([]byte(lines[1]), &s) != nil {
			t.Fatalf("it printed %q, and failed with %q", g.printed, g.Players[0].Error)
		}
		return lines[0], s
	}
	rules, s := told(playfield.Values{"board": strings.Repeat("G.........\n", 23)})
	pieces := strings.Join(slices.Sorted(slices.Values(append(s.Queue, s.Randomizer.Bag...))), "")
	if !strings.Contains(rules, `"randomizer":"seven_bag"`) || s.Randomizer.Type != "seven_bag" || pieces != "IJLOSTZ" {
		t.Errorf("got %s, the queue %v and %+v", rules, s.Queue, s.Randomizer)
	}
	if len(s.Board) != 40 || s.Board[22][0] == nil || s.Board[23][0] != nil {
		t.Errorf("the board is %v", s.Board)
	}
	if rules, s := told(playfield.Values{"queue": "II"}); !strings.Contains(rules, `"randomizer":"unknown"`) || s.Randomizer.Type != "unknown" {
		t.Errorf("with a queue, got %s and %+v", rules, s.Randomizer)
	}
}

func TestATBPBotIsRefusedModesWithoutHoldOrPreviews(t *testing.T) {
	spec := blocks.Spec()
	for mode, refused := range map[string]bool{"classic": true, "research": true, "sprint": false, "versus": false} {
		setup, _ := spec.Setup(0, playfield.Values{"mode": mode})
		if err := (bots.Bot{Kind: bots.TBP}).CheckGame(spec, setup); (err != nil) != refused {
			t.Errorf("%s gives %v", mode, err)
		}
	}
	tr := tbpBot(t, `print(kind, file=sys.stderr)`)
	tr.settings = playfield.Values{"mode": "classic"}
	if g := tr.play(t); g.printed != "" || !strings.Contains(g.Players[0].Error, "hold and previews") {
		t.Errorf("it printed %q, and failed with %q", g.printed, g.Players[0].Error)
	}
}
