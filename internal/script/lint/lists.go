package lint

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// The mistakes in this file are errors in Starlark, and pass in silence in Python.

// checkRemoval finds a loop that removes the item that it is at, and then goes on.
func (f *file) checkRemoval(loop *syntax.For) {
	item, list := nameOf(loop.Target), f.text(loop.Iter)
	if !f.python() || item == "" || list == "" || lastName(loop.Iter) == "" {
		return
	}
	var removal *syntax.Call
	leaves := false
	syntax.Walk(loop, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			if method, ok := n.Func.(*syntax.Attribute); ok && method.Attr == "remove" && len(n.Args) == 1 && nameOf(n.Args[0]) == item && f.text(method.Value) == list {
				removal = n
			}
		case *syntax.Break, *syntax.Return:
			leaves = true
		}
		return true
	})
	if removal != nil && !leaves {
		f.hint(fault.New("This removes an item from the list that the loop is going through, so the loop skips the next item.",
			"Loop over a copy: for "+item+" in list("+list+"):"), removal.From)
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
