package rings_test

import (
	"fmt"
	"log"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/rings"
)

// Run through a level of your own, from the start S past three rings to the goal G.
// docs/levels.md lists the characters.
func ExampleSpec() {
	const level = `
..S...o.o.o...G..
#################`
	spec := rings.Spec()
	setup, err := spec.Setup(0, playfield.Values{"level": level})
	if err != nil {
		log.Fatal(err)
	}
	right, err := spec.Action("right")
	if err != nil {
		log.Fatal(err)
	}
	game, inputs := spec.New(setup), []playfield.Input{{Held: playfield.ActionSet(0).With(right)}}
	for tick := 0; tick < 20*spec.TickRate && game.Status() == playfield.Running; tick++ {
		game.Step(inputs)
	}
	fmt.Println(game.Status())
	// Output: won
}
