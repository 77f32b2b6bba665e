package lint

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// scope is the top level, a function, a class or a comprehension.
type scope struct {
	node      syntax.Node
	parent    *scope
	variables map[string]*variable
	declared  map[string]syntax.Stmt // the global or nonlocal statement that names a variable
}

type variable struct {
	name     string
	scope    *scope
	bindings []binding
	reads    []use

	readInFunction bool
}

// binding is a place where a variable gets a value.
type binding struct {
	at    syntax.Pos
	by    syntax.Node // the statement, parameter, clause or pattern
	scope *scope      // in which it stands
}

type use struct {
	*syntax.Name
	scope *scope
}

// names says which variable each name in a file stands for.
type names struct {
	module    *scope
	scopes    map[syntax.Node]*scope
	all       []*variable                // in the order of their first bindings
	variables map[*syntax.Name]*variable // without those that the file does not bind
	free      []use                      // the names that the file does not bind
	imports   []*syntax.ImportFrom       // those of the form from module import *
}

func (n *names) global(name string) *variable { return n.module.variables[name] }

// binds reports whether any scope has a variable of a name.
func (n *names) binds(name string) bool {
	return slices.ContainsFunc(n.all, func(v *variable) bool { return v.name == name })
}

// topLevelBindings returns the bindings that stand outside every function. v may be nil.
func (v *variable) topLevelBindings() []binding {
	if v == nil {
		return nil
	}
	var found []binding
	for _, b := range v.bindings {
		if b.scope.parent == nil {
			found = append(found, b)
		}
	}
	return found
}

// def returns the function that is the variable's only value, or nil. v may be nil.
func (v *variable) def() *syntax.FunctionDef {
	if v == nil || len(v.bindings) != 1 {
		return nil
	}
	def, _ := v.bindings[0].by.(*syntax.FunctionDef)
	return def
}

// function returns the innermost def that is or encloses the scope, or nil.
func (s *scope) function() *syntax.FunctionDef {
	for ; s != nil; s = s.parent {
		if def, ok := s.node.(*syntax.FunctionDef); ok {
			return def
		}
	}
	return nil
}

// lookup returns the variable that a name stands for in the scope, or nil.
func (s *scope) lookup(name string) *variable {
	global := false
	for outer := s; outer != nil; outer = outer.parent {
		if _, isClass := outer.node.(*syntax.ClassDef); isClass && outer != s {
			continue
		}
		if _, declared := outer.declared[name].(*syntax.Global); declared {
			global = true
		}
		if v := outer.variables[name]; v != nil && (!global || outer.parent == nil) {
			return v
		}
	}
	return nil
}

// isFunction reports whether the scope is that of a def or a lambda.
func (s *scope) isFunction() bool {
	switch s.node.(type) {
	case *syntax.FunctionDef, *syntax.Lambda:
		return true
	}
	return false
}
