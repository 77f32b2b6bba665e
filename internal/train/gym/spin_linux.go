package gym

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// readiness returns a test of whether a read would return at once, or nil if there is none.
func readiness(in io.Reader) func() bool {
	file, ok := in.(*os.File)
	if !ok {
		return nil
	}
	files := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}
	return func() bool {
		ready, _ := unix.Poll(files, 0)
		return ready > 0
	}
}
