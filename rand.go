package playfield

import "math/bits"

// Rand is the random number generator for game rules: SplitMix64, whose sequence is the same
// on every platform and in every release. A copy continues the same sequence independently.
type Rand struct {
	state uint64
}

// NewRand returns the generator for a seed. Every seed is good, 0 included.
func NewRand(seed uint64) Rand { return Rand{state: seed} }

// Uint64 returns the next 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number from 0 to n-1, or 0 if n is not positive.
func (r *Rand) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(max(n, 1)))
	return int(high)
}

// Between returns a number from low to high, both included.
func (r *Rand) Between(low, high int) int { return low + r.IntN(high-low+1) }
