//go:build !js

package arcade

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/cli"
)

func run(games []*playfield.Spec) {
	app := cli.App{
		Name:  strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"),
		Games: games, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	os.Exit(app.Run(interruptible(), os.Args[1:]))
}
