package textfmt

import (
	"slices"
	"testing"

	"mvdan.cc/sh/v3/shell"
)

func TestAQuotedPathStaysTextInAShell(t *testing.T) {
	for _, path := range []string{"plain", "my game (1)", "it's $HOME", "a`b`", `say "hi"`, "a|b>c*"} {
		if words, err := shell.Fields(ShellQuote(path), func(string) string { return "expanded" }); err != nil || !slices.Equal(words, []string{path}) {
			t.Errorf("%s is read as %q, %v", ShellQuote(path), words, err)
		}
	}
}
