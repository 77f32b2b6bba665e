// Package lint analyses a script's source. It finds the mistakes that would raise no error, or would
// raise one only on a rarely taken path, and the input and sounds that the script uses. With what it
// knows about the script's names, it also explains the errors of a run.
//
// In a .star file some mistakes are errors. In a .py file all are hints, so that whatever runs under
// Python runs here.
package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/script/source"
)

// Script is a game's source, and the vocabulary that it runs with.
type Script struct {
	Main    string
	Scripts map[string]string // the text of each file

	Builtins  []string            // every predeclared name
	Functions map[string][]string // the parameters of each of Playfield's built-in functions
	Quoted    []string            // the names of colours, images and sounds
	// CheckLiteral explains why one of Functions cannot take a text as a parameter, or returns nil. It may be nil.
	CheckLiteral func(function, param, text string) *fault.Fault
}

// Report is what analysis has found.
type Report struct {
	// Files holds the main file, the files that it loads, and the Python modules that have no syntax error.
	Files         map[string]*syntax.File
	Keys          keys.Usage
	Sounds, Music bool             // whether it uses the built-ins sound and music
	Hints         []*fault.Fault   // warnings, which do not stop the script
	Size          map[string]int64 // WIDTH and HEIGHT, if the main file sets them to integer literals

	script   Script
	dialect  syntax.Dialect
	builtins map[string]bool
	files    []*file // the main one first
	fields   map[string]*field
	// timer is the last call of after or every, and builtinTimer the last that is given a built-in function.
	timer, builtinTimer place
}

// place is a position in one of the files.
type place struct {
	file string
	syntax.Pos
}

const maxHints = 20

// Check analyses a script. The fault is the first mistake that stops it from running, or nil. The report is never nil.
func Check(script Script) (*Report, *fault.Fault) {
	r := &Report{
		Files: map[string]*syntax.File{}, Size: map[string]int64{}, script: script, dialect: syntax.Starlark,
		builtins: map[string]bool{}, fields: map[string]*field{},
	}
	if source.IsPython(script.Main) {
		r.dialect = syntax.Python
	}
	for _, name := range script.Builtins {
		r.builtins[name] = true
	}
	if f := r.read(); f != nil {
		return r, f
	}
	for _, f := range r.files {
		f.collectUses()
	}
	for _, f := range r.files {
		f.check()
		if f.first != nil {
			return r, f.first
		}
	}
	r.checkFields()
	r.checkActorFields()
	r.Keys = findKeys(r.files)
	r.findSize()
	slices.SortStableFunc(r.Hints, func(a, b *fault.Fault) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return r, nil
}

// read parses the files, and resolves their names.
func (r *Report) read() *fault.Fault {
	pending := []string{r.script.Main}
	if r.python() { // an import may stand anywhere, and the script holds only the modules that some import names
		pending = append(pending, slices.Sorted(maps.Keys(r.script.Scripts))...)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		text, found := r.script.Scripts[name]
		if !found || r.Files[name] != nil || r.python() && !source.IsPython(name) {
			continue
		}
		tree, err := syntax.Parse(name, text, r.dialect)
		if err != nil && r.python() && name != r.script.Main { // it fails if it is imported
			continue
		} else if err != nil {
			return r.Explain(err, "")
		}
		r.Files[name] = tree
		r.files = append(r.files, &file{Report: r, tree: tree, names: resolve(tree)})
		for _, statement := range tree.Body {
			if load, ok := statement.(*syntax.Load); ok {
				if loaded, inside := source.Clean(load.Module); inside && !source.IsPython(loaded) {
					pending = append(pending, loaded)
				}
			}
		}
	}
	return nil
}

func (r *Report) python() bool { return r.dialect == syntax.Python }

func (r *Report) findSize() {
	if len(r.files) == 0 {
		return
	}
	for _, statement := range r.files[0].tree.Body {
		assign, ok := statement.(*syntax.Assign)
		if !ok {
			continue
		}
		targets, values := elements(assign.Targets[0]), elements(assign.Value)
		if targets == nil {
			targets, values = assign.Targets[:1], []syntax.Expr{assign.Value}
		}
		for i := range min(len(targets), len(values)) {
			name := nameOf(targets[i])
			if size, whole := constant(values[i]).(int64); whole && (name == "WIDTH" || name == "HEIGHT") {
				r.Size[name] = size
			}
		}
	}
}

// At returns a copy of a fault with a place in one of the script's files.
func (r *Report) At(f *fault.Fault, file string, line, column int) *fault.Fault {
	return f.At(file, r.script.Scripts[file], line, column)
}

func (r *Report) at(f *fault.Fault, p place) *fault.Fault {
	return r.At(f, cmp.Or(p.file, r.script.Main), p.Line, p.Col)
}

// AtGlobal places a fault where the top level of the main file last binds a name.
func (r *Report) AtGlobal(f *fault.Fault, name string) *fault.Fault {
	var last place
	if len(r.files) > 0 {
		for _, b := range r.files[0].names.global(name).topLevelBindings() {
			last.Pos = b.at
		}
	}
	return r.at(f, last)
}

// AtField places a fault where a field is last assigned, or else first used.
func (r *Report) AtField(f *fault.Fault, name string) *fault.Fault {
	if used := r.fields[name]; used != nil {
		return r.at(f, used.last)
	}
	return r.at(f, place{})
}

// AtTimer places a fault at the last call of after or every.
func (r *Report) AtTimer(f *fault.Fault) *fault.Fault { return r.at(f, r.timer) }

// file is one of a script's files, while it is checked.
type file struct {
	*Report
	tree  *syntax.File
	names *names
	first *fault.Fault // the error on the earliest line

	lines   []string // of its text, once they are needed
	bitwise bool     // it uses &, << or >>, so its author probably knows what ^ does
}

func (f *file) place(at syntax.Pos) place { return place{f.tree.Name, at} }

// report notes a mistake that stops a .star script. A nil fault is no mistake.
func (f *file) report(mistake *fault.Fault, at syntax.Pos) {
	if f.python() {
		f.hint(mistake, at)
	} else if mistake != nil && (f.first == nil || at.Line < f.first.Line) {
		f.first = f.at(mistake, f.place(at))
	}
}

// hint notes a likely mistake. A nil fault is no mistake.
func (f *file) hint(mistake *fault.Fault, at syntax.Pos) { f.addHint(mistake, f.place(at)) }

func (r *Report) addHint(mistake *fault.Fault, at place) {
	repeats := func(h *fault.Fault) bool { return h.Cause == mistake.Cause && h.File == at.file && h.Line == at.Line }
	if mistake != nil && len(r.Hints) < maxHints && !slices.ContainsFunc(r.Hints, repeats) {
		r.Hints = append(r.Hints, r.at(mistake, at))
	}
}

func (f *file) check() {
	f.checkDefinitions()
	syntax.Walk(f.tree, func(n syntax.Node) bool {
		f.checkNode(n)
		return true
	})
	f.checkShadowing()
	f.checkKeyHooks()
	if f.tree.Name == f.script.Main {
		f.checkUnused()
	}
	f.checkUndefined()
}

// builtin returns the name of the built-in that an expression stands for, or "".
func (f *file) builtin(e syntax.Expr) string {
	if name, ok := e.(*syntax.Name); ok && f.names.variables[name] == nil && f.builtins[name.ID] {
		return name.ID
	}
	return ""
}

// isFunction reports whether a name is that of one of Playfield's built-in functions.
func (r *Report) isFunction(name string) bool {
	_, found := r.script.Functions[name]
	return found
}
