package stdlib

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
)

// The iterators of itertools that choose items. Games run them every tick, for grids and for pairs that may collide.
var (
	productType      = interp.NewType("itertools.product", nil)
	permutationsType = interp.NewType("itertools.permutations", nil)
	combinationsType = interp.NewType("itertools.combinations", nil)
	multisetsType    = interp.NewType("itertools.combinations_with_replacement", nil)
)

// chooser gives tuples with an item from each pool, in the order of their indexes. Its type says which indexes may go together.
type chooser struct {
	typ           *interp.Type
	pools         []interp.Value // tuples
	indexes       []int
	started, done bool
}

func (c *chooser) pool(place int) []interp.Value { return tupleItems(c.pools[place]) }

// settle gives a place the first allowed index from the given one on, and reports whether there is one.
func (c *chooser) settle(in *interp.Interp, place, index int) bool {
	end := len(c.pool(place))
	switch c.typ {
	case combinationsType:
		end -= len(c.pools) - place - 1
	case permutationsType:
		for ; slices.Contains(c.indexes[:place], index); index++ {
			in.Step(1 + place/4)
		}
	}
	c.indexes[place] = index
	return index < end
}

// restart gives each place from the given one on its least index.
func (c *chooser) restart(in *interp.Interp, from int) bool {
	for place := from; place < len(c.pools); place++ {
		least := 0
		if place > 0 && c.typ == combinationsType {
			least = c.indexes[place-1] + 1
		} else if place > 0 && c.typ == multisetsType {
			least = c.indexes[place-1]
		}
		if !c.settle(in, place, least) {
			return false
		}
	}
	return true
}

func (c *chooser) advance(in *interp.Interp) bool {
	if !c.started {
		c.started = true
		return c.restart(in, 0)
	}
	for place := len(c.pools) - 1; place >= 0; place-- {
		if c.settle(in, place, c.indexes[place]+1) {
			return c.restart(in, place+1)
		}
	}
	return false
}

func (c *chooser) next(in *interp.Interp) interp.Value {
	c.done = c.done || !c.advance(in)
	if c.done {
		return interp.Value{}
	}
	in.Step(2 * len(c.pools))
	items := make([]interp.Value, len(c.pools))
	for place, index := range c.indexes {
		items[place] = c.pool(place)[index]
	}
	return in.NewTuple(items...)
}

func (c *chooser) Type() *interp.Type { return c.typ }

func (c *chooser) State(codec *interp.Codec) {
	interp.Pointer(codec, &c.typ)
	codec.Values(&c.pools)
	if codec.Decoding() {
		c.indexes = make([]int, len(c.pools))
	}
	for i := range c.indexes {
		codec.Int(&c.indexes[i])
	}
	codec.Bool(&c.started)
	codec.Bool(&c.done)
	codec.Check(slices.Contains([]*interp.Type{productType, permutationsType, combinationsType, multisetsType}, c.typ))
}

func newChooser(in *interp.Interp, t *interp.Type, pools []interp.Value, repeat int) interp.Value {
	const placeSize = interp.ValueSize + 8
	in.Reserve(repeat, len(pools)*placeSize)
	in.Alloc(2*interp.ObjectSize + repeat*len(pools)*placeSize)
	pools = slices.Repeat(pools, repeat)
	return interp.Of(&chooser{typ: t, pools: pools, indexes: make([]int, len(pools))})
}

func defineCombinatorics(m *module) {
	interp.Register[chooser]("itertools chooser")
	define := func(t *interp.Type, params string, construct interp.BuiltinFunc) {
		t.Define(interp.Slots{Next: func(in *interp.Interp, v interp.Value) interp.Value { return v.Object().(*chooser).next(in) }})
		t.Constructor(t.Name+params, construct)
		m.Set(t.Name, interp.Of(t))
	}
	define(productType, "(*iterables, repeat=1)", func(in *interp.Interp, a []interp.Value) interp.Value {
		repeat := in.ToInt(a[0].Or(interp.Int(1)))
		if repeat < 0 {
			in.Raise(interp.ValueError, "repeat argument cannot be negative")
		}
		var pools []interp.Value
		for _, iterable := range a[1:] {
			pools = append(pools, in.NewTuple(in.Collect(iterable)...))
		}
		return newChooser(in, productType, pools, repeat)
	})
	for _, t := range []*interp.Type{permutationsType, combinationsType, multisetsType} {
		params := "(iterable, r)"
		if t == permutationsType {
			params = "(iterable, r=None)"
		}
		define(t, params, func(in *interp.Interp, a []interp.Value) interp.Value {
			items := in.Collect(a[0])
			count := len(items)
			if a[1].Given() || t != permutationsType {
				count = in.ToInt(a[1])
			}
			if count < 0 {
				in.Raise(interp.ValueError, "r must be non-negative")
			}
			return newChooser(in, t, []interp.Value{in.NewTuple(items...)}, count)
		})
	}
}
