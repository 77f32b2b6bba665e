package site

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/render/pixelfont"
	webpage "github.com/playfield/playfield/internal/web/page"
)

func (s *Site) serveStatic(r *request) error {
	name := r.PathValue("file")
	data, err := static.ReadFile("static/" + name)
	switch {
	case name == "pixel.ttf":
		data = pixelfont.Bold()
	case name == "icon.svg":
		data = pageFiles()[name]
	case err != nil:
		return store.ErrNotFound
	}
	r.w.Header().Set("Cache-Control", "no-cache")
	r.w.Header().Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256(data)))
	r.w.Header().Set("Content-Type", webpage.ContentType(path.Ext(name)))
	http.ServeContent(r.w, r.Request, "", time.Time{}, bytes.NewReader(data))
	return nil
}

var pageFiles = sync.OnceValue(webpage.Files)

// studioPolicy also allows the studio's WebAssembly, its first page's styles, and the pictures that it makes.
const studioPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; " +
	"base-uri 'none'; frame-ancestors 'none'"

// serveStudio serves the studio as a static site, so that students' code runs in their own browsers.
func (s *Site) serveStudio(r *request) error {
	ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
	defer cancel()
	site, err := s.Studio(ctx)
	switch {
	case ctx.Err() != nil:
		r.w.Header().Set("Refresh", "2")
		return refuse(http.StatusServiceUnavailable, "The studio is being prepared, which takes about a minute the first time.")
	case err != nil:
		return refuse(http.StatusServiceUnavailable, "This server has no studio. Its log says why.")
	}
	name := cmp.Or(r.PathValue("file"), "index.html")
	data, found := site[name]
	if !found {
		return store.ErrNotFound
	}
	header := r.w.Header()
	header.Set("Content-Security-Policy", studioPolicy)
	header.Set("Content-Type", cmp.Or(webpage.ContentType(path.Ext(name)), "application/octet-stream"))
	header.Set("Cache-Control", "no-cache")
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(name, "/") { // its folder is named after its content
		header.Set("Cache-Control", "max-age=31536000, immutable")
	}
	if name == "index.html" {
		data = bytes.Replace(data, []byte(" data-studio"), []byte(" data-studio data-class"), 1)
	} else if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		compressed, _ := s.compressed.LoadOrStore(name, sync.OnceValue(func() []byte { return compress(site[name]) }))
		data = compressed.(func() []byte)()
	}
	_, _ = r.w.Write(data) // it fails only if the user has gone
	return nil
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer never fails
	_ = w.Close()
	return packed.Bytes()
}
