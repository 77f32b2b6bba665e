//go:build unix

package contest

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lock holds a file until it is closed or this process ends in any way.
func lock(file *os.File) error {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return errLocked
	}
	return err
}
