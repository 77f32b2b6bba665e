// Package arcade turns a list of games into a whole program:
//
//	func main() { arcade.Main(mygame.Spec()) }
//
// That program has every subcommand of playfield.
package arcade

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/cli"
	"github.com/playfield/playfield/internal/script/sandbox"
)

// Main runs the command that the program's arguments ask for, and exits. Do
// little before it: the program starts copies of itself to run scripts in.
func Main(games ...*playfield.Spec) {
	sandbox.ServeIfChild()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	app := cli.App{
		Name:  strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"),
		Games: games, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	os.Exit(app.Run(ctx, os.Args[1:]))
}
