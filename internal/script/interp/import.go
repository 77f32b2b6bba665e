package interp

import (
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Source is where a module comes from: a file or a native module.
type Source struct {
	File   *File
	Native *Module
	// Package says that the file is a package's __init__.py, from which relative imports start.
	Package bool
	// Within, if set, is the package from which relative imports start, whatever the module's name.
	Within string
}

const mainName = "__main__"

// RunMain runs a file as the module __main__.
func (in *Interp) RunMain(file *File) *Module {
	in.main = file
	return in.runModule(mainName, Source{File: file})
}

// Main returns the module __main__, even if its top level failed. It is nil before RunMain.
func (in *Interp) Main() *Module {
	if in.mainModule == nil {
		in.mainModule, _ = in.modules.get(mainName).Object().(*Module)
	}
	return in.mainModule
}

func (in *Interp) runModule(name string, source Source) *Module {
	file := source.File
	in.Alloc(4*ObjectSize + 2*ValueSize*(len(file.globalNames)+len(file.siteNames)))
	m := &Module{Name: name, isPackage: source.Package, within: source.Within, running: true}
	m.attach(file)
	if file.dialect == syntax.Python {
		m.Set("__name__", in.NewStr(name))
		m.Set("__file__", in.NewStr(file.Name))
		m.Set("__doc__", file.top.doc)
	}
	in.modules.set(name, Of(m))
	in.mainModule = nil
	if e := in.Catch(BaseException, func() { in.Call(Of(&Function{code: file.top, module: m})) }); e != nil {
		if name != mainName {
			in.modules.set(name, Value{})
		}
		m.running = false
		panic(e)
	}
	m.running = false
	return m
}

func (in *Interp) findSource(name string) Source {
	if name == Builtins.Name {
		return Source{Native: Builtins}
	}
	if in.options.Import == nil {
		return Source{}
	}
	return in.options.Import(in, name)
}

// Import imports a module by its dotted name, and its packages before it.
func (in *Interp) Import(name string) *Module {
	m := in.tryImport(name)
	if m == nil {
		e := in.NewException(ModuleNotFoundError, "No module named '%s'", name)
		e.Name = name
		in.Throw(e)
	}
	return m
}

func (in *Interp) tryImport(name string) *Module {
	in.Step(4*lookupSteps + len(name))
	var parent *Module
	dot := strings.LastIndexByte(name, '.')
	if dot >= 0 && !in.modules.get(name).IsSet() {
		in.Enter()
		parent = in.Import(name[:dot])
		in.Leave()
	}
	if m, ok := in.modules.get(name).Object().(*Module); ok {
		return m
	}
	source := in.findSource(name)
	m := source.Native
	switch {
	case m != nil:
		in.modules.set(name, Of(m))
	case source.File != nil:
		m = in.runModule(name, source)
	default:
		return nil
	}
	if parent != nil && parent.file != nil {
		parent.Set(name[dot+1:], Of(m))
	}
	return m
}

// absoluteName resolves the leading dots of a relative import.
func (in *Interp) absoluteName(from *Module, written string) string {
	name := strings.TrimLeft(written, ".")
	if name == written {
		return name
	}
	parts := strings.Split(from.packageName(), ".")
	kept := len(parts) - (len(written) - len(name) - 1)
	if parts[0] == "" {
		in.Raise(ImportError, "attempted relative import with no known parent package")
	} else if kept < 1 {
		in.Raise(ImportError, "attempted relative import beyond top-level package")
	}
	return strings.TrimSuffix(strings.Join(parts[:kept], ".")+"."+name, ".")
}

// importName returns a module's variable or submodule, for a from or a load statement.
func (in *Interp) importName(m *Module, name string) Value {
	if v := in.FindAttr(Of(m), name); v.IsSet() {
		return v
	}
	format := "cannot import name '%s' from '%s'"
	if m.file == nil || m.isPackage {
		if sub := in.tryImport(m.Name + "." + name); sub != nil {
			return Of(sub)
		}
	} else if m.running {
		format = "cannot import name '%s' from partially initialized module '%s' (most likely due to a circular import)"
	}
	e := in.NewException(ImportError, format, name, m.Name)
	e.Name, e.Subject = name, Of(m)
	in.Throw(e)
	return Value{}
}

// importAll carries out from source import *.
func (in *Interp) importAll(into, source *Module) {
	if into.evaluation != nil {
		in.Refuse("import * inside exec", "Name what you import.")
	}
	if public := source.attr(in, "__all__"); public.IsSet() {
		for item := range in.Each(public) {
			name := in.attrName(item)
			in.SetAttr(Of(into), name, in.importName(source, name))
		}
		return
	}
	for _, name := range source.Names() {
		if !strings.HasPrefix(name, "_") {
			in.SetAttr(Of(into), name, source.Get(name))
		}
	}
}

// load runs the file that a load statement names, unless it has run. The module takes the file's name.
func (in *Interp) load(path string) *Module {
	source := in.findSource(path)
	if source.Native != nil {
		return source.Native
	} else if source.File == nil {
		in.Raise(ModuleNotFoundError, "cannot load %s", path)
	}
	m, started := in.modules.get(source.File.Name).Object().(*Module)
	if source.File == in.main || started && m.running {
		e := in.NewException(ImportError, "cannot load %s: cycle in load graph", path)
		e.Name = path
		in.Throw(e)
	}
	if !started {
		m = in.runModule(source.File.Name, source)
		if in.options.Loaded != nil {
			in.options.Loaded(in, m)
		}
	}
	return m
}
