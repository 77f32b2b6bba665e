package interp

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unsafe"
)

// ErrCannotKeep is the error for a state that does not fit the edited code.
var ErrCannotKeep = errors.New("the state does not fit the edited code")

// Keep carries the state of a running program over to an edited version of its code, by a three-way merge. in has
// just run the edited top level, original has just run the earlier one from the same seed, and running has gone on
// from there. All three are spoilt afterwards.
//
// Functions and classes become the edited ones. A variable, an attribute or a dict's item takes its edited starting
// value if that is new, or if the running program has not changed it. Everything else keeps its value, as do the roots.
//
// Keep must be called inside [Interp.Try]. It returns a snapshot for the edited code, and whether an edit to a
// starting value was passed over.
func (in *Interp) Keep(running, original *Interp) (snapshot []byte, passedOver bool, err error) {
	k := &keeper{edited: in, running: running, original: original, replacements: map[Value]Value{}, merged: map[Value]bool{}}
	original.SetSteps(in.steps)
	for _, m := range running.Modules() {
		if original.Try(func() { original.Import(m.Name) }) != nil {
			return nil, false, ErrCannotKeep
		}
		if m.file != nil && in.findSource(m.Name).File == nil && m.Name != mainName {
			continue // its file is gone, and so is the module unless something still refers to it
		}
		k.replace(Of(m), Of(in.Import(m.Name)))
	}
	for _, m := range running.Modules() {
		if edited, ok := k.replacements[Of(m)].Object().(*Module); ok {
			k.mergeModule(m, original.modules.get(m.Name).Object().(*Module), edited)
		}
	}
	for _, name := range running.roots.names {
		before, after := original.Root(name), in.Root(name)
		if name != WarningsRoot && (before.IsSet() != after.IsSet() || k.differ(before, after)) {
			k.passedOver = true
		}
		in.SetRoot(name, running.Root(name))
	}
	in.lastID = max(in.lastID, running.lastID)
	if !k.rewrite() {
		return nil, false, ErrCannotKeep
	}
	return in.Snapshot(), k.passedOver, nil
}

type keeper struct {
	edited, running, original *Interp
	// replacements keeps objects shared: where one version of an object is chosen, it takes the other's place everywhere.
	replacements map[Value]Value
	merged       map[Value]bool
	passedOver   bool
}

func (k *keeper) replace(old, chosen Value) {
	if old != chosen && !k.replacements[old].IsSet() && !k.replacements[chosen].IsSet() {
		k.replacements[old] = chosen
	}
}

// differ compares two values by what they hold, and modules and classes by their names.
func (k *keeper) differ(x, y Value) bool {
	fingerprint := func(v Value) []byte {
		c := Codec{in: k.edited, mode: hashing, shallow: true, indexes: map[unsafe.Pointer]int{}, nameIDs: map[string]int{}}
		c.Optional(&v)
		for i := 0; i < len(c.queue); i++ {
			c.queue[i].State(&c)
		}
		k.edited.Step(len(c.data))
		return c.data
	}
	return !bytes.Equal(fingerprint(x), fingerprint(y))
}

// merge returns the value that a name is to have, which is unset if it is to have none.
func (k *keeper) merge(running, original, edited Value) Value {
	if class, ok := running.Object().(*Type); ok && k.mergeClass(class, original, edited) {
		return edited
	}
	_, isFunction := running.Object().(*Function)
	isEdited := k.differ(original, edited)
	chosen, other := running, edited
	if (isEdited || isFunction) && !k.differ(running, original) {
		chosen, other = edited, running
	} else if isEdited && !k.mergeContents(running, original, edited) {
		k.passedOver = true
	}
	if hasIdentity(chosen) && hasIdentity(other) && chosen.Type().qualname == other.Type().qualname && (chosen == edited || k.wasAt(running, original)) {
		k.replace(other, chosen)
	}
	return chosen
}

// wasAt reports whether a running value can be the object that began in the same place, and not another that
// has been assigned since. For a function that is known.
func (k *keeper) wasAt(running, original Value) bool {
	_, isFunction := running.Object().(*Function)
	return !isFunction || !k.differ(running, original)
}

func hasIdentity(v Value) bool {
	switch v.Object().(type) {
	case nil, *Str, *Bytes, *BigInt, *Tuple, *Range, *Type, *Module:
		return false
	}
	return staticNames[v.ptr] == ""
}

// mergeNames merges each name of either version, and passes the results to set.
func (k *keeper) mergeNames(names []string, running, original, edited func(string) Value, set func(string, Value)) {
	k.edited.Enter()
	done := map[string]bool{}
	for _, name := range names {
		if !done[name] {
			done[name] = true
			set(name, k.merge(running(name), original(name), edited(name)))
		}
	}
	k.edited.Leave()
}

func (k *keeper) mergeModule(running, original, edited *Module) {
	names := slices.Concat(edited.Names(), running.Names())
	// Where variables share an object, the one that began with it says what it corresponds to.
	changed := map[string]int{}
	for _, name := range names {
		changed[name] = int(flagIf(hasIdentity(running.Get(name)) && k.differ(running.Get(name), original.Get(name))))
	}
	slices.SortStableFunc(names, func(a, b string) int { return changed[a] - changed[b] })
	k.mergeNames(names, running.Get, original.Get, edited.Get, edited.Set)
}

// mergeClass reports whether all three are versions of one class. If so, it merges their attributes into the edited one.
func (k *keeper) mergeClass(running *Type, original, edited Value) bool {
	before, _ := original.Object().(*Type)
	after, _ := edited.Object().(*Type)
	if before == nil || after == nil || !running.IsClass() || running.FullName() != before.FullName() || running.FullName() != after.FullName() {
		return false
	}
	if running.native == after.native && !k.merged[edited] { // otherwise its instances keep the old class, which rewrite refuses
		k.merged[edited] = true
		k.replace(Of(running), edited)
		k.mergeNames(slices.Concat(after.attrs.names, running.attrs.names), running.attrs.get, before.attrs.get, after.attrs.get, after.attrs.set)
	}
	return true
}

// mergeContents merges the fields of instances, or the items of dicts whose keys are strs, into the running one.
// It reports false if the values are of no such kind, or if more than those differs.
func (k *keeper) mergeContents(running, original, edited Value) bool {
	if !original.IsSet() || !edited.IsSet() || !running.IsSet() || running.bits != original.bits || running.bits != edited.bits || running.Object() == nil {
		return false
	}
	if k.merged[running] {
		return true
	}
	k.merged[running] = true
	var names []string
	in := k.edited
	switch o := running.Object().(type) {
	case *Instance:
		before, after := original.Object().(*Instance), edited.Object().(*Instance)
		if o.Type().qualname != after.Type().qualname {
			return false
		}
		for _, version := range []*Instance{o, after} {
			for name := range version.Fields() {
				names = append(names, name)
			}
		}
		field := func(o *Instance) func(string) Value { return func(name string) Value { return o.Field(in, name) } }
		k.mergeNames(names, field(o), field(before), field(after), func(name string, v Value) { o.SetField(in, name, v) })
		return !k.differ(before.Base, after.Base)
	case *Dict:
		before, after := original.Object().(*Dict), edited.Object().(*Dict)
		for _, version := range []*Dict{o, after} {
			for key := range version.All() {
				name, ok := key.Object().(*Str)
				if !ok {
					return false
				}
				names = append(names, name.Text)
			}
		}
		item := func(d *Dict) func(string) Value { return func(name string) Value { return d.Get(in, in.NewStr(name)) } }
		k.mergeNames(names, item(o), item(before), item(after), func(name string, v Value) {
			if v.IsSet() {
				o.Set(in, in.NewStr(name), v)
			} else {
				o.Delete(in, in.NewStr(name))
			}
		})
		return true
	}
	return false
}

// rewrite makes the replacements, and gives each running function its edited code. It reports false if something has no place in that code.
func (k *keeper) rewrite() bool {
	in, fits := k.edited, true
	var tables []*Table
	seen := map[Value]bool{}
	c := Codec{in: in, mode: walking, replace: func(v Value) Value {
		for k.replacements[v].IsSet() {
			v = k.replacements[v]
		}
		if _, isStr := v.Object().(*Str); isStr || seen[v] {
			return v
		}
		seen[v] = true
		switch o := v.Object().(type) {
		case *Function:
			fits = fits && k.retarget(o)
		case *Generator:
			fits = fits && o.regs == nil
		case *Module:
			fits = fits && (o.file == nil || o.evaluation != nil || in.modules.get(o.Name) == v)
		case *Type:
			fits = fits && !k.isOutdated(o)
		case *Dict:
			tables = append(tables, &o.Table)
		case *Set:
			tables = append(tables, &o.Table)
		}
		return v
	}}
	in.modules.state(&c)
	in.roots.state(&c)
	c.drain()
	if !fits {
		return false
	}
	// The caches in the classes and shapes of the running program were made in its epochs.
	in.epoch, in.slotEpoch = max(in.epoch, k.running.epoch)+1, max(in.slotEpoch, k.running.slotEpoch)+1
	for _, t := range tables {
		for i := range t.entries {
			if e := &t.entries[i]; e.key.IsSet() {
				e.hash = in.keyHash(e.key)
			}
		}
		t.index = nil
	}
	return true
}

// isOutdated reports whether a class is one that the earlier top level defined, and that nothing has replaced.
func (k *keeper) isOutdated(t *Type) bool {
	m, ok := k.running.modules.get(t.Module).Object().(*Module)
	return ok && m.file != nil && m.Get(t.qualname) == Of(t) && m.file.codes[t.qualname] != nil
}

func (k *keeper) retarget(f *Function) bool {
	m, ok := k.replacements[Of(f.module)].Object().(*Module)
	if !ok {
		return true // it is the edited program's, or its module is refused
	}
	edited := m.file.codes[f.code.key]
	if edited == nil || namesakes(m.file, edited.qualname) != namesakes(f.code.file, edited.qualname) || // lambdas are known by their order
		!slices.Equal(edited.freeNames, f.code.freeNames) || f.defaults != nil && edited.named != f.code.named {
		return false
	}
	f.code = edited
	return true
}

func namesakes(file *File, qualname string) (n int) {
	for key := range file.codes {
		if name, _, _ := strings.Cut(key, "#"); name == qualname {
			n++
		}
	}
	return n
}
