package inspect

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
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

// The limits of a tree.
const (
	depthLimit  = 6
	maxChildren = 1000
	maxNodes    = 12_000
	maxCaptured = 10 * maxNodes
)

// Before is a state as it was before a tick. The zero Before is an empty state.
type Before struct {
	root       interp.Value
	containers map[interp.Value]*contents
	// partial says that the state was too large to be captured whole, so a container that is missing need not be new.
	partial bool
}

// contents is what a container held.
type contents struct {
	summary string
	members []Member
	lines   []string // of a grid
}

// Capture notes the containers that a value reaches, nearest first.
func Capture(in *interp.Interp, root interp.Value) *Before {
	b := &Before{root: root, containers: map[interp.Value]*contents{}}
	for queue := []interp.Value{root}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		if b.containers[v] != nil {
			continue
		}
		if len(b.containers) == maxCaptured {
			b.partial = true
			break
		}
		c := &contents{summary: summary(in, v)}
		b.containers[v] = c
		if g, ok := v.Object().(*state.Grid); ok {
			c.lines = g.Lines(in)
			continue
		}
		c.members = members(in, v)
		for _, m := range c.members {
			if shapeOf(in, m.Value) != leaf {
				queue = append(queue, m.Value)
			}
		}
	}
	return b
}

// Changes describes the members of a value, and how they differ from those of the captured one.
func (b *Before) Changes(in *interp.Interp, root interp.Value) []Node {
	d := differ{Before: b, in: in, visiting: map[interp.Value]bool{}}
	return d.node("", root, b.root, false, 0).Children
}

type differ struct {
	*Before
	in       *interp.Interp
	visiting map[interp.Value]bool
	nodes    int
}

// hasIdentity reports whether a value is an object that stands for one thing in the game, and is not rebuilt
// from tick to tick as a list or a position may be.
func (d *differ) hasIdentity(v interp.Value) bool {
	_, isInstance := v.Object().(*interp.Instance)
	return isInstance && shapeOf(d.in, v) == object && v.Type().Len == nil
}

// replacesItsLike reports whether a field's value is best shown by how it differs from the one that it replaces. A new
// Python object is not. A Starlark obj may only seem new, as when it is a constant, of which the state had a copy.
func (d *differ) replacesItsLike(current, old interp.Value) bool {
	if d.containers[old] == nil || current.Type() != old.Type() {
		return false
	}
	return d.containers[current] != nil || !host.Of(d.in).Python
}

// summaryBefore describes a value as it was before the tick.
func (d *differ) summaryBefore(v interp.Value) string {
	if c := d.containers[v]; c != nil {
		return c.summary
	}
	return summary(d.in, v)
}

// node compares a value with old, the value that was at the same path, which may be unset. inField says
// that the path ends in a name, and not in a position.
func (d *differ) node(name string, current, old interp.Value, inField bool, depth int) Node {
	d.nodes++
	s := shapeOf(d.in, current)
	n := Node{Name: name, Value: summary(d.in, current)}
	// A list that is rebuilt each tick is compared with the one it replaces, but an object only with itself.
	_, isTuple := current.Object().(*interp.Tuple)
	switch {
	case s == leaf || isTuple:
	case inField && d.replacesItsLike(current, old):
	case d.containers[current] != nil || d.partial:
		old = current
	case d.hasIdentity(current):
		old = interp.Value{}
	}
	n.New = !old.IsSet()
	if old.IsSet() {
		if was := d.summaryBefore(old); was != n.Value {
			n.Was = was
		}
	}
	n.Changed = n.New || n.Was != ""
	if s == leaf || depth > depthLimit || d.visiting[current] || depth > 0 && state.FitsOnLine(d.in, current) {
		return n
	}
	d.visiting[current] = true
	defer delete(d.visiting, current)
	before := d.containers[old]
	if before == nil && old == current {
		before = &contents{members: members(d.in, current)}
	} else if before == nil {
		before = new(contents)
	}
	switch s {
	case grid:
		n.Kind, n.Children = "grid", rows(current.Object().(*state.Grid).Lines(d.in), before.lines)
	case object:
		n.Kind = "obj"
		d.addChildren(&n, s, members(d.in, current), before.members, depth)
	default:
		n.Kind = "list"
		d.addChildren(&n, s, members(d.in, current), before.members, depth)
	}
	n.Changed = n.Changed || slices.ContainsFunc(n.Children, func(child Node) bool { return child.Changed })
	return n
}

func (d *differ) addChildren(n *Node, s shape, all, before []Member, depth int) {
	n.Changed = n.Changed || len(all) != len(before)
	var byName map[string]interp.Value
	n.Children = slices.Grow(n.Children, min(len(all), maxChildren+1))
	for i, m := range all {
		if i >= maxChildren || depth > 0 && d.nodes > maxNodes {
			n.Children = append(n.Children, Node{Name: "…", Value: fmt.Sprintf("%d more", len(all)-i)})
			break
		}
		var old interp.Value
		if i < len(before) && before[i].Name == m.Name {
			old = before[i].Value
		} else if s.named() {
			if byName == nil {
				byName = index(before)
			}
			old = byName[m.Name]
		}
		if !s.named() {
			m.Name = strconv.Itoa(i)
		}
		child := d.node(m.Name, m.Value, old, s.named(), depth+1)
		if d.moved(m.Value, old) {
			n.Changed = true
			if s.named() { // the items of a list all move when the first is removed, so only the list is marked
				d.markReplaced(&child, old)
			}
		}
		n.Children = append(n.Children, child)
	}
	if n.Was == "" && !s.named() && reordered(all, before) {
		n.Changed, n.Was = true, "another order"
	}
}

// reordered reports whether a sequence has the same items as before, in another order.
func reordered(all, before []Member) bool {
	if len(all) != len(before) || slices.Equal(all, before) {
		return false
	}
	counts := map[interp.Value]int{}
	for i := range all {
		counts[all[i].Value]++
		counts[before[i].Value]--
	}
	for _, count := range counts {
		if count != 0 {
			return false
		}
	}
	return true
}

func index(all []Member) map[string]interp.Value {
	byName := make(map[string]interp.Value, len(all))
	for _, m := range all {
		byName[m.Name] = m.Value
	}
	return byName
}

// moved reports whether a container that existed before the tick has taken the place of another value.
func (d *differ) moved(current, old interp.Value) bool {
	_, isTuple := current.Object().(*interp.Tuple)
	return !isTuple && current != old && d.containers[current] != nil
}

func (d *differ) markReplaced(n *Node, old interp.Value) {
	n.Changed, n.New = true, !old.IsSet()
	if n.New {
		return
	}
	if n.Was = d.summaryBefore(old); n.Was == n.Value {
		n.Was = "another " + n.Was
	}
}

func rows(lines, before []string) (nodes []Node) {
	for y, line := range lines {
		row := Node{Name: strconv.Itoa(y), Value: line}
		if y < len(before) && before[y] != line {
			row.Was = before[y]
			row.Changed = true
		}
		nodes = append(nodes, row)
	}
	return nodes
}
