package vm

import (
	"maps"
	"slices"
)

// Usages returns the usage string of every built-in and grid method.
func Usages() (all []string) {
	for _, def := range slices.AppendSeq(slices.Collect(maps.Values(builtins)), maps.Values(gridMethods)) {
		all = append(all, def.usage)
	}
	return all
}
