//go:build !amd64 || purego

package blocks

// Without AVX2, flood does every search.
const hasFloodLow = false

func floodLow(*lowReach, *columns, kind, bool) int { panic("blocks: floodLow needs AVX2") }
