package playfield_test

import (
	"fmt"
	"log"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

const stepAction playfield.Action = 0

// walk is a whole game: take steps until you reach the goal.
type walk struct{ x, goal int }

func (w *walk) Step(inputs []playfield.Input) {
	if inputs[0].Active(stepAction) {
		w.x++
	}
}

func (w *walk) Stage(playfield.View) scene.Stage { return scene.Stage{Width: 320, Height: 32} }

func (w *walk) Draw(frame *scene.Frame, _ playfield.View) {
	frame.Objects.Add(scene.Rect(32*w.x, 0, 32, 32, scene.RGB(0xffcc00)).Named("walker"))
}

func (w *walk) Status() playfield.Status {
	if w.x >= w.goal {
		return playfield.Won
	}
	return playfield.Running
}

func (w *walk) Score(int) int { return 10 * w.x }

func (w *walk) Hash(h *playfield.Hash) { h.Int(w.x, w.goal) }

// walkSpec describes the game to the engine. arcade.Main(walkSpec) would make it a program.
var walkSpec = &playfield.Spec{
	Name: "walk", Title: "Walk", Summary: "Walk to the goal.",
	Rules: 1, Players: 1, TickRate: 60,
	Actions:  []playfield.ActionSpec{stepAction: {Name: "step", Keys: []string{"ArrowRight"}}},
	Settings: []playfield.Setting{{Name: "goal", Label: "Goal", Type: playfield.IntSetting, Default: "5", Min: 1, Max: 9}},
	New: func(setup playfield.Setup) playfield.Game {
		return &walk{goal: setup.Settings.Int("goal")}
	},
}

// A game is a type with six methods, and a Spec that describes it. This plays one as the engine does.
func Example() {
	setup, err := walkSpec.Setup(0, playfield.Values{"goal": "3"})
	if err != nil {
		log.Fatal(err)
	}
	game := walkSpec.New(setup)
	for game.Status() == playfield.Running {
		game.Step([]playfield.Input{{Presses: []playfield.Action{stepAction}}})

		var frame scene.Frame
		game.Draw(&frame, playfield.View{})
		fmt.Println(frame.Objects[0].Name, "at", frame.Objects[0].X)
	}
	fmt.Println(game.Status(), "with", game.Score(0), "points")
	// Output:
	// walker at 32
	// walker at 64
	// walker at 96
	// won with 30 points
}
