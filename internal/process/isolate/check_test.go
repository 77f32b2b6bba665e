//go:build linux && (amd64 || arm64)

package isolate_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/process/python"
)

// The guards themselves are tested with real bots, in the package bots.
func TestNewSaysWhatToDo(t *testing.T) {
	interpreter, err := python.Find(t.Context(), "")
	if err != nil {
		t.Skip(err)
	}
	for complaint, want := range map[string]string{
		"":                             "not installed; install version 0.7",
		"bwrap: Unknown option --size": "too old; install version 0.7",
		"bwrap: setting up uid map: Permission denied":                 "apparmor_restrict_unprivileged_userns=0",
		"bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted": "apparmor_restrict_unprivileged_userns=0",
		"bwrap: No permissions to create new namespace":                "user.max_user_namespaces",
	} {
		folder := t.TempDir()
		t.Setenv("PATH", folder)
		if complaint != "" {
			if err := os.WriteFile(filepath.Join(folder, "bwrap"), []byte("#!/bin/sh\necho '"+complaint+"' >&2; exit 1"), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := isolate.New(t.Context(), interpreter, isolate.Limits{}); !errors.Is(err, isolate.ErrUnavailable) || !strings.Contains(err.Error(), want) {
			t.Errorf("for %q the error is %v, want %q", complaint, err, want)
		}
	}
}
