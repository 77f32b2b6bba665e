package interp

// Generator is a call of a generator function, which can be suspended.
type Generator struct {
	function *Function
	regs     []Value // nil once it has finished
	pc       int32   // of the yield at which it waits
	started  bool
	running  bool
}

// GeneratorType is the type of generators.
var GeneratorType = NewType("builtins.generator", nil)

// Type implements Object.
func (*Generator) Type() *Type { return GeneratorType }

// State implements Object. The registers depend on the compiler, so [Interp.Keep] lets no waiting generator into a stored snapshot.
func (g *Generator) State(c *Codec) {
	Pointer(c, &g.function)
	c.Bool(&g.started)
	if c.mode == hashing {
		return
	}
	pc := int(g.pc)
	c.Int(&pc)
	c.optionals(&g.regs)
	if !c.Decoding() {
		return
	}
	g.pc = int32(pc)
	if len(g.regs) == 0 {
		g.regs = nil
		return
	}
	c.AfterDecoding(func() {
		code := g.function.code
		c.Check(code.isGenerator && len(g.regs) == code.registers && (g.started || g.pc == 0))
		c.Check(!g.started || code.instructions[g.pc].op == opYield || code.instructions[g.pc].op == opYieldFrom)
	})
}

// resume sends a value or throws an exception. It returns what the generator yields, or else what it returns.
func (g *Generator) resume(in *Interp, sent Value, thrown *Exception) (result Value, yielded bool) {
	switch {
	case g.running:
		in.Raise(ValueError, "generator already executing")
	case (g.regs == nil || !g.started) && thrown != nil:
		g.regs = nil
		panic(thrown)
	case g.regs == nil:
		return None, false
	case !g.started && !sent.IsNone():
		in.Raise(TypeError, "can't send non-None value to a just-started generator")
	}
	in.steps -= callSteps
	saved := in.checkpoint()
	f := in.enterFrame(g.function, g.regs, g.pc)
	g.running = true
	failure := protect(func() { result = g.run(in, f, sent, thrown) })
	g.running, g.started, g.pc = false, true, f.pc
	op := f.code.instructions[f.pc].op
	if yielded = failure == nil && (op == opYield || op == opYieldFrom); !yielded {
		g.regs = nil
	}
	if e, ok := failure.(*Exception); ok && in.IsInstance(e.Value(), StopIteration) {
		in.unwind(&saved)
		wrapped := in.NewException(RuntimeError, "generator raised StopIteration")
		wrapped.cause, wrapped.context, wrapped.suppress, wrapped.stack = e.Value(), e.Value(), true, e.stack
		failure = wrapped
	}
	if failure != nil {
		panic(failure)
	}
	in.unwind(&saved)
	return result, yielded
}

func (g *Generator) run(in *Interp, f *frame, sent Value, thrown *Exception) Value {
	if at := &f.code.instructions[f.pc]; g.started && at.op == opYieldFrom && thrown == nil {
		f.regs[at.b+1] = sent
	} else if g.started && at.op == opYieldFrom {
		var result Value
		var yielded bool
		inner := thrown
		thrown = in.Catch(BaseException, func() { result, yielded = in.throwInto(f.regs[at.b], inner) })
		if thrown == nil && yielded {
			return result
		} else if thrown == nil {
			f.regs[at.a] = result
			f.pc++
		}
	} else if g.started && thrown == nil {
		f.regs[at.a] = sent
		f.pc++
	}
	if f.code.handlers == nil && thrown == nil {
		return in.execute(f)
	}
	return in.executeHandling(f, thrown)
}

func (g *Generator) isDelegating() bool {
	return g.started && g.regs != nil && g.function.code.instructions[g.pc].op == opYieldFrom
}

// sendTo takes one step of a yield from.
func (in *Interp) sendTo(iterator, sent Value) (result Value, yielded bool) {
	if g, ok := iterator.Object().(*Generator); ok {
		in.Step(callSteps)
		return g.resume(in, sent, nil)
	}
	if !sent.IsNone() {
		return in.catchStop(func() Value { return in.CallMethod(iterator, "send", sent) })
	}
	in.lastStop = nil
	if item := in.Next(iterator); item.IsSet() {
		return item, true
	}
	return in.stopValue(in.lastStop), false
}

// throwInto passes an exception on to the iterator of a yield from.
func (in *Interp) throwInto(iterator Value, e *Exception) (result Value, yielded bool) {
	if in.IsInstance(e.Value(), GeneratorExit) {
		if closeMethod := in.FindAttr(iterator, "close"); closeMethod.IsSet() {
			in.Call(closeMethod)
		}
		panic(e)
	}
	if g, ok := iterator.Object().(*Generator); ok {
		return g.resume(in, None, e)
	}
	throw := in.FindAttr(iterator, "throw")
	if !throw.IsSet() {
		panic(e)
	}
	return in.catchStop(func() Value { return in.Call(throw, e.Value()) })
}

func (in *Interp) catchStop(step func() Value) (result Value, yielded bool) {
	if e := in.Catch(StopIteration, func() { result = step() }); e != nil {
		return in.stopValue(e), false
	}
	return result, true
}

func (in *Interp) stopValue(e *Exception) Value {
	if e == nil {
		return None
	}
	return in.GetAttr(e.Value(), "value")
}

// item returns what a generator yields, or an unset Value if it has returned.
func (g *Generator) item(in *Interp, sent Value, thrown *Exception) Value {
	result, yielded := g.resume(in, sent, thrown)
	if yielded {
		return result
	}
	in.lastStop = nil
	if !result.IsNone() {
		in.lastStop = in.NewExceptionOf(StopIteration, result)
	}
	return Value{}
}

func init() {
	Register[Generator]("generator")
	self := func(v Value) *Generator { return v.Object().(*Generator) }
	GeneratorType.Define(Slots{
		Repr: func(in *Interp, v Value) string {
			return "<generator object " + self(v).function.code.qualname + " at " + in.Address(v) + ">"
		},
		Next: func(in *Interp, v Value) Value { return self(v).item(in, None, nil) },
	})
	GeneratorType.Method("send(value, /)", func(in *Interp, a []Value) Value { return in.itemOrStop(self(a[0]).item(in, a[1], nil)) })
	GeneratorType.Method("throw(exception, value=None, traceback=None, /)", func(in *Interp, a []Value) Value {
		exception := a[1]
		if AsException(a[2]) != nil {
			exception = a[2]
		} else if a[2].Given() {
			exception = in.Call(exception, a[2])
		}
		if t, _ := exception.Object().(*Type); t == nil && AsException(exception) == nil && self(a[0]).isDelegating() {
			in.Refuse("throwing what is no exception into a yield from", "Throw an exception, or use send.")
		}
		e := in.exceptionFrom(exception, "exceptions")
		e.stack = in.CallStack()
		return in.itemOrStop(self(a[0]).item(in, None, e))
	})
	GeneratorType.Method("close()", func(in *Interp, a []Value) Value {
		var yielded bool
		in.Step(raiseSteps)
		in.Catch(GeneratorExit, func() { _, yielded = self(a[0]).resume(in, None, in.NewExceptionOf(GeneratorExit)) })
		if yielded {
			in.Raise(RuntimeError, "generator ignored GeneratorExit")
		}
		return None
	})
	GeneratorType.Property("__name__", func(in *Interp, v Value) Value { return in.NewStr(self(v).function.code.name) }, nil)
	GeneratorType.Unsupported = "__qualname__ gi_code gi_frame gi_running gi_suspended gi_yieldfrom"
}
