package stdlib

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
)

// Copier is a native object, or the Base of an instance, that the module copy can copy.
type Copier interface {
	// Copy counts and returns a new object, or returns the receiver if that never changes. It passes each value
	// that the object holds through item.
	Copy(in *interp.Interp, item func(interp.Value) interp.Value) interp.Object
}

// copier makes one copy. Its record is nil for a shallow one.
type copier struct {
	in     *interp.Interp
	record *copyRecord
	memo   *interp.Dict // what __deepcopy__ methods get, and may add instances to by their ids
}

// copyRecord holds what has been copied. It is in the memo, under the key None, since only instances have an id.
type copyRecord struct {
	pairs  []interp.Value // originals and copies by turns
	copies map[interp.Value]interp.Value
}

func (*copyRecord) Type() *interp.Type { return interp.ObjectType }

func (r *copyRecord) State(c *interp.Codec) { c.Values(&r.pairs) }

func (r *copyRecord) find(original interp.Value) interp.Value {
	if r.copies == nil {
		r.copies = map[interp.Value]interp.Value{}
	}
	for i := 2 * len(r.copies); i+1 < len(r.pairs); i += 2 {
		r.copies[r.pairs[i]] = r.pairs[i+1]
	}
	return r.copies[original]
}

func init() {
	interp.Register[copyRecord]("copy record")
	m := newModule("copy")
	m.Set("Error", interp.Of(interp.NewExceptionType("copy.Error", interp.ExceptionType)))
	m.Func("copy(x)", func(in *interp.Interp, a []interp.Value) interp.Value { return copier{in: in}.copy(a[0]) })
	m.Func("deepcopy(x, memo=None)", func(in *interp.Interp, a []interp.Value) interp.Value {
		memo, ok := a[1].Unwrap().Object().(*interp.Dict)
		if !a[1].Given() {
			memo = in.NewDict()
		} else if !ok {
			in.Raise(interp.AttributeError, "'%s' object has no attribute 'get'", in.TypeName(a[1]))
		}
		record, ok := memo.Get(in, interp.None).Object().(*copyRecord)
		if !ok {
			record = new(copyRecord)
			memo.Set(in, interp.None, interp.Of(record))
		}
		return copier{in, record, memo}.item(a[0])
	})
}

// item returns what the copy of a container holds in place of v.
func (c copier) item(v interp.Value) interp.Value {
	c.in.Step(1)
	if c.record == nil || isAtomic(v) {
		return v
	}
	if known := c.record.find(v); known.IsSet() {
		return known
	}
	if _, ok := v.Object().(*interp.Instance); ok && c.memo.Len() > 1 {
		if known := c.memo.Get(c.in, interp.Int64(c.in.ID(v))); known.IsSet() {
			return known
		}
	}
	c.in.Enter()
	made := c.copy(v)
	c.in.Leave()
	return c.remember(v, made)
}

// remember records a copy, unless there is one already because of a cycle, and returns the one that is recorded.
func (c copier) remember(original, made interp.Value) interp.Value {
	if c.record == nil {
		return made
	}
	if known := c.record.find(original); known.IsSet() {
		return known
	}
	const recordSteps = 70
	c.in.Step(recordSteps)
	c.in.StepAtRandom(len(c.record.pairs))
	c.in.Alloc(6 * interp.ValueSize)
	c.record.pairs = append(c.record.pairs, original, made)
	return made
}

func isAtomic(v interp.Value) bool {
	switch v.Object().(type) {
	case nil, *interp.Str, *interp.Bytes, *interp.BigInt, *interp.Range, *interp.Type, *interp.Function, *interp.Builtin:
		return true
	}
	return v == interp.Ellipsis || v == interp.NotImplemented || v.Type().FullName() == "property"
}

func (c copier) copy(v interp.Value) interp.Value {
	in := c.in
	if isAtomic(v) {
		return v
	}
	var own interp.Value
	if c.record == nil {
		own = in.CallSpecial(v, "__copy__")
	} else {
		own = in.CallSpecial(v, "__deepcopy__", interp.Of(c.memo))
	}
	if own.IsSet() {
		return own
	}
	if o, ok := v.Object().(*interp.Instance); ok {
		return c.instance(o)
	}
	return c.content(v, v.Type(), func(empty interp.Value) { c.remember(v, empty) })
}

func (c copier) items(values []interp.Value) []interp.Value {
	c.in.Reserve(len(values), interp.ValueSize)
	copied := slices.Clone(values)
	for i, v := range copied {
		copied[i] = c.item(v)
	}
	return copied
}

// content copies a native value. It calls started with a container that is still empty, for the sake of cycles.
func (c copier) content(v interp.Value, t *interp.Type, started func(empty interp.Value)) interp.Value {
	in := c.in
	switch o := v.Object().(type) {
	case *interp.List:
		made := in.NewList()
		started(made)
		in.Alloc(len(o.Items) * interp.ValueSize)
		made.Object().(*interp.List).Items = c.items(o.Items)
		return made
	case *interp.Tuple:
		if items := c.items(o.Items); !slices.Equal(items, o.Items) {
			return in.NewTuple(items...)
		}
		return v
	case *interp.Dict:
		made := in.NewDict()
		started(interp.Of(made))
		for key, value := range o.All() {
			made.Set(in, c.item(key), c.item(value))
		}
		return interp.Of(made)
	case *interp.Set:
		if c.record == nil {
			return in.Call(interp.Of(o.Type()), v)
		}
		return in.Call(interp.Of(o.Type()), in.NewList(c.items(in.Collect(v))...))
	case *deque:
		made := newDeque(in, o.limit)
		started(interp.Of(made))
		for _, item := range in.Collect(v) {
			made.push(in, c.item(item), false)
		}
		return interp.Of(made)
	case *interp.ByteArray:
		return in.Call(interp.Of(o.Type()), v)
	case *interp.Method:
		return in.NewMethod(o.Function, c.item(o.Receiver))
	case *interp.Slice:
		return in.Call(interp.Of(interp.SliceType), c.item(o.Start), c.item(o.Stop), c.item(o.Step))
	case Copier:
		return interp.Of(o.Copy(in, c.item))
	}
	if v.Type() == interp.ModuleType || v.Type() == interp.GeneratorType {
		in.Raise(interp.TypeError, "cannot pickle '%s' object", t.Name)
	}
	if !isAtomic(v) {
		in.Refuse("copying a value of type "+t.Name, "Make a new one, or give the class that holds it a __deepcopy__ method.")
	}
	return v
}

func (c copier) instance(o *interp.Instance) interp.Value {
	in, v, t := c.in, interp.Of(o), o.Type()
	for _, name := range []string{"__reduce__", "__reduce_ex__", "__getnewargs__"} {
		if t.Lookup(name).IsSet() {
			in.Refuse("copying with the method "+name, "Define __copy__ and __deepcopy__ in its place.")
		}
	}
	var made *interp.Instance
	if e := interp.AsException(v); e != nil {
		var ok bool
		if made, ok = in.Call(interp.Of(t), c.items(e.Args)...).Object().(*interp.Instance); !ok {
			in.Raise(interp.TypeError, "cannot copy '%s' object", t.Name)
		}
		c.remember(v, interp.Of(made))
	} else {
		made = in.NewInstance(t)
		if !made.Base.IsSet() {
			made.Base = o.Base // until it has its own, a cycle may look inside it
		}
		c.remember(v, interp.Of(made))
		if o.Base.IsSet() {
			made.Base = c.content(o.Base, t, func(empty interp.Value) { made.Base = empty })
		}
	}
	c.fields(o, made)
	return interp.Of(made)
}

func (c copier) fields(from, to *interp.Instance) {
	in := c.in
	state := in.CallSpecial(interp.Of(from), "__getstate__")
	restores := from.Type().Lookup("__setstate__").IsSet()
	if !state.IsSet() && restores {
		state = interp.Of(from.Dict(in))
	}
	switch {
	case !state.IsSet():
		for name, value := range from.Fields() {
			in.Step(8)
			to.SetField(in, name, c.item(value))
		}
	case state.IsNone():
	case restores:
		in.CallSpecial(interp.Of(to), "__setstate__", c.item(state))
	default:
		in.CallMethod(interp.Of(to.Dict(in)), "update", c.item(state))
	}
}
