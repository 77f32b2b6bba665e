package sprite_test

import (
	"fmt"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// Draw pixel art as text, pack it into an atlas, give that to the stage, and put its sprites in frames.
func Example() {
	palette := sprite.Palette{'r': scene.RGB(0xe04040), 'w': scene.RGB(0xffffff)}
	atlas := sprite.NewAtlas("art")
	heart := atlas.Add(palette.Parse(`
		.r.r.
		rwrrr
		.rrr.
		..r..`))

	stage := scene.Stage{Width: 320, Height: 240, Images: []scene.Asset{atlas.Asset()}}
	object := heart.At(10, 20)
	fmt.Println("the stage has the image", stage.Images[0].ID)
	fmt.Printf("%v by %v pixels of %s at %v, %v\n", object.Width, object.Height, object.Image, object.X, object.Y)
	// Output:
	// the stage has the image art
	// 5 by 4 pixels of art at 10, 20
}

// An animation keeps no state: the game's tick chooses the sprite.
func ExampleAnimation() {
	growing := sprite.NewAtlas("art").Animate(3, func(frame int) sprite.Canvas {
		side := 4 + 2*frame
		canvas := sprite.NewCanvas(side, side)
		canvas.Box(0, 0, side, side, scene.RGB(0xffcc00))
		return canvas
	})
	for tick := 0; tick < 40; tick += 10 {
		fmt.Printf("tick %d: looped %d wide, once %d wide\n", tick, growing.Loop(tick, 10).Width, growing.Once(tick, 10).Width)
	}
	// Output:
	// tick 0: looped 4 wide, once 4 wide
	// tick 10: looped 6 wide, once 6 wide
	// tick 20: looped 8 wide, once 8 wide
	// tick 30: looped 4 wide, once 8 wide
}
