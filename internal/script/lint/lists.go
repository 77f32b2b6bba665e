package lint

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Mistakes with lists. Those that are checked only in Python are errors in Starlark.

// checkRemoval finds a loop that removes the item that it is at, and then goes on.
func (f *file) checkRemoval(loop *syntax.For) {
	item, list := nameOf(loop.Target), f.text(loop.Iter)
	if !f.python() || item == "" || list == "" || lastName(loop.Iter) == "" {
		return
	}
	removal := findRemoval(loop, func(n syntax.Node) bool { return f.callsWith(n, list, "remove", item) })
	if removal != nil {
		f.hint(fault.New("This removes an item from the list that the loop is going through, so the loop skips the next item.",
			"Loop over a copy: for "+item+" in list("+list+"):"), removal.Extent().From)
	}
}

// checkRemovalByIndex finds a loop over range(len(items)) that removes the item that it is at, and then goes on.
func (f *file) checkRemovalByIndex(loop *syntax.For) {
	index, counted := nameOf(loop.Target), f.onlyArgument(f.onlyArgument(loop.Iter, "range"), "len")
	if !f.python() || index == "" || lastName(counted) == "" || f.text(counted) == "" {
		return
	}
	list := f.text(counted)
	removal := findRemoval(loop, func(n syntax.Node) bool {
		if del, ok := n.(*syntax.Delete); ok {
			return f.text(del.Targets[0]) == list+"["+index+"]"
		}
		return f.callsWith(n, list, "pop", index)
	})
	if removal != nil {
		f.hint(fault.New("This makes the list shorter, but the loop still counts up to its old length.",
			"Count backwards: for "+index+" in reversed(range(len("+list+"))):"), removal.Extent().From)
	}
}

// findRemoval returns a node of a loop that removes an item, or nil if there is none or the loop may make up for it.
func findRemoval(loop *syntax.For, removes func(syntax.Node) bool) (removal syntax.Node) {
	harmless := false
	syntax.Walk(loop, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Break, *syntax.Return:
			harmless = true
		case *syntax.Attribute:
			harmless = harmless || n.Attr == "insert"
		}
		if removes(n) {
			removal = n
		}
		return true
	})
	if harmless {
		return nil
	}
	return removal
}

// callsWith reports whether a node is owner.method(argument).
func (f *file) callsWith(n syntax.Node, owner, method, argument string) bool {
	call, ok := n.(*syntax.Call)
	if !ok || len(call.Args) != 1 || nameOf(call.Args[0]) != argument {
		return false
	}
	called, ok := call.Func.(*syntax.Attribute)
	return ok && called.Attr == method && f.text(called.Value) == owner
}

// onlyArgument returns x if an expression is builtin(x), or else nil.
func (f *file) onlyArgument(e syntax.Expr, builtin string) syntax.Expr {
	if call, ok := e.(*syntax.Call); ok && len(call.Args) == 1 && f.builtin(call.Func) == builtin {
		return call.Args[0]
	}
	return nil
}

// checkLostList finds items = items.append(item), which puts None in the list's place.
func (f *file) checkLostList(assign *syntax.Assign) {
	call, ok := assign.Value.(*syntax.Call)
	if !ok {
		return
	}
	method, ok := call.Func.(*syntax.Attribute)
	if !ok || !slices.Contains([]string{"append", "extend", "insert", "remove", "sort", "reverse"}, method.Attr) || f.fields[method.Attr].method {
		return
	}
	if list := f.text(method.Value); list != "" && list == f.text(assign.Targets[0]) {
		f.hint(fault.New(method.Attr+" changes the list and gives None, so this line sets "+list+" to None.", "Leave out "+list+" = at the start of the line."), assign.From)
	}
}

// checkCommas finds two texts on adjacent lines of a list, which Python joins for lack of a comma.
func (f *file) checkCommas(list *syntax.List) {
	isJoined := func(e syntax.Expr) bool {
		text, isText := constant(e).(string)
		return isText && e.Extent().From.Line != e.Extent().To.Line && !strings.Contains(text, "\n")
	}
	i := slices.IndexFunc(list.Elts, isJoined)
	if !f.python() || i < 0 || len(list.Elts) < 2 {
		return
	}
	joined, _ := constant(list.Elts[i]).(string)
	neighbour, isText := constant(list.Elts[(i+1)%len(list.Elts)]).(string)
	// A sentence may be split on purpose, but not a word or two rows of a map.
	if isText && (!strings.Contains(joined, " ") || len(joined) == 2*len(neighbour)) {
		f.hint(fault.New("No comma follows this text, so it is joined to the one on the next line.", "Put a comma at the end of this line."), list.Elts[i].Extent().From)
	}
}
