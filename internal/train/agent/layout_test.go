package agent_test

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/train/agent"
)

func load(t *testing.T, name, text string) *playfield.Spec {
	t.Helper()
	s := script.Load(&source.Source{Main: name, Scripts: map[string]string{name: text}})
	if s.Fault != nil {
		t.Fatal(s.Fault)
	}
	return s.Spec
}

// inBothDialects runs a test with a function that makes a space of a script's text.
func inBothDialects(t *testing.T, test func(t *testing.T, open func(text string, options agent.Options) (*agent.Space, error))) {
	for _, name := range []string{"a.py", "a.star"} {
		t.Run(name, func(t *testing.T) {
			test(t, func(text string, options agent.Options) (*agent.Space, error) {
				return agent.NewSpace(load(t, name, text), playfield.Setup{}, options)
			})
		})
	}
}

// brief returns a script that ends on tick 30.
func brief(setup, update string) string {
	return "def setup():\n    " + setup + "\ndef update():\n    " + update + "\n    if ticks() == 30: win()\n"
}

func joined(names []string) string { return strings.ReplaceAll(strings.Join(names, " "), "game.", "") }

func TestTheOrderOfAnObservation(t *testing.T) {
	const growing = "if ticks() == %d: game.dots.append(obj(y=1, x=2))"
	early, late := strings.Replace(growing, "%d", "1", 1), strings.Replace(growing, "%d", "15", 1)
	const observe = "def observe():\n    seen = {'z': obj(b=1, a=2)}\n    if game.dots: seen['near'] = 1\n    seen['a'] = 1\n    return seen\n"
	const varying = "def observe():\n    return {'b': 1, 'a': 2} if ticks() < 5 else {'a': 2, 'b': 1}\n"
	const seated = "PLAYERS = 2\ndef observe(player):\n    return {'both': 1, ['prey', 'hunter'][player]: 1}\n"
	inBothDialects(t, func(t *testing.T, open func(string, agent.Options) (*agent.Space, error)) {
		for _, c := range []struct{ text, want, legacy string }{
			{brief("game.dots, game.n = [], 0", early), "dots.0.x dots.0.y dots.length n", "dots.0.y dots.0.x dots.length n"},
			{brief("game.dots, game.n = [], 0", late), "dots.0.x dots.0.y dots.length n", "dots.length n dots.0.y dots.0.x"},
			{brief("game.n, game.dots = 0, []", early), "dots.0.x dots.0.y dots.length n", "n dots.0.y dots.0.x dots.length"},
			{brief("game.d = {10: 1, 9: 1, 'a': 1}", "pass"), "d.9 d.10 d.a", "d.10 d.9 d.a"},
			{brief("game.dots = []", early) + observe, "z.a z.b near a", "z.b z.a near a"},
			{brief("game.dots = []", late) + observe, "z.a z.b near a", "z.b z.a a near"},
			{brief("pass", "pass") + varying, "a b", "b a"},
			{strings.Replace(brief("game.scores = [0, 0]", "held('up', 1)"), "win()", "win(0)", 1) + seated, "both hunter prey", "both prey"},
		} {
			for legacy, want := range map[bool]string{false: c.want, true: c.legacy} {
				s, err := open(c.text, agent.Options{LegacyOrder: legacy})
				if err != nil {
					t.Fatal(err)
				}
				if got := joined(s.Names); got != want {
					t.Errorf("%s\nlegacy %v: got %s, want %s", c.text, legacy, got, want)
				}
			}
		}
	})
}

func TestLongListsGiveWayInAFullArray(t *testing.T) {
	s, err := agent.NewSpace(load(t, "a.star", brief("game.map, game.x = grid(64, 64), 1", "win()")), playfield.Setup{}, agent.Options{})
	if err != nil || len(s.Names) != 4096 || s.Names[4095] != "x" || len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], `.63`) {
		t.Errorf("got %v, %v", s.Warnings, err)
	}
}

func TestTheOrderOfActions(t *testing.T) {
	inBothDialects(t, func(t *testing.T, open func(string, agent.Options) (*agent.Space, error)) {
		for _, c := range []struct{ update, want, legacy string }{
			{"held('x'), pressed('z')", "none x z", "none x z"},
			{"pressed('x'), held('z')", "none x z", "none z x"},
			{"pressed('space'), held('d'), held('a')", "none a d space", "none a d space"},
			{"pressed('up'), held('space'), held('left')", "none left space left+space up", "none left space left+space up"},
		} {
			for legacy, want := range map[bool]string{false: c.want, true: c.legacy} {
				s, err := open(brief("game.n = 0", "game.n = ["+c.update+"]"), agent.Options{LegacyOrder: legacy})
				if err != nil {
					t.Fatal(err)
				}
				if got := joined(s.Actions); got != want {
					t.Errorf("%s, legacy %v: got %s, want %s", c.update, legacy, got, want)
				}
			}
		}
	})
}

func TestSavedNamesAreChecked(t *testing.T) {
	text := brief("pass", "game.keys = [held('left'), held('space')]") +
		"def observe():\n    return {'x': 3, 'dots': [obj(y=4)], 'none': [], 'boss': None, 'ids': {1: 5}}\n"
	const all = "x dots.0.y dots.length none.length ids.1"
	inBothDialects(t, func(t *testing.T, open func(string, agent.Options) (*agent.Space, error)) {
		for _, c := range []struct{ names, actions, warning, err string }{
			{names: "ids.1 none.length dots.length dots.0.y x", actions: "space+left space none left"},
			{names: all + " dots.9.y"},
			{names: all + " none.0.x boss.x", warning: `have "none.0.x", "boss.x", so those could not be checked`},
			{names: "x dots.length none.length ids.1", warning: `has gained "dots.0.y", which the saved observation names leave out`},
			{actions: "none left", warning: `has gained "space", "left+space", which the saved action names leave out`},
			{names: all + " dots.0.z dots.64.y ids.2 y", err: `no longer has "dots.0.z", "dots.64.y", "ids.2", "y" of the saved observation names`},
			{actions: "none right space left+space", err: `no longer has "right" of the saved action names; it has gained "left"`},
			{names: "x x", err: `"x" twice`},
			{actions: " ", err: "is empty"},
		} {
			var options agent.Options
			if c.names != "" {
				options.ObservationNames = strings.Fields(c.names)
			}
			if c.actions != "" {
				options.ActionNames = strings.Fields(c.actions)
			}
			s, err := open(text, options)
			if c.err != "" || err != nil {
				if c.err == "" || err == nil || !strings.Contains(err.Error(), c.err) {
					t.Errorf("%+v gives %v", c, err)
				}
				continue
			}
			warnings := strings.Join(s.Warnings, "\n")
			if !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
				t.Errorf("%+v warns %q", c, warnings)
			}
			if c.names != "" && joined(s.Names) != c.names || c.actions != "" && joined(s.Actions) != c.actions {
				t.Errorf("%+v gives %v and %v", c, s.Names, s.Actions)
			}
		}
	})
}

func TestSavedNamesFixTheMeaningOfEachNumber(t *testing.T) {
	spec := load(t, "a.star", brief("game.a, game.b, game.c = 1, 2, 3", "game.a += 10 * int(held('left')) + 100 * int(held('right'))"))
	s, err := agent.NewSpace(spec, playfield.Setup{}, agent.Options{ObservationNames: []string{"c", "a"}, ActionNames: []string{"right", "none"}})
	if err != nil {
		t.Fatal(err)
	}
	game, inputs, got := spec.New(playfield.Setup{}), make([]playfield.Input, 1), make([]float32, 2)
	s.Press(new(agent.Controls), 0, &inputs[0])
	game.Step(inputs)
	if err := s.NewObserver(0).Write(game, nil, got); err != nil || got[0] != 3 || got[1] != 101 {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := agent.NewSpace(spec, playfield.Setup{}, agent.Options{ObservationNames: s.Names, Pixels: agent.Pixels{Width: 8, Height: 8}}); err == nil {
		t.Error("pixels take names")
	}
}
