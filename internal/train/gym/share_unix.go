//go:build unix

package gym

import (
	"strconv"

	"golang.org/x/sys/unix"
)

// share maps the file that Python has passed down, by its descriptor. The file has no
// name, so nothing is left of it however the two processes end.
func share(name string, size int) ([]byte, error) {
	descriptor, err := strconv.Atoi(name)
	if err != nil {
		return nil, err
	}
	return unix.Mmap(descriptor, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
}
