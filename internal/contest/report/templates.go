package report

import (
	"embed"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/textfmt"
)

var (
	//go:embed templates
	templateFiles embed.FS
	//go:embed page.css
	pageCSS template.CSS

	templates = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Funcs(template.FuncMap{
			"css": func() template.CSS { return pageCSS }, "count": textfmt.Count, "matches": contest.CountMatches, "join": strings.Join,
		}).ParseFS(templateFiles, "templates/*.html"))
	})
)

// render returns a function that writes a page.
func render(name string, data any) func(io.Writer) error {
	return func(w io.Writer) error { return templates().ExecuteTemplate(w, name, data) }
}
