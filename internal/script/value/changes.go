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
	// Was is the value before the tick, if that was another.
	Was string `json:"was,omitempty"`
	New bool   `json:"new,omitempty"`
	// Changed is set if it is new, or it or anything in it has changed.
	Changed  bool   `json:"changed,omitempty"`
	Kind     string `json:"kind,omitempty"` // "obj", "grid" or "list", if it has parts
	Children []Node `json:"children,omitempty"`
}

// Changes describes the fields of game. twins gives, for each container that
// was there before the tick, a copy of it as it was then.
func Changes(game *Obj, twins map[starlark.Value]starlark.Value) []Node {
	d := differ{twins: twins, open: map[starlark.Value]bool{}}
	return d.node("", game, twins[game], 0).Children
}

type differ struct {
	twins map[starlark.Value]starlark.Value
	open  map[starlark.Value]bool
	nodes int
}

// node compares a value with the one that was in its place, which may be nil.
func (d *differ) node(name string, now, old starlark.Value, depth int) Node {
	const deepest, mostChildren, mostNodes = 6, 1000, 12_000
	d.nodes++
	if isContainer(now) {
		// A list made anew each tick is compared with the one it replaces, but an obj only with itself.
		if _, isObj := now.(*Obj); isObj || d.twins[now] != nil {
			old = d.twins[now]
		}
	}
	n := Node{Name: name, Value: Brief(now), New: old == nil}
	if old != nil {
		if was := Brief(old); was != n.Value {
			n.Was = was
		}
	}
	n.Changed = n.New || n.Was != ""
	if _, isTuple := now.(starlark.Tuple); !isTuple && !isContainer(now) || isFlat(now) || depth > deepest {
		return n
	}
	if isContainer(now) {
		if d.open[now] {
			return n
		}
		d.open[now] = true
		defer delete(d.open, now)
	}
	if n.Kind = "list"; now.Type() == "obj" || now.Type() == "grid" {
		n.Kind = now.Type()
	}
	if grid, isGrid := now.(*Grid); isGrid {
		n.Children = rows(grid, old)
	} else {
		before := map[string]starlark.Value{}
		for _, m := range members(old) {
			before[m.name] = m.value
		}
		all := members(now)
		n.Children = slices.Grow(n.Children, min(len(all), mostChildren+1))
		for i, m := range all {
			if i >= mostChildren || depth > 0 && d.nodes > mostNodes {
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
			row.Was, row.Changed = before[y], true
		}
		nodes = append(nodes, row)
	}
	return nodes
}

// Brief returns a value in a few words.
func Brief(v starlark.Value) string {
	const longest = 120
	switch v := v.(type) {
	case *Obj:
		return v.Type()
	case *Grid:
		return fmt.Sprintf("grid of %d × %d", v.Width, v.Height)
	case starlark.Float:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(v), 'g', 8, 64), 64) // it reads its own writing
		return starlark.Float(rounded).String()
	case starlark.Int:
		if _, small := v.Int64(); !small && v.BigInt().BitLen() > 3*longest {
			return "a huge number"
		}
	case starlark.String:
		if letters := []rune(v[:min(len(v), 4*longest+4)]); len(letters) > longest {
			return starlark.String(letters[:longest]).String() + "…"
		}
	case starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set:
		if !isFlat(v) {
			return v.Type() + " of " + textfmt.Count(starlark.Len(v), "item")
		}
	}
	return v.String()
}

// isFlat reports whether v is a collection that fits on a line.
func isFlat(v starlark.Value) bool { return flatWithin(v, 2) }

func flatWithin(v starlark.Value, levels int) bool {
	const mostItems, longest = 24, 80
	if n := starlark.Len(v); n < 0 || n > mostItems || levels == 0 {
		return false
	}
	for _, m := range members(v) {
		if _, isTuple := m.value.(starlark.Tuple); isContainer(m.value) || isTuple && !flatWithin(m.value, levels-1) || starlark.Len(m.value) > longest {
			return false
		}
	}
	return len(v.String()) <= longest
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
			name, isText := starlark.AsString(key)
			if !isText {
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
