//go:build unix && !race

package sandbox

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// capMemory limits the process's writable memory with RLIMIT_DATA, which macOS accepts and
// ignores. Linux lets one huge allocation past that limit, so there it also limits the address
// space, to the same amount beyond the gigabytes that Go and Starlark have already reserved.
func capMemory(bytes uint64) {
	limit := func(resource int, value uint64) {
		_ = unix.Setrlimit(resource, &unix.Rlimit{Cur: value, Max: value}) // it fails only if the limit is already lower
	}
	limit(unix.RLIMIT_DATA, bytes)
	var pages uint64
	sizes, _ := os.ReadFile("/proc/self/statm") // only Linux has it
	if _, err := fmt.Sscan(string(sizes), &pages); err == nil {
		limit(unix.RLIMIT_AS, pages*uint64(os.Getpagesize())+bytes)
	}
}
