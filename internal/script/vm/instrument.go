package vm

import (
	"math"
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
)

// rewrite makes every program note its while loops, order numbers quickly and
// find the extra methods. An instrumented one also counts its lines and conditions.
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
			node.Cond, node.Body = p.condition(node.Cond, testMark), p.block(node.Body)
		case *syntax.IfStmt:
			node.Cond, node.True, node.False = p.condition(node.Cond, testMark), p.block(node.True), p.block(node.False)
		case *syntax.IfClause:
			node.Cond = p.condition(node.Cond, testMark)
		case *syntax.CondExpr:
			node.Cond = p.condition(node.Cond, testMark)
		case *syntax.BinaryExpr:
			if node.Op >= syntax.LT && node.Op <= syntax.LE {
				call := hiddenCall("order", node.OpPos, node.OpPos, number(int(node.Op), node.OpPos), node.X, node.Y)
				node.X, node.Op, node.Y = call, syntax.EQL, number(1, node.OpPos)
			}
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
		if loop, ok := statement.(*syntax.WhileStmt); ok {
			note := func(entering int) syntax.Stmt {
				return &syntax.ExprStmt{X: hiddenCall("loop", loop.While, loop.While, number(len(p.loops), loop.While), number(entering, loop.While))}
			}
			counted = append(counted, note(1), statement, note(0))
			p.loops = append(p.loops, loop.While)
		} else {
			counted = append(counted, statement)
		}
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
	if !p.instrumented {
		return test
	}
	from, to := test.Span()
	if joined := junction(test); joined != nil {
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
	return number(len(p.marks)-1, m.from)
}

func number(n int, at syntax.Position) syntax.Expr {
	return &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(n)}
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
	if r.counts != nil {
		r.counts[i][bit(bool(outcome.Truth()))]++
	}
	if m := &p.marks[i]; r.breadcrumb != nil && m.kind == lineMark {
		// A busy line is named only now and then, so that the trail keeps up with the script.
		if r.visits[i]++; r.visits[i] <= 200 || r.visits[i]%1000 == 0 {
			r.breadcrumb(m.from.Filename(), int(m.from.Line))
		}
	}
	return outcome, nil
}

// order is the hidden function for <, >, <= and >=, which gives 1 for true. Starlark
// itself compares an int with a float by making a big.Rat of each.
func order(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	token, _ := starlark.AsInt32(args[0])
	x, xOK := starlark.AsFloat(args[1])
	y, yOK := starlark.AsFloat(args[2])
	var truth bool
	var err error
	switch op := syntax.Token(token); {
	case !xOK || !yOK || !(math.Abs(x) < 1<<53 && math.Abs(y) < 1<<53): // a float may not be exact
		truth, err = starlark.Compare(op, args[1], args[2])
	case x == y:
		truth = op == syntax.LE || op == syntax.GE
	default:
		truth = x < y == (op == syntax.LT || op == syntax.LE)
	}
	return starlark.MakeInt(bit(truth)), err
}

// account adds the lines and conditions that were counted.
func (r *run) account(trace *Trace) {
	code, listed := map[string][]string{}, map[LineRun]int{}
	for i, counts := range r.counts {
		m := r.marks[i]
		file, line := m.from.Filename(), int(m.from.Line)
		switch {
		case counts == [2]int{}:
		case m.kind == lineMark:
			// A line such as "if a: b()" has two marks, and counts as its busier one.
			place := LineRun{File: file, Line: line}
			if _, again := listed[place]; !again {
				listed[place], trace.Lines = len(trace.Lines), append(trace.Lines, place)
			}
			entry := &trace.Lines[listed[place]]
			entry.Count = max(entry.Count, counts[0]+counts[1])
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
