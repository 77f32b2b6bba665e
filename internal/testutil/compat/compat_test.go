// Package compat_test fails on a change that would break a program written for a release.
// It covers the exported Go API, the command line and the script vocabulary.
// python/tests/test_compat.py does the same for the Python package.
//
// Each release has a folder of baselines under testdata/releases, so the tests need no git
// history. Additions pass. Never edit a baseline. To add a release's, run this at its commit:
//
//	go test ./internal/testutil/compat -release NAME
//	python python/tests/test_compat.py NAME
//
// The folder also holds what the release's program stored for a user: contests, which
// TestStoredContestsResume opens, and the page's localStorage, which e2e/storage.test.js opens.
package compat_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/cli"
)

const (
	root     = "../../.."
	releases = "testdata/releases"
)

var newRelease = flag.String("release", "", "store the tree's interfaces as the baselines of the release with this `name`")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// runProgram runs a command that must succeed, and returns its standard output.
func runProgram(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	app := cli.App{Name: "playfield", Games: games.All(), Stdout: &stdout, Stderr: &stderr}
	status := app.Run(t.Context(), args)
	if status != 0 {
		t.Fatalf("%q exits with %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

// checkReleases reports what compare finds broken in each release's baseline file. With
// -release, it first stores the result of describe as a new baseline.
func checkReleases(t *testing.T, file string, describe func() []byte, compare func(baseline []byte) []string) {
	t.Helper()
	if *newRelease != "" {
		storeBaseline(t, filepath.Join(releases, *newRelease, file), describe())
	}
	folders, err := filepath.Glob(filepath.Join(releases, "[^.]*"))
	must(t, err)
	if len(folders) == 0 {
		t.Fatalf("%s has no baselines", releases)
	}
	for _, folder := range folders {
		for _, change := range compare(readFile(t, filepath.Join(folder, file))) {
			t.Errorf("incompatible with release %s: %s", filepath.Base(folder), change)
		}
	}
}

// storeBaseline refuses to replace a file.
func storeBaseline(t *testing.T, path string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	must(t, err)
	_, err = file.Write(data)
	must(t, err)
	must(t, file.Close())
}
