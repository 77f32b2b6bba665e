package server

import (
	"net/http"

	"github.com/playfield/playfield/internal/web/page"
	"github.com/playfield/playfield/internal/web/session"
)

// PageFolder is where ListenResults serves the page, which leaves the top level to the report.
const PageFolder = "_playfield"

// Results is a contest's report, and the matches that it links to.
type Results interface {
	http.Handler
	// Session returns the configuration of a page that names a match. It must not block.
	Session(match string) *session.Config
}

// ListenResults opens a port that serves a contest's results, behind the same guards as the page.
func ListenResults(options Options, results Results) (*Server, error) {
	s, err := open(options, arcadePort)
	if err != nil {
		return nil, err
	}
	s.mux.Handle("GET /", ResultsHandler(results))
	return s, nil
}

// ResultsHandler serves what ListenResults does, for a caller with guards of its own.
func ResultsHandler(results Results) http.Handler {
	mux := http.NewServeMux()
	pageFiles := http.StripPrefix("/"+PageFolder, page.ContestHandler())
	mux.Handle("GET /", results)
	mux.Handle("GET /"+PageFolder+"/session", &sessionPool{configFor: results.Session})
	mux.HandleFunc("GET /"+PageFolder+"/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", pagePolicy+"'self'") // the bracket frames the viewer
		pageFiles.ServeHTTP(w, r)
	})
	return mux
}
