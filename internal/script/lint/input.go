package lint

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// inputFinder finds the input that a script reads.
type inputFinder struct {
	keys.Usage
	*file
	flow *flow

	pressedKey map[slot]bool // what may hold the key that a hook is called with
	keyboard   map[slot]bool // what may hold Pygame Zero's keyboard
	pressed    *search       // for the names that such a key is compared with
	held       *search       // for the names of the keys whose state is asked for

	explained map[syntax.Node]bool // the uses of held and keyboard that are known to name their key
	named     keys.Set             // the keys that Pygame Zero's constants name
	releases  bool                 // it has on_key_up
}

func findKeys(files []*file) keys.Usage {
	w := newFlow(files)
	in := &inputFinder{flow: w, pressed: newSearch(w), held: newSearch(w), explained: map[syntax.Node]bool{}}
	var params []slot
	for _, in.file = range files {
		params = append(params, in.findHooks()...)
	}
	in.pressedKey = w.reached(params...)
	in.keyboard = w.reached(slot{name: "keyboard"}, slot{name: ".keyboard"})
	for _, in.file = range files {
		syntax.Walk(in.tree, in.visit)
	}
	if len(files) > 0 {
		in.addFound()
	}
	return in.Usage
}

func (in *inputFinder) addFound() {
	// A .star script hears a key that is not basic only if it names it directly, as it always has.
	pressed, held := &in.Mentioned, &in.Mentioned
	if in.python() {
		pressed, held = &in.Pressed, &in.Held
	}
	for _, text := range in.pressed.texts() {
		in.addKey(pressed, text)
	}
	for _, text := range in.held.texts() {
		in.addKey(held, text)
	}
	if in.releases || in.AnyHeld {
		in.Held = in.Held.Union(in.named)
	} else {
		in.Pressed = in.Pressed.Union(in.named)
	}
}

// addKey adds the key that a text names, and reports whether there is one.
func (in *inputFinder) addKey(set *keys.Set, name string) bool {
	key, found := keys.Find(name)
	if !found && in.python() {
		key, found = keys.FromPygame(name)
	}
	if found {
		set.Add(key)
	}
	return found
}

// findHooks notes the file's hooks for input, and returns their parameters that tell of a key.
func (in *inputFinder) findHooks() []slot {
	var params []slot
	for _, v := range in.names.all {
		if v.scope != in.names.module || !strings.HasPrefix(v.name, "on_") || !in.isHook(v.name) {
			continue
		}
		ofMouse, ofKeys := strings.HasPrefix(v.name, "on_mouse_"), strings.HasPrefix(v.name, "on_key_")
		in.Pointer = in.Pointer || ofMouse || v.name == "on_click"
		in.Events = in.Events || ofMouse || ofKeys
		in.releases = in.releases || v.name == "on_key_up"
		if !ofKeys && v.name != "on_key" {
			continue
		}
		for _, b := range v.bindings {
			switch by := b.by.(type) {
			case *syntax.FunctionDef:
				params = append(params, in.addKeyHook(by)...)
			case *syntax.Alias: // the file that defines it is analysed too
				in.AnyPress = in.AnyPress || by.AsName != "" || in.python()
			default:
				in.AnyPress = true
			}
		}
	}
	return params
}

func (in *inputFinder) addKeyHook(def *syntax.FunctionDef) []slot {
	var params []slot
	if typed := in.names.scopes[def].variables["unicode"]; typed != nil && in.isPygameKeyHook(def) {
		in.AnyPress = true
		params = append(params, slot{typed, typed.name})
	}
	key := in.keyParam(def)
	if key == nil {
		in.AnyPress = true
		return params
	}
	compared, only := in.comparedKeys(def, key)
	in.AnyPress = in.AnyPress || !only || def.DecoratorList != nil
	for _, e := range compared {
		if text, isText := constant(e).(string); isText && def.Name == "on_key" {
			in.addKey(&in.Pressed, text)
		} else if constant(e) != nil && in.isPygameKeyHook(def) {
			in.addKeyCode(constant(e))
		}
	}
	return append(params, slot{key, key.name})
}

// addKeyCode adds the key in key == 32. The codes of the keys that type a character are those characters.
func (in *inputFinder) addKeyCode(value any) {
	in.AnyPress = true
	if code, ok := value.(int64); ok && code < 128 {
		for k := range keys.Key(keys.Basic) {
			if k.Codes()[0] == keys.CodeOf(rune(code)) {
				in.named.Add(k)
			}
		}
	}
}

func (in *inputFinder) visit(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Call:
		in.visitCall(n)
	case *syntax.Compare:
		in.visitComparison(n)
	case *syntax.Match:
		if in.isPressedKey(n.Subject) {
			for _, value := range matchedValues(n) {
				in.pressed.add(value, path{})
			}
		}
	case *syntax.Subscript:
		if in.isPressedKey(n.Slice) {
			in.pressed.add(n.Value, path{}, eachItem{})
		} else if _, ofPlayer := in.explained[n]; ofPlayer && in.isSeatsKeyboard(n) {
			in.explained[n.Value] = in.explained[n]
		} else if in.isKeyboard(n.Value) {
			in.askKeyboard(n.Value, n.Slice)
		}
	case *syntax.Name:
		in.visitName(n)
	case *syntax.Attribute:
		if in.python() {
			in.visitAttribute(n)
		}
	}
	return true
}

func (in *inputFinder) isPressedKey(e syntax.Expr) bool { return in.pressedKey[in.flow.slotOf(e)] }

// isKeyboard reports whether an expression may be Pygame Zero's keyboard, or one player's part of it.
func (in *inputFinder) isKeyboard(e syntax.Expr) bool {
	if in.isSeatsKeyboard(e) {
		return true
	}
	return in.python() && in.keyboard[in.flow.slotOf(e)]
}

func (in *inputFinder) visitName(name *syntax.Name) {
	switch builtin := in.builtin(name); {
	case builtin == "pointer":
		in.Pointer = true
	case builtin == "typed":
		in.AnyPress, in.Events = true, true
	case builtin == "held" || builtin == "pressed" || builtin == "released":
		in.Events = in.Events || builtin != "held"
		in.AnyHeld = in.AnyHeld || !in.explained[name]
	case in.python() && name.ID == "keyboard":
		in.Events = true
		in.AnyHeld = in.AnyHeld || !in.explained[name]
	case in.python() && strings.HasPrefix(name.ID, "K_"):
		in.addKey(&in.named, name.ID)
	}
}

func (in *inputFinder) visitAttribute(a *syntax.Attribute) {
	switch owner := lastName(a.Value); {
	case in.isKeyboard(a.Value):
		in.Events = true
		in.explained[a.Value] = in.addKey(&in.Held, a.Attr)
	case pygameKeyName(a) != "":
		in.addKey(&in.named, a.Attr)
	case owner == "key" && (a.Attr == "get_pressed" || a.Attr == "get_mods"):
		in.AnyHeld, in.Events = true, true
	case owner == "mouse" && strings.HasPrefix(a.Attr, "get_"):
		in.Pointer, in.Events = true, true
	}
}

// askKeyboard notes keyboard[key] or getattr(keyboard, key).
func (in *inputFinder) askKeyboard(keyboard, key syntax.Expr) {
	text, _ := constant(key).(string)
	known := in.addKey(&in.Held, text) || in.addKey(&in.Held, pygameKeyName(key))
	in.explained[keyboard] = known
	in.Events, in.AnyHeld = true, in.AnyHeld || !known
	in.held.add(key, path{})
}

func (in *inputFinder) visitCall(call *syntax.Call) {
	args := arguments(call)
	if len(args) == 0 {
		return
	}
	if i := slices.IndexFunc(call.Keywords, func(k *syntax.Keyword) bool { return k.Arg == "key" }); i > 0 && len(call.Args) == 0 && call.Keywords[0].Arg == "player" {
		args[0] = args[i]
	}
	switch function := in.builtin(call.Func); {
	case function == "held" || function == "released" || function == "pressed":
		set := &in.Held
		if function == "pressed" {
			set = &in.Pressed
		}
		text, _ := constant(args[0]).(string)
		in.explained[call.Func] = in.addKey(set, text)
		if !in.explained[call.Func] {
			in.held.add(args[0], path{})
		}
	case len(args) > 1 && in.builtin(args[0]) == "held": // as in map(held, KEYS)
		in.held.add(args[1], path{}, eachItem{})
	case len(args) > 1 && function == "getattr" && in.isKeyboard(args[0]):
		in.askKeyboard(args[0], args[1])
	case len(args) > 1 && function == "getattr" && lastName(args[0]) == "keys":
		in.held.add(args[1], path{})
	case in.isPressedKey(args[0]):
		if method, ok := call.Func.(*syntax.Attribute); ok && (method.Attr == "get" || method.Attr == "index" || method.Attr == "find") {
			in.pressed.add(method.Value, path{}, eachItem{})
		}
	}
}

func (in *inputFinder) visitComparison(test *syntax.Compare) {
	switch op, right := test.Ops[0], test.Comparators[0]; {
	case op <= syntax.NotEq && in.isPressedKey(test.Left):
		in.pressed.add(right, path{})
	case op <= syntax.NotEq && in.isPressedKey(right):
		in.pressed.add(test.Left, path{})
	case op >= syntax.In && in.isPressedKey(test.Left):
		in.pressed.add(right, path{}, eachItem{})
	}
}
