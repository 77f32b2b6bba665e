// Package site is the class server's pages. They are rendered here, and work without scripts; a
// small one keeps them up to date. docs/class.md describes them.
package site

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/class/planner"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/web/export"
)

//go:embed static
var static embed.FS

// Options say what a site serves.
type Options struct {
	Store   *store.Store
	Planner *planner.Planner
	Loader  load.Loader
	// URL is the address that people use.
	URL *url.URL
	// Proxied says that requests from this machine come through a reverse proxy, which names their sender.
	Proxied   bool
	MaxUpload int64 // bytes
	// Studio returns the studio's site. Its first call may take minutes.
	Studio func(context.Context) (export.Files, error)
	Log    *slog.Logger
}

// Site is an http.Handler.
type Site struct {
	Options
	handler http.Handler
	limits  limits
	viewer  http.Handler
	reports reports
	// compressed has a function for each of the studio's files, which returns it gzipped.
	compressed sync.Map
}

// role is who may use a route.
type role int

const (
	anyone role = iota
	signedIn
	student
	teacher
)

// request is one from a user who may use its route.
type request struct {
	*http.Request
	w      http.ResponseWriter
	user   *store.Student // nil for nobody
	locale locale
}

func (r *request) isTeacher() bool { return r.user != nil && r.user.ID == store.Teacher }

// id returns one from the path. No row has the ID that a malformed one gives.
func (r *request) id(name string) store.ID { return parseID(r.PathValue(name)) }

func parseID(text string) store.ID {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id == 0 {
		return -1
	}
	return store.ID(id)
}

type route struct {
	pattern string
	role    role
	serve   func(*Site, *request) error
}

// routes is every route. A handler returns a refusal for the user's mistake, and store.ErrNotFound for what is not theirs.
var routes = []route{
	{"GET /static/{file}", anyone, (*Site).serveStatic},
	{"GET /studio/{file...}", anyone, (*Site).serveStudio},
	{"GET /sign-in", anyone, (*Site).showSignIn},
	{"POST /sign-in", anyone, (*Site).signIn},
	{"POST /language", anyone, (*Site).setLanguage},

	{"GET /{$}", signedIn, (*Site).showHome},
	{"POST /sign-out", signedIn, (*Site).signOut},
	{"GET /assignments/{assignment}/leaderboard", signedIn, (*Site).showLeaderboard},
	{"GET /versions/{version}", signedIn, (*Site).downloadVersion},
	{"GET /watch/{page...}", signedIn, (*Site).watch},

	{"GET /assignments", student, (*Site).listOpenAssignments},
	{"GET /assignments/{assignment}", student, (*Site).showOwnWork},
	{"POST /assignments/{assignment}/versions", student, (*Site).upload},
	{"POST /assignments/{assignment}/choice", student, (*Site).choose},
	{"POST /nickname", student, (*Site).setNickname},

	{"GET /teacher/students", teacher, (*Site).showStudents},
	{"POST /teacher/roster", teacher, (*Site).importRoster},
	{"POST /teacher/codes", teacher, (*Site).issueMissingCodes},
	{"GET /teacher/students/{student}", teacher, (*Site).showStudent},
	{"POST /teacher/students/{student}/code", teacher, (*Site).replaceCode},
	{"POST /teacher/students/{student}/nickname", teacher, (*Site).redrawNickname},
	{"POST /teacher/students/{student}/delete", teacher, (*Site).deleteStudent},
	{"GET /teacher/new", teacher, (*Site).showNewAssignment},
	{"POST /teacher/new", teacher, (*Site).addAssignment},
	{"GET /teacher/assignments/{assignment}", teacher, (*Site).showOverview},
	{"GET /teacher/assignments/{assignment}/edit", teacher, (*Site).showEditor},
	{"POST /teacher/assignments/{assignment}/edit", teacher, (*Site).editAssignment},
	{"POST /teacher/assignments/{assignment}/delete", teacher, (*Site).deleteAssignment},
	{"GET /teacher/assignments/{assignment}/students/{student}", teacher, (*Site).showStudentsWork},
	{"POST /teacher/assignments/{assignment}/students/{student}/extension", teacher, (*Site).extend},
	{"POST /teacher/assignments/{assignment}/retry", teacher, (*Site).retryFailures},
	{"POST /teacher/assignments/{assignment}/final", teacher, (*Site).startFinal},
	{"POST /teacher/assignments/{assignment}/reopen", teacher, (*Site).reopen},
	{"POST /teacher/assignments/{assignment}/publish", teacher, (*Site).publish},
	{"GET /teacher/assignments/{assignment}/grades.csv", teacher, (*Site).downloadGrades},
	{"GET /teacher/assignments/{assignment}/hand-ins.zip", teacher, (*Site).downloadHandIns},
	{"GET /teacher/assignments/{assignment}/report/{page...}", teacher, (*Site).serveReport},
}

// Patterns lists the routes, so that a test can try every one.
func Patterns() (all []string) {
	for _, r := range routes {
		all = append(all, r.pattern)
	}
	return all
}

// New returns a site.
func New(options Options) *Site {
	s := &Site{Options: options, limits: newLimits(), reports: reports{open: map[store.ID]openReport{}}}
	s.viewer = newViewer(s)
	mux := http.NewServeMux()
	notFound := route{"/", anyone, func(*Site, *request) error { return store.ErrNotFound }}
	for _, route := range append([]route{notFound}, routes...) {
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, plain *http.Request) {
			r := &request{Request: plain, w: w, locale: localeOf(plain)}
			err := s.admit(r, route.role)
			if err == nil {
				err = route.serve(s, r)
			}
			if err != nil {
				s.fail(r, err)
			}
			if r.MultipartForm != nil {
				_ = r.MultipartForm.RemoveAll() // they are temporary files
			}
		})
	}
	s.handler = http.NewCrossOriginProtection().Handler(mux)
	return s
}

const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store") // a lab's computer has many users
	if !s.knowsHost(r.Host) {
		http.Error(w, "Unknown host name. Use the address that the server printed, or give it this one with --url.", http.StatusForbidden)
		return
	}
	s.handler.ServeHTTP(w, r)
}

// knowsHost guards against DNS rebinding: it refuses a name that someone else could point at this machine.
func (s *Site) knowsHost(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	return host == "localhost" || net.ParseIP(host) != nil || strings.EqualFold(host, s.URL.Hostname())
}

// limitBody bounds a request's body in size and in time.
func (r *request) limitBody(bytes int64, within time.Duration) {
	r.Body = http.MaxBytesReader(r.w, r.Body, bytes)
	_ = http.NewResponseController(r.w).SetReadDeadline(time.Now().Add(within)) // every real connection has deadlines
}

// readForm reads a form with no files.
func (r *request) readForm() error {
	r.limitBody(64<<10, 30*time.Second)
	if r.ParseForm() != nil {
		return refuse(http.StatusBadRequest, "The form did not arrive whole. Send it again.")
	}
	return nil
}

// readFiles reads a form whose files have at most that many bytes.
func (r *request) readFiles(limit int64) error {
	const inMemory, otherFields = 256 << 10, 64 << 10
	r.limitBody(limit+otherFields, 10*time.Minute)
	err := r.ParseMultipartForm(inMemory)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	_, ours := errors.AsType[*fs.PathError](err)
	switch {
	case tooLarge:
		return refuse(http.StatusRequestEntityTooLarge, "That is larger than the limit of {0}.", files.Size(limit))
	case err != nil && !ours:
		return refuse(http.StatusBadRequest, "The form did not arrive whole. Send it again.")
	}
	return err
}
