package grid_test

import (
	"cmp"
	"fmt"

	"github.com/playfield/playfield/grid"
)

// The core of a falling-block game: drop each piece until it rests, stamp it, and clear the full rows.
func Example() {
	well := grid.New[rune](0, 0, 4, 4)
	drop := func(shape grid.Shape, x int, letter rune) {
		y := 0
		for well.Fits(shape, 0, x, y+1) {
			y++
		}
		well.Stamp(shape, 0, x, y, letter)
	}
	drop(grid.NewShape("#. #. ##"), 0, 'L')
	drop(grid.NewShape("## ##"), 2, 'O')
	fmt.Println("rows cleared:", well.RemoveFullRows())
	printGrid(well)
	// Output:
	// rows cleared: 1
	// ....
	// ....
	// L...
	// L.OO
}

func ExampleTurningShape() {
	corner := grid.TurningShape("#. ##")
	board := grid.New[rune](0, 0, 11, 2)
	for rotation := range corner.Rotations() {
		board.Stamp(corner, rotation, 3*rotation, 0, '#')
	}
	printGrid(board)
	// Output:
	// #..##.##..#
	// ##.#...#.##
}

// printGrid prints a grid whose top left cell is 0, 0.
func printGrid(g *grid.Grid[rune]) {
	for y := range g.Bounds().Dy() {
		for x := range g.Bounds().Dx() {
			fmt.Printf("%c", cmp.Or(g.At(x, y), '.'))
		}
		fmt.Println()
	}
}
