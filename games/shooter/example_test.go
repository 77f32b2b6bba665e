package shooter_test

import (
	"fmt"
	"log"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/shooter"
)

// Let the game's own bot fly for ten seconds. The same seed always gives the same score.
func ExampleSpec() {
	spec := shooter.Spec()
	setup, err := spec.Setup(0, playfield.Values{"mode": "campaign"})
	if err != nil {
		log.Fatal(err)
	}
	game, bot := spec.New(setup), spec.Bots[0].New(0, setup.Seed)
	for tick := 0; tick < 10*spec.TickRate && game.Status() == playfield.Running; tick++ {
		move, err := bot.Act(game)
		if err != nil {
			log.Fatal(err)
		}
		var input playfield.Input
		for _, action := range move.Actions { // all of Shooter's actions are held, and none is tapped
			input.Held = input.Held.With(action)
		}
		game.Step([]playfield.Input{input})
	}
	fmt.Println(spec.Bots[0].Name, "scored", game.Score(0))
	// Output: pilot scored 4200
}
