package blocks_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
)

// Start from a board and a queue, drop the piece into the gap, and read what a bot would see.
func ExampleSpec() {
	spec := blocks.Spec()
	setup, err := spec.Setup(0, playfield.Values{"board": "GGG....GGG", "queue": "IT"})
	if err != nil {
		log.Fatal(err)
	}
	hardDrop, err := spec.Action("hard_drop")
	if err != nil {
		log.Fatal(err)
	}
	game := spec.New(setup)
	game.Step([]playfield.Input{{Presses: []playfield.Action{hardDrop}}})

	// An observation is defined by its JSON, which docs/blocks.md describes.
	data, err := json.Marshal(game.(playfield.Observer).Observe(0))
	if err != nil {
		log.Fatal(err)
	}
	var seen struct{ Lines, Pieces int }
	err = json.Unmarshal(data, &seen)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", seen)
	// Output: {Lines:1 Pieces:1}
}

// A bot can choose among whole placements in place of keys. This one tries each on a clone, and takes the best score.
func ExampleSpec_placements() {
	spec := blocks.Spec()
	setup, err := spec.Setup(0, playfield.Values{"mode": "classic", "board": "GGGGGG....", "queue": "I"})
	if err != nil {
		log.Fatal(err)
	}
	game := spec.New(setup)
	placements, best := game.(playfield.Placer).Placements(0), 0
	for _, placement := range placements {
		trial := game.(playfield.Cloner).Clone()
		trial.Step([]playfield.Input{{Value: placement.Value, HasValue: true}})
		best = max(best, trial.Score(0))
	}
	fmt.Println("the best of", len(placements), "placements scores", best)
	// Output: the best of 17 placements scores 10
}
