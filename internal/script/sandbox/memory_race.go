//go:build unix && race

package sandbox

// capMemory sets no limit under the race detector, which needs far more memory. The watchdog
// still applies.
func capMemory(uint64) {}
