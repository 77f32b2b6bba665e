// Playfield-class is the server on which a class hands in its bots. It is a program of its
// own, so that the arcade and users' games link no database. docs/class.md describes it.
package main

import (
	"os"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/class/command"
)

func main() { os.Exit(command.Main(games.All())) }
