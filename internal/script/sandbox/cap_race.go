//go:build unix && race

package sandbox

// capMemory leaves it to the guard, since the race detector needs far more.
func capMemory(uint64) {}
