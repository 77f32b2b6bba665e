// These tests run the manual. blocks_test.go says how to write a block of
// code in a page, and how to exempt one from running.

package docs_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const root = ".."

var checkout = os.DirFS(root)

// page is the README or a page under docs.
type page struct {
	path    string // from the root
	blocks  []block
	spans   []string // of inline code
	links   []string // pictures included
	anchors []string
}

type block struct {
	language, text string
	line           int // of its opening fence
}

// files returns the paths of the files under a folder that end in any of the extensions.
func files(t *testing.T, folder string, extensions ...string) (paths []string) {
	t.Helper()
	must(t, fs.WalkDir(checkout, folder, func(name string, _ fs.DirEntry, err error) error {
		if slices.Contains(extensions, path.Ext(name)) {
			paths = append(paths, name)
		}
		return err
	}))
	return paths
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(checkout, name)
	must(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// manual returns every page, the README first.
func manual(t *testing.T) (pages []page) {
	t.Helper()
	for _, name := range append([]string{"README.md"}, files(t, "docs", ".md")...) {
		pages = append(pages, parse(t, name))
	}
	return pages
}

var (
	htmlLink    = regexp.MustCompile(`(?:src|href)="([^"]*)"`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func parse(t *testing.T, name string) page {
	p := page{path: name}
	source := []byte(read(t, name))
	html := func(segments *text.Segments) {
		for _, found := range htmlLink.FindAllSubmatch(segments.Value(source), -1) {
			p.links = append(p.links, string(found[1]))
		}
	}
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	must(t, ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			line := strings.Count(string(source[:node.Lines().At(0).Start]), "\n")
			p.blocks = append(p.blocks, block{string(node.Language(source)), string(node.Lines().Value(source)), line})
		case *ast.CodeBlock:
			return ast.WalkStop, fmt.Errorf("%s: put fences around the indented code %q", name, node.Lines().Value(source))
		case *ast.CodeSpan:
			p.spans = append(p.spans, plain(node, source))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.RawHTML:
			html(node.Segments)
		case *ast.HTMLBlock:
			html(node.Lines())
		case *ast.Heading: // as GitHub makes them
			words := punctuation.ReplaceAllString(strings.ToLower(plain(node, source)), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(words, " ", "-"))
		}
		return ast.WalkContinue, nil
	}))
	return p
}

// plain returns a node's text without its markup.
func plain(node ast.Node, source []byte) (all string) {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all += plain(child, source)
	}
	return all
}

// targets returns the page's relative links, with their paths from the root.
func (p page) targets(t *testing.T) (targets []*url.URL) {
	for _, link := range p.links {
		target, err := url.Parse(link)
		must(t, err)
		if target.Scheme != "" {
			continue
		}
		if target.Path == "" {
			target.Path = path.Base(p.path)
		}
		target.Path = path.Join(path.Dir(p.path), target.Path)
		targets = append(targets, target)
	}
	return targets
}

func TestLinksAndPicturesResolve(t *testing.T) {
	for _, p := range manual(t) {
		for _, target := range p.targets(t) {
			if _, err := fs.Stat(checkout, target.Path); err != nil {
				t.Errorf("%s links to %s, which is not there", p.path, target.Path)
			} else if target.Fragment != "" && !slices.Contains(parse(t, target.Path).anchors, target.Fragment) {
				t.Errorf("%s links to %s, which has no such heading", p.path, target)
			}
		}
	}
}

// A page in a folder, such as docs/lessons, is listed by the page of that folder's name.
func TestEveryPageIsListedAndEveryPictureShown(t *testing.T) {
	linked := map[string]bool{}
	for _, p := range manual(t) {
		for _, target := range p.targets(t) {
			linked[target.Path] = true
		}
	}
	for _, picture := range files(t, "docs", ".png", ".gif", ".svg", ".jpg") {
		if !linked[picture] {
			t.Errorf("no page shows %s", picture)
		}
	}
	for _, name := range files(t, "docs", ".md") {
		index := "README.md"
		link := name
		if folder := path.Dir(name); folder != "docs" {
			index = folder + ".md"
			link = strings.TrimPrefix(name, "docs/")
		}
		if !regexp.MustCompile(`(?m)^\|[^|\n]*\(` + regexp.QuoteMeta(link) + `\)`).MatchString(read(t, index)) {
			t.Errorf("the table of pages in %s lacks %s", index, name)
		}
	}
}
