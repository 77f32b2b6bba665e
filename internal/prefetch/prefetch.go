// Package prefetch asks the CPU to bring memory into its cache.
package prefetch

// Distance is how many games ahead a loop that steps them asks for one.
const Distance = 4
