package conventions_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	sourceExtensions = []string{".go", ".js", ".css", ".html", ".py", ".star", ".txt"}
	// notEngine matches what lies in the engine's folders without being part of it. The
	// Python package's __init__.py registers the bundled games.
	notEngine = regexp.MustCompile(`(^|/)testdata/|_test\.go$|^python/playfield/__init__\.py$`)
)

// engineSources returns the source files of the internal, public and Python packages, without the
// bundled games. It looks only where those live, because a clone is also a place of work: following
// the manual leaves bots, scripts, sites, virtual environments and build folders in it.
func engineSources(t *testing.T, tree fs.FS) []string {
	t.Helper()
	sources, err := fs.Glob(tree, "*.go")
	must(t, err)
	for _, folder := range append(libraryFolders(t, tree), "internal", "python/playfield") {
		must(t, fs.WalkDir(tree, folder, func(name string, _ fs.DirEntry, err error) error {
			if slices.Contains(sourceExtensions, path.Ext(name)) {
				sources = append(sources, name)
			}
			return err
		}))
	}
	return slices.DeleteFunc(sources, notEngine.MatchString)
}

// libraryFolders returns the top-level folders that hold an importable package of this module, other than games.
func libraryFolders(t *testing.T, tree fs.FS) (folders []string) {
	t.Helper()
	names, err := fs.Glob(tree, "[^._]*/*.go")
	must(t, err)
	for _, name := range names {
		folder := path.Dir(name)
		_, noModule := fs.Stat(tree, folder+"/go.mod")
		if noModule == nil || folder == "games" || folder == "internal" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := fs.ReadFile(tree, name)
		must(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.PackageClauseOnly)
		must(t, err)
		if file.Name.Name != "main" {
			folders = append(folders, folder)
		}
	}
	return slices.Compact(folders)
}

func TestAUsersFilesAreNotTheEngines(t *testing.T) {
	engine := []string{"game.go", "scene/color.go", "scene/more/deep.go", "internal/page/app.js", "python/playfield/_env.py"}
	others := []string{
		"game_test.go", "docs/pages_test.go", "games/games.go", "internal/page/testdata/a.js", "python/playfield/__init__.py",
		"python/build/lib/playfield/__init__.py", "python/playfield.egg-info/SOURCES.txt", "venv/lib/pip/html.py", "dist/notes.txt",
		"site/index.html", "results/index.html", "class/amy.py", "bot.py", "mygame.star", "moves.txt", "mygame/go.mod", "mygame/rules.go",
	}
	tree := fstest.MapFS{"mybot/main.go": {Data: []byte("package main")}}
	for _, name := range slices.Concat(engine, others) {
		tree[name] = &fstest.MapFile{Data: []byte("package library")}
	}
	if got := engineSources(t, tree); !slices.Equal(got, engine) {
		t.Errorf("got %q, want %q", got, engine)
	}
}
