package playfield

// Any game can be used for training. The optional interfaces in this file make training
// faster. None of their methods should allocate.

// Tensor is a game that writes what a player sees as an array of fixed length.
// Without it, training flattens the observation.
type Tensor interface {
	// TensorLayout is the same for every game with the same settings.
	TensorLayout() Layout
	// WriteTensor writes every element of the slice that the layout specifies: either bytes or
	// floats.
	WriteTensor(player int, bytes []byte, floats []float32)
}

// Layout is the length of a [Tensor], in either bytes or floats.
type Layout struct {
	Bytes int
	High  byte // the greatest value of a byte
	// Floats lie between -1 and 1.
	Floats int
}

// Restarter is a game that can start a new match without allocating.
type Restarter interface {
	// Restart resets the game to the state that New returns for the same settings and this
	// seed.
	Restart(seed uint64)
}

// Afterstates is a [Placer] whose placements fit in a fixed list of slots, each
// with features of the state that it leads to.
type Afterstates interface {
	// Slots is the same for every game with the same settings.
	Slots() (slots, features int)
	// WriteSlots sets mask to 1 for each slot that has a placement, and fills in that slot's
	// value and row of features. Other slots get zeros. While the game is running, at least
	// one slot must have a placement.
	WriteSlots(player int, mask []byte, values []int32, features []float32)
}
