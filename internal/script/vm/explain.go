package vm

import (
	"errors"
	"slices"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
)

// explain turns an error of a run into a fault with a place. It adds to the analysis what is known of the game's files.
func (p *Program) explain(err error, hook string) *fault.Fault {
	f := p.report.Explain(err, hook)
	if run, ok := errors.AsType[*interp.Error](err); ok && run.Kind == interp.Raised && p.Python() {
		if better := p.blameFile(run.Exception); better != nil {
			f.Cause, f.Remedy = better.Cause, better.Remedy
		}
	}
	return f
}

// blameFile explains an exception that comes of a file which is left out of the game, or which hides a module. Otherwise it returns nil.
func (p *Program) blameFile(e *interp.Exception) *fault.Fault {
	if name := stdlib.MissingFile(e); name != "" {
		return p.assets.LeftOut(name)
	}
	m, ok := e.Subject.Object().(*interp.Module)
	if !ok || m.File() == nil || m.File().Library || e.Name == "" || !stdlib.Has(m.Name) && !slices.Contains([]string{"pygame", "pgzero", "pgzrun"}, m.Name) {
		return nil
	}
	return fault.New("Your file "+m.File().Name+" is imported in place of the module "+m.Name+", and has nothing called "+e.Name+".",
		"Give your file another name, such as my_"+m.Name+".py.")
}
