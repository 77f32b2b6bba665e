package interp

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Compile compiles a parsed file. An error is a *syntax.Error.
func Compile(tree *syntax.File, library bool) (*File, error) {
	return compileFile(tree, &File{Library: library}, &budget{limit: fileBudget})
}

func compileFile(tree *syntax.File, file *File, b *budget) (*File, error) {
	file.Name, file.dialect, file.codes, file.globalIndexes = tree.Name, tree.Dialect, map[string]*code{}, map[string]int{}
	f := &fileCompiler{File: file, budget: b, constants: map[any]int32{}, namesakes: map[string]int{}}
	failure := protect(func() {
		f.scopes = resolveScopes(tree, b)
		for _, v := range f.scopes[tree].order {
			f.global(v.name)
		}
		f.boundGlobals = len(f.globalNames)
		f.declaredAtTop = map[string]bool{}
		for name := range f.scopes[tree].declared {
			f.declaredAtTop[name] = true
		}
		c := f.newCompiler(tree, "<module>", "<module>")
		c.doc = c.docstring(tree.Body)
		c.block(tree.Body)
		f.top = c.finish()
	})
	if err, ok := failure.(*syntax.Error); ok {
		err.File = tree.Name
		return nil, err
	} else if failure != nil {
		panic(failure)
	}
	// The evaluator reaches constant ^x at x places from the last item, which is spare.
	slices.Reverse(f.File.constants)
	f.File.constants = append(f.File.constants, Value{})
	return f.File, nil
}

// fileCompiler holds what all the code of a file shares.
type fileCompiler struct {
	*File
	budget          *budget
	scopes          map[syntax.Node]*scope
	constants       map[any]int32
	namesakes       map[string]int // how many codes have each qualified name
	lazyAnnotations bool           // from __future__ import annotations
}

// compiler compiles one function, class body or top level.
type compiler struct {
	*code
	shared *fileCompiler
	scope  *scope
	top    int32 // the first free register
	at     place // of the instructions that are being emitted
	blocks []*block
	known  []*variable // those that have been marked as assigned, in order
}

func (f *fileCompiler) newCompiler(node syntax.Node, name, qualname string) *compiler {
	s := f.scopes[node]
	f.budget.spend(2 * len(qualname))
	c := &compiler{shared: f, scope: s, code: &code{
		file: f.File, name: name, qualname: qualname, key: qualname, defined: node.Extent().From, doc: None,
		isGenerator: s.isGenerator, firstFree: len(s.locals), unbound: map[int32]string{},
	}}
	if f.namesakes[qualname]++; f.namesakes[qualname] > 1 {
		c.key += "#" + strconv.Itoa(f.namesakes[qualname])
	}
	f.codes[c.key] = c.code
	c.locate(c.defined)
	for _, v := range s.locals {
		c.localNames = append(c.localNames, v.name)
		v.assigned = v.isParam
		if v.captured {
			c.emit(opMakeCell, v.register, 0, 0).flag = flagIf(v.isParam)
		}
	}
	for _, v := range s.free {
		c.freeNames = append(c.freeNames, v.name)
	}
	c.temps(len(s.locals) + len(s.free))
	c.registers = max(c.registers, 1)
	return c
}

func (c *compiler) finish() *code {
	c.emit(opReturn, 0, c.constant(nil), 0)
	return c.code
}

func (c *compiler) isStarlark() bool { return c.file.dialect == syntax.Starlark }

func (f *fileCompiler) global(name string) int32 {
	if _, known := f.globalIndexes[name]; !known {
		f.globalIndexes[name] = len(f.globalNames)
		f.globalNames = append(f.globalNames, name)
	}
	return int32(f.globalIndexes[name])
}

// unsetConstant stands for the unset Value, whose assignment unbinds a variable.
type unsetConstant struct{}

// constant returns the operand for the value of a syntax.Constant, an int, an unsetConstant or a Value.
func (c *compiler) constant(literal any) int32 {
	key := literal
	if x, ok := literal.(float64); ok {
		key = math.Float64bits(x)
	}
	f := c.shared
	if _, known := f.constants[key]; !known {
		f.constants[key] = ^int32(len(f.File.constants))
		f.File.constants = append(f.File.constants, c.literalValue(literal))
	}
	return f.constants[key]
}

func (c *compiler) literalValue(literal any) Value {
	switch l := literal.(type) {
	case Value:
		return l
	case bool:
		return Bool(l)
	case int:
		return Int(l)
	case int64:
		return Int64(l)
	case *big.Int:
		if l.IsInt64() {
			return Int64(l.Int64())
		}
		return Of(&BigInt{*l})
	case float64:
		return Float(l)
	case string:
		switch {
		case len(l) == 1 && l[0] < utf8.RuneSelf:
			return Of(&asciiStrs[l[0]])
		case c.isStarlark():
			return Of(constantStr(l, len(l)))
		case c.file.evaluated: // it can outlive the code, so it must be measured
			return Of(&Str{Text: l, Len: utf8.RuneCountInString(l)})
		}
		return Literal(l)
	case syntax.Bytes:
		return Of(&Bytes{string(l)})
	case syntax.Ellipsis:
		return Ellipsis
	case unsetConstant:
		return Value{}
	}
	return None
}

func (c *compiler) docstring(body []syntax.Stmt) Value {
	if len(body) > 0 {
		if s, ok := body[0].(*syntax.ExprStmt); ok {
			if l, ok := s.Value.(*syntax.Constant); ok {
				if text, ok := l.Value.(string); ok {
					return c.literalValue(text)
				}
			}
		}
	}
	return None
}

func (c *compiler) locate(at syntax.Pos) {
	c.at.line, c.at.column, c.shared.budget.at = int32(at.Line), int32(at.Col), at
}

func (c *compiler) here() int32 { return int32(len(c.instructions)) }

// emit returns the instruction, which is valid until the next is emitted.
func (c *compiler) emit(op opcode, a, b, third int32) *instruction {
	c.shared.budget.spend(instructionSize)
	c.instructions = append(c.instructions, instruction{op: op, a: a, b: b, c: third})
	c.places = append(c.places, c.at)
	return &c.instructions[len(c.instructions)-1]
}

func flagIf(set bool) uint8 { return uint8(Bool(set).bits) }

// jump emits an instruction whose target is not yet known, and returns it for patch.
func (c *compiler) jump(op opcode, b, third int32) []int32 {
	c.emit(op, 0, b, third)
	return []int32{c.here() - 1}
}

func (c *compiler) jumpIf(operand int32, when bool) []int32 {
	c.emit(opJumpIf, 0, operand, 0).flag = flagIf(when)
	return []int32{c.here() - 1}
}

// patch makes jumps go to the next instruction.
func (c *compiler) patch(jumps []int32) { c.patchTo(jumps, c.here()) }

func (c *compiler) patchTo(jumps []int32, target int32) {
	for _, pc := range jumps {
		c.instructions[pc].a = target
	}
}

// temps takes n registers. They are given back by restoring c.top.
func (c *compiler) temps(n int) int32 {
	c.top += int32(n)
	c.registers = max(c.registers, int(c.top))
	return c.top - int32(n)
}

func (c *compiler) move(dest, operand int32) {
	if dest != operand {
		c.emit(opMove, dest, operand, 0)
	}
}

// intrinsic emits one on operands, which it copies to consecutive registers unless they are there already.
func (c *compiler) intrinsic(which intrinsic, dest int32, operands ...int32) {
	top, first := c.top, int32(0)
	for i, operand := range operands {
		if i == 0 {
			first = operand
		}
		if first < 0 || operand != first+int32(i) {
			first = c.temps(len(operands))
			for i, operand := range operands {
				c.move(first+int32(i), operand)
			}
			break
		}
	}
	c.emit(opIntrinsic, dest, first, int32(len(operands))).n = uint16(which)
	c.top = top
}

// effect emits an intrinsic whose result is not needed.
func (c *compiler) effect(which intrinsic, operands ...int32) {
	c.intrinsic(which, c.temps(1), operands...)
	c.top--
}

func (c *compiler) site(name string) int32 {
	c.file.siteNames = append(c.file.siteNames, c.scope.mangle(name))
	return int32(len(c.file.siteNames) - 1)
}

// conditionally compiles code that may not run, so that what it assigns is not known to be assigned afterwards.
func (c *compiler) conditionally(compile func()) {
	mark := len(c.known)
	compile()
	for _, v := range c.known[mark:] {
		v.assigned = false
	}
	c.known = c.known[:mark]
}

func (c *compiler) markAssigned(v *variable) {
	if !v.assigned {
		v.assigned = true
		c.known = append(c.known, v)
	}
}

// cellRegister returns the register of this frame that holds a captured variable's cell.
func (c *compiler) cellRegister(v *variable) int32 {
	if v.frame == c.scope.frame {
		return v.register
	}
	return int32(c.firstFree + c.scope.frame.freeIndexes[v])
}

// plainLocal returns the variable that an expression names, if it is held directly in a register.
func (c *compiler) plainLocal(e syntax.Expr) *variable {
	if name, ok := e.(*syntax.Name); ok {
		if v := c.scope.find(c.scope.mangle(name.ID)); v != nil && !v.captured {
			return v
		}
	}
	return nil
}

func (c *compiler) checkBound(v *variable) {
	if !v.assigned || v.deleted {
		c.unbound[c.here()] = v.name
		c.emit(opCheck, v.register, 0, 0)
		c.markAssigned(v)
	}
}

// namespaceRegister holds the attributes while the body of a class runs.
const namespaceRegister = 0

func (c *compiler) inClassNamespace(name string) bool {
	return c.scope.kind == classScope && c.scope.bound[name] != nil
}

// readName is loadName for an expression. In Starlark, the top level's use of a name before it binds it always
// means the predeclared name, so it gets a global of its own that is never set.
func (c *compiler) readName(e *syntax.Name, dest int32) {
	if !c.isStarlark() || !c.scope.usedEarly[e] || c.scope.bound[e.ID] == nil {
		c.loadName(e.ID, dest)
		return
	}
	c.emit(opLoadGlobal, dest, int32(len(c.file.globalNames)), 0)
	c.file.globalNames = append(c.file.globalNames, e.ID)
}

func (c *compiler) loadName(written string, dest int32) {
	name := c.scope.mangle(written)
	switch v := c.scope.find(name); {
	case c.inClassNamespace(name):
		c.intrinsic(findName, dest, namespaceRegister, c.constant(name))
		found := c.jump(opJumpIfSet, dest, 0)
		c.emit(opLoadGlobal, dest, c.shared.global(name), 0)
		c.patch(found)
	case v == nil:
		c.emit(opLoadGlobal, dest, c.shared.global(name), 0)
	case v.captured:
		c.unbound[c.here()] = name
		c.emit(opLoadCell, dest, c.cellRegister(v), 0)
	default:
		c.checkBound(v)
		c.move(dest, v.register)
	}
}

func (c *compiler) storeName(written string, operand int32) {
	name := c.scope.mangle(written)
	switch v := c.scope.find(name); {
	case c.inClassNamespace(name):
		c.effect(storeName, namespaceRegister, c.constant(name), operand)
	case v == nil && c.file.evaluated:
		c.storeEvaluated(name, operand)
	case v == nil:
		c.emit(opStoreGlobal, c.shared.global(name), operand, 0)
	case v.captured:
		c.emit(opStoreCell, c.cellRegister(v), operand, 0)
	default:
		c.move(v.register, operand)
		c.markAssigned(v)
	}
}
