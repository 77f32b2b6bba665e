package interp

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	functionScope
	classScope
	// inlineScope is a list, set or dict comprehension, which runs in the frame around it.
	inlineScope
	generatorScope // a generator expression
)

// scope is where names are bound.
type scope struct {
	kind      scopeKind
	at        syntax.Pos
	parent    *scope
	frame     *scope // whose registers it uses: itself, unless it is inline
	className string // of the innermost class, for private names
	budget    *budget

	bound    map[string]*variable
	order    []*variable // of bound
	declared map[string]declaration
	used     map[string]bool
	// usedEarly, of a module, holds its own uses of names that the text before them has not bound.
	usedEarly map[*syntax.Name]bool

	// These are for a scope that is its own frame.
	locals      []*variable
	free        []*variable // sorted by name
	freeIndexes map[*variable]int
	classCell   *variable
	isGenerator bool
}

type declaration struct {
	nonlocal bool
	at       syntax.Pos
}

// variable is a name that a scope binds. Only those of functions and comprehensions have registers.
type variable struct {
	name     string
	frame    *scope
	register int32
	isParam  bool
	captured bool // by an inner frame, so that it lives in a cell
	deleted  bool // somewhere, so that it must be checked on every use
	volatile bool // assigned by :=, so that it can change in the middle of an expression
	assigned bool // on every path to the code being compiled
}

// resolver finds the scopes of a file.
type resolver struct {
	scopes map[syntax.Node]*scope
	all    []*scope
	walked map[syntax.Node]bool // the targets whose expressions have been walked
	*scope
}

func resolveScopes(file *syntax.File, b *budget) map[syntax.Node]*scope {
	r := &resolver{scopes: map[syntax.Node]*scope{}, walked: map[syntax.Node]bool{}}
	r.enter(file, moduleScope)
	r.budget, b.at = b, syntax.Pos{Line: 1, Col: 1}
	r.usedEarly = map[*syntax.Name]bool{}
	walkAll(r, file.Body)
	for _, s := range r.all {
		b.at = s.at
		s.checkNonlocals()
		for name := range s.used {
			s.capture(s.find(name))
		}
	}
	for _, s := range r.all {
		slices.SortFunc(s.free, func(a, b *variable) int { return strings.Compare(a.name, b.name) })
		for i, v := range s.free {
			s.freeIndexes[v] = i
		}
	}
	return r.scopes
}

func (r *resolver) enter(node syntax.Node, kind scopeKind) {
	s := &scope{kind: kind, at: node.Extent().From, parent: r.scope, bound: map[string]*variable{}, declared: map[string]declaration{}, used: map[string]bool{}}
	s.frame = s
	if kind != moduleScope {
		s.className, s.budget, r.budget.at = r.className, r.budget, s.at
	}
	if kind == inlineScope {
		s.frame = r.frame
	}
	r.scopes[node], r.scope = s, s
	r.all = append(r.all, s)
}

// mangle gives a private name, such as __speed, the prefix of its class.
func (s *scope) mangle(name string) string {
	if !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	s.budget.spend(len(s.className))
	class := strings.TrimLeft(s.className, "_")
	if class == "" {
		return name
	}
	return "_" + class + name
}

func (s *scope) bind(written string) *variable {
	name := s.mangle(written)
	if _, declared := s.declared[name]; declared {
		s.used[name] = true
		return new(variable)
	}
	if s.bound[name] == nil {
		s.bound[name] = &variable{name: name}
		s.order = append(s.order, s.bound[name])
		if s.kind != moduleScope && s.kind != classScope {
			s.frame.addLocal(s.bound[name])
		}
	}
	return s.bound[name]
}

func (s *scope) addLocal(v *variable) *variable {
	v.frame, v.register = s, int32(len(s.locals))
	s.locals = append(s.locals, v)
	return v
}

// find returns the variable with a register that a name stands for, or nil for a global or an attribute of the class.
func (s *scope) find(name string) *variable {
	for outer := s; outer != nil; outer = outer.parent {
		s.budget.spend(bytesPerStep + len(name)/8)
		if outer.kind == classScope && outer != s {
			if name == "__class__" {
				return outer.classCell
			}
			continue
		}
		if d, declared := outer.declared[name]; declared && !d.nonlocal {
			return nil
		}
		if v := outer.bound[name]; v != nil && v.frame != nil {
			return v
		} else if v != nil {
			return nil
		}
	}
	return nil
}

// capture passes a variable down through each frame between its own and s.
func (s *scope) capture(v *variable) {
	for frame := s.frame; v != nil && frame != v.frame; frame = frame.parent.frame {
		v.captured = true
		if _, passed := frame.freeIndexes[v]; passed {
			return
		}
		s.budget.spend(4 * instructionSize)
		if frame.freeIndexes == nil {
			frame.freeIndexes = map[*variable]int{}
		}
		frame.free, frame.freeIndexes[v] = append(frame.free, v), 0
	}
}

func (s *scope) checkNonlocals() {
	var first *syntax.Error
	for name, d := range s.declared {
		if d.nonlocal && s.find(name) == nil && (first == nil || d.at.Before(first.Pos) || d.at == first.Pos && first.Msg > unboundNonlocal(name)) {
			first = &syntax.Error{Pos: d.at, Kind: syntax.Scope, Msg: unboundNonlocal(name)}
		}
	}
	if first != nil {
		panic(first)
	}
}

func unboundNonlocal(name string) string { return "no binding for nonlocal '" + name + "' found" }

func (r *resolver) declare(names []string, nonlocal bool, at syntax.Pos) {
	keyword := map[bool]string{false: "global", true: "nonlocal"}[nonlocal]
	if nonlocal && r.kind == moduleScope {
		failScope(at, "nonlocal declaration not allowed at module level")
	}
	for _, written := range names {
		name := r.mangle(written)
		earlier, again := r.declared[name]
		switch v := r.bound[name]; {
		case again && earlier.nonlocal != nonlocal:
			failScope(at, "name '"+name+"' is nonlocal and global")
		case v != nil && v.isParam:
			failScope(at, "name '"+name+"' is parameter and "+keyword)
		case r.used[name] && !again:
			failScope(at, "name '"+name+"' is used prior to "+keyword+" declaration")
		case v != nil:
			failScope(at, "name '"+name+"' is assigned to before "+keyword+" declaration")
		}
		r.declared[name] = declaration{nonlocal, at}
	}
}

func failScope(at syntax.Pos, message string) {
	panic(&syntax.Error{Pos: at, Kind: syntax.Scope, Msg: message})
}
