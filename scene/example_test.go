package scene_test

import (
	"fmt"
	"log"

	"github.com/playfield/playfield/scene"
)

// A game draws by adding objects to a frame's layers. The frame is plain data, which the engine paints.
func Example() {
	var frame scene.Frame
	frame.Objects.Add(scene.Rect(500, 200, 32, 32, scene.RGB(0xffcc00)).Named("player"))
	frame.Foreground.Add(scene.Text("Score 0", 8, 8, scene.PixelFont(16), scene.RGB(0xffffff)).Named("score"))
	frame.Scroll(400, 0) // moves the camera, which the foreground ignores

	for _, layer := range frame.Layers() {
		for _, object := range *layer {
			fmt.Println(object.Name, "is a", object.Kind, "at", object.X, object.Y)
		}
	}
	fmt.Println("the camera shifts the world by", frame.Bias.X)
	// Output:
	// player is a rect at 500 200
	// score is a text at 8 8
	// the camera shifts the world by -400
}

// A sheet cuts one of the stage's images into cells.
func ExampleSheet() {
	sheet := scene.Sheet{Image: "hero", Width: 16, Height: 16, Columns: 4}
	hero := sheet.Sprite(5, 100, 50).Sized(32, 32).Flipped(true, false)
	fmt.Printf("%+v drawn %v wide\n", hero.Source, hero.Width)
	// Output: {X:16 Y:16 Width:16 Height:16} drawn 32 wide
}

func ExampleParseColor() {
	orange, err := scene.ParseColor("orange")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(orange, orange.Alpha(0.5), orange.Mix(scene.RGB(0x000000), 0.5))
	// Output: #FFA500 #FFA50080 #805300
}
