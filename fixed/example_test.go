package fixed_test

import (
	"fmt"

	"github.com/playfield/playfield/fixed"
)

// A jump under gravity, in fractions of a pixel that are the same on every processor.
func Example() {
	const gravity = 3 * fixed.One / 4
	position, velocity := fixed.Vec{}, fixed.Vec{X: 3 * fixed.One / 2, Y: fixed.Of(-2)}
	for range 4 {
		position = position.Add(velocity)
		velocity.Y += gravity
		fmt.Println(position.X.Float(), position.Y.Float())
	}
	// Output:
	// 1.5 -2
	// 3 -3.25
	// 4.5 -3.75
	// 6 -3.5
}

// Aim a shot at a target.
func ExampleVec_Angle() {
	gun, target := fixed.Vec{X: fixed.Of(10), Y: fixed.Of(10)}, fixed.Vec{X: fixed.Of(50), Y: fixed.Of(50)}
	aim := target.Sub(gun).Angle()
	velocity := aim.Vec(fixed.Of(4))
	fmt.Printf("%d of 256, at %.1f, %.1f pixels a tick\n", aim, velocity.X.Float(), velocity.Y.Float())
	// Output: 32 of 256, at 2.8, 2.8 pixels a tick
}

// A fast bullet can pass through a thin wall between two ticks. Sweep finds the hit.
func ExampleBox_Sweep() {
	start, move := fixed.Vec{}, fixed.Vec{X: fixed.Of(40)}
	wall := fixed.Around(fixed.Vec{X: fixed.Of(22)}, 1, 50)
	fmt.Println("overlaps after the move:", fixed.Around(start.Add(move), 1, 1).Overlaps(wall))
	when, hit := fixed.Around(start, 1, 1).Sweep(move, wall)
	fmt.Printf("hits: %v, at %.1f of the way\n", hit, when.Float())
	// Output:
	// overlaps after the move: false
	// hits: true, at 0.5 of the way
}
