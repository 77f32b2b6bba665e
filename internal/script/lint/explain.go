package lint

import (
	"errors"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Explain turns an error of compiling or running the script into a fault with a place. hook is the
// one that was running, or "" for the top level.
func (r *Report) Explain(err error, _ string) *fault.Fault {
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return fault.FromSyntax(e, r.script.Scripts[e.File], r.dialect)
	}
	f, known := errors.AsType[*fault.Fault](err)
	if !known {
		f = fault.New(err.Error(), "")
	}
	if f.File != "" {
		return f
	}
	return r.at(f, place{})
}
