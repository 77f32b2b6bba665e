//go:build unix

package gym

import (
	"strconv"

	"golang.org/x/sys/unix"
)

// mapShared maps the file whose descriptor was inherited from Python. The file has no name, so
// nothing is left behind however the two processes end.
func mapShared(name string, size int) ([]byte, error) {
	descriptor, err := strconv.Atoi(name)
	if err != nil {
		return nil, err
	}
	return unix.Mmap(descriptor, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
}
