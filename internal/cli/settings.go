package cli

import (
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/load"
)

// readSettings checks the values of --set, and prints what the game left out of their files.
func (a *App) readSettings(spec *playfield.Spec, assignments []string) (load.Settings, error) {
	settings, err := load.ReadSettings(spec, assignments)
	a.printWarnings(settings.Warnings())
	return settings, err
}

func (a *App) printWarnings(warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintf(a.Stderr, "warning: %s\n", warning)
	}
}
