package lessons_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/playfield/playfield/examples/lessons"
)

func Example() {
	names, err := fs.Glob(lessons.Files, "[0-9]-*.star")
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range names {
		fmt.Println(name)
	}
	// Output:
	// 1-square.star
	// 2-shooter.star
	// 3-playfield.star
	// 4-blocks.star
	// 5-walker.star
	// 7-pong.star
}
