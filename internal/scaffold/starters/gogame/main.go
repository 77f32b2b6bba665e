// A whole game: keep the bird in the air, and fly it through the gaps.
//
// "go run ." opens it in the browser, "go run . --help" lists the other commands,
// and "go test" checks that it replays exactly.
package main

import (
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/arcade"
	"github.com/playfield/playfield/scene"
)

const name = "mygame"

// Actions are numbered by their place in the spec.
const flap playfield.Action = 0

// Lengths are in pixels, from the top left.
const (
	width, height = 480, 360
	birdX, radius = 120, 10
	wallWidth     = 40
)

var spec = &playfield.Spec{
	Name:     name,
	Summary:  "Flap through the gaps.",
	Rules:    1, // raise this when the same keys would give another game
	Players:  1,
	TickRate: 60,
	Actions: []playfield.ActionSpec{
		flap: {Name: "flap", Label: "Flap", Tap: true, Keys: []string{"Space", "ArrowUp"}, Button: playfield.ButtonSouth, Icon: "jump"},
	},
	Settings: []playfield.Setting{
		{Name: "gap", Label: "Gap", Help: "The height of the gaps.", Type: playfield.IntSetting, Default: "130", Min: 80, Max: 200},
	},
	New: newGame,
}

func main() { arcade.Main(spec) }

// game is all that changes. Its rules use only whole numbers and its own Rand,
// which makes them the same on every machine.
type game struct {
	rand             playfield.Rand
	y, fall          int // the bird's, in tenths of a pixel
	wallX, gapY, gap int
	passed           int
}

func newGame(setup playfield.Setup) playfield.Game {
	g := &game{rand: playfield.NewRand(setup.Seed), y: height * 10 / 2, fall: -50, gap: setup.Settings.Int("gap")}
	g.nextWall()
	return g
}

func (g *game) nextWall() { g.wallX, g.gapY = width, g.rand.Between(30, height-30-g.gap) }

// Step advances one tick. Nothing else may change the game.
func (g *game) Step(inputs []playfield.Input) {
	g.fall += 2
	if inputs[0].Pressed(flap) {
		g.fall = -45
	}
	g.y = max(g.y+g.fall, radius*10)
	g.wallX -= 4
	if g.wallX < -wallWidth {
		g.passed++
		g.nextWall()
	}
}

func (g *game) Status() playfield.Status {
	top, bottom := g.y/10-radius, g.y/10+radius
	atWall := g.wallX < birdX+radius && g.wallX+wallWidth > birdX-radius
	if bottom > height || atWall && (top < g.gapY || bottom > g.gapY+g.gap) {
		return playfield.Over
	}
	return playfield.Running
}

func (g *game) Score(int) int { return g.passed }

// Hash takes all that the rules depend on. Recordings are checked against it.
func (g *game) Hash(h *playfield.Hash) {
	h.Rand(g.rand)
	h.Int(g.y, g.fall, g.wallX, g.gapY, g.gap, g.passed)
}

// Observe is what a Python bot sees.
func (g *game) Observe(int) any {
	return map[string]int{"y": g.y / 10, "wall_x": g.wallX, "gap_top": g.gapY, "gap_bottom": g.gapY + g.gap}
}

var sky, leaf, gold, ink = scene.RGB(0xbfe6ff), scene.RGB(0x3c9d5a), scene.RGB(0xf08a24), scene.RGB(0x16324a)

func (g *game) Stage(playfield.View) scene.Stage {
	return scene.Stage{Width: width, Height: height, Color: sky}
}

// Draw describes the picture, and changes nothing.
func (g *game) Draw(frame *scene.Frame, _ playfield.View) {
	below := g.gapY + g.gap
	frame.Objects.Add(
		scene.Rect(g.wallX, 0, wallWidth, g.gapY, leaf),
		scene.Rect(g.wallX, below, wallWidth, height-below, leaf),
		scene.Circle(birdX, g.y/10, radius, gold),
		scene.Circle(birdX+4, g.y/10-3, 2, ink),
		scene.Text(strconv.Itoa(g.passed), 16, 12, scene.PixelFont(32), ink))
}
