// Package page holds the browser's side of Playfield: plain ES modules, with
// no build step.
package page

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/playfield/playfield/internal/pixelfont"
)

//go:embed web
var web embed.FS

// contentTypes is ours because Windows' registry often has .js as plain text,
// which browsers refuse to run as a module.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".ttf":  "font/ttf",
}

// read returns one of the page's files.
func read(name string) ([]byte, error) {
	switch name {
	case "pixel.ttf":
		return pixelfont.Regular(), nil
	case "pixel-bold.ttf":
		return pixelfont.Bold(), nil
	}
	return fs.ReadFile(web, "web/"+name)
}

// Handler serves the page's files and nothing else.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		data, err := read(name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(data)
	})
}
