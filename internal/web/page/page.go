// Package page holds the browser's side of Playfield: plain ES modules, with
// no build step.
package page

import (
	"embed"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/render/pixelfont"
)

//go:embed web
var web embed.FS

// contentTypes is ours because Windows' registry often has .js as plain text,
// which browsers refuse to run as a module.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".py":          "text/plain; charset=utf-8",
	".svg":         "image/svg+xml",
	".ttf":         "font/ttf",
	".png":         "image/png",
	".json":        "application/json",
	".wasm":        "application/wasm",
	".webmanifest": "application/manifest+json",
}

// ContentType returns that of a file of the page or of a site, by its extension, or "".
func ContentType(extension string) string { return contentTypes[extension] }

// Files returns the page's files by their paths.
func Files() map[string][]byte {
	files := allFiles()
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, "knockout") })
	return files
}

// IsStudioTool reports whether a file is a script that a game's site never loads.
func IsStudioTool(name string) bool {
	return strings.HasPrefix(name, "studio/tools/") && path.Ext(name) == ".js"
}

func allFiles() map[string][]byte {
	files := map[string][]byte{"pixel.ttf": pixelfont.Regular(), "pixel-bold.ttf": pixelfont.Bold()}
	_ = fs.WalkDir(web, "web", func(name string, entry fs.DirEntry, _ error) error { // what is embedded can be read
		if !entry.IsDir() && name != "web/types.js" && name != "web/protocol.js" { // those have only comments
			files[strings.TrimPrefix(name, "web/")], _ = web.ReadFile(name)
		}
		return nil
	})
	return files
}

// Handler serves the page's files and nothing else.
func Handler() http.Handler { return Serve(sync.OnceValue(Files)) }

// ContestHandler also serves knockout.html, the page of a contest's bracket, and its files.
func ContestHandler() http.Handler { return Serve(sync.OnceValue(allFiles)) }

// Serve serves files by their paths. It calls files for each request.
func Serve(files func() map[string][]byte) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		data, found := files()[name]
		if !found {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(data)
	})
}
