package site

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/web/results"
	"github.com/playfield/playfield/internal/web/server"
	"github.com/playfield/playfield/internal/web/session"
)

// mlgameRate is the frames a second of MLGame's games, which their recordings do not state.
const mlgameRate = 30

func (s *Site) viewerOptions() results.Options {
	return results.Options{Loader: s.Loader, Rate: mlgameRate, Log: func(err error) { s.Log.Warn("a match cannot be shown", "error", err) }}
}

// practiceViewer shows checks and practice matches. It trusts watch to have admitted the user.
type practiceViewer struct{ site *Site }

func newViewer(s *Site) http.Handler {
	return http.StripPrefix("/watch", server.ResultsHandler(practiceViewer{s}))
}

// watch lets a student open only the matches of their own bots, and nobody a final's.
func (s *Site) watch(r *request) error {
	page, query := r.PathValue("page"), r.URL.Query()
	isSocket := strings.HasSuffix(page, "/session")
	if !isSocket && !query.Has("match") { // one of the viewer's files
		s.viewer.ServeHTTP(r.w, r.Request)
		return nil
	}
	m, err := s.Store.Match(r.Context(), parseID(query.Get("match")))
	if err != nil {
		return err
	}
	isOwn, err := s.Store.PlayedIn(r.Context(), m.ID, r.user.ID)
	if err != nil {
		return err
	} else if m.Purpose == store.Final || !isOwn && !r.isTeacher() {
		return store.ErrNotFound
	}
	if isSocket {
		if !s.limits.watching.add(r.user.ID, 1) {
			return errTooFast
		}
		defer s.limits.watching.add(r.user.ID, -1)
	}
	s.viewer.ServeHTTP(r.w, r.Request)
	return nil
}

// ServeHTTP gets the viewer's way back.
func (practiceViewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

func (v practiceViewer) Session(match string) *session.Config {
	return &session.Config{OpenMatch: func(ctx context.Context) (render.Source, func(), error) {
		source, release, err := v.open(ctx, parseID(match))
		if err != nil && ctx.Err() == nil {
			v.site.viewerOptions().Log(err)
			err = errors.New("this match cannot be shown; the server's log says why")
		}
		return source, release, err
	}}
}

// open opens a match under its bots' nicknames, without any text of theirs.
func (v practiceViewer) open(ctx context.Context, id store.ID) (_ render.Source, release func(), err error) {
	s := v.site
	m, err := s.Store.Match(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	spec, err := m.Key.Spec()
	if err != nil {
		return nil, nil, err
	}
	board, err := s.Planner.Board(store.Assignment{ID: m.Assignment, Revision: spec.Revision})
	if board == nil {
		return nil, nil, errors.Join(errors.New("its assignment is not loaded"), err)
	}
	game := board.Stages()[spec.Stage].Game
	listed := contest.Listed{Game: game.Name()}
	for seat := range game.Seats() {
		listed.Players = append(listed.Players, board.Label(spec.Stage, spec.Sides[game.SideOf(seat)]))
	}
	recording, err := s.Store.Recording(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	folder, err := os.MkdirTemp("", "playfield-match-")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // an open source needs its file's name no longer
	file := filepath.Join(folder, "match"+game.RecordingExtension())
	if err := os.WriteFile(file, recording, 0o600); err != nil {
		return nil, nil, err
	}
	return s.viewerOptions().OpenMatch(ctx, file, listed, true)
}

// reports keeps the report of each assignment open, for the run that was last asked for.
type reports struct {
	mu   sync.Mutex
	open map[store.ID]openReport
}

type openReport struct {
	folder  string
	site    *results.Site
	handler http.Handler
}

func (all *reports) handler(assignment store.ID, folder string, options results.Options) (http.Handler, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	old := all.open[assignment]
	if old.folder == folder {
		return old.handler, nil
	}
	site, err := results.Open(folder, options)
	if err != nil {
		return nil, err
	} else if old.site != nil {
		old.site.Close()
	}
	prefix := fmt.Sprintf("/teacher/assignments/%d/report", assignment)
	all.open[assignment] = openReport{folder, site, http.StripPrefix(prefix, server.ResultsHandler(site))}
	return all.open[assignment].handler, nil
}

// serveReport serves what "playfield view" does for a contest's results.
func (s *Site) serveReport(r *request) error {
	a, _, err := s.assignment(r)
	if err != nil {
		return err
	}
	if r.PathValue("page") == "public/index.html" { // the bracket leads back here on a projector, and this page has the hidden seeds
		return r.redirect("/assignments/%d/leaderboard", a.ID)
	}
	folder := s.Planner.Progress(a).Report
	if folder == "" {
		return store.ErrNotFound
	}
	handler, err := s.reports.handler(a.ID, folder, s.viewerOptions())
	if err == nil {
		handler.ServeHTTP(r.w, r.Request)
	}
	return err
}
