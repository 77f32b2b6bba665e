package cli

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/playfield/playfield/internal/textfmt"
)

// warnOfRepeats names each flag and setting whose last value replaces an earlier one. It is
// not an error, since scripts append a flag to override their own default.
func (a *App) warnOfRepeats(parsed *kong.Context) {
	counts := map[string]int{}
	count := func(name string) {
		counts[name]++
		if counts[name] == 2 {
			fmt.Fprintf(a.Stderr, "warning: %s is given more than once, and only its last value is used\n", textfmt.Printable(name))
		}
	}
	for _, step := range parsed.Path {
		if flag := step.Flag; flag != nil && !flag.IsCumulative() && !flag.IsBool() {
			count("--" + flag.Name)
		}
	}
	for _, flag := range parsed.Flags() {
		if assignments, ok := flag.Target.Interface().([]string); ok && flag.Name == "set" {
			for _, assignment := range assignments {
				name, _, _ := strings.Cut(assignment, "=")
				count("--set " + name)
			}
		}
	}
}
