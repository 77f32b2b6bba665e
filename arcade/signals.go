//go:build !js

package arcade

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/playfield/playfield/internal/files"
)

// interruptible returns a context that ends on Ctrl-C or SIGTERM, or when the terminal or
// an output pipe closes, so that the command can save its work. A second Ctrl-C or SIGTERM
// ends the program at once.
func interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		cancel()
		<-interrupts
		files.Exit(1)
	}()
	onHangUp(cancel)
	return ctx
}
