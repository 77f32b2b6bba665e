package site

import (
	"cmp"
	"crypto/rand"
	"errors"
	"maps"
	"math/big"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/class/definition"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest/assignment"
)

// maxAssignmentUpload bounds the files of one form.
const maxAssignmentUpload = 128 << 20

// defaultSeeds is the number of public seeds that the form shows as its placeholder.
const defaultSeeds = "5"

// editor is the form for a new assignment, or for a stored one.
type editor struct {
	ID     store.ID
	Form   url.Values
	Files  []string // that are stored
	Games  []string
	Stages []int
}

func (s *Site) renderEditor(r *request, e editor, problem error) error {
	p := page{Title: r.locale.T("New assignment"), Data: &e}
	if e.ID != 0 {
		p.Title = r.locale.T("Edit the assignment")
	}
	if why, is := errors.AsType[*refusal](problem); is {
		p.Problem, p.Status = r.locale.T(why.phrase, why.args...), why.status
	} else if problem != nil {
		return problem
	}
	for _, spec := range s.Loader.Games {
		e.Games = append(e.Games, spec.Name)
	}
	for n := range definition.FormStages {
		e.Stages = append(e.Stages, n+1)
	}
	return s.render(r, "editor", p)
}

func (s *Site) showNewAssignment(r *request) error {
	return s.renderEditor(r, editor{Form: url.Values{}}, nil)
}

func (s *Site) addAssignment(r *request) error {
	if err := r.readFiles(maxAssignmentUpload); err != nil {
		return err
	}
	d, err := s.readDraft(r, store.Definition{}, "")
	if err != nil {
		return s.renderEditor(r, editor{Form: r.PostForm}, err)
	}
	id, err := s.Store.AddAssignment(r.Context(), d.title, d.Definition, d.terms)
	if err != nil {
		return err
	}
	s.Planner.Wake(id)
	return r.redirect("/teacher/assignments/%d", id)
}

// stored returns the assignment in the path, with its definition and its editor.
func (s *Site) stored(r *request) (a store.Assignment, d store.Definition, e editor, err error) {
	if a, err = s.Store.Assignment(r.Context(), r.id("assignment")); err == nil {
		d, err = s.Store.Definition(r.Context(), a.ID, a.Revision)
	}
	if e.ID = a.ID; err == nil {
		e.Files, err = definition.Names(d.Bundle)
	}
	return a, d, e, err
}

func (s *Site) showEditor(r *request) error {
	a, _, e, err := s.stored(r)
	if err != nil {
		return err
	} else if a.State != store.Accepting {
		return refuse(http.StatusConflict, "Reopen the assignment to edit or delete it.")
	}
	e.Form = url.Values{
		"title": {a.Title}, "source": {a.Source}, "deadline": {page{locale: r.locale}.Field(a.Deadline)},
		"final_seed": {strconv.FormatUint(a.FinalSeed, 10)},
	}
	if a.FinalSeeds > 0 {
		e.Form.Set("final_seeds", strconv.Itoa(a.FinalSeeds))
	}
	return s.renderEditor(r, e, nil)
}

func (s *Site) editAssignment(r *request) error {
	a, old, e, err := s.stored(r)
	if err != nil {
		return err
	} else if err := r.readFiles(maxAssignmentUpload); err != nil {
		return err
	}
	d, err := s.readDraft(r, old, a.Title)
	if err != nil {
		e.Form = r.PostForm
		return s.renderEditor(r, e, err)
	}
	changed := &d.Definition
	if d.Source == old.Source && len(r.MultipartForm.File["files"]) == 0 {
		changed = nil
	}
	if err := s.Store.EditAssignment(r.Context(), a.ID, d.title, changed, d.terms); err != nil {
		return err
	}
	s.Planner.Wake(a.ID)
	return r.redirect("/teacher/assignments/%d", a.ID)
}

// draft is an assignment that has been checked.
type draft struct {
	store.Definition
	title string
	terms store.Terms
}

// readDraft reads the editor's form, on top of a stored definition or an empty one.
func (s *Site) readDraft(r *request, old store.Definition, oldTitle string) (d draft, err error) {
	if d.terms, err = r.readTerms(); err != nil {
		return d, err
	}
	files, err := definition.NewFiles(old.Bundle)
	if err != nil {
		return d, err
	}
	defer files.Close()
	for _, header := range r.MultipartForm.File["files"] {
		file, err := header.Open()
		if err != nil {
			return d, err
		} else if err := errors.Join(files.Add(r.Context(), header.Filename, file), file.Close()); err != nil {
			return d, verbatim(err)
		}
	}
	source, fileName, err := files.TakeSource()
	if err != nil {
		return d, verbatim(err)
	} else if d.Source, err = r.chooseSource(source, old.Source, files); err != nil {
		return d, err
	} else if d.Bundle, err = files.Bundle(); err != nil {
		return d, err
	}
	loaded, err := definition.Load(r.Context(), s.Loader, d.Definition)
	if err != nil {
		return d, verbatim(err)
	}
	defer loaded.Close()
	if err := loaded.CheckTerms(d.terms); err != nil {
		return d, verbatim(err)
	}
	plan, _ := assignment.Parse(d.Source) // Load has read it
	typed := strings.TrimSpace(r.PostFormValue("title"))
	if plan.Title != "" && !slices.Contains([]string{"", oldTitle, plan.Title}, typed) { // a contest on this file would name the grades' column otherwise
		return d, refuse(http.StatusBadRequest, "The assignment file has the title {0}. Change it there.", plan.Title)
	}
	d.title = cmp.Or(plan.Title, typed, fileName, loaded.Title)
	return d, nil
}

// chooseSource returns the TOML that was uploaded, or else edited, or else described by the form's fields.
func (r *request) chooseSource(uploaded, old string, files *definition.Files) (string, error) {
	described, edited := maps.Clone(r.PostForm), strings.ReplaceAll(r.PostFormValue("source"), "\r\n", "\n")
	fromFields, err := definition.FromForm(described)
	switch {
	case err != nil:
		return "", verbatim(err)
	case uploaded != "" && (fromFields != "" || edited != old):
		return "", refuse(http.StatusBadRequest, "There is an assignment file, and the form describes a game too. Keep one of the two.")
	case uploaded != "" || r.PostForm.Has("source"):
		return cmp.Or(strings.ReplaceAll(uploaded, "\r\n", "\n"), edited), nil
	}
	described.Set("seeds", cmp.Or(described.Get("seeds"), defaultSeeds))
	if strings.TrimSpace(described.Get("game")) != "" {
		return definition.FromForm(described)
	}
	games := files.Games()
	if len(games) == 0 {
		return "", refuse(http.StatusBadRequest, "Name a game, or add its files.")
	} else if len(games) > 1 {
		return "", refuse(http.StatusBadRequest, "Name the game. It may be one of these: {0}", strings.Join(games, ", "))
	}
	described.Set("game", games[0])
	return definition.FromForm(described)
}

func (r *request) readTerms() (terms store.Terms, err error) {
	if terms.Deadline, err = r.readTime("deadline"); err != nil {
		return terms, err
	}
	number := func(field string, bits int, otherwise uint64) uint64 {
		text := strings.TrimSpace(r.PostFormValue(field))
		if text == "" {
			return otherwise
		}
		parsed, wrong := strconv.ParseUint(text, 10, bits)
		if wrong != nil {
			err = refuse(http.StatusBadRequest, "{0} is not a whole number, or is too large.", text)
		}
		return parsed
	}
	random, _ := rand.Int(rand.Reader, big.NewInt(1<<52)) // it never fails; any JSON tool keeps this many bits
	terms.FinalSeed, terms.FinalSeeds = number("final_seed", 63, random.Uint64()), int(number("final_seeds", 16, 0))
	return terms, err
}

func (s *Site) deleteAssignment(r *request) error {
	if err := r.readConfirmed(); err != nil {
		return err
	} else if err := s.Store.DeleteAssignment(r.Context(), r.id("assignment")); err != nil {
		return err
	}
	return r.redirect("/")
}

func (s *Site) extend(r *request) error {
	if err := r.readForm(); err != nil {
		return err
	}
	a, err := s.Store.Assignment(r.Context(), r.id("assignment"))
	if err != nil {
		return err
	}
	student, err := s.Store.Student(r.Context(), r.id("student"))
	if err != nil {
		return err
	}
	until, err := r.readTime("until")
	switch {
	case err != nil:
		return err
	case !until.IsZero() && !a.DeadlineWith(until).After(a.Deadline):
		return refuse(http.StatusBadRequest, "An extension must end after the assignment's deadline.")
	}
	if err := s.Store.Extend(r.Context(), a.ID, student.ID, until); err != nil {
		return err
	}
	return r.redirect("/teacher/assignments/%d/students/%d", a.ID, student.ID)
}
