package site

import (
	"errors"
	"net/http"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest/roster"
)

func (s *Site) showStudents(r *request) error { return s.showRoster(r, nil) }

func (s *Site) showRoster(r *request, change *store.RosterChange) error {
	students, err := s.Store.Students(r.Context())
	if err != nil {
		return err
	}
	return s.render(r, "students", page{Title: r.locale.T("Students"), Data: struct {
		Students    []store.Student
		WithoutCode int
		Change      *store.RosterChange
	}{students, len(withoutCode(students)), change}})
}

func withoutCode(students []store.Student) (found []store.Student) {
	for _, student := range students {
		if student.Enrolled && !student.HasCode {
			found = append(found, student)
		}
	}
	return found
}

func (s *Site) importRoster(r *request) error {
	const maxSize = 16 << 20
	if err := r.readFiles(maxSize); err != nil {
		return err
	} else if len(r.MultipartForm.File["file"]) != 1 {
		return refuse(http.StatusBadRequest, "Choose the class list's file.")
	}
	data, err := readUpload(r.MultipartForm.File["file"][0])
	if err != nil {
		return err
	}
	list, err := roster.ParseClassList(data)
	if err != nil {
		return verbatim(err)
	}
	members, err := list.Members()
	if err != nil {
		return verbatim(err)
	}
	change, err := s.Store.SetRoster(r.Context(), list.Headings(), members)
	if _, ambiguous := errors.AsType[store.AmbiguousError](err); ambiguous {
		return verbatim(err)
	} else if err != nil {
		return err
	}
	return s.showRoster(r, &change)
}

func (s *Site) issueMissingCodes(r *request) error {
	students, err := s.Store.Students(r.Context())
	if err != nil {
		return err
	}
	return s.issueCodes(r, withoutCode(students))
}

func (s *Site) replaceCode(r *request) error {
	student, err := s.Store.Student(r.Context(), r.id("student"))
	if err != nil {
		return err
	}
	return s.issueCodes(r, []store.Student{student})
}

// issueCodes shows the slips to print. Their codes cannot be shown again.
func (s *Site) issueCodes(r *request, students []store.Student) error {
	var ids []store.ID
	for _, student := range students {
		ids = append(ids, student.ID)
	}
	codes, err := s.Store.IssueCodes(r.Context(), ids)
	if err != nil {
		return err
	}
	return s.render(r, "codes", page{Title: r.locale.T("Sign-in codes"), Data: struct {
		Students []store.Student
		Codes    []string
		Address  string
	}{students, codes, s.URL.String()}})
}

func (s *Site) showStudent(r *request) error {
	student, err := s.Store.Student(r.Context(), r.id("student"))
	if err != nil {
		return err
	}
	assignments, err := s.Store.Assignments(r.Context())
	if err != nil {
		return err
	}
	return s.render(r, "student", page{Title: student.Name, Data: struct {
		store.Student
		Assignments []store.Assignment
	}{student, assignments}})
}

func (s *Site) redrawNickname(r *request) error {
	if err := s.Store.SetNickname(r.Context(), r.id("student"), ""); err != nil {
		return err
	}
	return r.redirect("/teacher/students/%d", r.id("student"))
}

// readConfirmed reads the form of a step that cannot be undone.
func (r *request) readConfirmed() error {
	if err := r.readForm(); err != nil {
		return err
	} else if !r.PostForm.Has("sure") {
		return refuse(http.StatusBadRequest, "Tick the box to confirm.")
	}
	return nil
}

func (s *Site) deleteStudent(r *request) error {
	if err := r.readConfirmed(); err != nil {
		return err
	}
	err := s.Store.DeleteStudent(r.Context(), r.id("student"))
	if errors.Is(err, store.ErrInFinal) {
		return refuse(http.StatusConflict, "A final with this student is running. Wait for it, or stop it.")
	} else if err != nil {
		return err
	}
	return r.redirect("/teacher/students")
}
