package games_test

import (
	"fmt"

	"github.com/playfield/playfield/games"
)

func ExampleAll() {
	for _, spec := range games.All() {
		fmt.Printf("%s: %d actions, and the bot %s\n", spec.Name, len(spec.Actions), spec.Bots[0].Name)
	}
	// Output:
	// blocks: 8 actions, and the bot expert
	// shooter: 5 actions, and the bot pilot
	// rings: 5 actions, and the bot pilot
}
