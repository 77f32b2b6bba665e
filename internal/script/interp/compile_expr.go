package interp

import (
	"fmt"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// maxInRegisters is how many items of a display or a call are gathered in registers. More are appended one by one.
const maxInRegisters = 64

// expr compiles an expression, and returns its operand: a constant, a variable's register or a new temporary.
func (c *compiler) expr(e syntax.Expr) int32 {
	if literal, ok := foldLiteral(e); ok {
		return c.constant(literal)
	}
	if v := c.plainLocal(e); v != nil && !v.volatile {
		c.locate(e.Extent().From)
		c.checkBound(v)
		return v.register
	}
	return c.exprInTemp(e)
}

func (c *compiler) exprInTemp(e syntax.Expr) int32 {
	dest := c.temps(1)
	c.exprTo(e, dest)
	return dest
}

// exprOr is expr for an optional part of a statement.
func (c *compiler) exprOr(e syntax.Expr, absent any) int32 {
	if e == nil {
		return c.constant(absent)
	}
	return c.expr(e)
}

// foldLiteral returns the value of a literal or of a negated number.
func foldLiteral(e syntax.Expr) (any, bool) {
	switch e := e.(type) {
	case *syntax.Constant:
		return e.Value, true
	case *syntax.UnaryOp:
		if l, ok := e.Operand.(*syntax.Constant); ok && e.Op == syntax.USub {
			if n, ok := l.Value.(int64); ok && n != math.MinInt64 {
				return -n, true
			} else if x, ok := l.Value.(float64); ok {
				return -x, true
			}
		}
	}
	return nil, false
}

// exprTo compiles an expression into a register, which only the last instruction on each path writes. So the
// register may be a variable that the expression reads.
func (c *compiler) exprTo(expr syntax.Expr, dest int32) {
	top := c.top
	c.locate(expr.Extent().From)
	switch e := expr.(type) {
	case *syntax.Constant:
		c.move(dest, c.constant(e.Value))
	case *syntax.Name:
		if c.inClassNamespace(c.scope.mangle(e.ID)) {
			found := c.temps(1)
			c.loadName(e.ID, found)
			c.move(dest, found)
		} else {
			c.readName(e, dest)
		}
	case *syntax.NamedExpr:
		value := c.exprInTemp(e.Value)
		c.storeName(e.Target.ID, value)
		c.move(dest, value)
	case *syntax.BinOp:
		x, y := c.expr(e.Left), c.expr(e.Right)
		c.locate(e.OpPos)
		c.binary(e.Op, dest, x, y)
	case *syntax.UnaryOp:
		c.unary(e, dest)
	case *syntax.BoolOp:
		c.shortCircuit(e, dest)
	case *syntax.Compare:
		c.compare(e, dest)
	case *syntax.IfExp:
		otherwise := c.condition(e.Test, false)
		c.conditionally(func() { c.exprTo(e.Body, dest) })
		end := c.jump(opJump, 0, 0)
		c.patch(otherwise)
		c.conditionally(func() { c.exprTo(e.OrElse, dest) })
		c.patch(end)
	case *syntax.Attribute:
		owner := c.expr(e.Value)
		c.locate(e.Dot)
		c.emit(opGetAttr, dest, owner, c.site(e.Attr))
	case *syntax.Subscript:
		if slice, ok := e.Slice.(*syntax.Slice); ok {
			parts := []int32{c.exprInTemp(e.Value), c.exprOr(slice.Lower, nil), c.exprOr(slice.Upper, nil), c.exprOr(slice.Step, nil)}
			c.locate(e.Open)
			c.intrinsic(getSlice, dest, parts...)
			break
		}
		owner, key := c.expr(e.Value), c.expr(e.Slice)
		c.locate(e.Open)
		c.emit(opGetItem, dest, owner, key)
	case *syntax.Slice:
		c.intrinsic(makeSlice, dest, c.exprOr(e.Lower, nil), c.exprOr(e.Upper, nil), c.exprOr(e.Step, nil))
	case *syntax.Call:
		c.call(e, dest)
	case *syntax.Lambda:
		name := "<lambda>"
		if c.isStarlark() {
			name = "lambda"
		}
		c.function(e, name, e.Args, dest, func(inner *compiler) { inner.emit(opReturn, 0, inner.expr(e.Body), 0) })
	case *syntax.Yield:
		c.emit(opYield, dest, c.exprOr(e.Value, nil), 0)
	case *syntax.YieldFrom:
		state := c.temps(2)
		c.intrinsic(getIterator, state, c.expr(e.Value))
		c.move(state+1, c.constant(nil))
		c.emit(opYieldFrom, dest, state, 0)
	default:
		c.display(expr, dest)
	}
	c.top = top
}

var binaryOpcodes = map[syntax.Op]opcode{
	syntax.Add: opAdd, syntax.Sub: opSub, syntax.Mult: opMul, syntax.Div: opDiv, syntax.FloorDiv: opFloorDiv, syntax.Mod: opMod,
}

func (c *compiler) binary(op syntax.Op, dest, x, y int32) *instruction {
	opcode, fast := binaryOpcodes[op]
	if !fast {
		opcode = opBinary
	}
	i := c.emit(opcode, dest, x, y)
	i.n = uint16(op)
	return i
}

func (c *compiler) unary(e *syntax.UnaryOp, dest int32) {
	if literal, ok := foldLiteral(e); ok {
		c.move(dest, c.constant(literal))
		return
	}
	operand := c.expr(e.Operand)
	c.locate(e.From)
	c.emit(opUnary, dest, operand, 0).n = uint16(e.Op)
}

func (c *compiler) shortCircuit(e *syntax.BoolOp, dest int32) {
	var end []int32
	value := c.exprInTemp(e.Values[0])
	c.conditionally(func() {
		for _, next := range e.Values[1:] {
			end = append(end, c.jumpIf(value, e.Op == syntax.Or)...)
			c.exprTo(next, value)
		}
	})
	c.patch(end)
	c.move(dest, value)
}

func (c *compiler) compare(e *syntax.Compare, dest int32) {
	var end []int32
	result := dest
	if len(e.Ops) > 1 {
		result = c.temps(1)
	}
	x := c.expr(e.Left)
	c.conditionally(func() {
		for i, op := range e.Ops {
			if i > 0 {
				end = append(end, c.jumpIf(result, false)...)
			}
			y := c.comparand(e, i)
			c.emit(opCompare, result, x, y).n = uint16(op)
			x = y
		}
	})
	c.patch(end)
	c.move(dest, result)
}

// comparand compiles the right side of a comparison.
func (c *compiler) comparand(e *syntax.Compare, i int) int32 {
	defer c.locate(e.OpPos)
	if (e.Ops[i] == syntax.In || e.Ops[i] == syntax.NotIn) && i == len(e.Ops)-1 {
		return c.iterable(e.Comparators[i], 1)
	}
	return c.expr(e.Comparators[i])
}

// iterable compiles an expression that is only searched, looped over or unpacked, to the given depth. The script never
// holds it, so a display of literals can be a constant tuple.
func (c *compiler) iterable(e syntax.Expr, depth int) int32 {
	if v := c.foldDisplay(e, depth); v.IsSet() {
		return c.constant(v)
	}
	return c.expr(e)
}

func (c *compiler) foldDisplay(e syntax.Expr, depth int) Value {
	items, isDisplay := elementsOf(e)
	if !isDisplay || depth == 0 {
		return Value{}
	}
	tuple := new(Tuple)
	for _, item := range items {
		v := c.foldDisplay(item, depth-1)
		if literal, ok := foldLiteral(item); ok {
			v = c.literalValue(literal)
		} else if !v.IsSet() {
			return v
		}
		tuple.Items = append(tuple.Items, v)
	}
	return Of(tuple)
}

// loopIterable compiles what a for clause goes through.
func (c *compiler) loopIterable(target, iterable syntax.Expr) int32 {
	if _, unpacks := elementsOf(target); unpacks {
		return c.iterable(iterable, 2)
	}
	return c.iterable(iterable, 1)
}

func elementsOf(e syntax.Expr) ([]syntax.Expr, bool) {
	switch e := e.(type) {
	case *syntax.Tuple:
		return e.Elts, true
	case *syntax.List:
		return e.Elts, true
	}
	return nil, false
}

func isStarred(e syntax.Expr) bool {
	_, starred := e.(*syntax.Starred)
	return starred
}

// inRow compiles expressions into consecutive new registers, and returns the first.
func (c *compiler) inRow(exprs []syntax.Expr) int32 {
	first := c.top
	for _, e := range exprs {
		c.exprInTemp(e)
	}
	return first
}

func (c *compiler) display(expr syntax.Expr, dest int32) {
	switch e := expr.(type) {
	case *syntax.List:
		c.sequence(opList, e.Elts, dest)
	case *syntax.Tuple:
		c.sequence(opTuple, e.Elts, dest)
	case *syntax.Set:
		items := c.temps(1)
		c.sequence(opList, e.Elts, items)
		c.intrinsic(makeSet, dest, items)
	case *syntax.Dict:
		c.dict(e, dest)
	case *syntax.JoinedStr:
		c.joinedStr(e, dest)
	case *syntax.ListComp, *syntax.SetComp, *syntax.DictComp:
		c.comprehension(e, dest)
	case *syntax.GeneratorExp:
		c.generatorExp(e, dest)
	default:
		panic(&syntax.Error{Pos: expr.Extent().From, Kind: syntax.Misplaced, Msg: "can't use starred expression here"})
	}
}

func (c *compiler) sequence(op opcode, items []syntax.Expr, dest int32) {
	if len(items) <= maxInRegisters && !slices.ContainsFunc(items, isStarred) {
		c.emit(op, dest, c.inRow(items), int32(len(items)))
		return
	}
	list := c.temps(1)
	c.emit(opList, list, 0, 0)
	for _, item := range items {
		c.addToList(list, item)
	}
	if op == opTuple {
		c.intrinsic(makeTuple, dest, list)
	} else {
		c.move(dest, list)
	}
}

func (c *compiler) addToList(list int32, item syntax.Expr) {
	top := c.top
	if starred, ok := item.(*syntax.Starred); ok {
		c.effect(extendList, list, c.expr(starred.Value))
	} else {
		c.emit(opAppend, list, c.expr(item), 0)
	}
	c.top = top
}

func (c *compiler) dict(e *syntax.Dict, dest int32) {
	dict := c.temps(1)
	c.intrinsic(makeDict, dict)
	for i, key := range e.Keys {
		if key == nil {
			c.effect(mergeDict, dict, c.exprInTemp(e.Values[i]))
		} else {
			k, v := c.exprInTemp(key), c.exprInTemp(e.Values[i])
			c.locate(key.Extent().From)
			c.effect(addEntry, dict, k, v)
		}
		c.top = dict + 1
	}
	c.move(dest, dict)
}

func (c *compiler) joinedStr(e *syntax.JoinedStr, dest int32) {
	var parts []int32
	for _, part := range e.Values {
		field, ok := part.(*syntax.FormattedValue)
		if !ok {
			parts = append(parts, c.exprInTemp(part))
			continue
		}
		value := c.exprInTemp(field.Value)
		if field.Conversion > 0 {
			c.intrinsic(convertField, value, value, c.constant(int(field.Conversion)))
		}
		if field.FormatSpec == nil {
			c.intrinsic(formatField, value, value)
		} else {
			c.intrinsic(formatField, value, value, c.exprInTemp(field.FormatSpec))
		}
		c.top = value + 1
		parts = append(parts, value)
	}
	c.intrinsic(joinFields, dest, parts...)
}

func (c *compiler) call(e *syntax.Call, dest int32) {
	spreads := slices.ContainsFunc(e.Args, isStarred) || slices.ContainsFunc(e.Keywords, func(k *syntax.Keyword) bool { return k.Arg == "" })
	function := c.temps(1)
	method, isMethod := e.Func.(*syntax.Attribute)
	if isMethod {
		c.temps(1)
		op, owner := opLoadMethod, method.Value
		if call, ok := owner.(*syntax.Call); ok && len(call.Args)+len(call.Keywords) == 0 {
			if name, ok := call.Func.(*syntax.Name); ok && name.ID == "super" {
				op, owner = opLoadSuperMethod, name
			}
		}
		receiver := c.expr(owner)
		c.locate(method.Dot)
		c.emit(op, function, receiver, c.site(method.Attr))
		c.top = function + 2
	} else {
		c.exprTo(e.Func, function)
	}
	if spreads || len(e.Args)+len(e.Keywords) > maxInRegisters {
		if isMethod {
			c.intrinsic(bindMethod, function, function, function+1)
			c.top = function + 1
		}
		c.spreadCall(callSpread, e.Args, e.Keywords, e.Open, dest)
		return
	}
	c.inRow(e.Args)
	var names []string
	for _, keyword := range e.Keywords {
		c.exprInTemp(keyword.Value)
		names = append(names, keyword.Arg)
	}
	c.locate(e.Open)
	i := c.emit(opCall, dest, function, 0)
	i.n, i.flag = uint16(len(e.Args)+len(names)), flagIf(isMethod)
	if names != nil {
		c.keywordLists = append(c.keywordLists, names)
		i.c = int32(len(c.keywordLists))
	}
}

// spreadCall gathers arguments in a list and a dict, and emits an intrinsic on the last temporary and those two.
func (c *compiler) spreadCall(which intrinsic, args []syntax.Expr, keywords []*syntax.Keyword, at syntax.Pos, dest int32) {
	list := c.temps(2)
	function, dict := list-1, list+1
	c.emit(opList, list, 0, 0)
	c.intrinsic(makeDict, dict)
	var order []syntax.Node
	for _, arg := range args {
		order = append(order, arg)
	}
	for _, keyword := range keywords {
		order = append(order, keyword)
	}
	if c.isStarlark() { // Python puts off the keywords that come before a *argument
		slices.SortStableFunc(order, func(a, b syntax.Node) int {
			return int(flagIf(b.Extent().From.Before(a.Extent().From))) - int(flagIf(a.Extent().From.Before(b.Extent().From)))
		})
	}
	for _, node := range order {
		if starred, ok := node.(*syntax.Starred); ok && len(args) == 1 && which == callSpread {
			c.effect(extendList, list, c.expr(starred.Value), function)
		} else if keyword, ok := node.(*syntax.Keyword); !ok {
			c.addToList(list, node.(syntax.Expr))
		} else if keyword.Arg == "" {
			c.effect(addKeywords, function, dict, c.expr(keyword.Value))
		} else {
			c.effect(addKeywords, function, dict, c.expr(keyword.Value), c.constant(keyword.Arg))
		}
		c.top = dict + 1
	}
	c.locate(at)
	c.intrinsic(which, dest, function, list, dict)
}

// unparse returns the text of an annotation.
func unparse(expr syntax.Expr) string {
	switch e := expr.(type) {
	case *syntax.Name:
		return e.ID
	case *syntax.Attribute:
		return unparse(e.Value) + "." + e.Attr
	case *syntax.Subscript:
		return unparse(e.Value) + "[" + unparse(e.Slice) + "]"
	case *syntax.BinOp:
		return unparse(e.Left) + " " + e.Op.String() + " " + unparse(e.Right)
	case *syntax.List:
		return "[" + unparse(&syntax.Tuple{Elts: e.Elts}) + "]"
	case *syntax.Tuple:
		text := ""
		for i, item := range e.Elts {
			if i > 0 {
				text += ", "
			}
			text += unparse(item)
		}
		return text
	case *syntax.Constant:
		switch l := e.Value.(type) {
		case nil:
			return "None"
		case syntax.Ellipsis:
			return "..."
		case string:
			return "'" + l + "'"
		case int64:
			return fmt.Sprint(l)
		}
	}
	panic(&syntax.Error{Pos: expr.Extent().From, Kind: syntax.Unsupported, Msg: "this kind of annotation is not supported", Remedy: "Write it in quotes."})
}
