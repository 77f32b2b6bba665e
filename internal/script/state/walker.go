package state

import (
	"encoding/binary"
	"math/bits"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
)

// Walker makes the passes over a Starlark game's state that run on every tick. It marks the containers that it has
// seen in their locks, so it allocates nothing once it has grown. It counts no steps. The zero Walker is ready to use.
type Walker struct {
	marked []*interp.Lock
	mark   interp.Lock

	in        *interp.Interp
	functions Functions // nil while freezing
	room      int       // how many more bytes the encoding surely has room for
}

// seen is the mark of Settled. No loop is running between ticks, so no container has this lock otherwise.
const seen interp.Lock = 1 << 30

// Settled reports whether Encode would take a state that consists of some values, and Decode would give back one
// that behaves alike. A tick means what it would if the state went through the two afterwards, so if Settled is false
// the caller must really do that. It turns a frozen container into a copy that can change, and a range into a tuple.
func (w *Walker) Settled(in *interp.Interp, functions Functions, values ...interp.Value) bool {
	const bytesAroundValue, levelsAroundValue = 64, 4
	w.in, w.functions, w.mark = in, functions, seen
	w.room = MaxSize - bytesAroundValue*len(values)
	settled := w.values(values, levelsAroundValue) && w.room >= 0
	w.Thaw()
	return settled
}

// Freeze freezes a game that is settled, and all that it holds, until Thaw.
func (w *Walker) Freeze(game *interp.Instance) {
	w.functions, w.mark, w.room = nil, interp.Frozen, 0
	w.object(interp.Of(game), 0)
}

// Thaw undoes Freeze.
func (w *Walker) Thaw() {
	for _, lock := range w.marked {
		*lock = 0
	}
	clear(w.marked)
	w.marked = w.marked[:0]
}

func (w *Walker) values(values []interp.Value, depth int) bool {
	for _, v := range values {
		switch {
		case v.IsInt():
			w.room -= 2 + bits.Len64(uint64(v.Int64()<<1^v.Int64()>>63))/7
		case v.IsFloat():
			w.room -= 9
		case v.Object() == nil:
			w.room--
		case !w.object(v, depth):
			return false
		}
	}
	return true
}

// object reports false to end the walk. It visits containers in the order of Encode, so that the depth is the same.
func (w *Walker) object(v interp.Value, depth int) bool {
	const header = 1 + 2*binary.MaxVarintLen32 // a tag, and at most two counts or indexes
	checking := w.functions != nil
	if checking && (w.room < 0 || depth >= maxDepth) {
		return false
	}
	if s, ok := v.Object().(*interp.Str); ok {
		w.room -= 2 + len(s.Text) + len(s.Text)>>7
		return true
	}
	w.room -= header
	switch o := v.Object().(type) {
	case *interp.Tuple:
		return w.values(o.Items, depth+1)
	case *interp.BigInt:
		w.room -= o.BitLen() / 3
		return !checking || o.BitLen() <= maxBits
	}
	switch lock := star.LockOf(v); {
	case lock == nil && checking:
		name, ok := functionName(w.in, w.functions, v)
		w.room -= len(name)
		return ok
	case lock == nil || *lock == w.mark:
		return true
	case *lock != 0:
		return !checking
	default:
		*lock = w.mark
		w.marked = append(w.marked, lock)
		return w.contents(v, depth+1)
	}
}

func (w *Walker) contents(container interp.Value, depth int) bool {
	switch o := container.Object().(type) {
	case *interp.Instance:
		names, values := fieldsOf(o)
		for _, name := range names {
			w.room -= binary.MaxVarintLen32 + len(name)
		}
		return AsObj(container) != nil && w.values(values, depth)
	case *interp.List:
		return w.values(o.Items, depth)
	case *Grid:
		return w.values(o.cells, depth)
	case *interp.Dict:
		return w.table(&o.Table, depth)
	case *interp.Set:
		return w.table(&o.Table, depth)
	}
	return false
}

func (w *Walker) table(t *interp.Table, depth int) bool {
	for key, item := range t.All() {
		if entry := [...]interp.Value{key, item}; !w.values(entry[:], depth) {
			return false
		}
	}
	return true
}
