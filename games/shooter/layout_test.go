package shooter

import (
	"math"
	"slices"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

func TestUprightTheFighterFliesUp(t *testing.T) {
	view := playfield.View{Portrait: true}
	find := func(g *game, name string) scene.Object {
		var frame scene.Frame
		g.Draw(&frame, view)
		return frame.Objects[slices.IndexFunc(frame.Objects, func(o scene.Object) bool { return o.Name == name })]
	}
	g := startWithoutWaves(t)
	expect(t, "turned", g.Stage(view).Turned, true)
	expect(t, "turned when wide", g.Stage(playfield.View{}).Turned, false)
	before := find(g, "player")
	expect(t, "x at the start", before.X, turnedWidth/2)
	expect(t, "angle", before.Angle, math.Pi/2)
	// These are the directions that Stage.Turned promises.
	for action, want := range map[playfield.Action]scene.Point{right: {Y: -2}, left: {Y: 2}, up: {X: -2}, down: {X: 2}} {
		after := find(startWithoutWaves(t).tap(action), "player")
		expect(t, Spec().Actions[action].Name, scene.Point{X: after.X - before.X, Y: after.Y - before.Y}, want)
	}
	expect(t, "a bullet's y", find(g.tap(fire).hold(3), "bullet").Y, before.Y-21)
}
