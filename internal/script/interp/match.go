package interp

import "slices"

// This file takes subjects apart for the patterns of a match statement. Each function returns a tuple of parts, or None.

func (in *Interp) matchSequence(subject Value, count, star int) Value {
	if t := subject.Type().native; t != ListType && t != TupleType && t != RangeType && t.Name != "deque" {
		return None
	}
	if n := in.Len(subject); star < 0 && n != count || n < count-1 {
		return None
	}
	if star < 0 {
		return in.NewTuple(in.Collect(subject)...)
	}
	return in.gatherStarred(subject, star, count-star-1)
}

func (in *Interp) matchMapping(subject Value, keys []Value, withRest bool) Value {
	dict, ok := subject.Unwrap().Object().(*Dict)
	if !ok {
		return None
	}
	var parts []Value
	for _, key := range keys {
		if parts = append(parts, dict.Get(in, key)); !parts[len(parts)-1].IsSet() {
			return None
		}
	}
	if withRest {
		rest := &Dict{dict.Clone(in)}
		for _, key := range keys {
			rest.Delete(in, key)
		}
		parts = append(parts, Of(rest))
	}
	return in.NewTuple(parts...)
}

func (in *Interp) matchClass(subject, class Value, positional int, keywords []Value) Value {
	t, ok := class.Object().(*Type)
	if !ok {
		in.Raise(TypeError, "called match pattern must be a class")
	}
	if !in.checkClass("__instancecheck__", subject, class) {
		return None
	}
	var names, parts []Value
	if positional > 0 {
		if listed := in.FindAttr(class, "__match_args__"); listed.IsSet() {
			names = in.Collect(listed)
		} else if t == BoolType || t.native.Subclassable && t.native.constructor != nil && t.native.Module == "builtins" {
			parts = []Value{subject} // as in int(n)
		}
		if most := len(names) + len(parts); positional > most {
			in.Raise(TypeError, "%s() accepts %s (%d given)", t.Name, plural(most, "positional sub-pattern"), positional)
		}
		names = names[:positional-len(parts)]
	}
	names = append(names, keywords...)
	for i, name := range names {
		if slices.ContainsFunc(names[:i], name.Is) {
			in.Raise(TypeError, "%s() got multiple sub-patterns for attribute %s", t.Name, in.Repr(name))
		}
		if parts = append(parts, in.FindAttr(subject, in.attrName(name))); !parts[len(parts)-1].IsSet() {
			return None
		}
	}
	return in.NewTuple(parts...)
}
