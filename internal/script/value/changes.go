package value

import (
	"fmt"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield/internal/textfmt"
)

// Node is one part of the state, as the studio shows it.
type Node struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Was is the value before the tick, if it was different.
	Was string `json:"was,omitempty"`
	New bool   `json:"new,omitempty"`
	// Changed is set if it is new, or it or anything in it has changed.
	Changed  bool   `json:"changed,omitempty"`
	Kind     string `json:"kind,omitempty"` // "obj", "grid" or "list", if it has children
	Children []Node `json:"children,omitempty"`
}

// Changes describes the fields of game, and how a tick changed them. previous maps each
// container that existed before the tick to a copy of its earlier contents.
func Changes(game *Obj, previous map[starlark.Value]starlark.Value) []Node {
	d := differ{previous: previous, visiting: map[starlark.Value]bool{}}
	return d.node("", game, previous[game], 0).Children
}

type differ struct {
	previous map[starlark.Value]starlark.Value
	visiting map[starlark.Value]bool
	nodes    int
}

// node compares a value with old, the value that was at the same path, which may be nil.
func (d *differ) node(name string, current, old starlark.Value, depth int) Node {
	const depthLimit, maxChildren, maxNodes = 6, 1000, 12_000
	d.nodes++
	if isContainer(current) {
		// A list that is rebuilt each tick is compared with the one it replaces, but an obj
		// only with its own earlier copy.
		if _, isObj := current.(*Obj); isObj || d.previous[current] != nil {
			old = d.previous[current]
		}
	}
	n := Node{Name: name, Value: Summary(current), New: old == nil}
	if old != nil {
		if was := Summary(old); was != n.Value {
			n.Was = was
		}
	}
	n.Changed = n.New || n.Was != ""
	if _, isTuple := current.(starlark.Tuple); !isTuple && !isContainer(current) || fitsOnLine(current) || depth > depthLimit {
		return n
	}
	if isContainer(current) {
		if d.visiting[current] {
			return n
		}
		d.visiting[current] = true
		defer delete(d.visiting, current)
	}
	n.Kind = "list"
	if current.Type() == "obj" || current.Type() == "grid" {
		n.Kind = current.Type()
	}
	if grid, isGrid := current.(*Grid); isGrid {
		n.Children = rows(grid, old)
	} else {
		before := map[string]starlark.Value{}
		for _, m := range members(old) {
			before[m.name] = m.value
		}
		all := members(current)
		n.Children = slices.Grow(n.Children, min(len(all), maxChildren+1))
		for i, m := range all {
			if i >= maxChildren || depth > 0 && d.nodes > maxNodes {
				n.Children = append(n.Children, Node{Name: "…", Value: fmt.Sprintf("%d more", len(all)-i)})
				break
			}
			n.Children = append(n.Children, d.node(m.name, m.value, before[m.name], depth+1))
		}
	}
	n.Changed = n.Changed || slices.ContainsFunc(n.Children, func(child Node) bool { return child.Changed })
	return n
}

func rows(grid *Grid, old starlark.Value) []Node {
	var before []string
	if old, ok := old.(*Grid); ok {
		before = old.lines()
	}
	var nodes []Node
	for y, line := range grid.lines() {
		row := Node{Name: strconv.Itoa(y), Value: line}
		if y < len(before) && before[y] != line {
			row.Was = before[y]
			row.Changed = true
		}
		nodes = append(nodes, row)
	}
	return nodes
}

// Summary returns a short description of a value.
func Summary(v starlark.Value) string {
	const maxLen = 120
	switch v := v.(type) {
	case *Obj:
		return v.Type()
	case *Grid:
		return fmt.Sprintf("grid of %d × %d", v.Width, v.Height)
	case starlark.Float:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(v), 'g', 8, 64), 64) // FormatFloat's output always parses
		return starlark.Float(rounded).String()
	case starlark.Int:
		if _, small := v.Int64(); !small && v.BigInt().BitLen() > 3*maxLen {
			return "a huge number"
		}
	case starlark.String:
		if runes := []rune(v[:min(len(v), 4*maxLen+4)]); len(runes) > maxLen {
			return starlark.String(runes[:maxLen]).String() + "…"
		}
	case starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set:
		if !fitsOnLine(v) {
			return v.Type() + " of " + textfmt.Count(starlark.Len(v), "item")
		}
	}
	return v.String()
}

// fitsOnLine reports whether v is a collection that fits on a line.
func fitsOnLine(v starlark.Value) bool { return fitsOnLineToDepth(v, 2) }

func fitsOnLineToDepth(v starlark.Value, levels int) bool {
	const maxItems, maxLen = 24, 80
	if n := starlark.Len(v); n < 0 || n > maxItems || levels == 0 {
		return false
	}
	for _, m := range members(v) {
		if _, isTuple := m.value.(starlark.Tuple); isContainer(m.value) || isTuple && !fitsOnLineToDepth(m.value, levels-1) || starlark.Len(m.value) > maxLen {
			return false
		}
	}
	return len(v.String()) <= maxLen
}

func isContainer(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set, *Obj, *Grid:
		return true
	}
	return false
}

type member struct {
	name  string
	value starlark.Value
}

// members lists the fields, entries, rows or items of a value, which may be nil.
func members(v starlark.Value) (all []member) {
	switch v := v.(type) {
	case *Obj:
		all = make([]member, 0, len(v.names))
		for i, name := range v.names {
			all = append(all, member{name, v.values[i]})
		}
	case *Grid:
		for y := range v.Height {
			all = append(all, member{strconv.Itoa(y), starlark.Tuple(v.Row(y))})
		}
	case *starlark.Dict:
		for key, item := range v.Entries() {
			name, isString := starlark.AsString(key)
			if !isString {
				name = key.String()
			}
			all = append(all, member{name, item})
		}
	case starlark.Iterable:
		for item := range starlark.Elements(v) {
			all = append(all, member{strconv.Itoa(len(all)), item})
		}
	}
	return all
}
