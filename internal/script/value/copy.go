package value

import "go.starlark.net/starlark"

// Copy returns a value that shares no container with v, except for game itself
// and the objs that are a dict's keys or a set's members.
func Copy(v starlark.Value) starlark.Value { return copier{}.copy(v) }

type copier map[starlark.Value]starlark.Value

func (c copier) copy(v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case starlark.Tuple:
		return starlark.Tuple(c.all(v))
	case *starlark.List, *starlark.Dict, *starlark.Set, *Obj, *Grid:
		if c[v] == nil {
			c.container(v)
		}
		return c[v]
	}
	return v
}

func (c copier) all(values []starlark.Value) []starlark.Value {
	copies := make([]starlark.Value, len(values))
	for i, v := range values {
		copies[i] = c.copy(v)
	}
	return copies
}

// container copies a container. Its writes cannot fail: the copy is not frozen, and the keys
// are known to be hashable.
func (c copier) container(v starlark.Value) {
	switch v := v.(type) {
	case *starlark.List:
		list := starlark.NewList(nil)
		c[v] = list
		for item := range v.Elements() {
			_ = list.Append(c.copy(item))
		}
	case *starlark.Set:
		set := starlark.NewSet(v.Len())
		c[v] = set
		for item := range v.Elements() {
			_ = set.Insert(item)
		}
	case *starlark.Dict:
		dict := starlark.NewDict(v.Len())
		c[v] = dict
		for key, item := range v.Entries() {
			_ = dict.SetKey(key, c.copy(item))
		}
	case *Grid:
		grid := &Grid{Width: v.Width, Height: v.Height}
		c[v] = grid
		grid.cells = c.all(v.cells)
	case *Obj:
		c[v] = v
		if !v.isGame {
			obj := &Obj{names: v.names}
			c[v] = obj
			obj.values = c.all(v.values)
		}
	}
}
