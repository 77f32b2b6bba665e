package interp

import (
	"math/bits"
	"unsafe"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// operands reaches registers and constants without bounds checks, since the compiler has sized both.
type operands struct{ registers, constants unsafe.Pointer }

func (o operands) reg(i int32) *Value {
	return (*Value)(unsafe.Add(o.registers, int(i)*int(unsafe.Sizeof(Value{}))))
}

func (o operands) get(i int32) Value {
	base := o.registers
	if i < 0 {
		base = o.constants
	}
	return *(*Value)(unsafe.Add(base, int(i)*int(unsafe.Sizeof(Value{}))))
}

// execute runs a frame from its pc until it returns or yields.
//
// It holds only the common cases of the common instructions, and leaves the rest to executeSlowly. It must
// stay small, or Go's compiler stops inlining into it; BenchmarkPrograms shows when that happens.
func (in *Interp) execute(f *frame) Value {
	module := f.function.module
	constants := module.file.constants
	o := operands{unsafe.Pointer(unsafe.SliceData(f.regs)), unsafe.Pointer(&constants[len(constants)-1])}
	instructions := unsafe.Pointer(unsafe.SliceData(f.code.instructions))
	for pc := f.pc; ; {
		f.pc = pc
		if in.steps--; in.steps < in.alarm {
			in.beforeInstruction(f)
		}
		i := (*instruction)(unsafe.Add(instructions, int(pc)*int(unsafe.Sizeof(instruction{}))))
		pc++
		switch i.op {
		case opMove:
			*o.reg(i.a) = o.get(i.b)
			continue
		case opCheck:
			if o.reg(i.a).IsSet() {
				continue
			}
		case opLoadGlobal:
			v := module.globals[i.b]
			if !v.IsSet() {
				v = module.predeclared[i.b]
			}
			if v.IsSet() {
				*o.reg(i.a) = v
				continue
			}
		case opStoreGlobal:
			module.globals[i.a] = o.get(i.b)
			continue
		case opLoadCell:
			if v := o.reg(i.b).Object().(*cell).value; v.IsSet() {
				*o.reg(i.a) = v
				continue
			}

		case opAdd:
			x, y := o.get(i.b), o.get(i.c)
			if x.IsInt() && y.IsInt() {
				if sum := x.bits + y.bits; int64((x.bits^sum)&(y.bits^sum)) >= 0 {
					*o.reg(i.a) = Int64(int64(sum))
					continue
				}
			} else if x.isNumber() && y.isNumber() {
				*o.reg(i.a) = Float(x.number() + y.number())
				continue
			}
		case opSub:
			x, y := o.get(i.b), o.get(i.c)
			if x.IsInt() && y.IsInt() {
				if difference := x.bits - y.bits; int64((x.bits^y.bits)&(x.bits^difference)) >= 0 {
					*o.reg(i.a) = Int64(int64(difference))
					continue
				}
			} else if x.isNumber() && y.isNumber() {
				*o.reg(i.a) = Float(x.number() - y.number())
				continue
			}
		case opMul:
			x, y := o.get(i.b), o.get(i.c)
			if x.IsInt() && y.IsInt() {
				if (x.bits+1<<31)|(y.bits+1<<31) < 1<<32 {
					*o.reg(i.a) = Int64(x.Int64() * y.Int64())
					continue
				}
			} else if x.isNumber() && y.isNumber() {
				*o.reg(i.a) = Float(x.number() * y.number())
				continue
			}
		case opDiv:
			if x, y := o.get(i.b), o.get(i.c); x.isExact() && y.isExact() && y.number() != 0 {
				*o.reg(i.a) = Float(x.number() / y.number())
				continue
			}
		case opFloorDiv, opMod:
			if x, y := o.get(i.b), o.get(i.c); x.IsInt() && y.IsInt() && y.Int64() > 0 {
				quotient, remainder := x.Int64()/y.Int64(), x.Int64()%y.Int64()
				if remainder < 0 {
					quotient--
					remainder += y.Int64()
				}
				if i.op == opMod {
					quotient = remainder
				}
				*o.reg(i.a) = Int64(quotient)
				continue
			}

		case opJump:
			pc = i.a
			continue
		case opJumpIf:
			if v := o.get(i.b); v.tag() < tagFloat {
				if (v.bits != 0) == (i.flag != 0) {
					pc = i.a
				}
				continue
			}
		case opJumpOrder:
			var outcome uint8
			if x, y := o.get(i.b), o.get(i.c); x.IsInt() && y.IsInt() {
				outcome = outcomeIf(x.Int64() < y.Int64(), lessBit) | outcomeIf(x.bits == y.bits, equalBit) | outcomeIf(x.Int64() > y.Int64(), greaterBit)
			} else if x.isExact() && y.isExact() {
				a, b := x.number(), y.number()
				outcome = outcomeIf(a < b, lessBit) | outcomeIf(a == b, equalBit) | outcomeIf(a > b, greaterBit)
			}
			if outcome&i.flag != 0 {
				pc = i.a
				continue
			} else if outcome != 0 {
				continue
			}

		case opGetAttr:
			v := o.get(i.b)
			if instance, ok := v.Object().(*Instance); ok {
				if s := &module.sites[i.c]; s.shape == instance.shape && s.epoch == in.epoch {
					*o.reg(i.a) = instance.fields[s.index]
					continue
				} else if m := s.find(unsafe.Pointer(instance.shape)); m.epoch == in.epoch && m.read == inField {
					*o.reg(i.a) = instance.fields[m.index]
					continue
				}
			}
			*o.reg(i.a) = in.getAttrAt(module, i.c, v)
			continue
		case opSetAttr:
			v := o.get(i.a)
			if instance, ok := v.Object().(*Instance); ok && instance.Lock == 0 {
				if s := &module.sites[i.c]; s.shape == instance.shape && s.epoch == in.epoch {
					instance.fields[s.index] = o.get(i.b)
					continue
				} else if m := s.find(unsafe.Pointer(instance.shape)); m.epoch == in.epoch && m.write == inField {
					instance.fields[m.index] = o.get(i.b)
					continue
				}
			}
			in.setAttrAt(module, i.c, v, o.get(i.b))
			continue
		case opLoadMethod:
			v := o.get(i.b)
			if instance, ok := v.Object().(*Instance); ok {
				if m := module.sites[i.c].find(unsafe.Pointer(instance.shape)); m.epoch == in.epoch && m.read == asMethod {
					*o.reg(i.a), *o.reg(i.a + 1) = *m.cell, v
					continue
				}
			}
			*o.reg(i.a), *o.reg(i.a + 1) = in.methodAt(module, i.c, v)
			continue
		case opGetItem:
			v, key := o.get(i.b), o.get(i.c)
			if list, ok := v.Object().(*List); ok && key.IsInt() && key.bits < uint64(len(list.Items)) {
				*o.reg(i.a) = list.Items[key.bits]
			} else {
				*o.reg(i.a) = in.getItem(v, key)
			}
			continue
		case opSetItem:
			v, key := o.get(i.a), o.get(i.b)
			if list, ok := v.Object().(*List); ok && key.IsInt() && key.bits < uint64(len(list.Items)) && list.Lock == 0 {
				list.Items[key.bits] = o.get(i.c)
			} else {
				in.SetItem(v, key, o.get(i.c))
			}
			continue

		case opCall:
			first, end := i.b+1, i.b+1+int32(i.flag)+int32(i.n)
			if i.flag != 0 && !o.reg(first).IsSet() {
				first++
			}
			args := f.regs[first:end:end]
			if i.c != 0 {
				*o.reg(i.a) = in.callNamed(*o.reg(i.b), args, f.code.keywordLists[i.c-1])
			} else if function, ok := o.reg(i.b).Object().(*Function); ok {
				*o.reg(i.a) = in.callFunction(function, Value{}, args, nil)
			} else {
				*o.reg(i.a) = in.call(*o.reg(i.b), args, nil)
			}
			continue
		case opReturn, opYield:
			return o.get(i.b)

		case opForNext:
			cursor := o.reg(i.b + 1)
			if !cursor.IsInt() {
				break
			}
			if list, ok := o.reg(i.b).Object().(*List); ok {
				if cursor.bits < uint64(len(list.Items)) {
					*o.reg(i.c) = list.Items[cursor.bits]
					cursor.bits++
					pc = i.a
				}
				continue
			} else if tuple, ok := o.reg(i.b).Object().(*Tuple); ok {
				if cursor.bits < uint64(len(tuple.Items)) {
					*o.reg(i.c) = tuple.Items[cursor.bits]
					cursor.bits++
					pc = i.a
				}
				continue
			} else if numbers, ok := o.reg(i.b).Object().(*Range); ok {
				if n := cursor.Int64(); n < numbers.Len {
					*o.reg(i.c) = Int64(numbers.Start + n*numbers.Step)
					cursor.bits++
					pc = i.a
				}
				continue
			}
		case opYieldFrom:
			result, yielded := in.sendTo(*o.reg(i.b), *o.reg(i.b + 1))
			if yielded {
				return result
			}
			*o.reg(i.a) = result
			continue
		}
		pc = in.executeSlowly(f, i, o, pc)
	}
}

// isNumber reports whether v is an int of 64 bits or a float.
func (v Value) isNumber() bool { return v.tag()-tagInt <= tagFloat-tagInt }

// isExact reports whether v is a float, or an int that a float holds exactly.
func (v Value) isExact() bool { return v.IsFloat() || v.IsInt() && v.bits+1<<53 <= 1<<54 }

func (v Value) number() float64 {
	if v.IsInt() {
		return float64(v.Int64())
	}
	return v.Float64()
}

// The flag of opJumpOrder has a bit for each order of two numbers in which the jump is taken, besides the usual lowest bit.
const (
	lessBit = 2 << iota
	equalBit
	greaterBit
)

func orderFlag(op syntax.Op, when bool) (flag uint8) {
	for order, bit := range []uint8{lessBit, equalBit, greaterBit} {
		flag |= outcomeIf(Holds(op, order-1) == when, bit)
	}
	return flag | flagIf(when)
}

func outcomeIf(holds bool, bit uint8) uint8 {
	if holds {
		return bit
	}
	return 0
}

// multiply returns the product of two ints, and whether it fits in 64 bits.
func multiply(x, y int64) (int64, bool) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	high -= uint64(x>>63&y + y>>63&x) // from the unsigned product to the signed one
	return int64(low), int64(high) == int64(low)>>63
}
