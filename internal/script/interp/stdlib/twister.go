package stdlib

import (
	"math/big"
	"math/bits"

	"github.com/playfield/playfield/internal/script/interp"
)

const stateWords = 624

// Random is the Mersenne Twister MT19937, and the value of a random.Random. Its methods draw the
// same numbers as CPython's.
type Random struct {
	words     [stateWords]uint32
	next      int
	nextGauss interp.Value // a float or None: gauss makes two numbers at a time
}

// Generator returns the generator behind the functions of the module random.
func Generator(in *interp.Interp) *Random {
	const root = "random"
	if r, ok := in.Root(root).Object().(*Random); ok {
		return r
	}
	r := new(Random)
	r.seed(seedKey(new(big.Int).SetUint64(hostOf(in).Seed())))
	in.SetRoot(root, interp.Of(r))
	return r
}

// Reseed gives every generator a new sequence, which depends on the seed and on the generator's place in the state alone.
func Reseed(in *interp.Interp, seed uint64) {
	var count uint32
	in.WalkAll(func(o interp.Object) {
		if r, ok := o.(*Random); ok {
			count++
			r.seed([]uint32{uint32(seed), uint32(seed >> 32), count})
		}
	})
}

// seedKey returns the magnitude of n in words, the least significant first.
func seedKey(n *big.Int) []uint32 {
	digits := n.Bytes()
	key := make([]uint32, max((len(digits)+3)/4, 1))
	for i := range digits {
		key[i/4] |= uint32(digits[len(digits)-1-i]) << (i % 4 * 8)
	}
	return key
}

// seed is the initialisation by an array that Matsumoto and Nishimura published in 2002.
func (r *Random) seed(key []uint32) {
	w := &r.words
	w[0] = 19650218
	for i := 1; i < stateWords; i++ {
		w[i] = 1812433253*(w[i-1]^w[i-1]>>30) + uint32(i)
	}
	i := 1
	mix := func(factor, addend uint32) {
		w[i] = (w[i] ^ (w[i-1]^w[i-1]>>30)*factor) + addend
		i++
		if i == stateWords {
			w[0], i = w[stateWords-1], 1
		}
	}
	for n := range max(stateWords, len(key)) {
		j := n % len(key)
		mix(1664525, key[j]+uint32(j))
	}
	for range stateWords - 1 {
		mix(1566083941, -uint32(i))
	}
	w[0] = 1 << 31
	r.next, r.nextGauss = stateWords, interp.None
}

func (r *Random) word() uint32 {
	if r.next >= stateWords {
		r.twist()
	}
	y := r.words[r.next]
	r.next++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (r *Random) twist() {
	const middle = 397
	w := &r.words
	for i := range stateWords {
		y := w[i]&(1<<31) | w[(i+1)%stateWords]&(1<<31-1)
		w[i] = w[(i+middle)%stateWords] ^ y>>1 ^ y&1*0x9908b0df
	}
	r.next = 0
}

// Float is random.random().
func (r *Random) Float() float64 {
	high := uint64(r.word() >> 5)
	return float64(float64(high<<26|uint64(r.word()>>6)) / (1 << 53))
}

// bits is getrandbits, for a count from 1 to 64.
func (r *Random) bits(count int) uint64 {
	if count <= 32 {
		return uint64(r.word() >> (32 - count))
	}
	low := uint64(r.word())
	return uint64(r.word()>>(64-count))<<32 | low
}

// Below is random.randrange(n), for n above 0.
func (r *Random) Below(in *interp.Interp, n uint64) uint64 {
	for count := bits.Len64(n); ; {
		in.Step(1) // setstate can make a generator that repeats one number for ever
		if drawn := r.bits(count); drawn < n {
			return drawn
		}
	}
}

// littleEndianBits is getrandbits, as whole words of bytes.
func (r *Random) littleEndianBits(in *interp.Interp, count int) []byte {
	in.Reserve(count/8, 2)
	in.Step(count / 16)
	data := make([]byte, 0, count/8+4)
	for ; count > 0; count -= 32 {
		w := r.bits(min(count, 32))
		data = append(data, byte(w), byte(w>>8), byte(w>>16), byte(w>>24))
	}
	return data
}

// Type implements interp.Object.
func (*Random) Type() *interp.Type { return randomType }

// State implements interp.Object.
func (r *Random) State(c *interp.Codec) {
	words := r.words[:]
	if c.Hashing() {
		words = words[:4] // enough to tell two sequences apart
	}
	for i := range words {
		c.Uint32(&words[i])
	}
	c.Int(&r.next)
	c.Value(&r.nextGauss)
	c.Check(r.next >= 0 && r.next <= stateWords)
}

// Copy implements [Copier].
func (r *Random) Copy(in *interp.Interp, _ func(interp.Value) interp.Value) interp.Object {
	in.Alloc(4 * stateWords)
	return new(*r)
}
