package interp

import (
	"math"
	"strconv"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

var (
	enumerateType = NewType("builtins.enumerate", nil)
	zipType       = NewType("builtins.zip", nil)
	mapType       = NewType("builtins.map", nil)
	filterType    = NewType("builtins.filter", nil)
)

type enumerateIterator struct {
	source itemCursor
	count  Value
}

func (*enumerateIterator) Type() *Type { return enumerateType }

func (it *enumerateIterator) State(c *Codec) {
	it.source.state(c)
	c.Value(&it.count)
}

func newEnumerate(in *Interp, a []Value) Value {
	in.Alloc(ObjectSize)
	count := in.Index(a[1].Or(Int(0)))
	return Of(&enumerateIterator{in.newItemCursor(a[0]), count})
}

func nextEnumerated(in *Interp, v Value) Value {
	it := v.Object().(*enumerateIterator)
	item := it.source.next(in)
	if !item.IsSet() {
		return item
	}
	count := it.count
	if count.IsInt() && count.Int64() < math.MaxInt64 {
		it.count = Int64(count.Int64() + 1)
	} else {
		it.count = in.Binary(syntax.Add, count, Int(1))
	}
	return in.newPair(count, item)
}

// parallelCursors go through several iterables together.
type parallelCursors []itemCursor

func (in *Interp) newParallelCursors(iterables []Value) parallelCursors {
	in.Alloc(ObjectSize + len(iterables)*2*ValueSize)
	cursors := make(parallelCursors, len(iterables))
	for i, iterable := range iterables {
		cursors[i] = in.newItemCursor(iterable)
	}
	return cursors
}

// fill takes an item from each iterable, and returns the index of the first that has none, or -1.
func (p parallelCursors) fill(in *Interp, items []Value) int {
	for i := range p {
		items[i] = p[i].next(in)
		if !items[i].IsSet() {
			return i
		}
	}
	return -1
}

func (p *parallelCursors) state(c *Codec) {
	n := c.Len(len(*p), 0)
	if c.Decoding() {
		*p = make(parallelCursors, n)
	}
	for i := range *p {
		(*p)[i].state(c)
	}
}

type zipIterator struct {
	sources parallelCursors
	strict  bool
}

func (*zipIterator) Type() *Type { return zipType }

func (it *zipIterator) State(c *Codec) {
	it.sources.state(c)
	c.Bool(&it.strict)
}

func newZip(in *Interp, a []Value) Value {
	return Of(&zipIterator{in.newParallelCursors(a[1:]), in.Truth(a[0])})
}

func nextZipped(in *Interp, v Value) (tuple Value) {
	it := v.Object().(*zipIterator)
	switch len(it.sources) {
	case 0:
		return Value{}
	case 2:
		tuple = in.newPair(None, None)
	default:
		tuple = in.NewTuple(in.makeItems(len(it.sources))...)
	}
	ended := it.sources.fill(in, tuple.Object().(*Tuple).Items)
	if ended < 0 {
		return tuple
	}
	if it.strict {
		it.checkLengths(in, ended)
	}
	return Value{}
}

// checkLengths raises an exception unless all of the iterables end with the one that has.
func (it *zipIterator) checkLengths(in *Interp, ended int) {
	fail := func(i int, how string) {
		earlier := "argument 1"
		if i > 1 {
			earlier = "arguments 1-" + strconv.Itoa(i)
		}
		in.Raise(ValueError, "zip() argument %d is %s than %s", i+1, how, earlier)
	}
	if ended > 0 {
		fail(ended, "shorter")
	}
	for i := 1; i < len(it.sources); i++ {
		if it.sources[i].next(in).IsSet() {
			fail(i, "longer")
		}
	}
}

type mapIterator struct {
	function Value
	sources  parallelCursors
}

func (*mapIterator) Type() *Type { return mapType }

func (it *mapIterator) State(c *Codec) {
	c.Value(&it.function)
	it.sources.state(c)
}

func newMap(in *Interp, a []Value) Value {
	if len(a) < 2 {
		in.Raise(TypeError, "map() must have at least two arguments.")
	}
	return Of(&mapIterator{a[0], in.newParallelCursors(a[1:])})
}

func nextMapped(in *Interp, v Value) (result Value) {
	it := v.Object().(*mapIterator)
	top := in.top
	in.Step(len(it.sources) / movesPerStep)
	if args := in.push(len(it.sources)); it.sources.fill(in, args) < 0 {
		result = in.callForItem(it.function, args...)
	}
	in.top = top
	return result
}

type filterIterator struct {
	function Value
	source   itemCursor
}

func (*filterIterator) Type() *Type { return filterType }

func (it *filterIterator) State(c *Codec) {
	c.Value(&it.function)
	it.source.state(c)
}

func newFilter(in *Interp, a []Value) Value {
	in.Alloc(ObjectSize)
	return Of(&filterIterator{a[0], in.newItemCursor(a[1])})
}

func nextFiltered(in *Interp, v Value) Value {
	it := v.Object().(*filterIterator)
	for {
		item := it.source.next(in)
		verdict := item
		if item.IsSet() && !it.function.IsNone() {
			verdict = in.callForItem(it.function, item)
		}
		if !verdict.IsSet() {
			return Value{}
		}
		if in.Truth(verdict) {
			return item
		}
	}
}

func init() {
	Register[enumerateIterator]("enumerate")
	Register[zipIterator]("zip")
	Register[mapIterator]("map")
	Register[filterIterator]("filter")
	defineIteratorClass(enumerateType, "enumerate(iterable, start=0)", newEnumerate, nextEnumerated)
	defineIteratorClass(zipType, "zip(*iterables, strict=False)", newZip, nextZipped)
	defineIteratorClass(mapType, "map(*args)", newMap, nextMapped)
	defineIteratorClass(filterType, "filter(function, iterable, /)", newFilter, nextFiltered)
}
