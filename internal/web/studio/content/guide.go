package content

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
)

// element is a piece of HTML as data, since the page never inserts markup. Each child is an
// element or a string.
type element struct {
	Tag      string `json:"tag"`
	Class    string `json:"class,omitempty"`
	Children []any  `json:"children,omitempty"`
}

var leadsOn = regexp.MustCompile(`^(Next: )?\[`)

// renderGuide returns a guide's elements. It leaves out what the studio has in another form:
// all that comes before the first section, which is the title, the picture and the commands
// that start the lesson, and the last paragraph if that leads to another page.
func renderGuide(guide string) []any {
	source := []byte(guide[max(strings.Index(guide, "\n## "), 0):])
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(html.WithXHTML()))
	tree := markdown.Parser().Parse(text.NewReader(source))
	if last, ok := tree.LastChild().(*ast.Paragraph); ok && leadsOn.Match(last.Lines().Value(source)) {
		tree.RemoveChild(tree, last)
	}
	for node := tree.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			heading.Level++ // the pane's own title is an h2
		}
	}
	var xhtml bytes.Buffer
	_ = markdown.Renderer().Render(&xhtml, source, tree) // a Buffer takes any write
	xhtml.WriteString("</end>")
	return readChildren(xml.NewDecoder(&xhtml))
}

// readChildren reads up to an end tag. A link becomes its text, since a site has no copy of the manual.
func readChildren(decoder *xml.Decoder) (children []any) {
	for {
		switch token := must(decoder.RawToken()).(type) {
		case xml.EndElement:
			return children
		case xml.CharData:
			children = append(children, string(token))
		case xml.StartElement:
			child := element{Tag: token.Name.Local, Children: readChildren(decoder)}
			for _, attribute := range token.Attr {
				if attribute.Name.Local == "class" {
					child.Class = attribute.Value
				}
			}
			if child.Tag == "a" {
				children = append(children, child.Children...)
			} else {
				children = append(children, child)
			}
		}
	}
}
