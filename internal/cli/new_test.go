package cli

import (
	"io"
	"strings"
	"testing"
)

func TestNewSaysWhenItHasChosenStarlark(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, says := range map[string]bool{"a": true, "b.star": false, "c.py": false} {
		var stderr strings.Builder
		err := (&newCommand{Name: name}).Run(t.Context(), &App{Name: "playfield", Stdout: io.Discard, Stderr: &stderr})
		if err != nil || strings.Contains(stderr.String(), "ends in .py") != says {
			t.Errorf("new %s gives %v and says %q", name, err, stderr.String())
		}
	}
}
