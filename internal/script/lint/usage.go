package lint

import (
	"cmp"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Usage says how a Python script uses names.
type Usage struct {
	// Free holds the names that it reads and that nothing of its own can have bound.
	Free map[string]bool
	// Imports lists the modules that it imports.
	Imports []string
	// Defined holds the main file's top-level names. Read holds those of them that it reads, and what any file reads
	// from a module or without binding it. ReadAtTopLevel holds those that the main file reads outside its functions.
	Defined, Read, ReadAtTopLevel map[string]bool
	// Assigned holds each file's top-level variables, without what it only imports or defines with def or class.
	Assigned map[string]map[string]bool
}

// Usage returns how the script uses names. exports says whether from module import * may bind a name,
// for a module that is not one of the script's.
func (r *Report) Usage(exports func(module, name string) bool) Usage {
	u := Usage{Free: map[string]bool{}, Defined: map[string]bool{}, Read: map[string]bool{}, ReadAtTopLevel: map[string]bool{}, Assigned: map[string]map[string]bool{}}
	var starred []string
	globals := map[string]bool{}
	for _, f := range r.files {
		u.addVariables(f)
		u.addMentions(f.tree)
		for name := range f.names.module.variables {
			globals[name] = true
		}
		for _, from := range f.names.imports {
			starred = append(starred, from.Module)
		}
	}
	for _, f := range r.files {
		for _, free := range f.names.free {
			u.Read[free.ID] = true
			imported := globals[free.ID]
			for _, module := range starred {
				imported = imported || exports(module, free.ID)
			}
			if !imported || len(f.names.imports) == 0 {
				u.Free[free.ID] = true
			}
		}
	}
	return u
}

// ReadsGlobal reports whether the main file reads one of its top-level names.
func (r *Report) ReadsGlobal(name string) bool {
	v := r.files[0].names.global(name)
	return v != nil && len(v.reads) > 0
}

func (u *Usage) addVariables(f *file) {
	assigned, isMain := map[string]bool{}, f.tree.Name == f.script.Main
	u.Assigned[f.tree.Name] = assigned
	for name, v := range f.names.module.variables {
		for _, b := range v.bindings {
			switch b.by.(type) {
			case *syntax.Alias, *syntax.FunctionDef, *syntax.ClassDef:
			default:
				assigned[name] = true
			}
		}
		if !isMain {
			continue
		}
		u.Defined[name] = true
		for _, read := range v.reads {
			u.Read[name] = true
			u.ReadAtTopLevel[name] = u.ReadAtTopLevel[name] || read.scope.function() == nil
		}
	}
}

func (u *Usage) addMentions(tree *syntax.File) {
	modules := map[string]bool{}
	syntax.Walk(tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Import:
			for _, alias := range n.Names {
				u.Imports = append(u.Imports, alias.Name)
				modules[cmp.Or(alias.AsName, alias.Name)] = true
			}
		case *syntax.ImportFrom:
			u.Imports = append(u.Imports, n.Module)
		case *syntax.Attribute:
			if modules[nameOf(n.Value)] {
				u.Read[n.Attr] = true
			}
		}
		return true
	})
}
