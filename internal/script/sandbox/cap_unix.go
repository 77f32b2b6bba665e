//go:build unix && !race

package sandbox

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// capMemory limits what is written, which macOS accepts and ignores. Linux lets one
// huge request past that limit, so there the address space may grow no more either,
// beyond the gigabytes that Go and Starlark have reserved.
func capMemory(bytes uint64) {
	limit := func(resource int, most uint64) {
		_ = unix.Setrlimit(resource, &unix.Rlimit{Cur: most, Max: most}) // failing means that it is lower already
	}
	limit(unix.RLIMIT_DATA, bytes)
	var pages uint64
	sizes, _ := os.ReadFile("/proc/self/statm") // only Linux has it
	if _, err := fmt.Sscan(string(sizes), &pages); err == nil {
		limit(unix.RLIMIT_AS, pages*uint64(os.Getpagesize())+bytes)
	}
}
