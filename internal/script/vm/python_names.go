package vm

import (
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/script/pgzero"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

func pythonNames() []string {
	return slices.Concat(interp.Builtins.Names(), pgzero.Names(), vocabulary.Names(), []string{"WIDTH", "HEIGHT"})
}

// pythonPredeclared returns one of Python's names, or else of Pygame Zero's, or else of the vocabulary's.
func pythonPredeclared(in *interp.Interp, name string) interp.Value {
	if v := interp.Builtins.Get(name); v.IsSet() {
		return v
	}
	if v := pgzero.Predeclared(in, name); v.IsSet() {
		return v
	}
	switch name {
	case "WIDTH":
		return in.Main().Get(name).Or(interp.Int(host.Of(in).Width))
	case "HEIGHT":
		return in.Main().Get(name).Or(interp.Int(host.Of(in).Height))
	case "copy":
		return stdlib.Import(in, "copy").Native.Get("deepcopy")
	case "random", "uniform", "randint", "choice", "shuffle":
		return stdlib.Import(in, "random").Native.Get(name)
	}
	return vocabulary.Lookup(in, name)
}

// find looks for a module where CPython would: among those that are built into it, then beside the script, then
// in the libraries. A folder without an __init__.py is a package only if all that fails.
func (p *python) find(in *interp.Interp, name string) interp.Source {
	return p.findWith(in, name, pgzero.Import)
}

// findWith is find with other modules in place of Pygame Zero's.
func (p *python) findWith(in *interp.Interp, name string, library func(*interp.Interp, string) interp.Source) interp.Source {
	path := strings.ReplaceAll(name, ".", "/")
	if name != "sys" && name != "time" && name != "itertools" {
		if file := p.file(in, path+"/__init__.py"); file != nil {
			return interp.Source{File: file, Package: true}
		}
		if file := p.file(in, path+".py"); file != nil {
			return interp.Source{File: file}
		}
	}
	if found := library(in, name); found.File != nil || found.Native != nil {
		return found
	}
	if !stdlib.Has(name) {
		for file := range p.files {
			if strings.HasPrefix(file, path+"/") {
				return interp.Source{File: emptyFile(), Package: true}
			}
		}
	}
	if p.assets.Source.Faults[path+".py"] != "" && !strings.HasPrefix(p.assets.Source.Faults[path+".py"], "there is no such file") {
		in.Abort(p.assets.MissingFile(path + ".py"))
	}
	return stdlib.Import(in, name)
}

var emptyFile = sync.OnceValue(func() *interp.File {
	file, _ := interp.Compile(&syntax.File{Name: "__init__.py"}, false) // an empty file compiles
	return file
})
