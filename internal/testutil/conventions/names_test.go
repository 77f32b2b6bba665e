// Package conventions_test holds the whole tree to the principles of docs/architecture.md.
package conventions_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield/games"
)

const root = "../../.."

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ordinary removes the phrases in which a game's name is just a word.
var ordinary = strings.NewReplacer("around its blocks", "", "before it blocks", "")

func TestTheEngineNamesNoGame(t *testing.T) {
	var names []string
	for _, spec := range games.All() {
		names = append(names, spec.Name)
	}
	named, tree := regexp.MustCompile(`(?i)\b(`+strings.Join(names, "|")+`)\b`), os.DirFS(root)
	sources := engineSources(t, tree)
	if len(sources) < 100 {
		t.Fatalf("found only %d source files", len(sources))
	}
	for _, name := range sources {
		source, err := fs.ReadFile(tree, name)
		must(t, err)
		texts := strings.Split(string(source), "\n")
		if path.Ext(name) == ".go" {
			texts = literals(source)
		}
		for _, text := range texts {
			if named.MatchString(ordinary.Replace(text)) {
				t.Errorf("%s names a bundled game: %.200s", name, text)
			}
		}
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
