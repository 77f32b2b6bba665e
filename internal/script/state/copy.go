package state

import "github.com/playfield/playfield/internal/script/interp"

// Copy returns a value that shares no container with v, except for game itself, a dict's keys and a set's members.
// If v holds other instances, which only Python has, it is left to the module copy.
func Copy(in *interp.Interp, v interp.Value) interp.Value {
	c := copier{in: in}
	root := c.copy(v)
	for len(c.unfinished) > 0 && !c.metInstance {
		last := len(c.unfinished) - 1
		container := c.unfinished[last]
		c.unfinished = c.unfinished[:last]
		c.copyContents(container)
	}
	if c.metInstance {
		return in.CallMethod(interp.Of(in.Import("copy")), "deepcopy", v)
	}
	return root
}

// copier does not recurse, since a chain of objs may be long.
type copier struct {
	in          *interp.Interp
	copies      map[interp.Value]interp.Value
	unfinished  []interp.Value // copies that still hold the original's contents
	metInstance bool
}

func (c *copier) copy(v interp.Value) interp.Value {
	const containerSteps = 20
	switch v.Object().(type) {
	case nil, *interp.Str:
		return v
	}
	if known := c.copies[v]; known.IsSet() {
		return known
	}
	made := c.shallowCopy(v)
	if made != v {
		c.in.Step(containerSteps)
		if c.copies == nil {
			c.copies = map[interp.Value]interp.Value{}
		}
		c.copies[v] = made
		c.unfinished = append(c.unfinished, made)
	}
	return made
}

func (c *copier) shallowCopy(v interp.Value) interp.Value {
	in := c.in
	switch o := v.Object().(type) {
	case *interp.Tuple:
		return in.NewTuple(in.Collect(v)...)
	case *interp.List:
		return in.NewList(in.Collect(v)...)
	case *interp.Dict:
		dict := in.NewDict()
		dict.Table = o.Clone(in)
		return interp.Of(dict)
	case *interp.Set:
		set := in.NewSet()
		set.Table, set.Immutable = o.Clone(in), o.Immutable
		return interp.Of(set)
	case *Grid:
		return interp.Of(o.Copy(in, func(cell interp.Value) interp.Value { return cell }))
	case *interp.Instance:
		if o.Type() != ObjType {
			c.metInstance = c.metInstance || o.Type() != GameType
			return v
		}
		obj := newObj(in, 0)
		for name, field := range o.Fields() {
			obj.AppendField(in, name, field)
		}
		return interp.Of(obj)
	}
	c.metInstance = c.metInstance || in.TypeOf(v).SetItem != nil // such as a deque
	return v
}

func (c *copier) copyContents(container interp.Value) {
	switch o := container.Object().(type) {
	case *interp.Tuple:
		c.copyEach(o.Items)
	case *interp.List:
		c.copyEach(o.Items)
	case *Grid:
		c.copyEach(o.cells)
	case *interp.Dict:
		for key, item := range o.All() {
			if made := c.copy(item); made != item {
				o.Set(c.in, key, made)
			}
		}
	case *interp.Instance:
		if _, values, ok := o.Slots(); ok {
			c.copyEach(values)
			return
		}
		for name, field := range o.Fields() {
			o.SetField(c.in, name, c.copy(field))
		}
	}
}

func (c *copier) copyEach(values []interp.Value) {
	for i, v := range values {
		values[i] = c.copy(v)
	}
}
