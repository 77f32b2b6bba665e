package interp

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// executeSlowly runs an instruction that execute has left. pc is the next one's, and it returns where to go on.
func (in *Interp) executeSlowly(f *frame, i *instruction, o operands, pc int32) int32 {
	taken := false
	switch i.op {
	case opCheck, opLoadCell:
		in.raiseUnbound(f, i)
	case opLoadGlobal:
		*o.reg(i.a) = in.loadGlobal(f.function.module, i.b)
	case opMakeCell:
		in.Alloc(ObjectSize)
		made := new(cell)
		if i.flag != 0 {
			made.value = *o.reg(i.a)
		}
		*o.reg(i.a) = Of(made)
	case opStoreCell:
		o.reg(i.a).Object().(*cell).value = o.get(i.b)

	case opAdd, opSub, opMul, opDiv, opFloorDiv, opMod, opBinary:
		*o.reg(i.a) = in.arithmetic(syntax.Op(i.n), o.get(i.b), o.get(i.c), i.flag != 0)
	case opCompare:
		*o.reg(i.a) = in.compare(syntax.Op(i.n), o.get(i.b), o.get(i.c))
	case opUnary:
		*o.reg(i.a) = in.unary(syntax.Op(i.n), o.get(i.b))

	case opJumpIf:
		taken = in.Truth(o.get(i.b)) == (i.flag != 0)
	case opJumpOrder, opJumpCompare:
		taken = in.Truth(in.compare(syntax.Op(i.n), o.get(i.b), o.get(i.c))) == (i.flag&1 != 0)
	case opJumpIfSet:
		taken = o.reg(i.b).IsSet()

	case opLoadSuperMethod:
		*o.reg(i.a), *o.reg(i.a + 1) = in.superMethodAt(f, i.c, o.get(i.b))

	case opList:
		*o.reg(i.a) = in.NewList(copyValues(f.regs[i.b : i.b+i.c])...)
	case opTuple:
		*o.reg(i.a) = in.tupleOf(f.regs[i.b : i.b+i.c])
	case opAppend:
		o.reg(i.a).Object().(*List).Append(in, o.get(i.b))
	case opUnpack:
		targets, v := f.regs[i.a:i.a+i.c], o.get(i.b)
		if items := itemsOf(v); len(items) == len(targets) && len(items) > 0 {
			for n, item := range items { //nolint:staticcheck // quicker than copy for a few values
				targets[n] = item
			}
		} else {
			in.unpack(targets, v)
		}

	case opForBegin:
		in.beginFor(o.reg(i.b), o.reg(i.b+1), o.get(i.c))
		taken = true
	case opForNext:
		cursor := o.reg(i.b + 1).Int64()
		item := in.advanceLoop(*o.reg(i.b), &cursor)
		if taken = item.IsSet(); taken {
			*o.reg(i.c) = item
		}
		if o.reg(i.b + 1).IsInt() {
			*o.reg(i.b + 1) = Int64(cursor)
		}
	case opForEnd:
		if lock := lockOf(*o.reg(i.b), *o.reg(i.b + 1)); lock != nil && *lock > 0 {
			*lock--
		}
	case opWhileBegin:
		*o.reg(i.b) = Int64(in.steps)
		taken = true

	case opCallFinally:
		*o.reg(i.b) = Int(int(pc))
		taken = true
	case opEndFinally:
		if e := AsException(*o.reg(i.b)); e != nil {
			in.Step(raiseSteps)
			panic(e)
		}
		back := o.reg(i.b).Int64()
		_ = f.code.instructions[back] // a damaged snapshot could hold any number
		return int32(back)

	case opFunction:
		*o.reg(i.a) = in.newFunction(f, f.code.children[i.c], f.regs[i.b:i.b+int32(i.n)])
	case opIntrinsic:
		*o.reg(i.a) = in.intrinsic(intrinsic(i.n), f.regs[i.b:i.b+i.c])
	}
	if taken {
		return i.a
	}
	return pc
}

func (in *Interp) raiseUnbound(f *frame, i *instruction) {
	name := f.code.unbound[f.pc]
	if i.op == opLoadCell && int(i.b) >= f.code.firstFree {
		in.raiseNameError(NameError, name, "cannot access free variable '%s' where it is not associated with a value in enclosing scope")
	}
	in.raiseNameError(UnboundLocalError, name, "cannot access local variable '%s' where it is not associated with a value")
}

func (in *Interp) arithmetic(op syntax.Op, x, y Value, inPlace bool) Value {
	if x.IsInt() && y.IsInt() {
		switch op {
		case syntax.Mult:
			if product, fits := multiply(x.Int64(), y.Int64()); fits {
				return Int64(product)
			}
		case syntax.BitAnd:
			return Int64(x.Int64() & y.Int64())
		case syntax.BitOr:
			return Int64(x.Int64() | y.Int64())
		case syntax.BitXor:
			return Int64(x.Int64() ^ y.Int64())
		}
	}
	if a, b, ok := in.twoStrs(x, y); ok && op == syntax.Add {
		in.steps -= 2
		return in.concatStrs(a, b)
	}
	if inPlace {
		return in.InPlace(op, x, y)
	}
	return in.Binary(op, x, y)
}

// twoStrs returns two operands, if both are Python's strs.
func (in *Interp) twoStrs(x, y Value) (a, b *Str, ok bool) {
	a, okA := x.Object().(*Str)
	b, okB := y.Object().(*Str)
	return a, b, okA && okB && !in.dialect.ByteStrings
}

func (in *Interp) compare(op syntax.Op, x, y Value) Value {
	if op > syntax.GtE {
		if sub, s, ok := in.twoStrs(x, y); ok && op >= syntax.In {
			return Bool(in.findText(s.Text, sub.Text) >= 0 == (op == syntax.In))
		}
		return in.Compare(op, x, y)
	}
	if a, b, ok := exactFloats(x, y); ok {
		return Bool(Holds(op, int(flagIf(a > b))-int(flagIf(a < b))))
	}
	if _, ok := x.Object().(*Str); ok && op <= syntax.NotEq {
		if _, ok := y.Object().(*Str); ok {
			return Bool(in.Equal(x, y) == (op == syntax.Eq))
		}
	}
	in.steps -= 2
	return in.Compare(op, x, y)
}

func (in *Interp) unary(op syntax.Op, v Value) Value {
	switch {
	case op == syntax.Not:
		return Bool(!in.Truth(v))
	case op == syntax.USub && v.IsFloat():
		return Float(-v.Float64())
	case op == syntax.USub && v.IsInt() && v.bits != 1<<63:
		return Int64(-v.Int64())
	}
	return in.Unary(op, v)
}

func itemsOf(v Value) []Value {
	switch o := v.Object().(type) {
	case *Tuple:
		return o.Items
	case *List:
		return o.Items
	}
	return nil
}

func copyValues(values []Value) []Value {
	copied := make([]Value, len(values))
	copy(copied, values)
	return copied
}

// tupleOf copies items. A pair, which is what most tuples are, takes one allocation.
func (in *Interp) tupleOf(items []Value) Value {
	if len(items) == 2 {
		return in.newPair(items[0], items[1])
	}
	return in.NewTuple(copyValues(items)...)
}

func (in *Interp) getItem(v, key Value) Value {
	if dict, ok := v.Object().(*Dict); ok {
		in.steps -= 2
		if item := dict.Get(in, key); item.IsSet() {
			return item
		}
	} else if items := itemsOf(v); key.IsInt() && key.bits+uint64(len(items)) < 2*uint64(len(items)) {
		if key.Int64() < 0 {
			return items[len(items)+int(key.Int64())]
		}
		return items[key.bits]
	} else if s, ok := v.Object().(*Str); ok && key.IsInt() && key.bits < uint64(s.Len) && !in.dialect.ByteStrings {
		in.steps--
		return s.view().character(in, int(key.bits))
	}
	in.steps -= 2
	return in.GetItem(v, key)
}

// getSlice returns v[start:stop:step]. A str needs no Slice on the heap.
func (in *Interp) getSlice(v, start, stop, step Value) Value {
	if s, ok := v.Object().(*Str); ok && !in.dialect.ByteStrings {
		in.steps -= 4
		first, stride, count := (&Slice{start, stop, step}).Indices(in, s.Len)
		return s.view().slice(in, first, stride, count)
	}
	in.Alloc(ObjectSize)
	return in.getItem(v, Of(&Slice{start, stop, step}))
}

// beginFor sets the two registers of a for loop. If the loop has an iterator, it needs no cursor, and that
// register holds the iterable for opForEnd.
func (in *Interp) beginFor(source, cursor *Value, iterable Value) {
	*source = in.beginLoop(iterable)
	*cursor = Int(0)
	if !in.dialect.LocksInLoops {
		return
	}
	if *source != iterable {
		*cursor = iterable
	}
	if lock := lockOf(*source, *cursor); lock != nil && *lock >= 0 {
		*lock++
	}
}

func lockOf(source, cursor Value) *Lock {
	if list, ok := source.Object().(*List); ok {
		return &list.Lock
	}
	switch o := cursor.Object().(type) {
	case *Dict:
		return &o.Lock
	case *Set:
		return &o.Lock
	}
	return nil
}

func (in *Interp) getAttrAt(module *Module, site int32, v Value) Value {
	name := module.file.siteNames[site]
	return in.readMember(in.member(&module.sites[site], v, name), v, name)
}

func (in *Interp) setAttrAt(module *Module, site int32, v, value Value) {
	name := module.file.siteNames[site]
	in.writeMember(in.member(&module.sites[site], v, name), v, name, value)
}

// methodAt returns a function and its receiver without binding them, or any other attribute and an unset Value.
func (in *Interp) methodAt(module *Module, site int32, v Value) (attr, receiver Value) {
	name := module.file.siteNames[site]
	m := in.member(&module.sites[site], v, name)
	if m.read == asMethod {
		return *m.cell, v
	}
	return in.readMember(m, v, name), Value{}
}

// superMethodAt is methodAt for super(), without making that object.
func (in *Interp) superMethodAt(f *frame, site int32, super Value) (attr, receiver Value) {
	module := f.function.module
	if super == Of(superType) {
		class, receiver := f.enclosingClass(in)
		mro := receiver.Type().mro
		if i := slices.IndexFunc(mro, func(t *Type) bool { return Of(t) == class }); i >= 0 {
			in.Step(lookupSteps + len(mro)>>1)
			if cell := lookupIn(mro[i+1:], module.file.siteNames[site]); cell != nil && takesReceiver(*cell) {
				return *cell, receiver
			}
		}
	}
	return in.methodAt(module, site, in.Call(super))
}

// callNamed makes a call whose last arguments have names.
func (in *Interp) callNamed(f Value, args []Value, names []string) Value {
	in.Step(4 + len(names))
	positional := len(args) - len(names)
	if b, ok := f.Object().(*Builtin); ok { // its keywords can stay on Go's stack
		return in.callBuiltin(b, args[:positional:positional], appendKeywords(make([]Keyword, 0, 6), names, args[positional:]))
	}
	return in.call(f, args[:positional:positional], appendKeywords(make([]Keyword, 0, len(names)), names, args[positional:]))
}

func appendKeywords(keywords []Keyword, names []string, values []Value) []Keyword {
	for i, name := range names {
		keywords = append(keywords, Keyword{name, values[i]})
	}
	return keywords
}

func (in *Interp) newFunction(f *frame, c *code, defaults []Value) Value {
	in.Alloc(2*ObjectSize + (len(defaults)+len(c.captured))*ValueSize)
	function := &Function{code: c, module: f.function.module}
	if len(defaults) > 0 {
		function.defaults = slices.Clone(defaults)
	}
	function.cells = slices.Grow(function.cells, len(c.captured))
	for _, register := range c.captured {
		function.cells = append(function.cells, f.regs[register].Object().(*cell))
	}
	return Of(function)
}
