package vm

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/words"
)

// linter finds, before a file runs, the mistakes that would raise nothing, or
// would wait for a rare moment of play.
type linter struct {
	*program
	top      map[string]syntax.Position // every name that the top level binds
	mentions map[string]int             // how often each name stands in the file
	first    *fault.Fault
}

// lint returns a file's first such mistake, and adds the file to the survey.
func (p *program) lint(file *syntax.File) *fault.Fault {
	l := linter{program: p, top: map[string]syntax.Position{}, mentions: map[string]int{}}
	variables := map[string]bool{}
	for _, statement := range file.Stmts {
		for _, name := range bound(statement) {
			l.top[name.Name] = name.NamePos
			_, assigned := statement.(*syntax.AssignStmt)
			variables[name.Name] = variables[name.Name] || assigned
		}
	}
	syntax.Walk(file, l.visit)
	p.survey.add(file, l.top)
	if at, taken := l.top["game"]; taken {
		l.report(fault.New("game is built in, and holds the whole state, so its name cannot be used for anything else.",
			"Remove this line, and set its fields in setup: game.score = 0."), at)
	}
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok {
			l.function(def, variables)
		}
	}
	if file.Path == p.code.Main {
		p.survey.top = l.top
		l.unread(file)
	}
	return l.first
}

func (l *linter) report(f *fault.Fault, at syntax.Position) {
	if f != nil && (l.first == nil || int(at.Line) < l.first.Line) {
		l.first = l.place(f, at)
	}
}

func (l *linter) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Ident:
		l.mentions[node.Name]++
	case *syntax.CallExpr:
		l.literals(node)
	case *syntax.ExprStmt:
		if test, ok := node.X.(*syntax.BinaryExpr); ok && test.Op == syntax.EQL {
			l.report(fault.New("This line compares two values, and does nothing with the answer.", "To give a value, write one = instead of two."), test.OpPos)
		} else if name, ok := node.X.(*syntax.Ident); ok && (vocabulary[name.Name] != nil || l.top[name.Name].IsValid()) {
			l.report(fault.New("This line names "+name.Name+", and does nothing with it.", "To call a function, add brackets: "+name.Name+"()."), name.NamePos)
		}
	}
	return true
}

// literals checks the keys, colours, images and sounds that a call spells out.
func (l *linter) literals(call *syntax.CallExpr) {
	name, _ := call.Fn.(*syntax.Ident)
	if name == nil || vocabulary[name.Name] == nil || l.top[name.Name].IsValid() {
		return
	}
	params := vocabulary[name.Name].params
	for i, arg := range call.Args {
		param := ""
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			param, arg = named.X.(*syntax.Ident).Name, named.Y
		} else if _, spread := arg.(*syntax.UnaryExpr); spread && arg.(*syntax.UnaryExpr).Op == syntax.STAR {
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

func (l *linter) function(def *syntax.DefStmt, variables map[string]bool) {
	params := map[string]bool{}
	for _, name := range parameters(def) {
		params[name.Name] = true
	}
	syntax.Walk(def, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			for _, name := range bound(node) {
				if variables[name.Name] && !params[name.Name] {
					l.report(fault.Global(def.Name.Name, name.Name), name.NamePos)
				} else if name.Name == "game" && !params["game"] {
					l.report(fault.New("game is built in, and cannot be replaced.", "Set its fields one by one: game.score = 0."), name.NamePos)
				}
			}
		case *syntax.DefStmt:
			if inner := node.Name.Name; node != def && l.mentions[inner] == 1 && slices.ContainsFunc(hooks, func(h hook) bool { return h.name == inner }) {
				l.report(fault.New(inner+" is inside "+def.Name.Name+", where the game cannot find it.", "Start its def at the left edge."), node.Def)
			}
		}
		return true
	})
	if def.Name.Name == "on_key" {
		compared, _ := comparedKeys(def)
		for _, key := range compared {
			text, isText := literal(key)
			if !isText {
				l.report(fault.New("A key's name is a text, even for a digit.", fmt.Sprintf(`Write it in quotes: "%s".`, key.Raw)), key.TokenPos)
				continue
			}
			_, f := findKey(text)
			l.report(f, key.TokenPos)
		}
	}
}

// unread looks at the names that the main script binds and never uses, which
// may be meant for the game to read.
func (l *linter) unread(file *syntax.File) {
	defined := func(name string) bool { return l.top[name].IsValid() }
	for _, statement := range file.Stmts {
		_, isDef := statement.(*syntax.DefStmt)
		for _, name := range bound(statement) {
			switch meant := words.Nearest(name.Name, settings); {
			case l.mentions[name.Name] > 1 || slices.Contains(settings, name.Name):
			case isDef:
				l.report(misspeltHook(name.Name, defined), name.NamePos)
			case meant != "" && !defined(meant) && name.Name == strings.ToUpper(name.Name):
				l.survey.hints = append(l.survey.hints, l.place(fault.New("Nothing reads "+name.Name+".", "Did you mean "+meant+"?"), name.NamePos))
			}
		}
	}
	l.survey.hints = append(l.survey.hints, l.misspeltFields()...)
}

// misspeltFields finds fields that are set in one place and never read, and
// whose names are close to that of one that is read.
func (l *linter) misspeltFields() (hints []*fault.Fault) {
	names := slices.Sorted(maps.Keys(l.survey.fields))
	common := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return l.survey.fields[name].uses < 2 })
	for _, name := range names {
		f := l.survey.fields[name]
		if meant := words.Nearest(name, common); f.uses == 1 && f.set && meant != "" && !strings.ContainsAny(name, "0123456789") {
			hints = append(hints, l.place(fault.New("This makes a new field, "+name+", which nothing reads.", "Did you mean "+meant+"?"), f.last))
		}
	}
	return hints
}
