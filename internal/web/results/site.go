// Package results serves a contest's report, with each match one click from playing.
//
// Every path here is named from the top of the results, even if only a stage's folder or the
// public one is served, so that the report's relative links work in all three cases.
package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/bracket"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/web/server"
)

const (
	publicFolder = "public"
	stagePrefix  = "stage-"
	watchPage    = "watch.html"
	// reportPolicy allows the report its inline styles, and no script.
	reportPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
)

// Options say how to open recordings.
type Options struct {
	Loader load.Loader
	Rate   int // of MLGame's games
	// Log gets each reason why a match or the bracket could not be shown.
	Log func(error)
}

// Site is a folder of results, as server.ListenResults serves it.
type Site struct {
	options Options
	out     string   // the top of the results
	root    *os.Root // of out; it follows no link that leads outside
	part    string   // the one subfolder that is served, or "" for all
	matches catalog
	opening chan struct{} // a token for each match that is being opened
}

// locate returns the top of the results that a folder belongs to, and the subfolder that it is.
func locate(folder string) (out, part string, found bool) {
	absolute, err := files.Resolve(folder)
	if err != nil {
		return "", "", false
	}
	parent, name := filepath.Split(absolute)
	isPart := name == publicFolder || name == contest.KnockoutFolder || strings.HasPrefix(name, stagePrefix)
	if isPart && contest.IsResults(parent) && files.IsDir(absolute) {
		return parent, name, true
	}
	return folder, "", contest.IsResults(folder)
}

// Resembles reports whether a path is meant as a contest's results, or a part of them.
func Resembles(folder string) bool {
	_, _, found := locate(folder)
	return found || files.Exists(filepath.Join(folder, contest.PageFile)) && files.Exists(filepath.Join(folder, contest.RankingFile))
}

// Open reads the list of a folder's matches. Defer Close.
func Open(folder string, options Options) (*Site, error) {
	out, part, found := locate(folder)
	if !found {
		return nil, fmt.Errorf("%s has a contest's report but not its matches; view it inside the folder that the contest wrote", folder)
	}
	s := &Site{options: options, out: out, part: part, matches: catalog{out: out}, opening: make(chan struct{}, runtime.NumCPU())}
	if part != contest.KnockoutFolder && !files.Exists(filepath.Join(folder, contest.PageFile)) {
		return nil, fmt.Errorf("%s has no report yet; let the contest finish, or run it again", folder)
	}
	if err := s.matches.refresh(); err != nil {
		return nil, err
	}
	if part == publicFolder && s.matches.pseudonyms == nil {
		return nil, fmt.Errorf("%s has lost the key of its pseudonyms; run the contest again with --pseudonyms", out)
	}
	var err error
	s.root, err = os.OpenRoot(out)
	return s, files.Explain(folder, err)
}

// Close releases the folder.
func (s *Site) Close() { _ = s.root.Close() }

func within(name, folder string) bool { return folder == "" || strings.HasPrefix(name, folder+"/") }

// home returns the path of the first page.
func (s *Site) home() string {
	switch s.part {
	case contest.KnockoutFolder:
		return bracket.PageFile
	case publicFolder:
		return path.Join(publicFolder, watchPage)
	}
	return path.Join(s.part, contest.PageFile)
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	folder, base := path.Split(name)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("Referrer-Policy", "same-origin") // tells the viewer that Back leads to the report
	switch {
	case name == "favicon.ico":
		redirect(w, r, server.PageFolder+"/icon.svg", nil)
	case name == "" || name == contest.PageFile && s.part != "":
		redirect(w, r, s.home(), nil)
	case name == path.Join(publicFolder, watchPage) && within(name, s.part) && !r.URL.Query().Has("match"):
		s.servePublicList(w)
	case base == watchPage && r.URL.Query().Has("match"):
		s.watch(w, r, path.Join(folder, r.URL.Query().Get("match")))
	case base == watchPage:
		redirect(w, r, s.home(), nil)
	case base == bracket.PageFile && s.hasBracketIn(folder):
		redirect(w, r, server.PageFolder+"/"+bracket.PageFile, url.Values{"folder": {folder}})
	case strings.HasSuffix(name, bracket.DataFile) && s.hasBracketIn(strings.TrimSuffix(name, bracket.DataFile)):
		s.serveBracket(w, within(name, publicFolder))
	case strings.Contains("/"+name, "/recordings/"): // older reports link to the recordings themselves
		s.watch(w, r, name)
	case within(name, s.part) && report.Servable(name):
		s.serveFile(w, r, name)
	default:
		http.NotFound(w, r)
	}
}

// redirect sends the browser to a path. The address is relative, which keeps the token of --lan.
func redirect(w http.ResponseWriter, r *http.Request, name string, query url.Values) {
	toTop := strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
	target := url.URL{Path: "./" + toTop + name, RawQuery: query.Encode()}
	w.Header().Set("Location", target.String())
	w.WriteHeader(http.StatusFound)
}

func (s *Site) watch(w http.ResponseWriter, r *http.Request, name string) {
	if _, err := s.find(name); err != nil {
		http.Error(w, "Cannot play this match: "+err.Error()+".", http.StatusNotFound)
		return
	}
	redirect(w, r, server.PageFolder+"/", url.Values{"match": {name}})
}

func (s *Site) serveFile(w http.ResponseWriter, r *http.Request, name string) {
	info, err := s.root.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		http.NotFound(w, r)
		return
	}
	file, err := s.root.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }() // it was only read
	setReportHeaders(w.Header(), name)
	http.ServeContent(w, r, "", info.ModTime(), file)
}

func setReportHeaders(header http.Header, name string) {
	header.Set("Content-Security-Policy", reportPolicy)
	switch path.Ext(name) {
	case ".html":
		header.Set("Content-Type", "text/html; charset=utf-8")
	case ".csv":
		header.Set("Content-Type", "text/csv; charset=utf-8")
	default:
		header.Set("Content-Type", "text/plain; charset=utf-8")
	}
}

// hasBracketIn reports whether the knockout may be shown from a folder, which ends in a slash.
func (s *Site) hasBracketIn(folder string) bool {
	if folder == publicFolder+"/" {
		return s.part == "" || s.part == publicFolder
	}
	return folder == "" && (s.part == "" || s.part == contest.KnockoutFolder)
}

func (s *Site) serveBracket(w http.ResponseWriter, public bool) {
	b, err := s.readBracket(public)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		w.WriteHeader(http.StatusNoContent)
	case err != nil:
		http.Error(w, s.explain(err, public).Error(), http.StatusInternalServerError)
	default:
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(b) // it fails only if the page has gone
	}
}

func (s *Site) readBracket(public bool) (*bracket.Bracket, error) {
	if _, err := s.root.Stat(bracket.DataFile); err != nil {
		return nil, files.Explain(bracket.DataFile, err)
	}
	b, err := bracket.Read(s.out)
	if err != nil || !public {
		return b, err
	}
	return b, s.matches.pseudonymise(b)
}

// explain logs an error, and returns what a page may be told of it. Paths hold students' names.
func (s *Site) explain(err error, public bool) error {
	s.options.Log(err)
	if public {
		return errors.New("this cannot be shown; the terminal that runs Playfield says why")
	}
	return err
}
