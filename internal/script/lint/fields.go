package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/textfmt"
)

// field says how a name is used after a dot, as a keyword argument of obj, or in the body of a class.
type field struct {
	uses     int
	inert    int // the uses that do not read it: assignments, and the functions of pygame.transform
	assigned bool
	set      bool // it is assigned outside setup and __init__, where new fields are expected
	ofGame   bool
	method   bool  // a class defines it with a def that has no decorator
	last     place // where it was last assigned, or else first used
}

// fieldsOfLibraries are read by built-ins, so a script may set one and never read it.
var fieldsOfLibraries = strings.Fields(`score scores x y w h r width height radius pos image angle anchor opacity size left right top bottom
	center centerx centery topleft topright bottomleft bottomright midtop midbottom midleft midright`)

// collectUses notes the fields, timers and sounds that the file uses.
func (f *file) collectUses() {
	for _, u := range f.names.free {
		f.Sounds = f.Sounds || u.ID == "sound"
		f.Music = f.Music || u.ID == "music"
	}
	f.collectIn(f.tree, false)
}

// collectIn is collectUses for a part of the file. inSetup says whether that part is expected to make new fields.
func (f *file) collectIn(root syntax.Node, inSetup bool) {
	assigned, changed := map[syntax.Node]bool{}, map[syntax.Node]bool{}
	syntax.Walk(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.FunctionDef:
			if !inSetup && (n.Name == "setup" || n.Name == "__init__") {
				f.collectIn(n, true)
				return false
			}
		case *syntax.ClassDef:
			f.collectMembers(n)
		case *syntax.Assign:
			for _, target := range n.Targets {
				for _, part := range append(slices.Clone(elements(target)), target) {
					assigned[part] = part == target
				}
			}
		case *syntax.AnnAssign:
			assigned[n.Target] = true
		case *syntax.AugAssign:
			if target, ok := n.Target.(*syntax.Attribute); ok {
				changed[target] = true
			}
		case *syntax.Attribute:
			used := f.useField(n.Attr, attrPos(n))
			used.ofGame = used.ofGame || f.builtin(n.Value) == "game"
			alone, isTarget := assigned[n]
			used.assigned = used.assigned || isTarget
			if isTarget || changed[n] || lastName(n.Value) == "transform" {
				used.inert++
			}
			if alone {
				used.set, used.last = !inSetup, f.place(attrPos(n))
			}
		case *syntax.Call:
			f.collectCall(n)
		case *syntax.BinOp:
			f.bitwise = f.bitwise || n.Op == syntax.BitAnd || n.Op == syntax.LShift || n.Op == syntax.RShift
		}
		return true
	})
}

func (f *file) collectMembers(class *syntax.ClassDef) {
	for name, v := range f.names.scopes[class].variables {
		member := f.useField(name, v.bindings[0].at)
		if def := v.def(); def != nil && def.DecoratorList == nil {
			member.method = true
		} else {
			member.assigned = true
		}
	}
}

func (f *file) collectCall(call *syntax.Call) {
	switch f.builtin(call.Func) {
	case "obj":
		for _, keyword := range call.Keywords {
			f.useField(keyword.Arg, keyword.From).assigned = true
		}
	case "after", "every":
		f.timer = f.place(call.Open)
		if len(call.Args) > 1 && f.builtin(call.Args[1]) != "" {
			f.builtinTimer = f.timer
		}
	}
}

// useField counts a use of a field, and returns its entry.
func (f *file) useField(name string, at syntax.Pos) *field {
	if f.fields[name] == nil {
		f.fields[name] = &field{last: f.place(at)}
	}
	f.fields[name].uses++
	return f.fields[name]
}

// fieldNames returns the names of the fields that pass a test, in order.
func (r *Report) fieldNames(wanted func(*field) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.fields)), func(name string) bool { return !wanted(r.fields[name]) })
}

// checkFields gives a hint for each field that is set once outside setup and never read, if its name is
// close to that of a field that is used more often.
func (r *Report) checkFields() {
	const maxComparisons = 100_000
	common := r.fieldNames(func(f *field) bool { return f.uses > 1 })
	unread := r.fieldNames(func(f *field) bool { return f.uses == 1 && f.set })
	for _, name := range unread[:min(len(unread), maxComparisons/(1+len(common)))] {
		if slices.Contains(fieldsOfLibraries, name) || strings.ContainsAny(name, "0123456789") || r.python() && name[0] == '_' {
			continue
		}
		if nearest := textfmt.Nearest(name, common); nearest != "" && (!r.python() || !areSiblings(name, nearest)) {
			r.addHint(fault.New("This makes a new field, "+name+", which nothing reads.", "Did you mean "+nearest+"?"), r.fields[name].last)
		}
	}
}

// missingFromActor holds what to do in place of setting the attributes that other libraries' sprites have.
var missingFromActor = []struct{ name, remedy string }{
	{"scale", "Use a picture of the size that you want, or draw it with pygame.transform.scale and screen.blit."},
	{"flip_x", "Set .image to a mirrored picture, or draw it with pygame.transform.flip and screen.blit."},
	{"flip_y", "Set .image to a mirrored picture, or draw it with pygame.transform.flip and screen.blit."},
	{"rotation", "Set .angle."},
	{"alpha", "Set .opacity, from 0 to 1."},
	{"visible", "Test it in draw: if ship.visible: ship.draw()."},
}

// checkActorFields gives a hint for each of missingFromActor that a game with Actors sets and never reads.
func (r *Report) checkActorFields() {
	usesActor := func(f *file) bool {
		return f.names.global("Actor") != nil || slices.ContainsFunc(f.names.free, func(u use) bool { return u.ID == "Actor" })
	}
	if !r.python() || !slices.ContainsFunc(r.files, usesActor) {
		return
	}
	for _, missing := range missingFromActor {
		if used := r.fields[missing.name]; used != nil && used.assigned && used.inert == used.uses {
			r.addHint(fault.New("Nothing reads ."+missing.name+", and setting it does not change how an Actor looks.", missing.remedy), used.last)
		}
	}
}

// areSiblings reports whether two similar names look like a deliberate pair, such as speed_x and speed_y, or speed and speedx.
func areSiblings(a, b string) bool {
	const axes = "xyzXYZ_"
	return a != b && strings.Trim(a, axes) == strings.Trim(b, axes)
}
