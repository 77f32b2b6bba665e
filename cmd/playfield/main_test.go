//go:build !js

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"playfield": main}) }

// TestCommands runs the scripts in testdata/script against the real program.
func TestCommands(t *testing.T) {
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("XDG_CACHE_HOME", cache) // one scan of the fonts for all scripts
			return os.CopyFS(filepath.Join(env.WorkDir, "sampler"), os.DirFS("../../internal/mlgame/stream/testdata/sampler"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails, "edit": edit},
	})
}

// fails is "fails STATUS ARGS...": playfield exits so, with one line of error.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec("playfield", args[1:]...))
	if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", exit, args[0])
	}
	if stdout, stderr := ts.ReadFile("stdout"), ts.ReadFile("stderr"); stdout != "" || strings.Count(stderr, "\n") != 1 {
		ts.Fatalf("want only one line of error, got %q and %q", stdout, stderr)
	}
}

// edit is "edit FROM TO OLD NEW": it copies a file with a text replaced. OLD and
// NEW may use Go's escapes.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\r`, "\r", `\n`, "\n").Replace
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, unescape(args[2])) {
		ts.Fatalf("%s does not contain %q", args[0], args[2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.ReplaceAll(text, unescape(args[2]), unescape(args[3]))), 0o600))
}
