package syntax_test

import (
	"errors"
	"math/big"
	"testing"

	"go.starlark.net/resolve"
	oracle "go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// released is the set of options that .star files have been released with.
var released = &oracle.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true, LoadBindsGlobally: true}

// starlarkDisagreement says how our parser's result differs from that of go.starlark.net, or returns "".
func starlarkDisagreement(program string) string {
	want, wantErr := released.Parse("test.star", program, 0)
	if wantErr == nil {
		anyName := func(string) bool { return true }
		wantErr = resolve.File(want, anyName, anyName)
	}
	got, err := syntax.Parse("test.star", program, syntax.Starlark)
	failure, failed := errors.AsType[*syntax.Error](err)
	switch {
	case failed && wantErr == nil && failure.Kind != syntax.TooComplex:
		return "Starlark accepts it, but we say " + err.Error()
	case failed:
		return ""
	case wantErr != nil:
		return "we accept it, but Starlark says " + wantErr.Error()
	}
	syntax.Walk(got, func(n syntax.Node) bool { // Starlark groups a or b or c to the left
		if e, ok := n.(*syntax.BoolOp); ok && len(e.Values) > 2 {
			last := len(e.Values) - 1
			e.Values = []syntax.Expr{&syntax.BoolOp{Op: e.Op, Values: e.Values[:last]}, e.Values[last]}
		}
		return true
	})
	return difference(dump(got, false), dump(&syntax.File{Body: convertAll(want.Stmts, convertStmt)}, false))
}

func TestStarlarkAgreesWithItsOracle(t *testing.T) {
	valid := samples(t, "starlark.txt")
	for i, program := range mutate(append(valid, samples(t, "python.txt")...)) {
		if _, err := syntax.Parse("test.star", program, syntax.Starlark); i < len(valid) && err != nil {
			t.Errorf("sample %d is invalid: %v", i, err)
		}
		if problem := starlarkDisagreement(program); problem != "" {
			t.Errorf("%q: %s", program, problem)
		}
	}
}

func FuzzStarlark(f *testing.F) {
	for _, program := range samples(f, "starlark.txt") {
		f.Add(program)
	}
	f.Fuzz(func(t *testing.T, program string) {
		if problem := starlarkDisagreement(program); problem != "" {
			t.Error(problem)
		}
	})
}

func convertAll[From, To any](nodes []From, convert func(From) To) []To {
	var all []To
	for _, n := range nodes {
		all = append(all, convert(n))
	}
	return all
}

// convertOp returns the first operator, from the given one on, that is written as text.
func convertOp(text string, from syntax.Op) syntax.Op {
	for from.String() != text {
		from++
	}
	return from
}

func convertStmt(s oracle.Stmt) syntax.Stmt {
	switch s := s.(type) {
	case *oracle.AssignStmt:
		if op := s.Op.String(); op != "=" {
			return &syntax.AugAssign{Target: convert(s.LHS), Op: convertOp(op[:len(op)-1], 0), Value: convert(s.RHS)}
		}
		return &syntax.Assign{Targets: []syntax.Expr{convert(s.LHS)}, Value: convert(s.RHS)}
	case *oracle.BranchStmt:
		return map[oracle.Token]syntax.Stmt{oracle.PASS: &syntax.Pass{}, oracle.BREAK: &syntax.Break{}, oracle.CONTINUE: &syntax.Continue{}}[s.Token]
	case *oracle.DefStmt:
		return &syntax.FunctionDef{Name: s.Name.Name, Args: convertParams(s.Params), Body: convertAll(s.Body, convertStmt)}
	case *oracle.ForStmt:
		return &syntax.For{Target: convert(s.Vars), Iter: convert(s.X), Body: convertAll(s.Body, convertStmt)}
	case *oracle.WhileStmt:
		return &syntax.While{Test: convert(s.Cond), Body: convertAll(s.Body, convertStmt)}
	case *oracle.IfStmt:
		return &syntax.If{Test: convert(s.Cond), Body: convertAll(s.True, convertStmt), OrElse: convertAll(s.False, convertStmt)}
	case *oracle.ReturnStmt:
		return &syntax.Return{Value: convert(s.Result)}
	case *oracle.LoadStmt:
		load := &syntax.Load{Module: s.ModuleName()}
		for i, name := range s.From {
			load.Names = append(load.Names, &syntax.Alias{Name: name.Name})
			if s.To[i] != name {
				load.Names[i].AsName = s.To[i].Name
			}
		}
		return load
	}
	return &syntax.ExprStmt{Value: convert(s.(*oracle.ExprStmt).X)}
}

func convertParams(params []oracle.Expr) *syntax.Arguments {
	args := &syntax.Arguments{}
	starred := false
	for _, param := range params {
		var value syntax.Expr
		if optional, ok := param.(*oracle.BinaryExpr); ok {
			param, value = optional.X, convert(optional.Y)
		}
		star, _ := param.(*oracle.UnaryExpr)
		if star != nil {
			param = star.X
		}
		var arg *syntax.Arg
		if name, ok := param.(*oracle.Ident); ok {
			arg = &syntax.Arg{Arg: name.Name}
		}
		switch {
		case star != nil && star.Op == oracle.STAR:
			args.VarArg, starred = arg, true
		case star != nil:
			args.KwArg = arg
		case starred:
			args.KwOnlyArgs, args.KwDefaults = append(args.KwOnlyArgs, arg), append(args.KwDefaults, value)
		case value != nil:
			args.Args, args.Defaults = append(args.Args, arg), append(args.Defaults, value)
		default:
			args.Args = append(args.Args, arg)
		}
	}
	return args
}

func convert(e oracle.Expr) syntax.Expr {
	switch e := e.(type) {
	case *oracle.Ident:
		return &syntax.Name{ID: e.Name}
	case *oracle.Literal:
		if e.Token == oracle.BYTES {
			return &syntax.Constant{Value: syntax.Bytes(e.Value.(string))}
		} else if n, ok := e.Value.(*big.Int); ok && n.IsInt64() {
			return &syntax.Constant{Value: n.Int64()}
		}
		return &syntax.Constant{Value: e.Value}
	case *oracle.ParenExpr:
		return convert(e.X)
	case *oracle.UnaryExpr:
		return &syntax.UnaryOp{Op: convertOp(e.Op.String(), syntax.Invert), Operand: convert(e.X)}
	case *oracle.BinaryExpr:
		return convertBinary(convert(e.X), convertOp(e.Op.String(), 0), convert(e.Y))
	case *oracle.CondExpr:
		return &syntax.IfExp{Test: convert(e.Cond), Body: convert(e.True), OrElse: convert(e.False)}
	case *oracle.LambdaExpr:
		return &syntax.Lambda{Args: convertParams(e.Params), Body: convert(e.Body)}
	case *oracle.DotExpr:
		return &syntax.Attribute{Value: convert(e.X), Attr: e.Name.Name}
	case *oracle.IndexExpr:
		return &syntax.Subscript{Value: convert(e.X), Slice: convert(e.Y)}
	case *oracle.SliceExpr:
		return &syntax.Subscript{Value: convert(e.X), Slice: &syntax.Slice{Lower: convert(e.Lo), Upper: convert(e.Hi), Step: convert(e.Step)}}
	case *oracle.CallExpr:
		return convertCall(e)
	case *oracle.ListExpr:
		return &syntax.List{Elts: convertAll(e.List, convert)}
	case *oracle.TupleExpr:
		return &syntax.Tuple{Elts: convertAll(e.List, convert)}
	case *oracle.DictExpr:
		dict := &syntax.Dict{}
		for _, entry := range e.List {
			dict.Keys = append(dict.Keys, convert(entry.(*oracle.DictEntry).Key))
			dict.Values = append(dict.Values, convert(entry.(*oracle.DictEntry).Value))
		}
		return dict
	case *oracle.Comprehension:
		return convertComprehension(e)
	}
	return nil
}

func convertBinary(left syntax.Expr, op syntax.Op, right syntax.Expr) syntax.Expr {
	switch {
	case op >= syntax.Eq:
		return &syntax.Compare{Left: left, Ops: []syntax.Op{op}, Comparators: []syntax.Expr{right}}
	case op >= syntax.And:
		return &syntax.BoolOp{Op: op, Values: []syntax.Expr{left, right}}
	}
	return &syntax.BinOp{Left: left, Op: op, Right: right}
}

func convertCall(e *oracle.CallExpr) syntax.Expr {
	call := &syntax.Call{Func: convert(e.Fn)}
	for _, arg := range e.Args {
		named, _ := arg.(*oracle.BinaryExpr)
		star, _ := arg.(*oracle.UnaryExpr)
		switch {
		case named != nil && named.Op == oracle.EQ:
			call.Keywords = append(call.Keywords, &syntax.Keyword{Arg: named.X.(*oracle.Ident).Name, Value: convert(named.Y)})
		case star != nil && star.Op == oracle.STARSTAR:
			call.Keywords = append(call.Keywords, &syntax.Keyword{Value: convert(star.X)})
		case star != nil && star.Op == oracle.STAR:
			call.Args = append(call.Args, &syntax.Starred{Value: convert(star.X)})
		default:
			call.Args = append(call.Args, convert(arg))
		}
	}
	return call
}

func convertComprehension(e *oracle.Comprehension) syntax.Expr {
	var generators []*syntax.Comprehension
	for _, clause := range e.Clauses {
		if loop, ok := clause.(*oracle.ForClause); ok {
			generators = append(generators, &syntax.Comprehension{Target: convert(loop.Vars), Iter: convert(loop.X)})
		} else {
			last := generators[len(generators)-1]
			last.Ifs = append(last.Ifs, convert(clause.(*oracle.IfClause).Cond))
		}
	}
	if entry, ok := e.Body.(*oracle.DictEntry); ok {
		return &syntax.DictComp{Key: convert(entry.Key), Value: convert(entry.Value), Generators: generators}
	}
	return &syntax.ListComp{Elt: convert(e.Body), Generators: generators}
}
