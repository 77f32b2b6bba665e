package vm

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/source"
)

// hidden starts the names of the functions that rewriting calls. No script can
// spell it.
const hidden = "·"

// mark is a line or a condition whose runs are counted.
type mark struct {
	kind     markKind
	from, to syntax.Position
}

type markKind uint8

const (
	lineMark markKind = iota
	testMark
	partMark
	loopMark // a while loop's condition
)

// rewrite makes every program count its while loops and find the extra methods.
// An instrumented one also counts its lines and conditions.
func (p *program) rewrite(file *syntax.File) {
	var nodes []syntax.Node // listed first, so that what is added is not rewritten
	syntax.Walk(file, func(node syntax.Node) bool {
		nodes = append(nodes, node)
		return true
	})
	for _, node := range nodes {
		switch node := node.(type) {
		case *syntax.File:
			node.Stmts = p.block(node.Stmts)
		case *syntax.DefStmt:
			node.Body = append(p.line(node.Def), p.block(node.Body)...)
		case *syntax.ForStmt:
			node.Body = p.block(node.Body)
		case *syntax.WhileStmt:
			node.Cond, node.Body = p.condition(node.Cond, loopMark), p.block(node.Body)
		case *syntax.IfStmt:
			node.Cond, node.True, node.False = p.condition(node.Cond, testMark), p.block(node.True), p.block(node.False)
		case *syntax.IfClause:
			node.Cond = p.condition(node.Cond, testMark)
		case *syntax.CondExpr:
			node.Cond = p.condition(node.Cond, testMark)
		case *syntax.CallExpr:
			if dot, ok := node.Fn.(*syntax.DotExpr); ok && listMethods[dot.Name.Name] != nil {
				dot.X = hiddenCall("methods", syntax.Start(dot.X), dot.Dot, dot.X)
			}
		}
	}
}

func (p *program) block(statements []syntax.Stmt) (counted []syntax.Stmt) {
	for i, statement := range statements {
		if at := syntax.Start(statement); i == 0 || at.Line != syntax.Start(statements[i-1]).Line {
			counted = append(counted, p.line(at)...)
		}
		counted = append(counted, statement)
	}
	return counted
}

func (p *program) line(at syntax.Position) []syntax.Stmt {
	if !p.instrumented {
		return nil
	}
	return []syntax.Stmt{&syntax.ExprStmt{X: hiddenCall("count", at, at, p.mark(mark{lineMark, at, at}))}}
}

func (p *program) condition(test syntax.Expr, kind markKind) syntax.Expr {
	if !p.instrumented && kind != loopMark {
		return test
	}
	from, to := test.Span()
	if joined := junction(test); joined != nil && p.instrumented {
		if joined.X, joined.Y = p.condition(joined.X, partMark), p.condition(joined.Y, partMark); kind == partMark {
			return test
		}
	}
	return hiddenCall("count", from, to, p.mark(mark{kind, from, to}), test)
}

// junction returns the "and" or "or" that a condition is, or nil.
func junction(test syntax.Expr) *syntax.BinaryExpr {
	if paren, ok := test.(*syntax.ParenExpr); ok {
		return junction(paren.X)
	}
	if joined, ok := test.(*syntax.BinaryExpr); ok && (joined.Op == syntax.AND || joined.Op == syntax.OR) {
		return joined
	}
	return nil
}

func (p *program) mark(m mark) syntax.Expr {
	p.marks = append(p.marks, m)
	return &syntax.Literal{Token: syntax.INT, TokenPos: m.from, Value: int64(len(p.marks) - 1)}
}

// hiddenCall returns a call that spans the same text as what it wraps.
func hiddenCall(name string, from, to syntax.Position, args ...syntax.Expr) syntax.Expr {
	to.Col--
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: from, Name: hidden + name}, Lparen: from, Args: args, Rparen: to}
}

// count is the hidden function that notes a mark, and hands its condition on.
func (p *program) count(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	r, outcome := p.current, args[len(args)-1]
	i, _ := starlark.AsInt32(args[0])
	m, truth := &p.marks[i], 0
	if outcome.Truth() {
		truth = 1
	}
	if m.kind == loopMark {
		if r.turns == nil {
			r.turns = map[int]int{}
		}
		r.turns[i] = (r.turns[i] + 1) * truth
	}
	if r.counts != nil {
		r.counts[i][truth]++
	}
	if r.breadcrumb != nil && m.kind == lineMark {
		r.breadcrumb(m.from.Filename(), int(m.from.Line))
	}
	return outcome, nil
}

// account adds the lines and conditions that were counted.
func (r *run) account(trace *Trace) {
	code := map[string][]string{}
	for i, counts := range r.counts {
		m := r.marks[i]
		file, line := m.from.Filename(), int(m.from.Line)
		switch {
		case counts == [2]int{}:
		case m.kind == lineMark:
			trace.Lines = append(trace.Lines, LineRun{File: file, Line: line, Count: counts[0] + counts[1]})
		default:
			if code[file] == nil {
				code[file] = strings.Split(source.Code(r.code.Scripts[file]), "\n")
			}
			from, to := m.extent([]rune(code[file][line-1]))
			trace.Tests = append(trace.Tests, TestRun{File: file, Line: line, From: from, To: to, Part: m.kind == partMark, False: counts[0], True: counts[1]})
		}
	}
}

// extent returns the characters of its first line that a mark covers.
func (m mark) extent(line []rune) (from, to int) {
	from, to = min(int(m.from.Col)-1, len(line)), len(line)
	if m.to.Line == m.from.Line {
		to = min(max(int(m.to.Col)-1, from), to)
	}
	// Starlark leaves the closing bracket out of an index's span.
	if text := string(line[from:to]); to < len(line) && strings.Count(text, "[") > strings.Count(text, "]") {
		to++
	}
	return from, to
}
