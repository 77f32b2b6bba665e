package interp

import "github.com/playfield/playfield/internal/script/interp/syntax"

// searchKey returns what to look for in a set. A set is looked for as the frozenset that it equals.
func (in *Interp) searchKey(item Value) Value {
	if s, ok := item.Object().(*Set); ok && !s.Immutable {
		frozen := in.setOf(item)
		frozen.Immutable = true
		return Of(frozen)
	}
	return item
}

// setRepr returns the repr of a set whose type has the given name.
func (in *Interp) setRepr(s *Set, name string) string {
	items := &Tuple{in.Collect(Of(s))}
	switch {
	case s.Len() == 0:
		return name + "()"
	case name == "set":
		return in.reprItems("{", items, "}")
	}
	return in.reprItems(name+"({", items, "})")
}

// frozenSetHash does not depend on the order of the items.
func frozenSetHash(in *Interp, v Value) int64 {
	s := asSet(v)
	in.Step(len(s.entries))
	sum := uint64(s.Len())
	for _, e := range s.entries {
		if e.key.IsSet() {
			mixed := (uint64(e.hash) + 1) * 0x9e3779b97f4a7c15
			sum += (mixed ^ mixed>>29) * 0xbf58476d1ce4e5b9
		}
	}
	return int64(sum >> 1)
}

func setPop(in *Interp, a []Value) Value {
	s := asSet(a[0])
	in.CheckUnlocked(s.Lock, "pop from", SetType)
	if s.Len() == 0 {
		in.Raise(KeyError, "pop from an empty set")
	}
	if numbers, ok := s.smallInts(in); ok {
		least := numbers.takeLeast()
		s.discard(in, least)
		return least
	}
	item, _ := s.DeleteAt(in, s.Next(in, 0))
	return item
}

// setSlots returns the slots that sets and frozensets share.
func setSlots(t *Type) Slots {
	return Slots{
		Repr:  func(in *Interp, v Value) string { return in.setRepr(asSet(v), t.Name) },
		Cycle: t.Name + "(...)",
		Compare: func(in *Interp, op syntax.Op, x, y Value) Value {
			if _, ok := y.Object().(*Set); !ok {
				return NotImplemented
			}
			return Bool(in.compareAsSets(op, x, y))
		},
		Binary: func(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
			if _, ok := y.Object().(*Set); !ok || !isSetOperator(op) {
				return NotImplemented
			}
			if reflected {
				x, y = y, x
			}
			return asSet(x).combine(in, op, y)
		},
		Operators: "| & - ^",
		Len:       func(_ *Interp, v Value) int { return asSet(v).Len() },
		Contains:  func(in *Interp, v, item Value) bool { return asSet(v).Has(in, in.searchKey(item)) },
		Iter:      newSetIterator,
	}
}

// defineSetQueries defines the methods that sets and frozensets share.
func defineSetQueries(t *Type) {
	combine := func(op syntax.Op) BuiltinFunc {
		return func(in *Interp, a []Value) Value { return asSet(a[0]).combine(in, op, a[1:]...) }
	}
	compare := func(op syntax.Op) BuiltinFunc {
		return func(in *Interp, a []Value) Value { return Bool(in.compareAsSets(op, a[0], Of(in.toSet(a[1])))) }
	}
	t.Method("union(*others)", combine(syntax.BitOr))
	t.Method("intersection(*others)", combine(syntax.BitAnd))
	t.Method("difference(*others)", combine(syntax.Sub))
	t.Method("symmetric_difference(other, /)", combine(syntax.BitXor))
	t.Method("issubset(other, /)", compare(syntax.LtE))
	t.Method("issuperset(other, /)", compare(syntax.GtE))
	t.Method("isdisjoint(other, /)", setIsDisjoint)
	t.Method("copy()", combine(syntax.BitOr))
	t.Constructor(t.Name+"(iterable=(), /)", func(in *Interp, a []Value) Value {
		if t == FrozenSetType && a[0].IsSet() && a[0].Type() == t {
			return a[0]
		}
		s := in.NewSet()
		if a[0].IsSet() {
			s.Update(in, a[0])
		}
		s.Immutable = t == FrozenSetType
		return Of(s)
	})
}

func defineSetChanges() {
	change := func(signature string, run func(in *Interp, s *Set, args []Value)) {
		SetType.Method(signature, func(in *Interp, a []Value) Value {
			run(in, asSet(a[0]), a[1:])
			return None
		})
	}
	update := func(signature string, op syntax.Op) {
		change(signature, func(in *Interp, s *Set, others []Value) {
			for _, other := range others {
				s.apply(in, op, other)
			}
		})
	}
	update("update(*others)", syntax.BitOr)
	update("intersection_update(*others)", syntax.BitAnd)
	update("difference_update(*others)", syntax.Sub)
	update("symmetric_difference_update(other, /)", syntax.BitXor)
	change("__init__(iterable=(), /)", func(in *Interp, s *Set, a []Value) {
		s.Clear(in)
		if a[0].IsSet() {
			s.Update(in, a[0])
		}
	})
	change("clear()", func(in *Interp, s *Set, _ []Value) {
		in.CheckUnlocked(s.Lock, "clear", SetType)
		s.Clear(in)
	})
	change("add(element, /)", func(in *Interp, s *Set, a []Value) { s.Add(in, a[0]) })
	change("discard(element, /)", func(in *Interp, s *Set, a []Value) { s.discard(in, in.searchKey(a[0])) })
	change("remove(element, /)", func(in *Interp, s *Set, a []Value) {
		if !s.discard(in, in.searchKey(a[0])) {
			in.RaiseKeyError(Of(s), a[0])
		}
	})
	SetType.Method("pop()", setPop)
}

func init() {
	slots := setSlots(SetType)
	slots.Hash = Unhashable
	slots.Operators += " |= &= -= ^="
	slots.InPlace = func(in *Interp, op syntax.Op, x, y Value) Value {
		if _, ok := y.Object().(*Set); !ok || !isSetOperator(op) {
			return NotImplemented
		}
		asSet(x).apply(in, op, y)
		return x
	}
	SetType.Define(slots)
	defineSetQueries(SetType)
	defineSetChanges()

	slots = setSlots(FrozenSetType)
	slots.Hash = frozenSetHash
	FrozenSetType.Define(slots)
	defineSetQueries(FrozenSetType)
}
