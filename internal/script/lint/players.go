package lint

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Seats says where a script names a player, in ways that are errors in a script for one.
type Seats struct {
	// Declared says that the main file binds PLAYERS, and Literal is the integer that it gives it, or 0.
	Declared bool
	Literal  int64
	// InCalls says that it names one to a built-in, as in held("up", player) or keyboard[player].up.
	InCalls bool
	// Hooks lists the main file's hooks for input that cannot be called without a player.
	Hooks []string
}

// Seats returns how the script names players.
func (r *Report) Seats() Seats {
	main := r.files[0]
	var s Seats
	if v := main.names.global("PLAYERS"); v != nil {
		s.Declared = true
		if assign, ok := v.bindings[0].by.(*syntax.Assign); ok {
			s.Literal, _ = constant(assign.Value).(int64)
		}
	}
	for _, f := range r.files {
		s.Declared = s.Declared || main.names.global("PLAYERS") == nil && f.names.global("PLAYERS") != nil && main.importsAll(f)
		syntax.Walk(f.tree, func(n syntax.Node) bool {
			s.InCalls = s.InCalls || f.namesPlayer(n)
			return true
		})
	}
	for _, def := range topLevelDefs(main.tree.Body) {
		if main.names.global(def.Name).def() == def && def.DecoratorList == nil && main.needsPlayer(def) {
			s.Hooks = append(s.Hooks, def.Name)
		}
	}
	return s
}

// importsAll reports whether the file has from other import *.
func (f *file) importsAll(other *file) bool {
	return slices.ContainsFunc(f.names.imports, func(from *syntax.ImportFrom) bool { return from.Module+".py" == other.tree.Name })
}

func (f *file) namesPlayer(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Call:
		place := slices.Index(f.script.Functions[f.certainBuiltin(n.Func)], "player")
		starred := func(arg syntax.Expr) bool {
			_, is := arg.(*syntax.Starred)
			return is
		}
		return place >= 0 && (len(slices.DeleteFunc(slices.Clone(n.Args), starred)) > place ||
			slices.ContainsFunc(n.Keywords, func(k *syntax.Keyword) bool { return k.Arg == "player" }))
	case *syntax.Subscript:
		return f.certainBuiltin(n.Value) == "pointer" || f.isSeatsKeyboard(n.Value)
	case *syntax.Attribute:
		return f.isSeatsKeyboard(n.Value)
	}
	return false
}

// isSeatsKeyboard reports whether an expression, whose parts the script asks for, is keyboard[something].
// Under Pygame Zero that is True or False, and has none.
func (f *file) isSeatsKeyboard(e syntax.Expr) bool {
	item, ok := e.(*syntax.Subscript)
	if !ok || !f.python() || nameOf(item.Value) != "keyboard" {
		return false
	}
	v := f.names.variables[item.Value.(*syntax.Name)]
	return f.certainBuiltin(item.Value) != "" || v != nil && len(v.bindings) == 1 && f.isFromPygameZero(v.bindings[0].by)
}

func (f *file) isFromPygameZero(by syntax.Node) (found bool) {
	each(f.tree, func(from *syntax.ImportFrom) {
		found = found || (from.Module == "pgzero.builtins" || from.Module == "pgzero.keyboard") &&
			slices.ContainsFunc(from.Names, func(alias *syntax.Alias) bool { return alias == by })
	})
	return found
}

// certainBuiltin is builtin, but for a name that from module import * may have taken from another of the script's files.
func (f *file) certainBuiltin(e syntax.Expr) string {
	name := f.builtin(e)
	if len(f.names.imports) > 0 && slices.ContainsFunc(f.files, func(other *file) bool { return other.names.global(name) != nil }) {
		return ""
	}
	return name
}

// needsPlayer reports whether a function is a hook for input with a parameter for the player that has no default.
func (f *file) needsPlayer(def *syntax.FunctionDef) bool {
	required := slices.Concat(def.Args.PosOnlyArgs, def.Args.Args)
	required = required[:len(required)-len(def.Args.Defaults)]
	switch def.Name {
	case "on_key":
		return len(required) == 2
	case "on_click":
		return len(required) == 3
	case "on_key_down", "on_key_up", "on_mouse_down", "on_mouse_up", "on_mouse_move":
		return f.python() && slices.ContainsFunc(required, func(p *syntax.Arg) bool { return p.Arg == "player" })
	}
	return false
}
