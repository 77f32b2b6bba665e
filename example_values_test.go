package playfield_test

import (
	"fmt"

	"github.com/playfield/playfield"
)

// A tap that is shorter than a tick is pressed, but never held. Active covers both.
func ExampleInput() {
	const left, fire playfield.Action = 0, 1
	in := playfield.Input{Held: playfield.ActionSet(0).With(left), Presses: []playfield.Action{fire}}
	fmt.Println("left:", in.Held.Has(left), in.Pressed(left), in.Active(left))
	fmt.Println("fire:", in.Held.Has(fire), in.Pressed(fire), in.Active(fire))
	// Output:
	// left: true false true
	// fire: false true true
}

// A seed gives the same numbers on every platform, and a copy continues the same sequence.
func ExampleRand() {
	dice := playfield.NewRand(7)
	saved := dice
	fmt.Println(dice.Between(1, 6), dice.Between(1, 6), dice.Between(1, 6))
	fmt.Println(saved.Between(1, 6), saved.Between(1, 6), saved.Between(1, 6))
	// Output:
	// 3 1 6
	// 3 1 6
}

func ExamplePhrases_In() {
	phrases := playfield.Phrases{
		{"en", "de", "pt"},
		{"Score", "Punkte", "Pontos"},
	}
	fmt.Println(phrases.In("de", "Score"), phrases.In("pt-BR", "Score"), phrases.In("fr", "Score"))
	// Output: Punkte Pontos Score
}
