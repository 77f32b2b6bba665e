package vm

import (
	"maps"
	"slices"
)

// Usages returns that of every word and grid method.
func Usages() (all []string) {
	for _, w := range slices.AppendSeq(slices.Collect(maps.Values(vocabulary)), maps.Values(gridMethods)) {
		all = append(all, w.usage)
	}
	return all
}
