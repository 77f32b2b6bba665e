package vm

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/textfmt"
)

// linter statically finds the mistakes that would raise no error at run time, or would raise
// one only on a rarely taken path.
type linter struct {
	*program
	globals map[string]syntax.Position // every name that the top level binds
	// reads and writes hold the uses of each variable, keyed by its first binding.
	reads, writes map[*syntax.Ident][]*syntax.Ident
	first         *fault.Fault
}

// lint returns the first such mistake in a resolved file, and adds the file to the analysis.
func (p *program) lint(file *syntax.File) *fault.Fault {
	l := linter{program: p, globals: map[string]syntax.Position{}, reads: map[*syntax.Ident][]*syntax.Ident{}, writes: map[*syntax.Ident][]*syntax.Ident{}}
	constants := slices.Clone(settingNames)
	for _, statement := range file.Stmts {
		_, isDef := statement.(*syntax.DefStmt)
		for _, name := range boundNames(statement) {
			if earlier := l.globals[name.Name]; isDef && earlier.IsValid() && isHook(name.Name) {
				l.report(fault.New(fmt.Sprintf("%s is defined on line %d already, and this one would replace it.", name.Name, earlier.Line),
					"Move these lines into the first one."), name.NamePos)
			}
			l.globals[name.Name] = name.NamePos
			if _, assigned := statement.(*syntax.AssignStmt); assigned {
				constants = append(constants, name.Name)
			}
		}
	}
	l.findUses(file)
	syntax.Walk(file, l.visit)
	p.analysis.add(file)
	if at, taken := l.globals["game"]; taken {
		l.report(fault.New("game is built in, and holds the whole state, so its name cannot be used for anything else.",
			"Remove this line, and set its fields in setup: game.score = 0."), at)
	}
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok {
			l.checkFunction(def, constants)
		}
	}
	if file.Path == p.code.Main {
		p.analysis.globals = l.globals
		l.checkUnused(file)
	}
	return l.first
}

func (l *linter) findUses(file *syntax.File) {
	written := map[syntax.Node]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		for _, name := range boundNames(node) {
			written[name] = true
		}
		if first := firstBinding(node); first != nil && written[node] {
			l.writes[first] = append(l.writes[first], node.(*syntax.Ident))
		} else if first != nil {
			l.reads[first] = append(l.reads[first], node.(*syntax.Ident))
		}
		return true
	})
}

func (l *linter) hint(f *fault.Fault, at syntax.Position) {
	l.analysis.hints = append(l.analysis.hints, l.locate(f, at))
}

func (l *linter) report(f *fault.Fault, at syntax.Position) {
	if f != nil && (l.first == nil || int(at.Line) < l.first.Line) {
		l.first = l.locate(f, at)
	}
}

func (l *linter) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.CallExpr:
		l.checkLiterals(node)
	case *syntax.ExprStmt:
		if test, ok := node.X.(*syntax.BinaryExpr); ok && test.Op == syntax.EQL {
			l.report(fault.New("This line compares two values, and does nothing with the answer.", "To give a value, write one = instead of two."), test.OpPos)
		} else if name, ok := node.X.(*syntax.Ident); ok && (builtins[builtinName(name)] != nil || scope(name) == resolve.Global) {
			l.report(fault.New("This line names "+name.Name+", and does nothing with it.", "To call a function, add brackets: "+name.Name+"()."), name.NamePos)
		}
	}
	return true
}

// checkLiterals checks the names of keys, colours, images and sounds that a call passes as
// string literals.
func (l *linter) checkLiterals(call *syntax.CallExpr) {
	name, _ := call.Fn.(*syntax.Ident)
	if builtins[builtinName(call.Fn)] == nil {
		return
	}
	params := builtins[name.Name].params
	for i, arg := range call.Args {
		param := ""
		named, arg := splitKeyword(arg)
		if named != nil {
			param = named.Name
		} else if spread, ok := arg.(*syntax.UnaryExpr); ok && spread.Op == syntax.STAR {
			return
		} else if i < len(params) {
			param = params[i]
		}
		text, ok := stringLiteral(arg)
		if !ok {
			continue
		}
		var f *fault.Fault
		switch {
		case param == "key":
			_, f = findKey(text)
		case param == "color":
			_, f = l.namedColor(text)
		case param == "name" && name.Name == "image":
			_, f = l.findImage(text)
		case param == "name":
			_, f = l.findSound(text, name.Name == "music")
		}
		l.report(f, syntax.Start(arg))
	}
}

func (l *linter) checkFunction(def *syntax.DefStmt, constants []string) {
	syntax.Walk(def, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			for _, name := range boundNames(node) {
				if firstBinding(name) == name && (name.Name == "game" || slices.Contains(constants, name.Name)) {
					l.checkShadowing(def, node, name)
				}
			}
		case *syntax.DefStmt:
			if inner := node.Name; node != def && isHook(inner.Name) && len(l.reads[firstBinding(inner)]) == 0 {
				l.report(fault.New(inner.Name+" is inside "+def.Name.Name+", where the game cannot find it.", "Start its def at the left edge."), node.Def)
			}
		}
		return true
	})
	for _, statement := range def.Body {
		if alone, ok := statement.(*syntax.ExprStmt); ok && def.Name.Name == "update" && !slices.ContainsFunc(def.Body, containsReturn) {
			if call, ok := alone.X.(*syntax.CallExpr); ok && builtinName(call.Fn) == "every" {
				l.report(fault.New("This starts another repeating timer on every tick.", "every keeps repeating by itself, so call it once, in setup."), call.Lparen)
			}
		}
	}
	// If the script calls on_key itself, or assigns to its parameter, the parameter need not
	// be a key's name.
	if params := parameters(def); def.Name.Name != "on_key" || len(params) == 0 || len(l.writes[params[0]])+len(l.reads[firstBinding(def.Name)]) > 0 {
		return
	}
	compared, _ := comparedKeys(def)
	for _, key := range compared {
		if text, isString := stringLiteral(key); isString {
			_, f := findKey(text)
			l.report(f, key.TokenPos)
		} else {
			l.report(fault.New("A key's name is a text, even for a digit.", fmt.Sprintf(`Write it in quotes: "%s".`, key.Raw)), key.TokenPos)
		}
	}
}

// checkShadowing checks the first assignment to a local variable that shadows a global. The
// author probably meant the global if the local is read before it is set, or is never read.
func (l *linter) checkShadowing(def *syntax.DefStmt, assign *syntax.AssignStmt, name *syntax.Ident) {
	_, end := assign.Span()
	reads := l.reads[name]
	readBeforeSet := slices.ContainsFunc(reads, func(read *syntax.Ident) bool {
		at := read.NamePos
		return scope(read) != resolve.Free && (at.Line < end.Line || at.Line == end.Line && at.Col < end.Col)
	})
	f := fault.GlobalAssignment(def.Name.Name, name.Name)
	if slices.Contains(settingNames, name.Name) {
		f = fault.New(name.Name+" is read once, from the top level of the file, so "+def.Name.Name+" cannot change it.", "Set it at the start of the file, unindented.")
	}
	switch {
	case name.Name == "game":
		l.report(fault.New("game is built in, and cannot be replaced.", "Set its fields one by one: game.score = 0."), name.NamePos)
	case readBeforeSet || assign.Op != syntax.EQ || len(reads) == 0 && assign.LHS == name && name.Name != "_":
		l.report(f, name.NamePos)
	case len(name.Name) > 1 && name.Name == strings.ToUpper(name.Name) && name.Name != strings.ToLower(name.Name):
		l.hint(f, name.NamePos)
	}
}

// checkUnused checks the names that the main script binds and never uses, which may be
// misspelt hooks or settings.
func (l *linter) checkUnused(file *syntax.File) {
	defined := func(name string) bool { return l.globals[name].IsValid() }
	for _, statement := range file.Stmts {
		assign, _ := statement.(*syntax.AssignStmt)
		_, isDef := statement.(*syntax.DefStmt)
		for _, name := range boundNames(statement) {
			switch nearest := textfmt.Nearest(name.Name, settingNames); {
			case len(l.reads[firstBinding(name)]) > 0 || isHook(name.Name) || slices.Contains(settingNames, name.Name):
			case isDef:
				if f, certain := misspeltHook(name.Name, defined); certain {
					l.report(f, name.NamePos)
				} else if f != nil {
					l.hint(f, name.NamePos)
				}
			case assign != nil && nearest != "" && !defined(nearest) && strings.EqualFold(nearest[:1], name.Name[:1]):
				if _, isString := stringLiteral(assign.RHS); isString || nearest != "TITLE" { // TILE = 32 is not a typo for TITLE
					l.hint(fault.New("Nothing reads "+name.Name+".", "Did you mean "+nearest+"?"), name.NamePos)
				}
			}
		}
	}
}

// misspeltFields returns a hint for each field that is set once outside setup and never read,
// if its name is close to that of a field that is used more often.
func (p *program) misspeltFields() (hints []*fault.Fault) {
	readByBuiltins := []string{"score", "x", "y", "w", "h", "r", "width", "height", "radius"}
	names := slices.Sorted(maps.Keys(p.analysis.fields))
	common := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return p.analysis.fields[name].uses < 2 })
	for _, name := range names {
		f := p.analysis.fields[name]
		if f.uses > 1 || !f.set || slices.Contains(readByBuiltins, name) || strings.ContainsAny(name, "0123456789") {
			continue
		}
		if nearest := textfmt.Nearest(name, common); nearest != "" {
			hints = append(hints, p.locate(fault.New("This makes a new field, "+name+", which nothing reads.", "Did you mean "+nearest+"?"), f.last))
		}
	}
	return hints
}
