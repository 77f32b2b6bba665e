// Package conventions_test holds the whole tree to the principles of docs/architecture.md.
package conventions_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/games"
)

const root = "../../.."

// outsideEngine are the paths that may name a game.
var outsideEngine = regexp.MustCompile(`^(\..+|node_modules|games|cmd|examples|docs|e2e|scripts|python/(tests|bench\.py|playfield/__init__\.py))$|testdata$|_test\.go$`)

// ordinary removes the phrases in which a game's name is just a word.
var ordinary = strings.NewReplacer("around its blocks", "")

func TestTheEngineNamesNoGame(t *testing.T) {
	var names []string
	for _, spec := range games.All() {
		names = append(names, spec.Name)
	}
	named, tree, sources := regexp.MustCompile(`(?i)\b(`+strings.Join(names, "|")+`)\b`), os.DirFS(root), 0
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case outsideEngine.MatchString(name) && entry.IsDir():
			return fs.SkipDir
		case outsideEngine.MatchString(name), !slices.Contains([]string{".go", ".js", ".css", ".html", ".py", ".star", ".txt"}, path.Ext(name)):
			return nil
		}
		sources++
		source, err := fs.ReadFile(tree, name)
		texts := strings.Split(string(source), "\n")
		if path.Ext(name) == ".go" {
			texts = literals(source)
		}
		for _, text := range texts {
			if named.MatchString(ordinary.Replace(text)) {
				t.Errorf("%s names a bundled game: %.200s", name, text)
			}
		}
		return err
	})
	if err != nil || sources < 100 {
		t.Fatalf("read %d files: %v", sources, err)
	}
}

// literals returns a Go file's strings, imports included. Only they can reach a game, and
// elsewhere a name such as "blocks" is a word of the trade.
func literals(source []byte) (all []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if kind == token.STRING {
			all = append(all, text)
		}
	}
	return all
}
