package site

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

//go:embed templates/*.html
var templateFiles embed.FS

// templates has a set for each language.
var templates = sync.OnceValue(func() map[*Language]*template.Template {
	sets := map[*Language]*template.Template{}
	for _, l := range languages {
		sets[l] = template.Must(template.New("").Funcs(template.FuncMap{
			"t": l.T, "size": formatSize, "join": strings.Join, "summary": summary, "number": formatNumber,
			"languages": func() []*Language { return languages },
			"value":     func(x *float64) float64 { return *x },
			"minus":     func(a, b int) int { return a - b },
		}).ParseFS(templateFiles, "templates/*.html"))
	}
	return sets
})

func summary(failure string) string { return textfmt.Cut(textfmt.ErrorSummary(failure), 160) }

func formatSize(bytes int64) string { return files.Size(max(bytes, 1<<10)) }

// formatNumber keeps ten digits.
func formatNumber(x float64) string { return strconv.FormatFloat(x, 'g', 10, 64) }

// page is what every template gets.
type page struct {
	Title   string
	Problem string
	Status  int
	// Refresh is how soon the page's script fetches it again, or 0 for never.
	Refresh time.Duration
	Data    any

	User      *store.Student
	IsTeacher bool
	Path      string // for coming back
	locale    locale
}

// How often a page is fetched again while a result is about to come, and otherwise.
const (
	refreshSoon  = 700 * time.Millisecond
	refreshLater = 5 * time.Second
)

// Language returns the page's tag.
func (p page) Language() string { return p.locale.Tag }

// Zone returns the name of the user's time zone.
func (p page) Zone() string { return p.locale.zone.String() }

// AssignmentPath returns that of an assignment's page for the user's role.
func (p page) AssignmentPath(id store.ID) string {
	if p.IsTeacher {
		return fmt.Sprint("/teacher/assignments/", id)
	}
	return fmt.Sprint("/assignments/", id)
}

// Time formats a time in the user's zone.
func (p page) Time(at time.Time) string {
	return at.In(p.locale.zone).Format("2006-01-02 15:04 (UTC-07:00)")
}

// Field formats a time as an input's value.
func (p page) Field(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.In(p.locale.zone).Format(fieldLayout)
}

func (s *Site) render(r *request, name string, p page) error {
	p.User, p.IsTeacher, p.locale, p.Path = r.user, r.isTeacher(), r.locale, "/"
	if r.Method == http.MethodGet {
		p.Path = r.URL.Path
	}
	var html bytes.Buffer
	if err := templates()[r.locale.Language].ExecuteTemplate(&html, name+".html", p); err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	r.w.WriteHeader(cmp.Or(p.Status, http.StatusOK))
	_, _ = r.w.Write(html.Bytes()) // it fails only if the user has gone
	return nil
}

func (r *request) redirect(format string, args ...any) error {
	http.Redirect(r.w, r.Request, fmt.Sprintf(format, args...), http.StatusSeeOther)
	return nil
}

func (r *request) wantsJSON() bool { return r.Header.Get("Accept") == "application/json" }

func (r *request) sendJSON(status int, value any) error {
	r.w.Header().Set("Content-Type", "application/json")
	r.w.WriteHeader(status)
	_ = json.NewEncoder(r.w).Encode(value) // it fails only if the user has gone
	return nil
}

// beginDownload sets the headers of a file that is saved, and never shown.
func (r *request) beginDownload(name string) {
	r.w.Header().Set("Content-Type", "application/octet-stream")
	r.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// refusal is an error that the user can do something about.
type refusal struct {
	status int
	phrase string
	args   []any
}

// refuse returns a refusal. Give the phrase as a literal, so that the tests find it.
func refuse(status int, phrase string, args ...any) error { return &refusal{status, phrase, args} }

func (e *refusal) Error() string { return languages[0].T(e.phrase, e.args...) }

// verbatim refuses with a message of the contest's, which is in English.
func verbatim(err error) error { return &refusal{http.StatusBadRequest, "{0}", []any{err.Error()}} }

// explain returns what a user may be told of an error.
func (s *Site) explain(r *request, err error) *refusal {
	switch {
	case errors.Is(err, store.ErrNotFound):
		err = refuse(http.StatusNotFound, "There is no such page.")
	case errors.Is(err, store.ErrWrongState):
		err = refuse(http.StatusConflict, "The assignment has changed meanwhile. Go back, and reload the page.")
	case errors.Is(err, store.ErrClosed):
		err = refuse(http.StatusConflict, "Hand-ins are closed, so nothing was changed.")
	}
	if known, is := errors.AsType[*refusal](err); is {
		return known
	} else if r.Context().Err() == nil {
		s.Log.Error("a request has failed", "route", r.Pattern, "error", err)
	}
	return s.explain(r, refuse(http.StatusServiceUnavailable, "The server cannot reach or write its data. If you sent something, send it again in a moment."))
}

func (s *Site) fail(r *request, err error) {
	why := s.explain(r, err)
	text := r.locale.T(why.phrase, why.args...)
	switch {
	case r.wantsJSON():
		_ = r.sendJSON(why.status, map[string]string{"error": text})
	case errors.Is(err, errSignedOut) && r.Method == http.MethodGet:
		_ = r.redirect("/sign-in")
	case s.render(r, "problem", page{Title: r.locale.T("That did not work"), Problem: text, Status: why.status}) != nil:
		http.Error(r.w, text, why.status)
	}
}
