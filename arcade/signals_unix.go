//go:build unix

package arcade

import (
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// onHangUp calls cancel when the terminal or an output pipe closes, either of which would
// otherwise kill the process.
func onHangUp(cancel func()) {
	hangUps, brokenPipes := make(chan os.Signal, 1), make(chan os.Signal, 1)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(hangUps, syscall.SIGHUP)
	}
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	go func() {
		defer cancel()
		for {
			select {
			case <-hangUps:
				return
			case <-brokenPipes: // a bot's pipe or a page's socket raises it too
				if outputClosed() {
					return
				}
			}
		}
	}()
}

// outputClosed reports whether standard output or standard error has lost its reader.
func outputClosed() bool {
	outputs := []unix.PollFd{{Fd: 1, Events: unix.POLLOUT}, {Fd: 2, Events: unix.POLLOUT}}
	_, err := unix.Poll(outputs, 0)
	return err == nil && (outputs[0].Revents|outputs[1].Revents)&(unix.POLLERR|unix.POLLHUP) != 0
}
