package server

import (
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/playfield/playfield/internal/web/page"
)

// sitePort differs from the arcade's, because a site's service worker takes over its origin.
const sitePort = "8421"

// ListenSite opens a port that serves an exported site, behind the same guards as the page.
// Hidden files, such as a .git folder, and folders' listings are not served.
func ListenSite(options Options, site fs.FS) (*Server, error) {
	s, err := open(options, sitePort)
	if err != nil {
		return nil, err
	}
	s.mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		data, err := fs.ReadFile(site, name)
		if err != nil || strings.Contains("/"+name, "/.") {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Del("Content-Security-Policy") // a static host sends none
		header.Set("Cache-Control", "no-cache")
		if known := page.ContentType(path.Ext(name)); known != "" {
			header.Set("Content-Type", known)
		}
		_, _ = w.Write(data)
	})
	return s, nil
}
