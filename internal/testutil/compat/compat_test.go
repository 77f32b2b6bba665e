// Package compat_test fails on a change that would break a program written for a release.
// It covers the exported Go API, the command line and the script vocabulary.
// python/tests/test_compat.py does the same for the Python package.
//
// Each release has a folder of baselines under testdata/releases, so the tests need no git
// history. Additions pass. Never edit a baseline. To add a release's, run this at its commit:
//
//	go test ./internal/testutil/compat -release NAME
//	python python/tests/test_compat.py NAME
package compat_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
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
		baseline, err := os.ReadFile(filepath.Join(folder, file))
		must(t, err)
		for _, change := range compare(baseline) {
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
