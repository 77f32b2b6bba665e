package lint

import (
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// search follows a flow backwards, to find the string literals that some expressions may have as their values.
type search struct {
	*flow
	pending []origin
	seen    map[origin]bool
	slots   map[slotPart]bool
	found   []string
}

type slotPart struct {
	slot
	path
}

// maxSearchSteps bounds the work on a contrived script.
const maxSearchSteps = 200_000

func newSearch(w *flow) *search {
	return &search{flow: w, seen: map[origin]bool{}, slots: map[slotPart]bool{}}
}

// add asks for the part of a value that some steps and then a path lead to.
func (s *search) add(e syntax.Expr, then path, steps ...step) {
	if p, fits := then.after(steps...); fits && e != nil && !s.seen[origin{e, p}] && len(s.seen) < maxSearchSteps {
		s.seen[origin{e, p}] = true
		s.pending = append(s.pending, origin{e, p})
	}
}

// texts returns the literals that have been asked for.
func (s *search) texts() []string {
	for ; len(s.pending) > 0 && len(s.seen) < maxSearchSteps; s.pending = s.pending[1:] {
		s.follow(s.pending[0].expr, s.pending[0].path)
	}
	return s.found
}

func (s *search) followSlot(from slot, p path) {
	if !s.slots[slotPart{from, p}] {
		s.slots[slotPart{from, p}] = true
		for _, o := range s.origins[from] {
			s.add(o.expr, p, o.path.steps[:o.path.length]...)
		}
	}
}

func (s *search) follow(e syntax.Expr, p path) {
	s.followSlot(s.slotOf(e), p)
	switch e := e.(type) {
	case *syntax.Constant:
		s.followText(e, p)
	case *syntax.Attribute: // it may be a module's
		s.followSlot(slot{name: e.Attr}, p)
	case *syntax.Subscript:
		if _, sliced := e.Slice.(*syntax.Slice); sliced {
			s.add(e.Value, p)
		} else {
			s.add(e.Value, p, subscriptStep(e.Slice))
		}
	case *syntax.Call:
		s.followCall(e, p)
	case *syntax.IfExp:
		s.add(e.Body, p)
		s.add(e.OrElse, p)
	case *syntax.BoolOp:
		for _, value := range e.Values {
			s.add(value, p)
		}
	case *syntax.BinOp:
		if p.length > 0 {
			s.add(e.Left, p)
			s.add(e.Right, p)
		}
	default:
		if p.length > 0 {
			s.followItems(e, p.steps[0], p.rest())
		}
	}
}

func subscriptStep(index syntax.Expr) step {
	switch value := constant(index); value.(type) {
	case int64, string:
		return value
	}
	return anyItem{}
}

func (s *search) followText(e *syntax.Constant, p path) {
	const mostLetters = 12 // a longer text is an alphabet to type with, which buttons cannot serve
	switch text, isText := e.Value.(string); {
	case !isText:
	case p.length == 0:
		s.found = append(s.found, text)
	case p.length == 1 && len(text) <= mostLetters && (p.steps[0] == eachItem{} || p.steps[0] == anyItem{}):
		s.found = append(s.found, strings.Split(text, "")...)
	}
}

// followItems takes one step into a display or a comprehension.
func (s *search) followItems(e syntax.Expr, first step, rest path) {
	items := elements(e)
	if i, indexed := first.(int64); indexed && i < int64(len(items)) && len(items) > 1 {
		items = items[i : i+1]
	}
	switch e := e.(type) {
	case *syntax.ListComp:
		items = []syntax.Expr{e.Elt}
	case *syntax.SetComp:
		items = []syntax.Expr{e.Elt}
	case *syntax.GeneratorExp:
		items = []syntax.Expr{e.Elt}
	case *syntax.DictComp:
		s.followEntry(e.Key, e.Value, first, rest)
	case *syntax.Dict:
		for i, key := range e.Keys {
			s.followEntry(key, e.Values[i], first, rest)
		}
	}
	for _, item := range items {
		s.add(item, rest)
	}
}

func (s *search) followEntry(key, value syntax.Expr, first step, rest path) {
	switch own := subscriptStep(key); {
	case first == eachItem{}:
		s.add(key, rest)
	case first == anyItem{} || own == anyItem{} || own == first:
		s.add(value, rest)
	}
}

func (s *search) followCall(call *syntax.Call, p path) {
	if method, ok := call.Func.(*syntax.Attribute); ok {
		s.followMethod(method, call.Args, p)
	}
	// pair is which part of each item is wanted, for the functions that give tuples.
	pair, ofPairs := p.steps[1].(int64)
	switch name := lastName(call.Func); {
	case name == "dict" && p.length > 0:
		for _, keyword := range call.Keywords {
			s.followEntry(&syntax.Constant{Value: keyword.Arg}, keyword.Value, p.steps[0], p.rest())
		}
	case len(call.Args) == 0:
	case name == "list" || name == "tuple" || name == "set" || name == "sorted" || name == "reversed" || name == "copy":
		s.add(call.Args[0], p)
	case name == "choice":
		s.add(call.Args[0], p, eachItem{})
	case name == "enumerate" && ofPairs && pair == 1:
		s.add(call.Args[0], p.rest().rest(), eachItem{})
	case name == "zip" && ofPairs && pair < int64(len(call.Args)):
		s.add(call.Args[pair], p.rest().rest(), eachItem{})
	}
}

func (s *search) followMethod(method *syntax.Attribute, args []syntax.Expr, p path) {
	pair, ofPairs := p.steps[1].(int64)
	text, isText := constant(method.Value).(string)
	switch name := method.Attr; {
	case name == "keys" || name == "copy" || name == "codepoints" || name == "elems":
		s.add(method.Value, p)
	case (name == "get" || name == "pop") && len(args) > 0:
		s.add(method.Value, p, subscriptStep(args[0]))
	case name == "values" && p.length > 0:
		s.add(method.Value, p.rest(), anyItem{})
	case name == "items" && ofPairs && pair == 0:
		s.add(method.Value, p.rest().rest(), eachItem{})
	case name == "items" && ofPairs:
		s.add(method.Value, p.rest().rest(), anyItem{})
	case name == "split" && isText && p.length == 1:
		s.found = append(s.found, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
	}
}
