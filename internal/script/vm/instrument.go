package vm

import (
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/source"
)

// hiddenPrefix starts the names of the hidden built-ins, which only the code inserted by
// rewrite calls. It is not valid in an identifier, so no script can use them.
const hiddenPrefix = "·"

// probe is a line or a condition whose executions are counted.
type probe struct {
	kind     probeKind
	from, to syntax.Position
}

type probeKind uint8

const (
	lineProbe probeKind = iota
	conditionProbe
	operandProbe
)

// rewrite changes a file's syntax tree so that it tracks its while loops, compares numbers
// quickly and finds the extra list methods. An instrumented program also counts its lines and
// conditions.
func (p *program) rewrite(file *syntax.File) {
	var nodes []syntax.Node // collected first, so that inserted nodes are not rewritten
	syntax.Walk(file, func(node syntax.Node) bool {
		nodes = append(nodes, node)
		return true
	})
	for _, node := range nodes {
		switch node := node.(type) {
		case *syntax.File:
			node.Stmts = p.rewriteBlock(node.Stmts)
		case *syntax.DefStmt:
			node.Body = append(p.countLine(node.Def), p.rewriteBlock(node.Body)...)
		case *syntax.ForStmt:
			node.Body = p.rewriteBlock(node.Body)
		case *syntax.WhileStmt:
			node.Cond = p.countCondition(node.Cond, conditionProbe)
			node.Body = p.rewriteBlock(node.Body)
		case *syntax.IfStmt:
			node.Cond = p.countCondition(node.Cond, conditionProbe)
			node.True = p.rewriteBlock(node.True)
			node.False = p.rewriteBlock(node.False)
		case *syntax.IfClause:
			node.Cond = p.countCondition(node.Cond, conditionProbe)
		case *syntax.CondExpr:
			node.Cond = p.countCondition(node.Cond, conditionProbe)
		case *syntax.BinaryExpr:
			if node.Op >= syntax.LT && node.Op <= syntax.LE {
				call := hiddenCall("compare", node.OpPos, node.OpPos, intLiteral(int(node.Op), node.OpPos), node.X, node.Y)
				node.X = call
				node.Op = syntax.EQL
				node.Y = intLiteral(1, node.OpPos)
			}
		case *syntax.CallExpr:
			if dot, ok := node.Fn.(*syntax.DotExpr); ok && listMethods[dot.Name.Name] != nil {
				dot.X = hiddenCall("methods", syntax.Start(dot.X), dot.Dot, dot.X)
			}
		}
	}
}

func (p *program) rewriteBlock(statements []syntax.Stmt) (counted []syntax.Stmt) {
	for i, statement := range statements {
		if at := syntax.Start(statement); i == 0 || at.Line != syntax.Start(statements[i-1]).Line {
			counted = append(counted, p.countLine(at)...)
		}
		if loop, ok := statement.(*syntax.WhileStmt); ok {
			trackLoop := func(entering int) syntax.Stmt {
				return &syntax.ExprStmt{X: hiddenCall("trackLoop", loop.While, loop.While, intLiteral(len(p.loops), loop.While), intLiteral(entering, loop.While))}
			}
			counted = append(counted, trackLoop(1), statement, trackLoop(0))
			p.loops = append(p.loops, loop.While)
		} else {
			counted = append(counted, statement)
		}
	}
	return counted
}

func (p *program) countLine(at syntax.Position) []syntax.Stmt {
	if !p.instrumented {
		return nil
	}
	return []syntax.Stmt{&syntax.ExprStmt{X: hiddenCall("count", at, at, p.addProbe(probe{lineProbe, at, at}))}}
}

func (p *program) countCondition(test syntax.Expr, kind probeKind) syntax.Expr {
	if !p.instrumented {
		return test
	}
	from, to := test.Span()
	if logical := logicalExpr(test); logical != nil {
		logical.X, logical.Y = p.countCondition(logical.X, operandProbe), p.countCondition(logical.Y, operandProbe)
		if kind == operandProbe {
			return test
		}
	}
	return hiddenCall("count", from, to, p.addProbe(probe{kind, from, to}), test)
}

// logicalExpr returns a condition as an "and" or "or" expression, or nil if it is neither.
func logicalExpr(test syntax.Expr) *syntax.BinaryExpr {
	if paren, ok := test.(*syntax.ParenExpr); ok {
		return logicalExpr(paren.X)
	}
	if logical, ok := test.(*syntax.BinaryExpr); ok && (logical.Op == syntax.AND || logical.Op == syntax.OR) {
		return logical
	}
	return nil
}

func (p *program) addProbe(m probe) syntax.Expr {
	p.probes = append(p.probes, m)
	return intLiteral(len(p.probes)-1, m.from)
}

func intLiteral(n int, at syntax.Position) syntax.Expr {
	return &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(n)}
}

// hiddenCall returns a call of a hidden built-in, with the source span of what it wraps.
func hiddenCall(name string, from, to syntax.Position, args ...syntax.Expr) syntax.Expr {
	to.Col--
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: from, Name: hiddenPrefix + name}, Lparen: from, Args: args, Rparen: to}
}

// count is the hidden built-in that counts a probe. It returns the condition's value
// unchanged.
func (p *program) count(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	r := p.current
	outcome := args[len(args)-1]
	i, _ := starlark.AsInt32(args[0])
	if r.counts != nil {
		r.counts[i][boolToInt(bool(outcome.Truth()))]++
	}
	if m := &p.probes[i]; r.onLine != nil && m.kind == lineProbe {
		// A hot line is reported only now and then, so that reporting does not slow the script
		// too much.
		r.lineVisits[i]++
		if r.lineVisits[i] <= 200 || r.lineVisits[i]%1000 == 0 {
			r.onLine(m.from.Filename(), int(m.from.Line))
		}
	}
	return outcome, nil
}

// compare is the hidden built-in for <, >, <= and >=, which returns 1 for true. It exists
// because Starlark compares an int with a float slowly, by converting each to a big.Rat.
func compare(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	token, _ := starlark.AsInt32(args[0])
	x, xOK := starlark.AsFloat(args[1])
	y, yOK := starlark.AsFloat(args[2])
	var result bool
	var err error
	switch op := syntax.Token(token); {
	case !xOK || !yOK || !(math.Abs(x) < 1<<53 && math.Abs(y) < 1<<53): // the conversion to float may be inexact
		result, err = starlark.Compare(op, args[1], args[2])
	case x == y:
		result = op == syntax.LE || op == syntax.GE
	default:
		result = x < y == (op == syntax.LT || op == syntax.LE)
	}
	return starlark.MakeInt(boolToInt(result)), err
}

// addCounts adds the counts of lines and conditions to a trace.
func (r *run) addCounts(trace *Trace) {
	code := map[string][]string{}
	listed := map[LineCount]int{}
	for i, counts := range r.counts {
		m := r.probes[i]
		file := m.from.Filename()
		line := int(m.from.Line)
		switch {
		case counts == [2]int{}:
		case m.kind == lineProbe:
			// A line such as "if a: b()" has two probes, and gets the higher count.
			place := LineCount{File: file, Line: line}
			if _, again := listed[place]; !again {
				listed[place] = len(trace.Lines)
				trace.Lines = append(trace.Lines, place)
			}
			entry := &trace.Lines[listed[place]]
			entry.Count = max(entry.Count, counts[0]+counts[1])
		default:
			if code[file] == nil {
				code[file] = strings.Split(source.BlankLiterals(r.code.Scripts[file]), "\n")
			}
			from, to := m.columns([]rune(code[file][line-1]))
			trace.Tests = append(trace.Tests, ConditionCount{File: file, Line: line, From: from, To: to, Part: m.kind == operandProbe, False: counts[0], True: counts[1]})
		}
	}
}

// columns returns the range of characters that a probe covers on its first line.
func (m probe) columns(line []rune) (from, to int) {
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
