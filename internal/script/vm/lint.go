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

// linter finds, before a file runs, the mistakes that would raise nothing, or
// would wait for a rare moment of play.
type linter struct {
	*program
	top map[string]syntax.Position // every name that the top level binds
	// reads and writes hold the uses of each variable, by the place that first binds it.
	reads, writes map[*syntax.Ident][]*syntax.Ident
	first         *fault.Fault
}

// lint returns a resolved file's first such mistake, and adds the file to the survey.
func (p *program) lint(file *syntax.File) *fault.Fault {
	l := linter{program: p, top: map[string]syntax.Position{}, reads: map[*syntax.Ident][]*syntax.Ident{}, writes: map[*syntax.Ident][]*syntax.Ident{}}
	constants := slices.Clone(settings)
	for _, statement := range file.Stmts {
		_, isDef := statement.(*syntax.DefStmt)
		for _, name := range bound(statement) {
			if earlier := l.top[name.Name]; isDef && earlier.IsValid() && isHook(name.Name) {
				l.report(fault.New(fmt.Sprintf("%s is defined on line %d already, and this one would replace it.", name.Name, earlier.Line),
					"Move these lines into the first one."), name.NamePos)
			}
			l.top[name.Name] = name.NamePos
			if _, assigned := statement.(*syntax.AssignStmt); assigned {
				constants = append(constants, name.Name)
			}
		}
	}
	l.findUses(file)
	syntax.Walk(file, l.visit)
	p.survey.add(file)
	if at, taken := l.top["game"]; taken {
		l.report(fault.New("game is built in, and holds the whole state, so its name cannot be used for anything else.",
			"Remove this line, and set its fields in setup: game.score = 0."), at)
	}
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok {
			l.function(def, constants)
		}
	}
	if file.Path == p.code.Main {
		p.survey.top = l.top
		l.unread(file)
	}
	return l.first
}

func (l *linter) findUses(file *syntax.File) {
	written := map[syntax.Node]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		for _, name := range bound(node) {
			written[name] = true
		}
		if first := variable(node); first != nil && written[node] {
			l.writes[first] = append(l.writes[first], node.(*syntax.Ident))
		} else if first != nil {
			l.reads[first] = append(l.reads[first], node.(*syntax.Ident))
		}
		return true
	})
}

func (l *linter) hint(f *fault.Fault, at syntax.Position) {
	l.survey.hints = append(l.survey.hints, l.place(f, at))
}

func (l *linter) report(f *fault.Fault, at syntax.Position) {
	if f != nil && (l.first == nil || int(at.Line) < l.first.Line) {
		l.first = l.place(f, at)
	}
}

func (l *linter) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.CallExpr:
		l.literals(node)
	case *syntax.ExprStmt:
		if test, ok := node.X.(*syntax.BinaryExpr); ok && test.Op == syntax.EQL {
			l.report(fault.New("This line compares two values, and does nothing with the answer.", "To give a value, write one = instead of two."), test.OpPos)
		} else if name, ok := node.X.(*syntax.Ident); ok && (vocabulary[builtin(name)] != nil || scope(name) == resolve.Global) {
			l.report(fault.New("This line names "+name.Name+", and does nothing with it.", "To call a function, add brackets: "+name.Name+"()."), name.NamePos)
		}
	}
	return true
}

// literals checks the keys, colours, images and sounds that a call spells out.
func (l *linter) literals(call *syntax.CallExpr) {
	name, _ := call.Fn.(*syntax.Ident)
	if vocabulary[builtin(call.Fn)] == nil {
		return
	}
	params := vocabulary[name.Name].params
	for i, arg := range call.Args {
		param := ""
		named, arg := keyword(arg)
		if named != nil {
			param = named.Name
		} else if spread, ok := arg.(*syntax.UnaryExpr); ok && spread.Op == syntax.STAR {
			return
		} else if i < len(params) {
			param = params[i]
		}
		text, ok := literal(arg)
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
			_, f = l.picture(text)
		case param == "name":
			_, f = l.sound(text, name.Name == "music")
		}
		l.report(f, syntax.Start(arg))
	}
}

func (l *linter) function(def *syntax.DefStmt, constants []string) {
	syntax.Walk(def, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			for _, name := range bound(node) {
				if variable(name) == name && (name.Name == "game" || slices.Contains(constants, name.Name)) {
					l.shadow(def, node, name)
				}
			}
		case *syntax.DefStmt:
			if inner := node.Name; node != def && isHook(inner.Name) && len(l.reads[variable(inner)]) == 0 {
				l.report(fault.New(inner.Name+" is inside "+def.Name.Name+", where the game cannot find it.", "Start its def at the left edge."), node.Def)
			}
		}
		return true
	})
	for _, statement := range def.Body {
		if alone, ok := statement.(*syntax.ExprStmt); ok && def.Name.Name == "update" && !slices.ContainsFunc(def.Body, returns) {
			if call, ok := alone.X.(*syntax.CallExpr); ok && builtin(call.Fn) == "every" {
				l.report(fault.New("This starts another repeating timer on every tick.", "every keeps repeating by itself, so call it once, in setup."), call.Lparen)
			}
		}
	}
	// If the script calls on_key, or changes its key, the key may be any value.
	if params := parameters(def); def.Name.Name != "on_key" || len(params) == 0 || len(l.writes[params[0]])+len(l.reads[variable(def.Name)]) > 0 {
		return
	}
	compared, _ := comparedKeys(def)
	for _, key := range compared {
		if text, isText := literal(key); isText {
			_, f := findKey(text)
			l.report(f, key.TokenPos)
		} else {
			l.report(fault.New("A key's name is a text, even for a digit.", fmt.Sprintf(`Write it in quotes: "%s".`, key.Raw)), key.TokenPos)
		}
	}
}

// shadow judges the first assignment to a local variable that has an outer name.
// It is meant for the outer one if it needs that one's value, or is itself never read.
func (l *linter) shadow(def *syntax.DefStmt, assign *syntax.AssignStmt, name *syntax.Ident) {
	_, end := assign.Span()
	reads := l.reads[name]
	early := slices.ContainsFunc(reads, func(read *syntax.Ident) bool {
		at := read.NamePos
		return scope(read) != resolve.Free && (at.Line < end.Line || at.Line == end.Line && at.Col < end.Col)
	})
	f := fault.Global(def.Name.Name, name.Name)
	if slices.Contains(settings, name.Name) {
		f = fault.New(name.Name+" is read once, from the top level of the file, so "+def.Name.Name+" cannot change it.", "Set it at the start of the file, unindented.")
	}
	switch {
	case name.Name == "game":
		l.report(fault.New("game is built in, and cannot be replaced.", "Set its fields one by one: game.score = 0."), name.NamePos)
	case early || assign.Op != syntax.EQ || len(reads) == 0 && assign.LHS == name && name.Name != "_":
		l.report(f, name.NamePos)
	case len(name.Name) > 1 && name.Name == strings.ToUpper(name.Name) && name.Name != strings.ToLower(name.Name):
		l.hint(f, name.NamePos)
	}
}

// unread looks at the names that the main script binds and never uses, which
// may be meant for the game to read.
func (l *linter) unread(file *syntax.File) {
	defined := func(name string) bool { return l.top[name].IsValid() }
	for _, statement := range file.Stmts {
		assign, _ := statement.(*syntax.AssignStmt)
		_, isDef := statement.(*syntax.DefStmt)
		for _, name := range bound(statement) {
			switch meant := textfmt.Nearest(name.Name, settings); {
			case len(l.reads[variable(name)]) > 0 || isHook(name.Name) || slices.Contains(settings, name.Name):
			case isDef:
				if f, sure := misspeltHook(name.Name, defined); sure {
					l.report(f, name.NamePos)
				} else if f != nil {
					l.hint(f, name.NamePos)
				}
			case assign != nil && meant != "" && !defined(meant) && strings.EqualFold(meant[:1], name.Name[:1]):
				if _, isText := literal(assign.RHS); isText || meant != "TITLE" { // TILE = 32 is no slip
					l.hint(fault.New("Nothing reads "+name.Name+".", "Did you mean "+meant+"?"), name.NamePos)
				}
			}
		}
	}
}

// misspeltFields finds fields that play sets in one place and nothing reads, and
// whose names are close to that of one that is read.
func (p *program) misspeltFields() (hints []*fault.Fault) {
	readByWords := []string{"score", "x", "y", "w", "h", "r", "width", "height", "radius"}
	names := slices.Sorted(maps.Keys(p.survey.fields))
	common := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return p.survey.fields[name].uses < 2 })
	for _, name := range names {
		f := p.survey.fields[name]
		if f.uses > 1 || !f.set || slices.Contains(readByWords, name) || strings.ContainsAny(name, "0123456789") {
			continue
		}
		if meant := textfmt.Nearest(name, common); meant != "" {
			hints = append(hints, p.place(fault.New("This makes a new field, "+name+", which nothing reads.", "Did you mean "+meant+"?"), f.last))
		}
	}
	return hints
}
