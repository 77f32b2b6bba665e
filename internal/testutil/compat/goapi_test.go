package compat_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
)

const module = "github.com/playfield/playfield"

func TestTheGoAPIIsCompatible(t *testing.T) {
	now, compiled := loadModule(t)
	describe := func() []byte {
		stubs := writeStubs(t, now)
		if report := apidiff.ModuleChanges(asModule(readStubs(t, stubs, compiled)), asModule(now)); len(report.Changes) > 0 {
			t.Fatalf("the stubs differ from the code:\n%s", report)
		}
		return stubs
	}
	checkReleases(t, "go.txt", describe, func(baseline []byte) []string { return apiChanges(readStubs(t, baseline, compiled), now) })
}

func isPublic(path string) bool {
	return strings.HasPrefix(path+"/", module+"/") && !strings.Contains(path+"/", "/internal/")
}

func asModule(packages []*types.Package) *apidiff.Module {
	return &apidiff.Module{Path: module, Packages: packages}
}

// apiChanges returns the incompatible changes, sorted.
func apiChanges(old, now []*types.Package) (changes []string) {
	for _, change := range apidiff.ModuleChanges(asModule(old), asModule(now)).Changes {
		if !change.Compatible {
			changes = append(changes, change.Message)
		}
	}
	slices.Sort(changes)
	return changes
}

// loadModule returns the module's public packages, and an importer of all that they depend on.
// It reads export data with the standard library, which always matches the compiler.
func loadModule(t *testing.T) (public []*types.Package, compiled types.Importer) {
	t.Helper()
	var paths []string
	for _, p := range goList(t, "-e", "-find", "./...") {
		if isPublic(p.ImportPath) && p.Name != "main" && len(p.GoFiles) > 0 {
			paths = append(paths, p.ImportPath)
			// The test cache knows only of files that this process opens, and not of those that go list does.
			_, err := os.ReadDir(p.Dir)
			must(t, err)
		}
	}
	exports := map[string]string{}
	for _, p := range goList(t, append([]string{"-export", "-deps"}, paths...)...) {
		exports[p.ImportPath] = p.Export
	}
	compiled = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		if exports[path] == "" {
			return nil, fmt.Errorf("no public package depends on %s any more", path)
		}
		return os.Open(exports[path])
	})
	for _, path := range paths {
		p, err := compiled.Import(path)
		must(t, err)
		public = append(public, p)
	}
	return public, compiled
}

type listedPackage struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
}

func goList(t *testing.T, args ...string) (packages []listedPackage) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", append([]string{"list", "-json=ImportPath,Name,Dir,Export,GoFiles"}, args...)...)
	command.Dir, command.Stderr = root, t.Output()
	output, err := command.Output()
	must(t, err)
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listedPackage
		must(t, decoder.Decode(&p))
		packages = append(packages, p)
	}
	return packages
}

func TestGoChangesAreClassified(t *testing.T) {
	check := func(source string) []*types.Package {
		return readStubs(t, []byte("-- "+module+"/p --\npackage p\n"+source+"\n"), nil)
	}
	for _, c := range []struct{ old, now, want string }{
		{`func F(a int)`, `func F(b int); func G()`, ""},
		{`type T struct{ A int; b string }`, `type T struct{ A, C int }; func (T) M()`, ""},
		{`type t struct{ A int }; func F() t`, `type u struct{ A int }; func F() u`, ""},
		{`const Third, Two, Name, Letter = 1.0 / 3, 2.0, "x", 'x'`, `const Third, Two, Name, Letter = 1.0 / 3, 2.0, "x", 'x'`, ""},
		{`type I interface{ M(); sealed() }`, `type I interface{ M(); N(); sealed() }`, ""},
		{`func F()`, `func G()`, "F: removed"},
		{`func F(int)`, `func F(int, ...int)`, "F: changed"},
		{`var V int`, `var V int64`, "V: changed"},
		{`type K int; const A K = 1`, `type K int; const A K = 2`, "A: value changed"},
		{`type T struct{ A int "json" }`, `type T struct{}`, "T.A: removed"},
		{`type T struct{ a int }`, `type T struct{ a []int }`, "T: old is comparable, new is not"},
		{`type I interface{ M() }`, `type I interface{ M(); N() }`, "I.N: added"},
		{`type t struct{}; func (*t) M(); type T struct{ *t }`, `type T struct{}`, "M"},
		{`type P[T any] struct{ items []T }; func (*P[T]) Add(T)`, `type P[T any] struct{ items []T }`, "Add: removed"},
		{`type T int; type A = T`, `type T int; type A = string`, "A: changed"},
	} {
		old := readStubs(t, writeStubs(t, check(c.old)), nil)
		expectChange(t, c.old+" to "+c.now, apiChanges(old, check(c.now)), c.want)
	}
	expectChange(t, "removing a package", apiChanges(check(`func F()`), nil), "package "+module+"/p: removed")
}
