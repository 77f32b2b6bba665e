package site

import (
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
)

var errTooFast = refuse(http.StatusTooManyRequests, "That was too often, so nothing was changed. Wait half a minute, and try again.")

// upload answers only once the version is on the database's disk.
func (s *Site) upload(r *request) error {
	if !s.limits.uploads.take(r.user.ID) {
		return errTooFast
	}
	a, err := s.Store.Assignment(r.Context(), r.id("assignment"))
	if err != nil {
		return err
	} else if err := r.readFiles(s.MaxUpload); err != nil {
		return err
	}
	arrived := time.Now()
	sent := r.MultipartForm.File["file"]
	if len(sent) != 1 {
		return refuse(http.StatusBadRequest, "Choose one file. To hand in several, pack them in a zip.")
	}
	name, err := s.checkUpload(sent[0])
	if err != nil {
		return err
	} else if err := s.limits.inMemory.Acquire(r.Context(), 1); err != nil {
		return err
	}
	defer s.limits.inMemory.Release(1)
	content, err := readUpload(sent[0])
	if err != nil {
		return err
	}
	number, err := s.Store.AddVersion(r.Context(), a.ID, r.user.ID, name, content, arrived)
	if errors.Is(err, store.ErrQuota) {
		return refuse(http.StatusConflict, "You can hand in at most {0} versions and {1} for an assignment.", store.MaxVersions, files.Size(store.MaxTotalBytes))
	} else if err != nil {
		return err
	}
	s.Planner.Wake(a.ID)
	if r.wantsJSON() {
		return r.sendJSON(http.StatusCreated, map[string]any{"version": number, "page": fmt.Sprint("/assignments/", a.ID)})
	}
	return r.redirect("/assignments/%d#news", a.ID)
}

// checkUpload returns the name under which a file is kept.
func (s *Site) checkUpload(file *multipart.FileHeader) (string, error) {
	const maxName = 200
	name := path.Base(strings.ReplaceAll(file.Filename, `\`, "/"))
	switch {
	case len(name) > maxName || strings.HasPrefix(name, ".") || !isPrintable(name):
		return "", refuse(http.StatusBadRequest, "Give the file a shorter and plainer name.")
	case !bots.IsPython(name) && !roster.IsArchive(name) && !strings.EqualFold(path.Ext(name), ".json"):
		return "", refuse(http.StatusBadRequest, "Hand in a .py file, a .json file of weights, or a zip.")
	case file.Size == 0:
		return "", refuse(http.StatusBadRequest, "The file is empty. Save it, and hand it in again.")
	case file.Size > s.MaxUpload:
		return "", refuse(http.StatusRequestEntityTooLarge, "That is larger than the limit of {0}.", files.Size(s.MaxUpload))
	}
	return name, nil
}

// isPrintable refuses control characters and invisible ones, such as those that reverse a text.
func isPrintable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) })
}

func readUpload(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return io.ReadAll(file)
}

// readChange reads the form of a student's small change.
func (s *Site) readChange(r *request) error {
	if !s.limits.changes.take(r.user.ID) {
		return errTooFast
	}
	return r.readForm()
}

func (s *Site) choose(r *request) error {
	if err := s.readChange(r); err != nil {
		return err
	}
	number, err := strconv.ParseInt(r.PostFormValue("version"), 10, 32)
	if err != nil {
		return store.ErrNotFound
	} else if err := s.Store.Choose(r.Context(), r.id("assignment"), r.user.ID, int(number), time.Now()); err != nil {
		return err
	}
	s.Planner.Wake(r.id("assignment"))
	return r.redirect("/assignments/%d#versions", r.id("assignment"))
}

func (s *Site) setNickname(r *request) error {
	const maxLength = 24
	if err := s.readChange(r); err != nil {
		return err
	}
	nickname := strings.Join(strings.Fields(r.PostFormValue("nickname")), " ")
	if utf8.RuneCountInString(nickname) > maxLength || !isPrintable(nickname) || !strings.ContainsFunc(nickname, unicode.IsLetter) || strings.Contains(nickname, "/") {
		return refuse(http.StatusBadRequest, "A nickname has at most {0} characters, with at least one letter and no slash.", maxLength)
	}
	err := s.Store.SetNickname(r.Context(), r.user.ID, nickname)
	if errors.Is(err, store.ErrNicknameTaken) {
		return refuse(http.StatusConflict, "Someone else has that nickname.")
	} else if err != nil {
		return err
	}
	return r.redirect("/")
}
