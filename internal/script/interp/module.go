package interp

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Module is a native module, which all interpreters share, or the global variables of a file.
type Module struct {
	Name string
	// Unsupported names, with spaces between, what CPython's module has and this one lacks. Using one is refused.
	Unsupported string
	// GetAttr, if set, is asked for a name that the module lacks. It returns an unset Value if there is none.
	GetAttr func(in *Interp, name string) Value

	file       *File   // nil for a native module
	globals    []Value // for file.globalNames
	extra      namespace
	isPackage  bool
	within     string      // as in Source
	evaluation *evaluation // for a text that eval or exec runs
	running    bool        // its top level has not finished

	predeclared []Value // a cache, for file.globalNames
	sites       []site
}

// Builtins holds Python's built-in names.
var Builtins = NewModule("builtins")

// ModuleType is the type of modules.
var ModuleType = NewType("builtins.module", nil)

// NewModule returns a native module.
func NewModule(name string) *Module {
	m := &Module{Name: name}
	Static("module "+name, m)
	return m
}

// Func defines a function of a native module. The signature is as for [NewBuiltin].
func (m *Module) Func(signature string, run BuiltinFunc) *Builtin {
	b := NewBuiltin(signature, run)
	Static(m.Name+"."+b.Name+"()", b)
	m.Set(b.Name, Of(b))
	return b
}

func (m *Module) attach(file *File) {
	m.file = file
	m.globals = make([]Value, len(file.globalNames))
	m.predeclared = make([]Value, len(file.globalNames))
	m.sites = slices.Repeat([]site{{members: [2]*member{noMember, noMember}}}, len(file.siteNames))
}

// File returns the module's file, which is nil for a native module.
func (m *Module) File() *File { return m.file }

func (m *Module) isScript() bool { return m.file != nil && !m.file.Library }

func (m *Module) cell(name string) *Value {
	if m.file == nil {
		return m.extra.cells[name]
	}
	if i, ok := m.file.globalIndexes[name]; ok {
		return &m.globals[i]
	}
	return nil // an extra name can be deleted, and so is not for caches
}

// Get returns a variable, or an unset Value.
func (m *Module) Get(name string) Value {
	if cell := m.cell(name); cell != nil {
		return *cell
	}
	return m.extra.get(name)
}

// Set assigns a variable, or removes it if v is unset. What a native module holds must never change.
func (m *Module) Set(name string, v Value) {
	if cell := m.cell(name); cell != nil {
		*cell = v
	} else {
		m.extra.set(name, v)
	}
}

// Names returns the variables that are set, about in the order in which the file binds them.
func (m *Module) Names() (names []string) {
	for i, v := range m.globals {
		if v.IsSet() {
			names = append(names, m.file.globalNames[i])
		}
	}
	return append(names, m.extra.names...)
}

// Slots returns the global names in the module's file, and their values, which may be unset. Neither may be changed.
func (m *Module) Slots() (names []string, values []Value) { return m.file.globalNames, m.globals }

func (m *Module) attr(in *Interp, name string) Value {
	v := m.Get(name)
	if !v.IsSet() && m.GetAttr != nil {
		v = m.GetAttr(in, name)
	}
	if !v.IsSet() && m.file == nil {
		if name == "__name__" {
			return in.NewStr(m.Name)
		}
		return in.modules.get(m.Name + "." + name)
	}
	if hook := m.Get("__getattr__"); !v.IsSet() && hook.IsSet() && !in.dialect.HidesSpecialNames {
		return in.Call(hook, in.NewStr(name))
	}
	return v
}

// Type implements Object.
func (*Module) Type() *Type { return ModuleType }

// State implements Object. Native modules are static, so it is for files only.
func (m *Module) State(c *Codec) {
	name := m.Name
	if m.evaluation != nil {
		name = evaluatedName
	}
	c.Name(&name)
	if c.Decoding() && name == evaluatedName {
		m.evaluation = new(evaluation)
	}
	if m.evaluation != nil {
		m.evaluation.state(c, m)
		return
	}
	if c.Decoding() {
		m.Name = name
		source := Source{File: c.in.main}
		if m.Name != mainName {
			source = c.in.findSource(m.Name)
		}
		c.Check(source.File != nil)
		m.attach(source.File)
		m.isPackage, m.within = source.Package, source.Within
	}
	names := m.Names()
	if c.mode == hashing {
		names = slices.DeleteFunc(names, func(name string) bool { return isSpecialName(name) || !m.isScript() || c.shallow })
		slices.Sort(names)
	}
	for i := range c.Len(len(names), ValueSize) {
		var name string
		var old Value
		if !c.Decoding() {
			name, old = names[i], m.Get(names[i])
		}
		v := old
		c.Name(&name)
		c.Value(&v)
		if v != old {
			m.Set(name, v)
		}
	}
}

// loadGlobal returns a variable that the module has not bound.
func (in *Interp) loadGlobal(m *Module, index int32) Value {
	name := m.file.globalNames[index]
	if m.file.dialect == syntax.Starlark && int(index) < m.file.boundGlobals {
		in.raiseNameError(NameError, name, "name '%s' is not defined")
	}
	if m.evaluation != nil {
		if v := m.evaluation.load(in, name, in.frame.code == m.file.top && !m.file.declaredAtTop[name]); v.IsSet() {
			return v
		}
	}
	v := Builtins.Get(name)
	if in.options.Predeclared != nil && (!m.file.isBundled() || !v.IsSet()) { // a host's names do not hide Python's from a library
		v = in.options.Predeclared(in, name)
	}
	if !v.IsSet() {
		if listed(Builtins.Unsupported, name) && m.file.dialect == syntax.Python {
			in.refuseBuiltin(name)
		}
		in.raiseNameError(NameError, name, "name '%s' is not defined")
	}
	if m.evaluation == nil {
		m.predeclared[index] = v
	}
	return v
}

// BuiltinRemedies holds advice for some of the names in Builtins.Unsupported.
var BuiltinRemedies = map[string]string{}

func (in *Interp) refuseBuiltin(name string) {
	remedy := BuiltinRemedies[name]
	if remedy == "" {
		remedy = "Do without it, or write a function of your own in its place."
	}
	in.Refuse("the built-in "+name, remedy)
}

func (in *Interp) raiseNameError(t *Type, name, format string) {
	e := in.NewException(t, format, name)
	e.Name = name
	if f := in.frame.function; f != nil {
		e.Subject = Of(f)
	}
	in.Throw(e)
}

// ForgetPredeclared makes the interpreter ask Options.Predeclared again.
func (in *Interp) ForgetPredeclared() {
	for _, m := range in.Modules() {
		clear(m.predeclared)
	}
}

// Modules returns the modules that have been imported or loaded, with the main one first.
func (in *Interp) Modules() (modules []*Module) {
	for _, name := range in.modules.names {
		if m, ok := in.modules.get(name).Object().(*Module); ok {
			modules = append(modules, m)
		}
	}
	return modules
}

// callingFrame returns the innermost frame of the script's own code. A library stands for what CPython has in C, with no frames.
func (in *Interp) callingFrame() *frame {
	f := in.frame
	for ; f.code != nil && f.code.file.isBundled(); f = f.parent {
		in.Step(1)
	}
	if f.code == nil {
		in.Raise(RuntimeError, "there are no variables here, since no code is running")
	}
	return f
}

func (in *Interp) callingModule() *Module { return in.callingFrame().function.module }

func (m *Module) packageName() string {
	if m.within != "" {
		return m.within
	} else if m.isPackage {
		return m.Name
	}
	return m.Name[:max(strings.LastIndexByte(m.Name, '.'), 0)]
}

func init() {
	Register[Module]("module")
	ModuleType.Define(Slots{Repr: func(_ *Interp, v Value) string { return "<module '" + v.Object().(*Module).Name + "'>" }})
	ModuleType.Unsupported = "__loader__ __package__ __path__ __spec__"
}
