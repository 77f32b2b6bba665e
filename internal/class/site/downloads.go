package site

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/sheet"
)

func (s *Site) downloadGrades(r *request) error {
	a, _, err := s.assignment(r)
	if err != nil {
		return err
	} else if a.State != store.Graded {
		return store.ErrNotFound
	}
	final, err := s.Store.FinalSheet(r.Context(), a.ID)
	if err != nil {
		return err
	}
	rows := final.GradeHead
	for _, e := range final.Entries {
		rows = append(rows, e.GradeRow)
	}
	r.beginDownload(report.GradesFile)
	_ = sheet.WriteCSV(r.w, rows) // it fails only if the user has gone
	return nil
}

// downloadHandIns sends all that "playfield contest" needs to play a final again.
func (s *Site) downloadHandIns(r *request) error {
	a, d, _, err := s.stored(r)
	if err != nil {
		return err
	}
	final, err := s.Store.FinalSheet(r.Context(), a.ID)
	if err != nil {
		return err
	}
	r.beginDownload("hand-ins.zip")
	_ = http.NewResponseController(r.w).SetWriteDeadline(time.Time{}) // a large class may take long
	archive := zip.NewWriter(r.w)
	if err := errors.Join(writeAssignment(archive, a.Title, d), s.writeHandIns(r, archive, final), archive.Close()); err != nil {
		s.Log.Error("a download has failed", "error", err)
		panic(http.ErrAbortHandler) // so that the browser does not keep half a file
	}
	return nil
}

func addFile(archive *zip.Writer, name string, modified time.Time, content io.Reader) error {
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
	if err == nil {
		_, err = io.Copy(w, content)
	}
	return err
}

// writeAssignment names the TOML after the title, from which a contest takes its own.
func writeAssignment(archive *zip.Writer, title string, d store.Definition) error {
	bundle, err := zip.NewReader(bytes.NewReader(d.Bundle), int64(len(d.Bundle)))
	if err != nil {
		return err
	}
	for _, file := range bundle.File {
		file.Name = "assignment/" + file.Name
		err = cmp.Or(err, archive.Copy(file))
	}
	name := "assignment/" + notInFileName.ReplaceAllString(title, "_") + ".toml"
	return cmp.Or(err, addFile(archive, name, time.Now(), strings.NewReader(d.Source)))
}

var notInFileName = regexp.MustCompile(`[/\\:*?"<>|]|^\.|[. ]$`)

func (s *Site) writeHandIns(r *request, archive *zip.Writer, final store.FinalSheet) error {
	_, members, err := final.ClassList()
	if err != nil {
		return err
	}
	rows, taken := final.Headings, map[string]bool{}
	for i, e := range final.Entries {
		rows = append(rows, e.Cells)
		if e.Version == 0 {
			continue
		}
		v, content, err := s.Store.Upload(r.Context(), e.Version)
		if err != nil {
			return err
		}
		folder := notInFileName.ReplaceAllString(members[i].Label, "_")
		for taken[folder] {
			folder += "_"
		}
		taken[folder] = true
		if err := addFile(archive, fmt.Sprintf("hand-ins/%s/%s", folder, v.FileName), v.Uploaded, bytes.NewReader(content)); err != nil {
			return err
		}
	}
	var table bytes.Buffer
	_ = sheet.WriteCSV(&table, rows) // a buffer never fails
	return addFile(archive, "class.csv", time.Now(), &table)
}
