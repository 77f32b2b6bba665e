package playfield

// Hash digests a game's state with 64-bit FNV-1a. Numbers count as eight
// little-endian bytes, whatever their Go type. The zero value is ready to use.
type Hash struct {
	sum uint64 // the FNV state xor fnvOffset, so that zero is the start
}

const (
	fnvOffset = 0xcbf29ce484222325
	fnvPrime  = 0x100000001b3
)

func (h *Hash) add(b byte) { h.sum = (h.sum^fnvOffset^uint64(b))*fnvPrime ^ fnvOffset }

// Uint64 adds numbers.
func (h *Hash) Uint64(values ...uint64) {
	for _, v := range values {
		for shift := 0; shift < 64; shift += 8 {
			h.add(byte(v >> shift))
		}
	}
}

// Int adds numbers.
func (h *Hash) Int(values ...int) {
	for _, v := range values {
		h.Uint64(uint64(v))
	}
}

// Bool adds flags, a byte each.
func (h *Hash) Bool(values ...bool) {
	for _, v := range values {
		if v {
			h.add(1)
		} else {
			h.add(0)
		}
	}
}

// Text adds the length of s and then its bytes.
func (h *Hash) Text(s string) {
	h.Int(len(s))
	for i := range len(s) {
		h.add(s[i])
	}
}

// Rand adds a generator's state.
func (h *Hash) Rand(r Rand) { h.Uint64(r.state) }

// Sum returns the digest of what has been added.
func (h *Hash) Sum() uint64 { return h.sum ^ fnvOffset }
