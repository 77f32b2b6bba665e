// Package testutil finds test data that belongs to other projects, and so lives
// in a folder named shared beside the checkout.
package testutil

import (
	"os"
	"path/filepath"
	"testing"
)

// SharedPath returns the path of a file under shared/testdata, or skips the test.
func SharedPath(t testing.TB, name string) string {
	t.Helper()
	root, err := os.Getwd()
	for err == nil && root != filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
		root = filepath.Dir(root)
	}
	path := filepath.Join(root, "..", "shared", "testdata", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("this test compares with outside data, and %s is absent", path)
	}
	return path
}
