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
	timers map[string]syntax.Position // where each built-in function is set as one; under "", the last of any kind
	hints  []*fault.Fault

	pressed, held playfield.ActionSet // the keys that on_key compares, and that held is given
	spelt         playfield.ActionSet // the keys whose names stand anywhere
	hasOnKey      bool                // it is written with def
	anyPress      bool                // on_key does more with its key than compare it
	anyHeld       bool                // held is given a variable
	pointer       bool
	sounds, music bool
}

// field says how a name is used after a dot, or in a call of obj.
type field struct {
	uses   int
	set    bool // outside setup, where a new field is to be expected
	ofGame bool
	last   syntax.Position // where it was last set, or else first used
}

// add takes in a resolved file.
func (s *survey) add(file *syntax.File) {
	assigned, called := map[syntax.Node]bool{}, map[syntax.Node]bool{}
	for _, statement := range file.Stmts {
		def, _ := statement.(*syntax.DefStmt)
		if def != nil && def.Name.Name == "on_key" {
			compared, only := comparedKeys(def)
			for _, key := range compared {
				s.pressed |= keyOf(key)
			}
			s.hasOnKey, s.anyPress = true, s.anyPress || !only
		}
		syntax.Walk(statement, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Literal:
				s.spelt |= keyOf(node)
			case *syntax.Ident:
				name := builtin(node)
				s.pointer = s.pointer || name == "pointer" || node.Name == "on_click"
				s.sounds, s.music = s.sounds || name == "sound", s.music || name == "music"
				s.anyHeld = s.anyHeld || name == "held" && !called[node]
			case *syntax.AssignStmt:
				assigned[node.LHS] = node.Op == syntax.EQ
			case *syntax.DotExpr:
				f := s.field(node.Name)
				if f.ofGame = f.ofGame || builtin(node.X) == "game"; assigned[node] {
					f.set, f.last = def == nil || def.Name.Name != "setup", node.Name.NamePos
				}
			case *syntax.CallExpr:
				called[node.Fn] = true
				s.call(node)
			}
			return true
		})
	}
}

// field counts a use of a field.
func (s *survey) field(name *syntax.Ident) *field {
	if s.fields[name.Name] == nil {
		s.fields[name.Name] = &field{last: name.NamePos}
	}
	s.fields[name.Name].uses++
	return s.fields[name.Name]
}

func (s *survey) call(call *syntax.CallExpr) {
	for _, arg := range call.Args {
		switch name, arg := keyword(arg); builtin(call.Fn) {
		case "obj":
			if name != nil {
				s.field(name)
			}
		case "held":
			s.held |= keyOf(arg)
			s.anyHeld = s.anyHeld || keyOf(arg) == 0
		case "after", "every":
			s.timers[""], s.timers[builtin(arg)] = call.Lparen, call.Lparen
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
	key, uses, comparisons := params[0], -1, 0 // the parameter itself is no use
	syntax.Walk(def, func(node syntax.Node) bool {
		if variable(node) == key {
			uses++
		}
		test, _ := node.(*syntax.BinaryExpr)
		var others []syntax.Expr
		switch {
		case test == nil:
		case (test.Op == syntax.EQL || test.Op == syntax.NEQ) && variable(test.X) == key:
			others = []syntax.Expr{test.Y}
		case (test.Op == syntax.EQL || test.Op == syntax.NEQ) && variable(test.Y) == key:
			others = []syntax.Expr{test.X}
		case (test.Op == syntax.IN || test.Op == syntax.NOT_IN) && variable(test.X) == key:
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
