package studio_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/cli"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
	"github.com/playfield/playfield/internal/web/studio"
)

const (
	zigzagBot = `import random
class MLPlay:
    def __init__(self):
        self.calls = 0
        print("ready")
    def update(self, scene_info, keyboard):
        self.calls += 1
        if scene_info["frame"] // 50 % 2:
            move = "up"
        else:
            move = "down"
        print("call", self.calls, keyboard)
        mark = {"type": "rect", "name": f"mark{self.calls}", "x": 1, "y": 1, "width": 9, "height": 9, "color": "#FFFFFF"}
        return {"actions": [move, "fire"], "draw": [mark]}
`
	placingBot = `import random
class MLPlay:
    def update(self, scene_info):
        if scene_info["status"] != "GAME_ALIVE":
            return "RESET"
        if random.random() < 0.5:
            return "soft_drop"
        return min(scene_info["placements"], key=lambda p: sum(y for x, y in p["cells"]) + random.random())
`
)

type botPage struct{ *sessiontest.Page }

func openArcade(t *testing.T) botPage {
	config := &session.Config{Games: games.All()}
	studio.AllowProjects(config)
	return botPage{sessiontest.Attach(t, session.New(config), `{"type":"hello"}`)}
}

func (p botPage) request(request protocol.Request) botPage {
	fields, _ := json.Marshal(request)
	p.Send(fmt.Sprintf(`{"type":%q,%s`, protocol.TypeName(request), fields[1:]))
	return p
}

func (p botPage) run(setup protocol.BotSetup, files map[string]string) botPage {
	for name, text := range files {
		p.request(protocol.PutFile{Name: name, Data: []byte(text)})
	}
	return p.request(protocol.RunProject{ID: "a", Main: "bot.py", Files: slices.Collect(maps.Keys(files)), Bot: &setup})
}

func (p botPage) runBot(game, code string) botPage {
	return p.run(protocol.BotSetup{Game: game}, map[string]string{"bot.py": code})
}

func (p botPage) info() protocol.TickInfo { return sessiontest.Last[protocol.TickInfo](p.Page) }
func (p botPage) position() int           { return sessiontest.Last[protocol.Timeline](p.Page).Position }

func (p botPage) ranLine(line int) bool {
	return slices.ContainsFunc(p.info().Trace.Lines, func(l protocol.LineCount) bool { return l.Line == line })
}

// value returns what the state tree shows at a path.
func (p botPage) value(path ...string) string {
	node := protocol.StateNode{Children: p.info().Trace.State}
	for _, name := range path {
		i := slices.IndexFunc(node.Children, func(child protocol.StateNode) bool { return child.Name == name })
		if i < 0 {
			return ""
		}
		node = node.Children[i]
	}
	return node.Value
}

func TestAnyTickShowsHowTheBotChoseItsMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openArcade(t).runBot("shooter", zigzagBot)
		p.Wait(100)
		p.request(protocol.Keys{Keys: []int{'k'}}).Wait(100)
		p.request(protocol.Keys{}).Wait(100)
		for tick, keys := range map[int]string{1: "[]", 51: "[]", 150: "[107]", 193: "[107]", 300: "[]"} {
			p.request(protocol.Seek{Tick: tick})
			up := (tick-1)/50%2 == 1
			if p.info().Tick != tick || p.ranLine(9) != up || p.ranLine(11) == up || p.value("self", "calls") != fmt.Sprint(tick) || p.value("scene_info", "frame") != fmt.Sprint(tick-1) {
				t.Errorf("tick %d: %+v", tick, p.info().Trace)
			}
			if want := fmt.Sprintf("call %d %s", tick, keys); !slices.Equal(p.info().Trace.Printed, []string{want}) {
				t.Errorf("tick %d printed %q, want %q", tick, p.info().Trace.Printed, want)
			}
			if drawn := sessiontest.Last[protocol.Frame](p.Page).Frame.ToggleWithBias; len(drawn) != 1 || drawn[0].Name != fmt.Sprint("mark", tick) {
				t.Errorf("tick %d drew %+v", tick, drawn)
			}
			p.Wait(1)
		}
		if p.request(protocol.Seek{Tick: 0}); !slices.Equal(p.info().Trace.Printed, []string{"ready"}) || !p.ranLine(4) {
			t.Errorf("the start: %+v", p.info().Trace)
		}
		for _, want := range []int{1, 51, 101} {
			if p.request(protocol.SeekPress{Direction: 1}); p.position() != want {
				t.Errorf("the next move is at %d, want %d", p.position(), want)
			}
		}
	})
}

func TestPlayingOnFromAnEarlierTickRepeatsTheMatch(t *testing.T) {
	for _, c := range []struct {
		code  string
		setup protocol.BotSetup
	}{
		{zigzagBot, protocol.BotSetup{Game: "shooter"}},
		{placingBot, protocol.BotSetup{Game: "blocks", Settings: playfield.Values{"mode": "versus", "speed": "3"}}},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := openArcade(t).run(c.setup, map[string]string{"bot.py": c.code})
			recordUpTo := func(tick int) string {
				for p.request(protocol.Pause{Paused: true}); p.position() < tick; p.Wait(1) {
					p.Send(`{"type":"step"}`)
				}
				return sessiontest.Last[protocol.Download](p.Send(`{"type":"save"}`)).Text
			}
			want := recordUpTo(260)
			p.request(protocol.Start{Again: true})
			recordUpTo(200)
			for _, tick := range []int{128, 70, 0, 131} {
				p.request(protocol.Seek{Tick: tick}).request(protocol.Pause{}).Wait(2)
				recordUpTo(150)
			}
			if got := recordUpTo(260); got != want || want == "" {
				t.Errorf("%s went another way", c.setup.Game)
			}
		})
	}
}

func TestABotsErrorHaltsAndAChangePlaysTheSeedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := strings.Replace(zigzagBot, `move = "up"`, `print("before"); move = scene_info["enemys"]`, 1)
		p := openArcade(t).runBot("shooter", broken).request(protocol.Start{Seed: new("7")})
		p.Wait(80)
		state, info := p.State(), p.info()
		if f := state.Studio.Fault; f == nil || f.Line != 9 || !state.Paused || state.Ending != nil || p.position() != 50 {
			t.Fatalf("at %d: %+v", p.position(), state)
		}
		if !info.Failed || info.Tick != 51 || !p.ranLine(9) || p.value("scene_info", "frame") != "50" || !slices.Equal(info.Trace.Printed, []string{"before"}) {
			t.Errorf("the failed tick: %+v", info)
		}
		if p.request(protocol.Seek{Tick: 49}); p.info().Failed || !p.ranLine(11) || p.State().Studio.Fault == nil {
			t.Errorf("the tick before: %+v", p.info())
		}
		for code, line := range map[string]int{"class MLPlay(:": 1, "\nimport numpy": 2, strings.Replace(zigzagBot, "self.calls += 1", "while True: pass", 1): 7} {
			p.runBot("shooter", code).Wait(2)
			if f := p.State().Studio.Fault; f == nil || f.Line != line || p.position() != 0 {
				t.Errorf("%q gives %+v", code, f)
			}
		}
		p.runBot("shooter", zigzagBot).Wait(80)
		if state := p.State(); state.Studio.Fault != nil || state.Seed != "7" || p.position() != 80 {
			t.Errorf("mended, at %d: %+v", p.position(), state)
		}
		if f := p.runBot("gone.py", zigzagBot).State().Studio.Fault; f == nil || !strings.Contains(f.Cause, "gone.py") {
			t.Errorf("a missing game gives %+v", f)
		}
	})
}

func TestAnErrorInTheLastUpdateSaysThatTheScoreStands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openArcade(t).runBot("blocks", "class MLPlay:\n    def update(self, scene_info):\n        return scene_info['placements'][0]")
		if p.Wait(65); p.position() != 4 {
			t.Errorf("it placed %d pieces in a second, want the first and three more", p.position())
		}
		p.request(protocol.SetSpeed{Speed: 16}).Wait(60)
		if f := p.State().Studio.Fault; f == nil || f.Line != 3 || f.Advice == nil || p.value("scene_info", "status") != "'GAME_OVER'" {
			t.Errorf("%+v, with the status %s", f, p.value("scene_info", "status"))
		}
	})
}

func TestScoresAreThoseOfTheCommandThatIsNamed(t *testing.T) {
	const (
		game = "import random\nscore = 0\ndef update():\n    global score\n    score += held('left') * random.randint(1, 9)\ndef draw(): pass\n"
		bot  = "import random\nclass MLPlay:\n    def update(self, scene_info):\n        return random.choice(['left', None] + ['left'] * (100 // (60 - scene_info['score'] % 61)))\n"
	)
	for _, c := range []struct {
		setup protocol.BotSetup
		files map[string]string
	}{
		{protocol.BotSetup{Game: "blocks"}, map[string]string{"bot.py": placingBot}},
		{protocol.BotSetup{Game: "blocks", Settings: playfield.Values{"mode": "versus"}}, map[string]string{"bot.py": placingBot}},
		{protocol.BotSetup{Game: "game.py"}, map[string]string{"bot.py": bot, "game.py": game}}, // which fails on most seeds
	} {
		var scores protocol.BotScores
		synctest.Test(t, func(t *testing.T) {
			scores = sessiontest.Last[protocol.BotScores](openArcade(t).run(c.setup, c.files).request(protocol.ScoreBot{Games: 4, MaxTicks: 300}).Page)
		})
		folder := t.TempDir()
		for name, text := range c.files {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		t.Chdir(folder)
		var out, errs strings.Builder
		app := cli.App{Name: "playfield", Games: games.All(), Stdout: &out, Stderr: &errs}
		if app.Run(t.Context(), append(strings.Fields(scores.Command)[1:], "--json", "--bot-timeout", "0")) != 0 || len(scores.Games) != 4 || scores.Running {
			t.Fatalf("%+v\n%s", scores, &errs)
		}
		for seed, line := range slices.Collect(strings.Lines(out.String())) {
			got, want := scores.Games[seed], gjson.Get(line, "players.0")
			if got.Score != int(want.Get("score").Int()) || got.Ticks != int(gjson.Get(line, "ticks").Int()) || got.Outcome != want.Get("outcome").Str || (got.Fault != nil) != want.Get("error").Exists() {
				t.Errorf("%s, seed %d: %+v, and in Python %.300s", scores.Command, seed, got, line)
			}
		}
	}
}
