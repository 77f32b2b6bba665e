//go:build !js

package files_test

import (
	"testing"

	"github.com/playfield/playfield/internal/files"
)

func TestPrintedPathsAreCut(t *testing.T) {
	for text, wanted := range map[string]string{
		"in /tmp/x/1, saved /tmp/x/1/log/a.txt":     "in ., saved log/a.txt",
		"/usr/lib/sklearn/base.py:3: Warning":       "base.py:3: Warning",
		`File "C:\Users\A B\env\core.py", line 1`:   `File "core.py", line 1`,
		"3 / 4, 1/2/3, https://example.org/a/b.txt": "3 / 4, 1/2/3, https://example.org/a/b.txt",
	} {
		if got := files.WithoutPaths(text, "/tmp/x/1", ""); got != wanted {
			t.Errorf("got %q, want %q", got, wanted)
		}
	}
}
