package stdlib

import (
	"github.com/playfield/playfield/internal/script/interp"
)

// deque is a collections.deque.
type deque struct {
	ring         []interp.Value // its length is 0 or a power of two
	start, count int
	limit        int // or -1
	changes      int // for iterators, which a change ends
}

var (
	dequeType         = interp.NewType("collections.deque", nil)
	dequeIteratorType = interp.NewType("collections._deque_iterator", nil)
)

func dequeOf(v interp.Value) *deque { return v.Unwrap().Object().(*deque) }

func newDeque(in *interp.Interp, limit int) *deque {
	in.Alloc(interp.ObjectSize)
	return &deque{limit: limit}
}

func (d *deque) at(i int) *interp.Value { return &d.ring[(d.start+i)&(len(d.ring)-1)] }

func ringFor(count int) []interp.Value {
	size := 2
	for size < count {
		size *= 2
	}
	return make([]interp.Value, size)
}

func (d *deque) resize(count int) {
	ring := ringFor(count)
	for i := range d.count {
		ring[i] = *d.at(i)
	}
	d.ring, d.start = ring, 0
}

// push adds an item at one end, and drops one from the other if the deque is full.
func (d *deque) push(in *interp.Interp, item interp.Value, left bool) {
	in.Alloc(2 * interp.ValueSize)
	if d.count == len(d.ring) {
		d.resize(d.count + 1)
	}
	d.count++
	d.changes++
	if left {
		d.start--
		*d.at(0) = item
	} else {
		*d.at(d.count - 1) = item
	}
	if d.limit >= 0 && d.count > d.limit {
		d.pop(in, !left)
	}
}

func (d *deque) pop(in *interp.Interp, left bool) interp.Value {
	if d.count == 0 {
		in.Raise(interp.IndexError, "pop from an empty deque")
	}
	slot := d.at(d.count - 1)
	if left {
		slot = d.at(0)
		d.start++
	}
	item := *slot
	*slot = interp.Value{}
	d.count--
	d.changes++
	if len(d.ring) > 8 && d.count < len(d.ring)/4 { // or it keeps memory that is not counted
		d.resize(2 * d.count)
	}
	return item
}

func (d *deque) extend(in *interp.Interp, iterable interp.Value, left bool) {
	if iterable.Unwrap() == interp.Of(d) {
		iterable = d.list(in)
	}
	for item := range in.Each(iterable) {
		d.push(in, item, left)
	}
}

func (d *deque) clear() { *d = deque{limit: d.limit, changes: d.changes + 1} }

func (d *deque) list(in *interp.Interp) interp.Value {
	in.Reserve(d.count, interp.ValueSize)
	items := make([]interp.Value, d.count)
	for i := range items {
		items[i] = *d.at(i)
	}
	return in.NewList(items...)
}

// move takes the item at one index to another, and shifts those between.
func (d *deque) move(in *interp.Interp, from, to int) {
	step := 1
	if to < from {
		step = -1
	}
	in.Step((to - from) * step / 2)
	item := *d.at(from)
	for i := from; i != to; i += step {
		*d.at(i) = *d.at(i + step)
	}
	*d.at(to) = item
}

func (d *deque) delete(in *interp.Interp, i int) {
	if i < d.count/2 {
		d.move(in, i, 0)
		d.pop(in, true)
		return
	}
	d.move(in, i, d.count-1)
	d.pop(in, false)
}

// find returns the first index in a range that holds an item, or -1.
func (d *deque) find(in *interp.Interp, item interp.Value, from, to int) int {
	for i, changes := from, d.changes; i < to; i++ {
		in.Step(1)
		found := in.Same(*d.at(i), item)
		if d.changes != changes {
			in.Raise(interp.RuntimeError, "deque mutated during iteration")
		}
		if found {
			return i
		}
	}
	return -1
}

func (*deque) Type() *interp.Type { return dequeType }

func (d *deque) State(c *interp.Codec) {
	count := c.Len(d.count, interp.ValueSize)
	if c.Decoding() {
		d.ring, d.count = ringFor(count), count
	}
	for i := range count {
		c.Value(d.at(i))
	}
	c.Int(&d.limit)
	if !c.Hashing() {
		c.Int(&d.changes)
	}
	c.Check(d.limit == -1 || d.limit >= count)
}

type dequeIterator struct {
	deque               *deque
	next, step, changes int // step is 0 at the end
}

func (d *deque) iterator(in *interp.Interp, first, step int) interp.Value {
	in.Alloc(interp.ObjectSize)
	return interp.Of(&dequeIterator{d, first, step, d.changes})
}

func (*dequeIterator) Type() *interp.Type { return dequeIteratorType }

func (it *dequeIterator) State(c *interp.Codec) {
	interp.Pointer(c, &it.deque)
	c.Int(&it.next)
	c.Int(&it.step)
	if !c.Hashing() {
		c.Int(&it.changes)
	}
}

func init() {
	interp.Register[deque]("deque")
	interp.Register[dequeIterator]("deque_iterator")
	dequeIteratorType.Define(interp.Slots{Next: func(in *interp.Interp, v interp.Value) interp.Value {
		it := v.Object().(*dequeIterator)
		if it.step != 0 && it.changes != it.deque.changes {
			it.step = 0
			in.Raise(interp.RuntimeError, "deque mutated during iteration")
		}
		if it.step == 0 || it.next < 0 || it.next >= it.deque.count {
			it.step = 0
			return interp.Value{}
		}
		item := *it.deque.at(it.next)
		it.next += it.step
		return item
	}})
}
