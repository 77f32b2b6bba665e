package playtest_test

import (
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/playtest"
	"github.com/playfield/playfield/scene"
)

// counter is a game that scores a point on each tick.
type counter struct {
	score      int
	drawScores bool // a mistake: only Step may change a game
}

func (c *counter) Step([]playfield.Input)           { c.score++ }
func (c *counter) Stage(playfield.View) scene.Stage { return scene.Stage{Width: 320, Height: 240} }
func (c *counter) Status() playfield.Status         { return playfield.Running }
func (c *counter) Score(int) int                    { return c.score }
func (c *counter) Hash(h *playfield.Hash)           { h.Int(c.score) }

func (c *counter) Draw(frame *scene.Frame, _ playfield.View) {
	frame.Objects.Add(scene.Rect(0, 0, c.score%320, 8, scene.RGB(0xffffff)))
	if c.drawScores {
		c.score++
	}
}

// Check finds mistakes that would spoil a recording. In a test, call playtest.Run(t, spec),
// which checks each of the game's modes.
func ExampleCheck() {
	for _, mistake := range []bool{false, true} {
		spec := &playfield.Spec{
			Name: "counter", Title: "Counter", Summary: "Watch the score rise.",
			Rules: 1, Players: 1, TickRate: 60,
			Actions: []playfield.ActionSpec{{Name: "wait", Keys: []string{"Space"}}},
			New:     func(playfield.Setup) playfield.Game { return &counter{drawScores: mistake} },
		}
		fmt.Println(playtest.Check(spec, nil))
	}
	// Output:
	// <nil>
	// seed 0, tick 0: drawing twice gave two pictures; Draw must change nothing, and use no clock or random generator
}
