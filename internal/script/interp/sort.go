package interp

import (
	"math/bits"
	"slices"
)

// sort makes the list look empty to the key function and the comparisons, as CPython does.
func (l *List) sort(in *Interp, key Value, reverse bool) {
	in.CheckUnlocked(l.Lock, "sort", ListType)
	items, dropped := l.Items, l.dropped
	in.Alloc(len(items) * ValueSize) // a measurement cannot see them meanwhile
	l.Items = nil
	defer func() { l.Items, l.dropped = items, dropped }()
	in.Sort(items, key, reverse)
	if l.Items != nil {
		in.Raise(ValueError, "list modified during sort")
	}
}

// Sort is a stable sort that compares only with <. key is a function, None or unset. No script may be able to
// reach items, which stay as they were if there is an exception.
func (in *Interp) Sort(items []Value, key Value, reverse bool) {
	if !key.Given() && !slices.ContainsFunc(items, func(v Value) bool { return !v.IsInt() }) {
		in.sortInts(items, reverse)
		return
	}
	in.Alloc(len(items) * 3 * ValueSize)
	entries := make([]sortEntry, len(items))
	for i, item := range items {
		entries[i] = sortEntry{item, item}
		if key.Given() {
			entries[i].key = in.Call(key, item)
		}
	}
	if reverse { // reversing before and after keeps equal items in order
		slices.Reverse(entries)
	}
	s := sorter{in: in}
	s.sort(entries)
	if reverse {
		slices.Reverse(entries)
	}
	for i, e := range entries {
		items[i] = e.item
	}
}

// sortInts need not be stable, since equal ints cannot be told apart.
func (in *Interp) sortInts(items []Value, reverse bool) {
	in.Step(len(items) * (1 + bits.Len(uint(len(items)))))
	in.Reserve(len(items), ValueSize/2)
	numbers := make([]int64, len(items))
	for i, item := range items {
		numbers[i] = item.Int64()
	}
	slices.Sort(numbers)
	if reverse {
		slices.Reverse(numbers)
	}
	for i, n := range numbers {
		items[i] = Int64(n)
	}
}

type sortEntry struct{ key, item Value }

// sorter is a merge sort. It ends, and loses no item, whatever the comparisons answer.
type sorter struct {
	in     *Interp
	buffer []sortEntry
}

func (s *sorter) sort(entries []sortEntry) {
	const leastToMerge = 64
	if len(entries) < leastToMerge {
		s.insertionSort(entries)
		return
	}
	half := len(entries) / 2
	if s.buffer == nil {
		s.buffer = make([]sortEntry, half)
	}
	s.sort(entries[:half])
	s.sort(entries[half:])
	if s.less(entries[half].key, entries[half-1].key) {
		s.merge(entries, half)
	}
}

func (s *sorter) merge(entries []sortEntry, half int) {
	left, right := s.buffer[:half], entries[half:]
	copy(left, entries)
	next := 0
	for ; len(left) > 0 && len(right) > 0; next++ {
		if s.less(right[0].key, left[0].key) {
			entries[next], right = right[0], right[1:]
		} else {
			entries[next], left = left[0], left[1:]
		}
	}
	copy(entries[next:], left)
}

// insertionSort keeps the run that is in order or in reverse order at the start, and inserts the rest by binary
// search. These are the comparisons that CPython makes on a short list, so the same pair causes any TypeError.
func (s *sorter) insertionSort(entries []sortEntry) {
	if len(entries) < 2 {
		return
	}
	descending, sorted := s.less(entries[1].key, entries[0].key), 2
	for sorted < len(entries) && s.less(entries[sorted].key, entries[sorted-1].key) == descending {
		sorted++
	}
	if descending {
		slices.Reverse(entries[:sorted])
	}
	for ; sorted < len(entries); sorted++ {
		e, low, high := entries[sorted], 0, sorted
		for low < high {
			if middle := (low + high) / 2; s.less(e.key, entries[middle].key) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(entries[low+1:], entries[low:sorted])
		entries[low] = e
	}
}

func (s *sorter) less(x, y Value) bool {
	s.in.Step(3)
	if less, decided := s.in.plainLess(x, y); decided {
		return less
	}
	if a, ok := x.Object().(*Tuple); ok {
		if b, ok := y.Object().(*Tuple); ok {
			s.in.Step(3)
			for i := range min(len(a.Items), len(b.Items)) {
				if p, q := a.Items[i], b.Items[i]; !p.IsInt() || p != q {
					if less, decided := s.in.plainLess(p, q); decided {
						return less
					}
					break
				}
				s.in.Step(1)
			}
		}
	}
	return s.in.Less(x, y)
}

// plainLess decides x < y for numbers and strs that are not equal, and that every dialect orders alike.
func (in *Interp) plainLess(x, y Value) (less, decided bool) {
	if x.IsInt() && y.IsInt() {
		return x.Int64() < y.Int64(), x != y
	}
	if s, ok := x.Object().(*Str); ok {
		other, ok := y.Object().(*Str)
		if !ok {
			return false, false
		}
		in.Step(2 + min(len(s.Text), len(other.Text))>>6)
		return s.Text < other.Text, s.Text != other.Text
	}
	a, b, ok := exactFloats(x, y)
	return a < b, ok && a != b
}
