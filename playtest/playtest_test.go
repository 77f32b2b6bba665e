package playtest_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/playtest"
	"github.com/playfield/playfield/scene"
)

// toy is a correct two-player game, unless fault names a bug to inject.
type toy struct {
	fault     string
	counts    []int
	draws     int
	allocated []*int
}

var global int

func toySpec(fault string) *playfield.Spec {
	return &playfield.Spec{
		Name: "toy", Rules: 1, Players: 2, TickRate: 30, Pointer: true,
		Actions: []playfield.ActionSpec{{Name: "a", Tap: true}, {Name: "b"}},
		Phrases: playfield.Phrases{{"en", "fi"}},
		New:     func(playfield.Setup) playfield.Game { return &toy{fault: fault, counts: make([]int, 2)} },
	}
}

func (g *toy) Step(inputs []playfield.Input) {
	for i, in := range inputs {
		g.counts[i] += len(in.Presses) + int(in.Held) + int(in.Pointer.X) + int(in.Value)
		switch {
		case g.fault == "global":
			global++
			g.counts[i] += global
		case g.fault == "panic" && in.Pressed(0) && !in.Held.Has(0):
			panic("a short tap")
		case g.fault == "litter":
			g.allocated = append(g.allocated[:0], new(i))
		}
	}
}

func (g *toy) Stage(playfield.View) scene.Stage {
	if g.fault == "stage" {
		return scene.Stage{}
	}
	return scene.Stage{Width: 10, Height: 10}
}

func (g *toy) Draw(frame *scene.Frame, view playfield.View) {
	frame.Objects.Add(scene.Rect(g.counts[0], g.draws, 1, 1, scene.RGB(0)))
	switch {
	case g.fault == "draw changes rules" && view.Portrait:
		g.counts[1]++
	case g.fault == "draw in "+view.Language:
		g.counts[1]++
	case g.fault == "draw changes looks":
		g.draws++
	case g.fault == "image" && view.ReducedMotion:
		frame.Toggle.Add(scene.Image("ship", 0, 0, 1, 1))
	case g.fault == "nan":
		frame.Foreground.Add(scene.Circle(0, 0, math.NaN(), scene.RGB(0)))
	}
}

func (g *toy) Report(view playfield.View) []playfield.Figure {
	if g.fault == "report in "+view.Language {
		g.counts[1]++
	}
	return nil
}

func (g *toy) Clone() playfield.Game {
	clone := *g
	if g.fault != "shallow" {
		clone.counts = slices.Clone(g.counts)
	}
	return &clone
}

func (g *toy) Observe(int) any {
	if g.fault == "observation" {
		return g.counts
	}
	return map[string]int{"first": g.counts[0]}
}

func (g *toy) AppendSounds(ids []string) []string {
	if g.fault == "sound" {
		return append(ids, "boom")
	}
	return ids
}

func (g *toy) Status() playfield.Status { return playfield.Running }
func (g *toy) Score(player int) int     { return g.counts[player] }
func (g *toy) Hash(h *playfield.Hash)   { h.Int(g.counts...) }

func TestACorrectGamePasses(t *testing.T) { playtest.Run(t, toySpec("")) }

func TestEachFaultIsCaught(t *testing.T) {
	for fault, want := range map[string]string{
		"global":             "the same seed and inputs gave another hash",
		"panic":              "panicked: a short tap",
		"stage":              "the stage is invalid",
		"draw changes rules": "looking at the game changed it",
		"draw in zh-Hant":    "looking at the game changed it",
		"draw in fi":         "looking at the game changed it",
		"report in pt":       "looking at the game changed it",
		"report in qaa-ZZ":   "looking at the game changed it",
		"draw changes looks": "drawing twice gave two pictures",
		"image":              `the image "ship" is not one of the stage's`,
		"nan":                "not finite",
		"shallow":            "a Clone must copy everything",
		"observation":        "not a JSON object",
		"sound":              `the sound "boom"`,
	} {
		if err := playtest.Check(toySpec(fault), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fault, err, want)
		}
	}
}

func TestAllocationsAreCounted(t *testing.T) {
	clean, _ := playtest.Allocations(toySpec(""), nil, 101)
	allocating, _ := playtest.Allocations(toySpec("litter"), nil, 101)
	if clean != 0 || allocating < 200 {
		t.Errorf("got %d and %d, want 0 and two a tick", clean, allocating)
	}
}
