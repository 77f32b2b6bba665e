//go:build unix && !race

package sandbox

import "golang.org/x/sys/unix"

// capMemory limits what is written, not the address space, of which Go and
// Starlark each reserve gigabytes. macOS accepts this and ignores it.
func capMemory(bytes uint64) {
	_ = unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: bytes, Max: bytes}) // failing means that it is lower already
}
