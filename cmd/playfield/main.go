// Playfield is the arcade with the bundled games. Run it with --help to see its
// commands.
package main

import (
	"github.com/playfield/playfield/arcade"
	"github.com/playfield/playfield/games"
)

func main() { arcade.Main(games.All()...) }
