//go:build !js

package arcade_test

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"testing"

	"github.com/playfield/playfield/arcade"
	"github.com/playfield/playfield/games/shooter"
)

// main is all that a program needs. Pass your own game's Spec, or several.
func main() { arcade.Main(shooter.Spec()) }

// TestMain lets the example start this test binary as that program, since Main exits.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_ARCADE") != "" {
		main()
	}
	m.Run()
}

// The program has every command of playfield. With no arguments, it opens its games in the browser.
func ExampleMain() {
	program := exec.Command(os.Args[0], "run", "shooter", "--bot", "pilot", "--ticks", "600")
	program.Env = append(os.Environ(), "RUN_AS_ARCADE=1")
	output, err := program.Output()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", output)
	// Output: shooter seed 0: running after 600 ticks, hash ff429b25622c19a0; pilot scored 4200
}
