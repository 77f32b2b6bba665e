package vm

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
)

// survey is what the text of a script's files shows about it.
type survey struct {
	top    map[string]syntax.Position // of the main script's names
	fields map[string]*field
	hints  []*fault.Fault

	pressed, held playfield.ActionSet // the keys that on_key compares, and that held is given
	spelt         playfield.ActionSet // the keys whose names stand anywhere
	anyPress      bool                // on_key does more with its key than compare it
	anyHeld       bool                // held is given a variable
	pointer       bool
	sounds, music bool
}

// field says how a name is used after a dot, or in a call of obj.
type field struct {
	uses   int
	set    bool
	ofGame bool
	last   syntax.Position // where it was last set, or else first used
}

func (s *survey) add(file *syntax.File, top map[string]syntax.Position) {
	assigned := map[syntax.Expr]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Literal:
			s.spelt |= keyOf(node)
		case *syntax.Ident:
			s.pointer = s.pointer || node.Name == "pointer" || node.Name == "on_click"
			s.sounds, s.music = s.sounds || node.Name == "sound", s.music || node.Name == "music"
		case *syntax.AssignStmt:
			assigned[node.LHS] = node.Op == syntax.EQ
		case *syntax.DotExpr:
			s.field(node.Name, assigned[node], isName(node.X, "game"))
		case *syntax.CallExpr:
			s.call(node, top)
		case *syntax.DefStmt:
			if node.Name.Name == "on_key" {
				compared, only := comparedKeys(node)
				for _, key := range compared {
					s.pressed |= keyOf(key)
				}
				s.anyPress = s.anyPress || !only
			}
		}
		return true
	})
}

func (s *survey) field(name *syntax.Ident, set, ofGame bool) {
	if s.fields[name.Name] == nil {
		s.fields[name.Name] = &field{last: name.NamePos}
	}
	f := s.fields[name.Name]
	if f.uses, f.ofGame = f.uses+1, f.ofGame || ofGame; set {
		f.set, f.last = true, name.NamePos
	}
}

func (s *survey) call(call *syntax.CallExpr, top map[string]syntax.Position) {
	for _, arg := range call.Args {
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ && isName(call.Fn, "obj") {
			s.field(named.X.(*syntax.Ident), false, false)
		}
		if isName(call.Fn, "held") && !top["held"].IsValid() {
			s.held |= keyOf(arg)
			s.anyHeld = s.anyHeld || keyOf(arg) == 0
		}
	}
}

func (s *survey) info() Info {
	info := Info{
		Used: s.pressed | s.held, Held: s.held, AnyKey: s.anyPress || s.anyHeld,
		Pointer: s.pointer, Sounds: s.sounds, Music: s.music, Hints: s.hints,
	}
	if info.AnyKey {
		info.Used |= s.spelt
	}
	if info.AnyKey && info.Used == 0 { // a phone needs some button
		space, _ := findKey("space")
		info.Used = info.Used.With(space)
	}
	if s.anyHeld {
		info.Held = ^playfield.ActionSet(0)
	}
	return info
}

// keyOf returns the key that a literal names, if it names one.
func keyOf(expr syntax.Expr) playfield.ActionSet {
	text, _ := literal(expr)
	if i := slices.Index(keyNames, text); i >= 0 {
		return 1 << i
	}
	return 0
}

// comparedKeys returns the literals that on_key compares its key with, and
// whether that is all it does with the key.
func comparedKeys(def *syntax.DefStmt) (keys []*syntax.Literal, only bool) {
	params := parameters(def)
	if len(params) == 0 {
		return nil, false
	}
	key, uses, comparisons := params[0].Name, -1, 0 // the parameter itself is no use
	syntax.Walk(def, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Ident); ok && name.Name == key {
			uses++
		}
		test, _ := node.(*syntax.BinaryExpr)
		var others []syntax.Expr
		switch {
		case test == nil:
		case (test.Op == syntax.EQL || test.Op == syntax.NEQ) && isName(test.X, key):
			others = []syntax.Expr{test.Y}
		case (test.Op == syntax.EQL || test.Op == syntax.NEQ) && isName(test.Y, key):
			others = []syntax.Expr{test.X}
		case (test.Op == syntax.IN || test.Op == syntax.NOT_IN) && isName(test.X, key):
			others = elements(test.Y)
		}
		before := len(keys)
		for _, other := range others {
			if l, ok := other.(*syntax.Literal); ok && l.Value != "" {
				keys = append(keys, l)
			}
		}
		if len(others) > 0 && len(keys)-before == len(others) {
			comparisons++
		}
		return true
	})
	return keys, uses == comparisons && uses > 0
}
