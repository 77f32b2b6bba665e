// Catch is a whole game: move the basket under the falling ball.
// Try it with "go run ./examples/catch".
package main

import (
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/arcade"
	"github.com/playfield/playfield/scene"
)

const (
	left playfield.Action = iota
	right
)

const width, height, basketHalfWidth = 480, 360, 40

var spec = &playfield.Spec{
	Name: "catch", Title: "Catch", Summary: "Catch the ball. It gets faster.",
	Rules: 1, Players: 1, TickRate: 60, Pointer: true,
	Actions: []playfield.ActionSpec{
		left:  {Name: "left", Keys: []string{"ArrowLeft"}, Button: playfield.PadLeft, Icon: "left"},
		right: {Name: "right", Keys: []string{"ArrowRight"}, Button: playfield.PadRight, Icon: "right"},
	},
	Phrases: phrases,
	New: func(setup playfield.Setup) playfield.Game {
		return &game{rand: playfield.NewRand(setup.Seed), basket: width / 2, x: width / 2}
	},
}

// The translations are model-made.
var phrases = playfield.Phrases{
	{"en", "de", "es", "pt", "zh-Hant"},
	{"Catch the ball. It gets faster.", "Fang den Ball. Er wird schneller.", "Atrapa la pelota. Cada vez va más rápido.", "Pegue a bola. Ela fica mais rápida.", "接住球。球會越來越快。"},
	{"left", "links", "izquierda", "esquerda", "左"},
	{"right", "rechts", "derecha", "direita", "右"},
	{"Caught: ", "Gefangen: ", "Atrapadas: ", "Bolas: ", "接到："},
}

type game struct {
	rand         playfield.Rand
	basket, x, y int
	caught       int
}

func (g *game) Step(inputs []playfield.Input) {
	switch in := &inputs[0]; {
	case in.Pointer.Down:
		g.basket += min(max(int(in.Pointer.X)-g.basket, -8), 8)
	case in.Active(left):
		g.basket -= 8
	case in.Active(right):
		g.basket += 8
	}
	g.basket = min(max(g.basket, basketHalfWidth), width-basketHalfWidth)
	g.y += 3 + g.caught/3
	if g.y >= height-20 && max(g.x-g.basket, g.basket-g.x) <= basketHalfWidth {
		g.caught++
		g.x, g.y = g.rand.Between(10, width-10), 0
	}
}

func (g *game) Stage(playfield.View) scene.Stage {
	return scene.Stage{Width: width, Height: height, Color: scene.RGB(0x1b1944)}
}

func (g *game) Draw(frame *scene.Frame, view playfield.View) {
	frame.Objects.Add(
		scene.Rect(g.basket-basketHalfWidth, height-16, 2*basketHalfWidth, 12, scene.RGB(0x2fd0ee)).Named("basket"),
		scene.Circle(g.x, g.y, 8, scene.RGB(0xf7cf3a)).Named("ball"))
	text := phrases.In(view.Language, "Caught: ") + strconv.Itoa(g.caught)
	frame.Foreground.Add(scene.Text(text, 12, 8, scene.PixelFont(24), scene.RGB(0xffffff)))
}

func (g *game) Status() playfield.Status {
	if g.y > height {
		return playfield.Over
	}
	return playfield.Running
}

func (g *game) Score(int) int { return g.caught }

func (g *game) Hash(h *playfield.Hash) {
	h.Rand(g.rand)
	h.Int(g.basket, g.x, g.y, g.caught)
}

func main() { arcade.Main(spec) }
