package interp

import (
	"iter"
	"math"
	"math/big"
	"slices"
)

// Repr returns repr(v).
func (in *Interp) Repr(v Value) string {
	t := in.TypeOf(v)
	if t.Repr == nil {
		return in.defaultRepr(v)
	}
	count := len(in.reprs)
	if t.Cycle != "" {
		in.Step(count >> 3)
		if slices.Contains(in.reprs, v.Object()) {
			return t.Cycle
		}
		in.reprs = append(in.reprs, v.Object())
	}
	in.Enter()
	text := t.Repr(in, v)
	in.Leave()
	in.reprs = in.reprs[:count]
	in.Step(len(text) / bytesPerStep)
	return text
}

func (in *Interp) defaultRepr(v Value) string {
	return "<" + v.Type().FullName() + " object at " + in.Address(v) + ">"
}

// Str returns str(v).
func (in *Interp) Str(v Value) string {
	if s, ok := v.Object().(*Str); ok {
		return s.Text
	}
	t := in.TypeOf(v)
	if t.Str == nil {
		return in.Repr(v)
	}
	in.Enter()
	text := t.Str(in, v)
	in.Leave()
	return text
}

// Format returns format(v, spec).
func (in *Interp) Format(v Value, spec string) string {
	if t := in.TypeOf(v); t.Format != nil {
		return t.Format(in, v, spec)
	}
	return in.defaultFormat(v, spec)
}

func (in *Interp) defaultFormat(v Value, spec string) string {
	if spec != "" {
		in.Raise(TypeError, "unsupported format string passed to %s.__format__", in.TypeName(v))
	}
	return in.Str(v)
}

// Len returns len(v).
func (in *Interp) Len(v Value) int {
	t := in.TypeOf(v)
	if t.Len == nil {
		in.raiseAbout(v, TypeError, "object of type '%s' has no len()", t.Name)
	}
	return t.Len(in, v)
}

func (in *Interp) raiseAbout(subject Value, t *Type, format string, args ...any) {
	e := in.NewException(t, format, args...)
	e.Subject = subject
	in.Throw(e)
}

// GetItem returns v[key].
func (in *Interp) GetItem(v, key Value) Value {
	if t := in.TypeOf(v); t.GetItem != nil {
		return t.GetItem(in, v, key)
	}
	if t, ok := v.Object().(*Type); ok {
		return in.subscriptType(t, key)
	}
	in.raiseAbout(v, TypeError, "'%s' object is not subscriptable", in.TypeName(v))
	return Value{}
}

// SetItem does v[key] = item.
func (in *Interp) SetItem(v, key, item Value) {
	t := in.TypeOf(v)
	if t.SetItem == nil {
		in.raiseAbout(v, TypeError, "'%s' object does not support item assignment", t.Name)
	}
	t.SetItem(in, v, key, item)
}

// DelItem does del v[key].
func (in *Interp) DelItem(v, key Value) {
	t := in.TypeOf(v)
	if t.DelItem == nil && (t.Len == nil || t.IsClass()) {
		in.raiseAbout(v, TypeError, "'%s' object does not support item deletion", t.Name)
	} else if t.DelItem == nil {
		in.raiseAbout(v, TypeError, "'%s' object doesn't support item deletion", t.Name)
	}
	t.DelItem(in, v, key)
}

// RaiseKeyError raises the exception for a key that a container lacks.
func (in *Interp) RaiseKeyError(container, key Value) {
	e := in.NewExceptionOf(KeyError, key)
	e.Subject = container
	in.Throw(e)
}

// Contains reports whether item is in v.
func (in *Interp) Contains(v, item Value) bool {
	if t := in.TypeOf(v); t.Contains != nil {
		return t.Contains(in, v, item)
	}
	if !in.Iterable(v) {
		in.raiseAbout(v, TypeError, "argument of type '%s' is not iterable", in.TypeName(v))
	}
	for other := range in.Each(v) {
		if in.Same(other, item) {
			return true
		}
	}
	return false
}

// Iterable reports whether the type of v has iterators.
func (in *Interp) Iterable(v Value) bool {
	t := in.TypeOf(v)
	return t.Iter != nil || t.IsClass() && t.GetItem != nil
}

// Iter returns iter(v).
func (in *Interp) Iter(v Value) Value {
	if !in.Iterable(v) {
		in.raiseAbout(v, TypeError, "'%s' object is not iterable", in.TypeName(v))
	}
	if t := in.TypeOf(v); t.Iter != nil {
		return t.Iter(in, v)
	}
	return in.NewIndexIterator(v)
}

// Next returns an iterator's next item, or an unset Value at the end. It counts a step.
func (in *Interp) Next(iterator Value) Value {
	t := in.TypeOf(iterator)
	if t.Next == nil {
		in.Raise(TypeError, "'%s' object is not an iterator", t.Name)
	}
	in.Enter()
	item := t.Next(in, iterator)
	in.Leave()
	return item
}

// Each yields the items of an iterable, and counts a step for each.
func (in *Interp) Each(iterable Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		source, cursor := in.beginLoop(iterable), int64(0)
		for {
			in.Step(1)
			if item := in.advanceLoop(source, &cursor); !item.IsSet() || !yield(item) {
				return
			}
		}
	}
}

// beginLoop returns what a loop goes through, with a cursor that starts at 0. Lists, tuples and ranges need no iterator.
func (in *Interp) beginLoop(iterable Value) Value {
	switch iterable.Object().(type) {
	case *List, *Tuple, *Range:
		return iterable
	}
	return in.Iter(iterable)
}

func (in *Interp) advanceLoop(source Value, cursor *int64) (item Value) {
	switch i := *cursor; o := source.Object().(type) {
	case *List:
		if i < int64(len(o.Items)) {
			item = o.Items[i]
		}
	case *Tuple:
		if i < int64(len(o.Items)) {
			item = o.Items[i]
		}
	case *Range:
		if i < o.Len {
			item = Int64(o.Start + i*o.Step)
		}
	case *textIterator:
		in.steps--
		return o.next(in)
	default:
		return in.Next(source)
	}
	*cursor++
	return item
}

// Collect returns the items of an iterable in a new slice, for a constructor that will count them.
func (in *Interp) Collect(iterable Value) []Value {
	var items []Value
	switch o := iterable.Object().(type) {
	case *List:
		items = o.Items
	case *Tuple:
		items = o.Items
	case *Range:
		in.Reserve(int(min(o.Len, math.MaxInt32)), ValueSize)
		in.Step(int(o.Len))
		items = make([]Value, o.Len)
		for i := range items {
			items[i] = Int64(o.Start + int64(i)*o.Step)
		}
		return items
	default:
		return in.collectByIterator(iterable)
	}
	in.Reserve(len(items), ValueSize)
	in.Step(len(items))
	return slices.Clone(items)
}

func (in *Interp) collectByIterator(iterable Value) (items []Value) {
	pinned := in.pinnedFrom
	if pinned < 0 {
		in.pinnedFrom = in.allocated
	}
	for item := range in.Each(iterable) {
		in.Alloc(ValueSize)
		if n := len(items); n >= 1<<12 && n&(n-1) == 0 { // doubling leaves less garbage than append would
			in.Reserve(2*n, ValueSize)
			items = append(make([]Value, 0, 2*n), items...)
		}
		items = append(items, item)
	}
	in.pinnedFrom = pinned
	return items
}

// indexIterator goes through a sequence by asking for its items from 0 until there is an IndexError.
type indexIterator struct {
	sequence Value // unset at the end
	next     int
}

var indexIteratorType = NewType("builtins.iterator", nil)

// NewIndexIterator returns an iterator that asks a sequence for its items from 0 on, until there is an IndexError.
func (in *Interp) NewIndexIterator(sequence Value) Value {
	in.Alloc(ObjectSize)
	return Of(&indexIterator{sequence: sequence})
}

func (*indexIterator) Type() *Type { return indexIteratorType }

func (it *indexIterator) State(c *Codec) {
	c.Optional(&it.sequence)
	c.Int(&it.next)
}

func init() {
	Register[indexIterator]("iterator")
	indexIteratorType.Define(Slots{Next: func(in *Interp, v Value) (item Value) {
		it := v.Object().(*indexIterator)
		if !it.sequence.IsSet() {
			return Value{}
		}
		e := in.Catch(ExceptionType, func() { item = in.GetItem(it.sequence, Int(it.next)) })
		if e != nil {
			if t := e.Value().Type(); !t.IsSubtype(IndexError) && !t.IsSubtype(StopIteration) {
				panic(e)
			}
			it.sequence = Value{}
		}
		it.next++
		return item
	}})
}

// TryIndex returns what operator.index gives: a plain int of any size. It returns an unset Value for
// a value that has no __index__.
func (in *Interp) TryIndex(v Value) Value {
	plain := v.Unwrap()
	if plain.IsInt() || plain.IsBool() {
		return Int64(plain.Int64())
	}
	if _, ok := plain.Object().(*BigInt); ok {
		return plain
	}
	result := in.CallSpecial(v, "__index__")
	if !result.IsSet() {
		return result
	}
	if !result.Type().IsSubtype(IntType) {
		in.Raise(TypeError, "__index__ returned non-int (type %s)", in.TypeName(result))
	}
	return in.TryIndex(result)
}

// Index is TryIndex, but raises a TypeError for a value that is no integer.
func (in *Interp) Index(v Value) Value {
	n := in.TryIndex(v)
	if !n.IsSet() {
		in.raiseAbout(v, TypeError, "'%s' object cannot be interpreted as an integer", in.TypeName(v))
	}
	return n
}

// ToInt converts an integer argument.
func (in *Interp) ToInt(v Value) int {
	if !v.IsInt() {
		v = in.Index(v)
	}
	if !v.IsInt() || int64(int(v.Int64())) != v.Int64() {
		in.Raise(OverflowError, "Python int too large to convert to C ssize_t")
	}
	return int(v.Int64())
}

// TryFloat converts a real number of any type, and reports false for other values.
func (in *Interp) TryFloat(v Value) (float64, bool) {
	switch plain := v.Unwrap(); {
	case plain.IsFloat():
		return plain.Float64(), true
	case v.IsInt() || v.IsBool():
		return float64(v.Int64()), true
	case !v.IsSet():
		return 0, false
	}
	if n, ok := v.Object().(*BigInt); ok {
		in.Step(2*bigIntSteps + n.BitLen()/128)
		x, _ := new(big.Float).SetPrec(53).SetInt(&n.Int).Float64()
		if math.IsInf(x, 0) {
			in.Raise(OverflowError, "int too large to convert to float")
		}
		return x, true
	}
	if result := in.CallSpecial(v, "__float__"); result.IsSet() {
		if !result.Unwrap().IsFloat() {
			in.Raise(TypeError, "%s.__float__ returned non-float (type %s)", in.TypeName(v), in.TypeName(result))
		}
		return result.Unwrap().Float64(), true
	}
	return in.TryFloat(in.TryIndex(v))
}

// ToFloat converts a numeric argument.
func (in *Interp) ToFloat(v Value) float64 {
	x, ok := in.TryFloat(v)
	if !ok {
		in.raiseAbout(v, TypeError, "must be real number, not %s", in.TypeName(v))
	}
	return x
}

// ToText converts an argument that must be a str. what is like "replace() argument 1".
func (in *Interp) ToText(v Value, what string) string {
	text, ok := v.Text()
	if !ok {
		in.raiseAbout(v, TypeError, "%s must be str, not %s", what, in.TypeName(v))
	}
	return text
}
