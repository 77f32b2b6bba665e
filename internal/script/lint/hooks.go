package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/textfmt"
)

// hook is a function that a script defines and the engine calls.
type hook struct {
	name, params string
	aliases      string // its names in other engines
}

var starlarkHooks = []hook{
	{"setup", "", "init _init start on_start initialize create"},
	{"on_key", "key", "on_key_down on_key_press on_press key_pressed key_down on_keys"},
	{"on_click", "x, y", "on_mouse_down on_mouse_press on_tap on_touch mouse_pressed"},
	{"update", "", "on_update _update on_tick loop"},
	{"draw", "", "on_draw _draw render paint"},
}

var pythonHooks = []hook{
	{"on_key_down", "key", "on_key_press on_key_pressed on_keypress on_press key_pressed key_down on_keys"},
	{"on_key_up", "key", "on_key_release on_key_released on_release key_released key_up"},
	{"on_mouse_down", "pos", "on_mouse_click on_mouse_clicked on_mouse_press on_mouse_pressed on_mouse on_tap on_touch mouse_pressed mouse_down"},
	{"on_mouse_up", "pos", "on_mouse_release on_mouse_released mouse_released mouse_up"},
	{"on_mouse_move", "pos", "on_mouse_motion on_mouse_drag mouse_move mouse_moved"},
	{"on_music_end", "", ""},
	{"update", "", "on_update _update on_tick"},
	{"draw", "", "on_draw _draw render paint"},
	{"setup", "", ""},
	{"on_key", "key", ""},
	{"on_click", "x, y", ""},
	{"observe", "", ""},
}

func (r *Report) hooks() []hook {
	if r.python() {
		return pythonHooks
	}
	return starlarkHooks
}

func (r *Report) isHook(name string) bool {
	return slices.ContainsFunc(r.hooks(), func(h hook) bool { return h.name == name })
}

// settings are the top-level constants that the engine reads.
var settings = []string{"WIDTH", "HEIGHT", "TITLE", "BACKGROUND"}

// topLevel calls visit for each binding that a statement makes directly in the body of the file, in the order of the variables.
func (f *file) topLevel(visit func(*variable, binding)) {
	direct := map[syntax.Node]bool{}
	for _, statement := range f.tree.Body {
		direct[statement] = true
		if load, ok := statement.(*syntax.Load); ok {
			eachChild(load, func(alias syntax.Node) { direct[alias] = true })
		}
	}
	for _, v := range f.names.all {
		for _, b := range v.bindings {
			if direct[b.by] {
				visit(v, b)
			}
		}
	}
}

// checkDefinitions finds hooks that the game would not call as they are meant to be called.
func (f *file) checkDefinitions() {
	earlier := map[*variable]int{}
	f.topLevel(func(v *variable, b binding) {
		if _, isDef := b.by.(*syntax.FunctionDef); isDef && earlier[v] > 0 && f.isHook(v.name) && (!f.python() || v.reads == nil) {
			f.report(fault.New(fmt.Sprintf("%s is defined on line %d already, and this one would replace it.", v.name, earlier[v]),
				"Move these lines into the first one."), b.at)
		}
		earlier[v] = b.at.Line
		if v.name == "game" && !f.python() {
			f.report(fault.New("game is built in, and holds the whole state, so its name cannot be used for anything else.",
				"Remove this line, and set its fields in setup: game.score = 0."), b.at)
		}
	})
	for _, outer := range topLevelDefs(f.tree.Body) {
		each(outer, func(def *syntax.FunctionDef) {
			around := f.names.scopes[def].parent
			v := around.variables[def.Name]
			if _, inFunction := around.node.(*syntax.FunctionDef); inFunction && v != nil && v.reads == nil && f.isHook(def.Name) {
				f.report(fault.New(def.Name+" is inside "+outer.Name+", where the game cannot find it.", "Start its def at the left edge."), def.From)
			}
		})
		if outer.Name == "update" {
			f.checkRepeatedTimers(outer)
		}
	}
}

func (f *file) checkRepeatedTimers(update *syntax.FunctionDef) {
	returns := false
	each(update, func(*syntax.Return) { returns = true })
	for _, statement := range update.Body {
		alone, ok := statement.(*syntax.ExprStmt)
		if !ok || returns {
			continue
		}
		const cause = "This starts another repeating timer on every tick."
		switch call, _ := alone.Value.(*syntax.Call); {
		case call == nil:
		case f.builtin(call.Func) == "every":
			f.report(fault.New(cause, "every keeps repeating by itself, so call it once, in setup."), call.Open)
		case f.python() && attributeOf(call.Func, "clock") == "schedule_interval" && f.fields["unschedule"] == nil:
			f.hint(fault.New(cause, "schedule_interval keeps repeating by itself, so call it once, outside update."), call.Open)
		}
	}
}

// checkUnused checks the names that the main file binds and never uses, which may be misspelt hooks or settings.
func (f *file) checkUnused() {
	defined := map[string]bool{}
	f.topLevel(func(v *variable, _ binding) { defined[v.name] = true })
	f.topLevel(func(v *variable, b binding) {
		if v.reads != nil || f.isHook(v.name) || slices.Contains(settings, v.name) {
			return
		}
		switch by := b.by.(type) {
		case *syntax.FunctionDef:
			if by.DecoratorList == nil {
				f.checkUncalled(by, defined)
			}
		case *syntax.Assign:
			nearest := textfmt.Nearest(v.name, settings)
			_, isText := constant(by.Value).(string)
			// TILE = 32 is not a typo for TITLE.
			if nearest != "" && !defined[nearest] && strings.EqualFold(nearest[:1], v.name[:1]) && (isText || nearest != "TITLE") {
				f.hint(fault.New("Nothing reads "+v.name+".", "Did you mean "+nearest+"?"), b.at)
			}
		}
	})
}

// checkUncalled checks an unused function for a name that suggests that it was meant as a hook.
func (f *file) checkUncalled(def *syntax.FunctionDef, defined map[string]bool) {
	cause := "Nothing calls " + def.Name + ", so it would never run."
	for _, h := range f.hooks() {
		aliases := strings.Fields(h.aliases)
		similar := []string{h.name}
		if h.params != "" && !f.python() {
			similar = append(similar, aliases[0])
		}
		if !defined[h.name] && (textfmt.Nearest(def.Name, similar) != "" || slices.Contains(aliases, def.Name)) {
			f.report(fault.New(cause, "Did you mean def "+h.name+"("+h.params+"):?"), def.NamePos)
			return
		}
	}
	switch {
	case !strings.HasPrefix(def.Name, "on_key_") && !strings.HasPrefix(def.Name, "on_mouse_"):
	case f.python():
		f.hint(fault.New(cause, "For input, the game calls on_key_down, on_key_up, on_mouse_down, on_mouse_up and on_mouse_move."), def.NamePos)
	default:
		f.hint(fault.New(cause, `The game calls only setup, on_key, on_click, update and draw. `+
			`In update, ask held("space") or released("space"), or read pointer.x and pointer.down.`), def.NamePos)
	}
}

// checkConstructor finds a misspelt __init__.
func (f *file) checkConstructor(class *syntax.ClassDef) {
	if f.names.scopes[class].variables["__init__"] != nil {
		return
	}
	for _, def := range topLevelDefs(class.Body) {
		word := strings.ToLower(strings.Trim(def.Name, "_"))
		misspelt := word == "init" || def.Name[0] == '_' && (word == "innit" || word == "intit" || word == "int" && len(def.Args.Args) > 1)
		if misspelt && f.fields[def.Name].uses == 1 {
			f.hint(fault.New("Nothing calls "+def.Name+", so it would never run.", "Did you mean __init__, with two underscores on each side?"), def.NamePos)
		}
	}
}
