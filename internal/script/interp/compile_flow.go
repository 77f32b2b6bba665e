package interp

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// This file compiles conditions, loops and exception handling.

// condition compiles a test that jumps if it gives when, and otherwise goes on. It returns the jumps.
func (c *compiler) condition(test syntax.Expr, when bool) []int32 {
	jumps, onward := c.branch(test, when, true)
	c.probe(test, false, when, jumps, onward)
	return jumps
}

func (c *compiler) probe(test syntax.Expr, part, when bool, jumps []int32, onward []edge) {
	p := conditionProbe{span: test.Extent(), part: part}
	for _, pc := range jumps {
		p.exits[flagIf(when)] = append(p.exits[flagIf(when)], edge{pc, true})
	}
	p.exits[flagIf(!when)] = onward
	c.conditions = append(c.conditions, p)
}

// branch is condition, and also returns the edges by which the code goes on. probed asks for a probe on each operand.
func (c *compiler) branch(test syntax.Expr, when, probed bool) (jumps []int32, onward []edge) {
	top := c.top
	defer func() { c.top = top }()
	switch e := test.(type) {
	case *syntax.BoolOp:
		return c.branchOnOperands(e, when, probed)
	case *syntax.Compare:
		return c.branchOnComparison(e, when)
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			return c.branch(e.Operand, !when, false)
		}
	}
	jumps = c.jumpIf(c.expr(test), when)
	return jumps, []edge{{jumps[0], false}}
}

func (c *compiler) branchOnOperands(e *syntax.BoolOp, when, probed bool) (jumps []int32, onward []edge) {
	var early []int32 // jumps that decide the test the other way
	operand := func(i int) {
		last, decisive := i == len(e.Values)-1, e.Op == syntax.Or
		if last {
			decisive = when
		}
		taken, on := c.branch(e.Values[i], decisive, probed)
		if _, nested := e.Values[i].(*syntax.BoolOp); probed && !nested {
			c.probe(e.Values[i], true, decisive, taken, on)
		}
		if decisive == when {
			jumps = append(jumps, taken...)
		} else {
			early = append(early, taken...)
		}
		onward = slices.Clone(on)
	}
	operand(0)
	c.conditionally(func() {
		for i := 1; i < len(e.Values); i++ {
			operand(i)
		}
	})
	return jumps, c.goOn(early, onward)
}

// goOn makes jumps go on to the next instruction, and adds them to the edges that do so.
func (c *compiler) goOn(jumps []int32, onward []edge) []edge {
	c.patch(jumps)
	for _, pc := range jumps {
		onward = append(onward, edge{pc, true})
	}
	return onward
}

// jumpIfCompare emits a jump that is taken if x op y gives when.
func (c *compiler) jumpIfCompare(op syntax.Op, x, y int32, when bool) []int32 {
	jump := c.emit(opJumpCompare, 0, x, y)
	jump.n, jump.flag = uint16(op), flagIf(when)
	if op <= syntax.GtE {
		jump.op, jump.flag = opJumpOrder, orderFlag(op, when)
	}
	return []int32{c.here() - 1}
}

func (c *compiler) branchOnComparison(e *syntax.Compare, when bool) (jumps []int32, onward []edge) {
	var early []int32
	x := c.expr(e.Left)
	link := func(i int) {
		y, last := c.comparand(e, i), i == len(e.Ops)-1
		if jump := c.jumpIfCompare(e.Ops[i], x, y, when && last); last || !when {
			jumps = append(jumps, jump...)
		} else {
			early = append(early, jump...)
		}
		x = y
	}
	link(0)
	c.conditionally(func() {
		for i := 1; i < len(e.Ops); i++ {
			link(i)
		}
	})
	return jumps, c.goOn(early, []edge{{c.here() - 1, false}})
}

func (c *compiler) ifStmt(s *syntax.If) {
	otherwise := c.condition(s.Test, false)
	c.conditionally(func() { c.block(s.Body) })
	if len(s.OrElse) == 0 {
		c.patch(otherwise)
		return
	}
	end := c.jump(opJump, 0, 0)
	c.patch(otherwise)
	c.conditionally(func() { c.clause(s.ElsePos, s.OrElse) })
	c.patch(end)
}

// clause compiles an else or a finally block, whose keyword's line runs when the block does.
func (c *compiler) clause(keyword syntax.Pos, body []syntax.Stmt) {
	if keyword.Line > 0 {
		c.lines = append(c.lines, lineProbe{c.here(), keyword.Line})
	}
	c.block(body)
}

// block is a loop or a protected region that the code being compiled is inside.
type block struct {
	isLoop            bool
	breaks, continues []int32
	locked            bool  // it is a for loop that may hold a lock
	register          int32 // of a for loop's state, or of a finally block; a value being returned waits in the next

	outside place   // the handlers around a protected region
	calls   []int32 // of its finally block
}

func (c *compiler) inBlock(b *block, compile func()) {
	if len(c.blocks) == maxBlocks {
		c.shared.budget.fail()
	}
	c.blocks = append(c.blocks, b)
	c.conditionally(compile)
	c.blocks = c.blocks[:len(c.blocks)-1]
}

// leave emits the way out of the blocks from the innermost to the given one, and then calls exit with where the operand is.
func (c *compiler) leave(outermost int, operand int32, exit func(operand int32)) {
	at := c.at
	for i := len(c.blocks) - 1; i >= outermost; i-- {
		switch b := c.blocks[i]; {
		case b.locked:
			c.emit(opForEnd, 0, b.register, 0)
		case !b.isLoop:
			c.at.handler, c.at.handling = b.outside.handler, b.outside.handling
			if operand >= 0 {
				c.move(b.register+1, operand)
				operand = b.register + 1
			}
			b.calls = append(b.calls, c.jump(opCallFinally, b.register, 0)...)
		}
	}
	exit(operand)
	c.at = at
}

func (c *compiler) leaveLoop(breaks bool) {
	i := len(c.blocks) - 1
	for !c.blocks[i].isLoop {
		i--
	}
	loop := c.blocks[i]
	if breaks {
		c.leave(i, -1, func(int32) { loop.breaks = append(loop.breaks, c.jump(opJump, 0, 0)...) })
	} else {
		c.leave(i+1, -1, func(int32) { loop.continues = append(loop.continues, c.jump(opJump, 0, 0)...) })
	}
}

func (c *compiler) whileStmt(s *syntax.While) {
	loop, index := &block{isLoop: true}, len(c.loops)
	c.loops = append(c.loops, whileLoop{from: c.here(), register: c.temps(1)})
	loop.continues = c.jump(opWhileBegin, c.loops[index].register, 0)
	body := c.here()
	c.inBlock(loop, func() { c.block(s.Body) })
	c.patch(loop.continues)
	c.conditionally(func() {
		c.patchTo(c.condition(s.Test, true), body)
		c.loops[index].to = c.here()
		c.clause(s.ElsePos, s.OrElse)
	})
	c.patch(loop.breaks)
}

// forLoop compiles a loop over an operand, and returns the jumps of its break statements.
func (c *compiler) forLoop(target syntax.Expr, iterable int32, at syntax.Pos, body func(loop *block)) []int32 {
	loop := &block{isLoop: true, register: c.temps(2), locked: c.isStarlark()}
	c.locate(at)
	loop.continues = c.jump(opForBegin, loop.register, iterable)
	first := c.here()
	var item int32
	c.inBlock(loop, func() {
		if v := c.plainLocal(target); v != nil {
			item = v.register
			c.markAssigned(v)
		} else {
			item = c.temps(1)
			c.assign(target, item)
		}
		body(loop)
	})
	c.patch(loop.continues)
	c.locate(at)
	c.emit(opForNext, first, loop.register, item)
	if loop.locked {
		c.emit(opForEnd, 0, loop.register, 0)
	}
	return loop.breaks
}

func (c *compiler) forStmt(s *syntax.For) {
	breaks := c.forLoop(s.Target, c.loopIterable(s.Target, s.Iter), s.Iter.Extent().From, func(*block) { c.block(s.Body) })
	c.conditionally(func() { c.clause(s.ElsePos, s.OrElse) })
	c.patch(breaks)
}

// protected compiles a body whose exceptions go to a new handler, and returns that for beginHandler.
func (c *compiler) protected(register int32, body func()) int32 {
	outside := c.at.handler
	c.handlers = append(c.handlers, handler{register: register, outerHandling: c.at.handling})
	h := int32(len(c.handlers))
	c.at.handler = h
	c.conditionally(body)
	c.at.handler = outside
	return h
}

// handle compiles the code that a handler jumps to.
func (c *compiler) handle(h int32, compile func()) {
	outside := c.at.handling
	c.handlers[h-1].target, c.at.handling = c.here(), h
	c.conditionally(compile)
	c.at.handling = outside
}

// finally compiles a body, and a cleanup that runs however the body ends. The cleanup gets the register that holds
// any exception, and returns the jumps by which it discards that.
func (c *compiler) finally(body func(), cleanup func(register int32) []int32) {
	region := &block{register: c.temps(2), outside: c.at}
	h := c.protected(region.register, func() { c.inBlock(region, body) })
	region.calls = append(region.calls, c.jump(opCallFinally, region.register, 0)...)
	end := c.jump(opJump, 0, 0)
	c.patch(region.calls)
	c.handle(h, func() {
		end = append(end, cleanup(region.register)...)
		c.emit(opEndFinally, 0, region.register, 0)
	})
	c.patch(end)
}

func (c *compiler) tryStmt(s *syntax.Try) {
	if len(s.FinalBody) == 0 {
		c.tryExcept(s)
		return
	}
	c.finally(func() { c.tryExcept(s) }, func(int32) []int32 {
		c.clause(s.FinallyPos, s.FinalBody)
		return nil
	})
}

func (c *compiler) tryExcept(s *syntax.Try) {
	if len(s.Handlers) == 0 {
		c.block(s.Body)
		return
	}
	exception := c.temps(1)
	h := c.protected(exception, func() { c.block(s.Body) })
	c.conditionally(func() { c.clause(s.ElsePos, s.OrElse) })
	end := c.jump(opJump, 0, 0)
	c.handle(h, func() {
		for _, clause := range s.Handlers {
			var next []int32
			if clause.Type != nil {
				matches := c.exprInTemp(clause.Type)
				c.intrinsic(exceptionMatches, matches, exception, matches)
				next = c.jumpIf(matches, false)
			}
			c.top = exception + 1
			c.lines = append(c.lines, lineProbe{c.here(), clause.From.Line})
			c.conditionally(func() { c.exceptBody(clause, exception) })
			end = append(end, c.jump(opJump, 0, 0)...)
			c.patch(next)
		}
		c.emit(opEndFinally, 0, exception, 0)
	})
	c.patch(end)
}

func (c *compiler) exceptBody(clause *syntax.ExceptHandler, exception int32) {
	if clause.Name == "" {
		c.block(clause.Body)
		return
	}
	c.storeName(clause.Name, exception)
	c.finally(func() { c.block(clause.Body) }, func(int32) []int32 {
		c.storeName(clause.Name, c.constant(unsetConstant{}))
		return nil
	})
}

func (c *compiler) with(items []*syntax.WithItem, body []syntax.Stmt) {
	if len(items) == 0 {
		c.block(body)
		return
	}
	item := items[0]
	manager, value := c.exprInTemp(item.ContextExpr), c.temps(1)
	c.intrinsic(enterContext, value, manager)
	c.finally(func() {
		if item.OptionalVars != nil {
			c.assign(item.OptionalVars, value)
		}
		c.with(items[1:], body)
	}, func(exception int32) []int32 {
		c.locate(item.From)
		c.intrinsic(exitContext, value, manager, exception)
		return c.jumpIf(value, true)
	})
}
