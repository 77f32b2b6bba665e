package interp

import "github.com/playfield/playfield/internal/script/interp/syntax"

func asSet(v Value) *Set { return v.Object().(*Set) }

func isSetOperator(op syntax.Op) bool {
	return op == syntax.BitOr || op == syntax.BitAnd || op == syntax.Sub || op == syntax.BitXor
}

// setOf returns a new set of the items of an iterable.
func (in *Interp) setOf(iterable Value) *Set {
	s := in.NewSet()
	s.Update(in, iterable)
	return s
}

// toSet is setOf for a result that is only read, and so may be the iterable itself.
func (in *Interp) toSet(iterable Value) *Set {
	if s, ok := iterable.Unwrap().Object().(*Set); ok {
		return s
	}
	return in.setOf(iterable)
}

// Update adds the items of an iterable.
func (s *Set) Update(in *Interp, iterable Value) {
	if other, ok := iterable.Unwrap().Object().(*Set); ok {
		if s.Len() == 0 && s.Lock == 0 {
			s.Table = other.Clone(in)
			return
		}
		iterable = Of(other)
	}
	for item := range in.Each(iterable) {
		in.Step(keySteps)
		s.Add(in, item)
	}
}

// discard removes an item, and reports whether it was there.
func (s *Set) discard(in *Interp, item Value) bool {
	in.CheckUnlocked(s.Lock, "delete from", SetType)
	return s.Delete(in, item).IsSet()
}

// intersection goes through the smaller of two sets, and takes its items.
func (s *Set) intersection(in *Interp, iterable Value) *Set {
	if other, ok := iterable.Unwrap().Object().(*Set); ok && other.Len() > s.Len() {
		s, iterable = other, Of(s)
	}
	common := in.NewSet()
	for item := range in.Each(iterable) {
		in.Step(keySteps)
		if s.Has(in, item) {
			common.Add(in, item)
		}
	}
	return common
}

func (s *Set) difference(in *Interp, other *Set) *Set {
	rest := in.NewSet()
	for item := range s.All() {
		in.Step(keySteps)
		if !other.Has(in, item) {
			rest.Add(in, item)
		}
	}
	return rest
}

// apply does s op= iterable.
func (s *Set) apply(in *Interp, op syntax.Op, iterable Value) {
	in.CheckUnlocked(s.Lock, "update", SetType)
	switch {
	case op == syntax.BitOr:
		s.Update(in, iterable)
	case op == syntax.BitAnd:
		s.Table = s.intersection(in, iterable).Table
	case iterable.Unwrap() == Of(s):
		s.Clear(in)
	case op == syntax.Sub:
		for item := range in.Each(iterable) {
			in.Step(2 * keySteps)
			s.discard(in, item)
		}
	default:
		for item := range in.toSet(iterable).All() {
			in.Step(2 * keySteps)
			if !s.discard(in, item) {
				s.Add(in, item)
			}
		}
	}
}

// combine returns a new set or frozenset, as s is, of s op each of the iterables in turn.
func (s *Set) combine(in *Interp, op syntax.Op, iterables ...Value) Value {
	var result *Set
	switch {
	case len(iterables) > 0 && op == syntax.BitAnd:
		result, iterables = s.intersection(in, iterables[0]), iterables[1:]
	case len(iterables) > 0 && op == syntax.Sub:
		result, iterables = s.difference(in, in.toSet(iterables[0])), iterables[1:]
	default:
		result = in.setOf(Of(s))
	}
	for _, iterable := range iterables {
		result.apply(in, op, iterable)
	}
	result.Immutable = s.Immutable
	return Of(result)
}

// compareAsSets compares sets, or views of dicts, by inclusion.
func (in *Interp) compareAsSets(op syntax.Op, x, y Value) bool {
	switch op {
	case syntax.NotEq:
		return !in.compareAsSets(syntax.Eq, x, y)
	case syntax.Gt, syntax.GtE:
		op, x, y = mirrored[op], y, x
	}
	if !Holds(op, in.Len(x)-in.Len(y)) {
		return false
	}
	for item := range in.Each(x) {
		in.Step(keySteps)
		if !in.Contains(y, item) {
			return false
		}
	}
	return true
}

func setIsDisjoint(in *Interp, a []Value) Value {
	x, y := a[0], a[1]
	if isSetLike(y) && in.Len(y) > in.Len(x) {
		x, y = y, x
	}
	for item := range in.Each(y) {
		in.Step(keySteps)
		if in.Contains(x, item) {
			return False
		}
	}
	return True
}
