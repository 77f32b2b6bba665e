package conventions_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/playfield/playfield"

// importGraph maps each package's folder to those of the module's packages that it imports.
type importGraph map[string][]string

// readImports reads every file whatever its build constraints, so that the rules hold on every platform. It skips tests.
func readImports(t *testing.T) importGraph {
	t.Helper()
	tree, graph := os.DirFS(root), importGraph{}
	names := engineSources(t, tree)
	must(t, fs.WalkDir(tree, "games", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	for _, name := range names {
		if path.Ext(name) != ".go" || notEngine.MatchString(name) {
			continue
		}
		source, err := fs.ReadFile(tree, name)
		must(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		must(t, err)
		imports := graph[path.Dir(name)]
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			must(t, err)
			if within(imported, module) {
				imports = append(imports, path.Clean("."+strings.TrimPrefix(imported, module)))
			}
		}
		graph[path.Dir(name)] = imports
	}
	return graph
}

func within(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }

// chain returns a shortest chain of imports from a package into a folder, or nil if there is none.
func (g importGraph) chain(from, folder string) []string {
	seen := map[string]bool{from: true}
	for queue := [][]string{{from}}; len(queue) > 0; queue = queue[1:] {
		last := queue[0][len(queue[0])-1]
		if within(last, folder) {
			return queue[0]
		}
		for _, imported := range g[last] {
			if !seen[imported] {
				seen[imported] = true
				queue = append(queue, append(slices.Clone(queue[0]), imported))
			}
		}
	}
	return nil
}

// packagesIn fails if there are none, so that a rule cannot lapse when its package moves.
func (g importGraph) packagesIn(t *testing.T, folder string) []string {
	t.Helper()
	packages := slices.DeleteFunc(slices.Sorted(maps.Keys(g)), func(name string) bool { return !within(name, folder) })
	if len(packages) == 0 {
		t.Fatalf("there is no package in %s", folder)
	}
	return packages
}

func TestLowerLayersDoNotDependOnHigherOnes(t *testing.T) {
	graph := readImports(t)
	for _, rule := range []struct{ folder, forbidden string }{
		{"internal/replay", "internal/script"},
		{"playtest", "internal/script"},
		{"internal/load", "internal/cli"},
		{"internal/load", "internal/web"},
	} {
		if graph.chain("arcade", rule.forbidden) == nil {
			t.Errorf("the program does not use %s, so the rule about it is out of date", rule.forbidden)
		}
		for _, name := range graph.packagesIn(t, rule.folder) {
			if chain := graph.chain(name, rule.forbidden); chain != nil {
				t.Errorf("%s must not depend on %s: %s", rule.folder, rule.forbidden, strings.Join(chain, " imports "))
			}
		}
	}
}

func TestTheArcadeLinksNoClassServer(t *testing.T) {
	graph := readImports(t)
	graph.packagesIn(t, "internal/class")
	if chain := graph.chain("arcade", "internal/class"); chain != nil {
		t.Error(strings.Join(chain, " imports "))
	}
}

func TestTheBundledGamesImportOnlyPublicPackages(t *testing.T) {
	graph := readImports(t)
	for _, name := range graph.packagesIn(t, "games") {
		if within(name, "games/internal") { // helpers for the games' tests
			continue
		}
		for _, imported := range graph[name] {
			if slices.Contains(strings.Split(imported, "/"), "internal") {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}
