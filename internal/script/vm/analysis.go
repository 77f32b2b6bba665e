package vm

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
)

// analysis is what static analysis of a script's files has found.
type analysis struct {
	globals map[string]syntax.Position // where each of the main script's top-level names is bound
	fields  map[string]*fieldUsage
	timers  map[string]syntax.Position // where each built-in is passed to after or every; under "", the last timer of any kind
	hints   []*fault.Fault

	pressed, held playfield.ActionSet // the keys that on_key compares, and that held is given
	mentioned     playfield.ActionSet // the keys whose names appear in any string literal
	hasOnKey      bool                // on_key is defined with def
	anyPress      bool                // on_key does more with its key than compare it
	anyHeld       bool                // held is given a variable
	pointer       bool
	sounds, music bool
}

// fieldUsage says how a field name is used, after a dot or as a keyword argument of obj.
type fieldUsage struct {
	uses   int
	set    bool // it is assigned outside setup; in setup, new fields are expected
	ofGame bool
	last   syntax.Position // where it was last set, or else first used
}

// add analyses a resolved file.
func (a *analysis) add(file *syntax.File) {
	assigned, called := map[syntax.Node]bool{}, map[syntax.Node]bool{}
	for _, statement := range file.Stmts {
		def, _ := statement.(*syntax.DefStmt)
		if def != nil && def.Name.Name == "on_key" {
			compared, only := comparedKeys(def)
			for _, key := range compared {
				a.pressed |= keyOf(key)
			}
			a.hasOnKey = true
			a.anyPress = a.anyPress || !only
		}
		syntax.Walk(statement, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Literal:
				a.mentioned |= keyOf(node)
			case *syntax.Ident:
				name := builtinName(node)
				a.pointer = a.pointer || name == "pointer" || node.Name == "on_click"
				a.sounds = a.sounds || name == "sound"
				a.music = a.music || name == "music"
				a.anyHeld = a.anyHeld || name == "held" && !called[node]
			case *syntax.AssignStmt:
				assigned[node.LHS] = node.Op == syntax.EQ
			case *syntax.DotExpr:
				f := a.useField(node.Name)
				f.ofGame = f.ofGame || builtinName(node.X) == "game"
				if assigned[node] {
					f.set = def == nil || def.Name.Name != "setup"
					f.last = node.Name.NamePos
				}
			case *syntax.CallExpr:
				called[node.Fn] = true
				a.addCall(node)
			}
			return true
		})
	}
}

// useField counts a use of a field, and returns its entry.
func (a *analysis) useField(name *syntax.Ident) *fieldUsage {
	if a.fields[name.Name] == nil {
		a.fields[name.Name] = &fieldUsage{last: name.NamePos}
	}
	a.fields[name.Name].uses++
	return a.fields[name.Name]
}

func (a *analysis) addCall(call *syntax.CallExpr) {
	for _, arg := range call.Args {
		switch name, arg := splitKeyword(arg); builtinName(call.Fn) {
		case "obj":
			if name != nil {
				a.useField(name)
			}
		case "held":
			a.held |= keyOf(arg)
			a.anyHeld = a.anyHeld || keyOf(arg) == 0
		case "after", "every":
			a.timers[""], a.timers[builtinName(arg)] = call.Lparen, call.Lparen
		}
	}
}

func (a *analysis) info() Info {
	info := Info{
		Used: a.pressed | a.held, Held: a.held, AnyKey: a.anyPress || a.anyHeld,
		Pointer: a.pointer, Sounds: a.sounds, Music: a.music, Hints: a.hints,
	}
	if info.AnyKey {
		info.Used |= a.mentioned
	}
	if info.AnyKey && info.Used == 0 { // a phone needs at least one button
		space, _ := findKey("space")
		info.Used = info.Used.With(space)
	}
	if a.anyHeld {
		info.Held = ^playfield.ActionSet(0)
	}
	return info
}

// keyOf returns the key that a literal names, if it names one.
func keyOf(expr syntax.Expr) playfield.ActionSet {
	text, _ := stringLiteral(expr)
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
	key := params[0]
	comparisons := 0
	uses := -1 // the walk also visits the parameter's declaration
	syntax.Walk(def, func(node syntax.Node) bool {
		if firstBinding(node) == key {
			uses++
		}
		test, _ := node.(*syntax.BinaryExpr)
		var others []syntax.Expr
		switch {
		case test == nil:
		case (test.Op == syntax.EQL || test.Op == syntax.NEQ) && firstBinding(test.X) == key:
			others = []syntax.Expr{test.Y}
		case (test.Op == syntax.EQL || test.Op == syntax.NEQ) && firstBinding(test.Y) == key:
			others = []syntax.Expr{test.X}
		case (test.Op == syntax.IN || test.Op == syntax.NOT_IN) && firstBinding(test.X) == key:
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
