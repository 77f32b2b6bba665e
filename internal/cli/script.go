package cli

import (
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/textfmt"
)

// printDiagnostics prints a script's fault and its warnings, and reports whether it loads.
func (a *App) printDiagnostics(loaded *script.Script) bool {
	if loaded.Fault != nil {
		fmt.Fprintln(a.Stderr, loaded.Fault)
	}
	for _, hint := range loaded.Info.Hints {
		fmt.Fprintf(a.Stderr, "warning: %v\n", hint)
	}
	return loaded.Fault == nil
}

// printer is the watcher that shows what a game prints.
type printer struct{ app *App }

func (p printer) Watch(m *match.Match, _ []playfield.Input) {
	if game, prints := m.Game.(match.Printer); prints {
		for _, line := range game.Printed() {
			fmt.Fprintln(p.app.Stderr, textfmt.Printable(line))
		}
	}
}
