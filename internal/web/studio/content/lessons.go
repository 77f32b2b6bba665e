package content

import (
	"encoding/json"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/playfield/playfield/docs"
	"github.com/playfield/playfield/examples/lessons"
)

// course is lessons.json.
type course struct {
	// Introduction is the HTML of what docs/lessons.md says about every lesson.
	Introduction string `json:"introduction"`
	// Lessons is keyed by the names of the guides, such as "1-square" and "bot-1-shooter".
	Lessons map[string]lesson `json:"lessons"`
}

type lesson struct {
	Code string `json:"code"`
	HTML string `json:"html"`
	// Commands start the lesson from a terminal.
	Commands string `json:"commands"`
}

// introductionHeading is the first section of docs/lessons.md that the studio shows.
const introductionHeading = "\n## Change the code\n"

func lessonFiles() map[string][]byte {
	overview := string(must(docs.Lessons.ReadFile("lessons.md")))
	_, introduction, _ := strings.Cut(overview, introductionHeading)
	all := course{Introduction: renderGuide(introductionHeading + introduction), Lessons: map[string]lesson{}}
	for _, script := range must(fs.Glob(lessons.Python, "*.py")) {
		all.add(strings.TrimSuffix(script, ".py"), must(lessons.Python.ReadFile(script)))
	}
	for _, bot := range must(fs.Glob(lessons.Bots, "bots/*.py")) {
		all.add("bot-"+strings.TrimSuffix(path.Base(bot), ".py"), must(lessons.Bots.ReadFile(bot)))
	}
	return map[string][]byte{"lessons.json": must(json.Marshal(all))}
}

func (c course) add(name string, code []byte) {
	guide := string(must(docs.Lessons.ReadFile("lessons/" + name + ".md")))
	_, commands, _ := strings.Cut(guide, "```sh\n")
	commands, _, _ = strings.Cut(commands, "\n```")
	c.Lessons[name] = lesson{Code: string(code), HTML: renderGuide(guide), Commands: commands}
}

// must is for work on embedded files, which fails either always or never.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var leadsOn = regexp.MustCompile(`^(Next: )?\[`)

// renderGuide returns a guide as HTML. It leaves out what the studio has in another form: all
// that comes before the first section, which is the title, the picture and the commands that
// start the lesson, and the last line if that leads to another page.
func renderGuide(guide string) string {
	source := []byte(guide[max(strings.Index(guide, "\n## "), 0):])
	markdown := goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(plainLinks{}, 0))),
	)
	tree := markdown.Parser().Parse(text.NewReader(source))
	if last, ok := tree.LastChild().(*ast.Paragraph); ok && leadsOn.Match(last.Lines().Value(source)) {
		tree.RemoveChild(tree, last)
	}
	for node := tree.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			heading.Level++ // the pane's own title is an h2
		}
	}
	var html strings.Builder
	_ = markdown.Renderer().Render(&html, source, tree) // a Builder takes any write
	return html.String()
}

// plainLinks renders a link or a picture as its text, since a site has no copy of the manual.
type plainLinks struct{}

func (plainLinks) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindLink, ast.KindImage} {
		registry.Register(kind, func(util.BufWriter, []byte, ast.Node, bool) (ast.WalkStatus, error) { return ast.WalkContinue, nil })
	}
}
