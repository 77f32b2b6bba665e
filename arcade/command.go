//go:build !js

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

func run(games []*playfield.Spec) {
	sandbox.ServeIfChild()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	app := cli.App{
		Name:  strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"),
		Games: games, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	os.Exit(app.Run(ctx, os.Args[1:]))
}
