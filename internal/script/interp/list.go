package interp

import (
	"math"
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// movesPerStep is how many of a list's items can be shifted for a step.
const movesPerStep = 4

func asList(v Value) *List { return v.Object().(*List) }

// Extend counts the items of an iterable, and adds them to the end.
func (l *List) Extend(in *Interp, iterable Value) {
	in.CheckUnlocked(l.Lock, "extend", ListType)
	switch iterable.Object().(type) {
	case *List, *Tuple:
		items := asSequence(iterable).items()
		in.Step(len(items))
		l.Items = append(makeRoom(in, l.Items, len(items), ValueSize), items...)
	default:
		for item := range in.Each(iterable) {
			l.Append(in, item)
		}
	}
}

// Insert counts an item, and puts it at a position from 0 to the length.
func (l *List) Insert(in *Interp, position int, item Value) {
	in.CheckUnlocked(l.Lock, "insert into", ListType)
	in.Step((len(l.Items) - position) / movesPerStep)
	l.Items = append(makeRoom(in, l.Items, 1, ValueSize), Value{})
	copy(l.Items[position+1:], l.Items[position:])
	l.Items[position] = item
}

// Delete removes the items from start up to stop. It moves those before or those after, whichever are fewer,
// so that a list serves as a queue.
func (l *List) Delete(in *Interp, start, stop int) {
	in.CheckUnlocked(l.Lock, "delete from", ListType)
	count, after := stop-start, len(l.Items)-stop
	in.Step((count + min(start, after)) / movesPerStep)
	if start < after {
		copy(l.Items[count:], l.Items[:start])
		clear(l.Items[:count])
		l.Items = l.Items[count:]
		l.dropped += int32(count)
	} else {
		l.Items = slices.Delete(l.Items, start, stop)
	}
	l.releaseSpareRoom()
}

// releaseSpareRoom keeps the memory that a list holds in proportion to its length, which is all that is counted.
func (l *List) releaseSpareRoom() {
	const slack = 8
	if n := len(l.Items); int(l.dropped)+cap(l.Items) > 2*n+slack {
		l.Items = append(make([]Value, 0, n+n/4), l.Items...)
		l.dropped = 0
	}
}

// Clear removes every item.
func (l *List) Clear(in *Interp) {
	in.CheckUnlocked(l.Lock, "clear", ListType)
	*l = List{}
}

func listSetItem(in *Interp, v, key, item Value) {
	l := asList(v)
	in.CheckUnlocked(l.Lock, "assign to element of", ListType)
	if slice, ok := key.Object().(*Slice); ok {
		l.assignSlice(in, slice.bounds(in), item)
		return
	}
	i := in.itemPosition(l, key, "assignment index")
	l.Items[i] = item
}

func (l *List) assignSlice(in *Interp, bounds sliceBounds, iterable Value) {
	if !in.Iterable(iterable) {
		in.Raise(TypeError, "must assign iterable to extended slice")
	}
	items := in.Collect(iterable)
	start, step, count := bounds.selection(len(l.Items))
	switch {
	case len(items) == count:
	case step != 1:
		in.Raise(ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(items), count)
	case len(items) < count:
		l.Delete(in, start+len(items), start+count)
	default:
		in.Step((len(l.Items) - start) / movesPerStep)
		l.Items = slices.Insert(makeRoom(in, l.Items, len(items)-count, ValueSize), start+count, items[count:]...)
	}
	for i, item := range items {
		l.Items[start+i*step] = item
	}
}

func listDelItem(in *Interp, v, key Value) {
	l := asList(v)
	in.CheckUnlocked(l.Lock, "delete from", ListType)
	slice, ok := key.Object().(*Slice)
	if !ok {
		i := in.itemPosition(l, key, "assignment index")
		l.Delete(in, i, i+1)
		return
	}
	bounds := slice.bounds(in)
	start, step, count := bounds.selection(len(l.Items))
	if count == 0 {
		return
	}
	if step < 0 {
		start, step = start+(count-1)*step, -step
	}
	// Close the gaps between the selected items, which leaves one run to remove.
	end, kept := start+(count-1)*step+1, start
	in.Step(end - start)
	for i := start + 1; i < end && step > 1; i += step {
		kept += copy(l.Items[kept:], l.Items[i:i+step-1])
	}
	l.Delete(in, kept, end)
}

func listInPlace(in *Interp, op syntax.Op, x, y Value) Value {
	l := asList(x)
	switch {
	case op == syntax.Add && (in.Iterable(y) || !y.Type().IsClass() || !y.Type().Lookup("__radd__").IsSet()):
		l.Extend(in, y)
		return x
	case op == syntax.Mult:
		if times, ok := in.repetitions(y); ok {
			in.CheckUnlocked(l.Lock, "extend", ListType)
			items := in.repeatItems(l.Items, times)
			in.Alloc(max(len(items)-len(l.Items), 0) * ValueSize)
			*l = List{Items: items}
			return x
		}
	}
	return NotImplemented
}

func listPop(in *Interp, a []Value) Value {
	l, i := asList(a[0]), in.ToInt(a[1].Or(Int(-1)))
	in.CheckUnlocked(l.Lock, "pop from", ListType)
	if i < 0 {
		i += len(l.Items)
	}
	if len(l.Items) == 0 {
		in.Raise(IndexError, "pop from empty list")
	} else if i < 0 || i >= len(l.Items) {
		in.Raise(IndexError, "pop index out of range")
	}
	item := l.Items[i]
	l.Delete(in, i, i+1)
	return item
}

func listRemove(in *Interp, a []Value) Value {
	l := asList(a[0])
	in.CheckUnlocked(l.Lock, "remove from", ListType)
	i := in.findItem(l, a[1], 0, math.MaxInt)
	if i < 0 {
		in.Raise(ValueError, "list.remove(x): x not in list")
	}
	if i < len(l.Items) { // a comparison may have shortened it
		l.Delete(in, i, i+1)
	}
	return None
}

func init() {
	slots := sequenceSlots(listIteratorType)
	slots.Repr = func(in *Interp, v Value) string { return in.reprItems("[", asList(v), "]") }
	slots.Cycle, slots.Hash = "[...]", Unhashable
	slots.SetItem, slots.DelItem = listSetItem, listDelItem
	slots.InPlace, slots.Operators = listInPlace, "+ * += *="
	ListType.Define(slots)
	ListType.Constructor("list(iterable=(), /)", func(in *Interp, a []Value) Value {
		if !a[0].IsSet() {
			return in.NewList()
		}
		return in.NewList(in.Collect(a[0])...)
	})
	ListType.Method("__init__(iterable=(), /)", func(in *Interp, a []Value) Value {
		asList(a[0]).Clear(in)
		if a[1].IsSet() {
			asList(a[0]).Extend(in, a[1])
		}
		return None
	})
	defineListMethods()
}

func defineListMethods() {
	ListType.Method("append(object, /)", func(in *Interp, a []Value) Value {
		asList(a[0]).Append(in, a[1])
		return None
	})
	ListType.Method("clear()", func(in *Interp, a []Value) Value {
		asList(a[0]).Clear(in)
		return None
	})
	ListType.Method("copy()", func(in *Interp, a []Value) Value { return in.NewList(in.Collect(a[0])...) })
	ListType.Method("count(value, /)", sequenceCount)
	ListType.Method("extend(iterable, /)", func(in *Interp, a []Value) Value {
		asList(a[0]).Extend(in, a[1])
		return None
	})
	ListType.Method("index(value, start=0, stop=None, /)", sequenceIndex)
	ListType.Method("insert(index, object, /)", func(in *Interp, a []Value) Value {
		l, i := asList(a[0]), in.ToInt(a[1])
		if i < 0 {
			i = max(i+len(l.Items), 0)
		}
		l.Insert(in, min(i, len(l.Items)), a[2])
		return None
	})
	ListType.Method("pop(index=-1, /)", listPop)
	ListType.Method("remove(value, /)", listRemove)
	ListType.Method("reverse()", func(in *Interp, a []Value) Value {
		l := asList(a[0])
		in.CheckUnlocked(l.Lock, "reverse", ListType)
		in.Step(len(l.Items) / 2)
		slices.Reverse(l.Items)
		return None
	})
	ListType.Method("sort(*, key=None, reverse=False)", func(in *Interp, a []Value) Value {
		asList(a[0]).sort(in, a[1], in.Truth(a[2]))
		return None
	})
	ListType.Method("__reversed__()", func(in *Interp, a []Value) Value { return in.newReverseIterator(listReverseIteratorType, a[0]) })
}
