//go:build linux

package store_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/testutil/postgres"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func open(t testing.TB, address string) *store.Store {
	s := must(store.Open(t.Context(), store.Options{Address: address, Folder: t.TempDir(), Migrate: true, Connections: 4, Log: slog.New(slog.DiscardHandler)}))
	t.Cleanup(s.Close)
	return s
}

func importList(t testing.TB, s *store.Store, text string) (store.RosterChange, error) {
	list := must(roster.ParseClassList([]byte(text)))
	members, err := list.Members()
	if err != nil {
		return store.RosterChange{}, err
	}
	return s.SetRoster(t.Context(), list.Headings(), members)
}

var deadline = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// fixture is a class of two with an assignment.
type fixture struct {
	*store.Store
	ann, bo, assignment store.ID
}

func newFixture(t testing.TB, address string) fixture {
	f := fixture{Store: open(t, address)}
	must(importList(t, f.Store, "Name,ID\nAnn,a1\nBo,b2\n"))
	students := must(f.Students(t.Context()))
	f.ann, f.bo = students[0].ID, students[1].ID
	f.assignment = must(f.AddAssignment(t.Context(), "Week\x001", store.Definition{Source: "s", Bundle: []byte{0}}, store.Terms{Deadline: deadline, FinalSeed: 1<<63 - 1}))
	return f
}

func (f fixture) upload(t testing.TB, student store.ID) store.ID {
	must(f.AddVersion(t.Context(), f.assignment, student, "bot.py", []byte("\x00\xff123"), deadline))
	return must(f.VersionsOf(t.Context(), f.assignment, student))[0].ID
}

func (f fixture) schedule(t testing.TB, purpose store.Purpose, versions ...store.ID) store.Match {
	var spec store.Spec
	for _, v := range versions {
		spec.Sides = append(spec.Sides, store.Side{Version: v})
	}
	check(f.Schedule(t.Context(), f.assignment, purpose, []store.Spec{spec, spec}))
	return must(f.Matches(t.Context(), f.assignment, purpose))[spec.Key()]
}

func TestBothDatabases(t *testing.T) {
	tests := map[string]func(*testing.T, fixture){
		"codes and sessions": testSessions, "a new class list": testRoster, "deadlines": testDeadlines,
		"uploads at once": testConcurrentUploads, "a match has one outcome": testOneOutcome, "deleting a student": testDeleting,
	}
	for name, test := range tests {
		t.Run("SQLite/"+name, func(t *testing.T) { test(t, newFixture(t, "")) })
	}
	server := postgres.Start(t, 0, "-c fsync=off")
	for name, test := range tests {
		server.Exec("DROP SCHEMA public CASCADE")
		server.Exec("CREATE SCHEMA public")
		t.Run("PostgreSQL/"+name, func(t *testing.T) { test(t, newFixture(t, server.Address)) })
	}
}

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func second[T any](_ T, err error) error { return err }

func testSessions(t *testing.T, f fixture) {
	ctx, now := t.Context(), deadline
	code := must(f.IssueCodes(ctx, []store.ID{f.ann}))[0]
	typed := strings.NewReplacer("-", " ", "o", "0", "i", "1").Replace(strings.ToLower(code))
	token := must(f.SignIn(ctx, typed, now))
	if owner := must(f.SessionOwner(ctx, token, now.Add(store.SessionLifetime-time.Second))); owner.ID != f.ann {
		t.Errorf("the session is %+v's", owner)
	}
	wantError(t, "an old session", second(f.SessionOwner(ctx, token, now.Add(store.SessionLifetime))), store.ErrNotFound)
	wantError(t, "no code", second(f.SignIn(ctx, "", now)), store.ErrNotFound)
	must(f.IssueCodes(ctx, []store.ID{f.ann}))
	wantError(t, "a replaced code", second(f.SignIn(ctx, code, now)), store.ErrNotFound)
	wantError(t, "its session", second(f.SessionOwner(ctx, token, now)), store.ErrNotFound)

	link := must(f.IssueTeacherCode(ctx, now))
	wantError(t, "an old link", second(f.SignIn(ctx, link, now.Add(store.TeacherCodeLifetime))), store.ErrNotFound)
	token = must(f.SignIn(ctx, link, now))
	if owner := must(f.SessionOwner(ctx, token, now)); owner.ID != store.Teacher {
		t.Errorf("the teacher's session is %+v's", owner)
	}
	wantError(t, "a used link", second(f.SignIn(ctx, link, now)), store.ErrNotFound)
	check(f.EndTeacherSessions(ctx))
	wantError(t, "an ended session", second(f.SessionOwner(ctx, token, now)), store.ErrNotFound)
}

func testRoster(t *testing.T, f fixture) {
	ctx := t.Context()
	code := must(f.IssueCodes(ctx, []store.ID{f.bo}))[0]
	token := must(f.SignIn(ctx, code, deadline))
	change := must(importList(t, f.Store, "ID,Name\nc3,Bo\nA1,Ann Lee\n"))
	students := must(f.Students(ctx))
	if !slices.Equal(change.Added, []string{"Bo"}) || !slices.Equal(change.Left, []string{"Bo"}) || len(change.Renamed) != 1 || students[0].ID == f.bo || students[1].ID != f.ann {
		t.Errorf("a namesake and a new name gave %+v and %+v", change, students)
	}
	wantError(t, "the code of one who has left", second(f.SignIn(ctx, code, deadline)), store.ErrNotFound)
	wantError(t, "their session", second(f.SessionOwner(ctx, token, deadline)), store.ErrNotFound)
	for _, doubtful := range []string{"Name\nBo\n", "Name\nCy\nCy\n", "Name,ID\nCy,x\nDi,X\n", "Name,ID,Email\nAnn,a1,b2\n", "Name,ID\nBo,a1\nAnn Lee,c3\n"} {
		if _, err := importList(t, f.Store, doubtful); err == nil || len(must(f.Students(ctx))) != 3 {
			t.Errorf("%q was taken: %v", doubtful, err)
		}
	}
	must(importList(t, f.Store, "Name,ID\nBo,b2\n"))
	must(f.SignIn(ctx, code, deadline))
	check(f.SetNickname(ctx, f.ann, "Top Bot"))
	wantError(t, "a nickname that looks the same", f.SetNickname(ctx, f.bo, "ｔopbot"), store.ErrNicknameTaken)
}

func testDeadlines(t *testing.T, f fixture) {
	ctx, late := t.Context(), deadline.Add(time.Second)
	add := func(student store.ID, at time.Time) error {
		return second(f.AddVersion(ctx, f.assignment, student, "a.py", []byte("x"), at))
	}
	check(add(f.ann, deadline))
	wantError(t, "a late upload", add(f.ann, late), store.ErrClosed)
	wantError(t, "a late choice", f.Choose(ctx, f.assignment, f.ann, 1, late), store.ErrClosed)
	check(f.Extend(ctx, f.assignment, f.bo, late))
	check(add(f.bo, late))
	wantError(t, "another's extension", add(f.ann, late), store.ErrClosed)
	wantError(t, "after an extension", add(f.bo, late.Add(time.Second)), store.ErrClosed)
	check(f.Choose(ctx, f.assignment, f.bo, 1, late))
	wantError(t, "a version that does not exist", f.Choose(ctx, f.assignment, f.bo, 2, late), store.ErrNotFound)
	if !must(f.VersionsOf(ctx, f.assignment, f.bo))[0].Chosen || must(f.VersionsOf(ctx, f.assignment, f.ann))[0].Chosen {
		t.Error("the choice is not Bo's alone")
	}
	a := must(f.Assignment(ctx, f.assignment))
	check(f.StartFinal(ctx, a, func([]store.Version) (map[store.ID]store.ID, error) { return nil, nil }))
	wantError(t, "during the final", add(f.ann, deadline), store.ErrClosed)
	wantError(t, "an edit then", f.EditAssignment(ctx, a.ID, "", nil, a.Terms), store.ErrWrongState)
	check(f.Reopen(ctx, a.ID))
	check(add(f.ann, deadline))
}

func testConcurrentUploads(t *testing.T, f fixture) {
	numbers := make([]int, store.MaxVersions+5)
	var group sync.WaitGroup
	for i := range numbers {
		group.Go(func() {
			var err error
			if numbers[i], err = f.AddVersion(t.Context(), f.assignment, f.ann, "a.py", []byte("x"), deadline); err != nil {
				wantError(t, "one too many", err, store.ErrQuota)
			}
		})
	}
	group.Wait()
	slices.Sort(numbers)
	for i, number := range numbers {
		if number != max(i-4, 0) {
			t.Fatalf("the versions have the numbers %v", numbers)
		}
	}
}

func testOneOutcome(t *testing.T, f fixture) {
	ctx := t.Context()
	first := f.schedule(t, store.Final, f.upload(t, f.ann))
	check(f.Finish(ctx, first, store.Outcome{State: store.Suspect}))
	if retries := must(f.RetrySuspects(ctx, f.assignment)); retries != 1 {
		t.Errorf("there are %d retries", retries)
	}
	retry := must(f.Match(ctx, first.ID))
	for _, try := range []struct {
		match store.Match
		line  string
	}{{first, "a late first try"}, {retry, "kept"}, {retry, "a duplicate"}} {
		check(f.Finish(ctx, try.match, store.Outcome{State: store.Played, Remarks: "\x00\xff", Line: []byte(try.line), Recording: []byte(try.line)}))
	}
	if line, recording := must(f.Outcome(ctx, first.ID)).Line, must(f.Recording(ctx, first.ID)); string(line) != "kept" || string(recording) != "kept" {
		t.Errorf("the match has %q and %q", line, recording)
	}
}

func testDeleting(t *testing.T, f fixture) {
	ctx := t.Context()
	ann, bo := f.upload(t, f.ann), f.upload(t, f.bo)
	together, alone := f.schedule(t, store.Practice, ann, bo), f.schedule(t, store.Practice, bo)
	check(f.StartFinal(ctx, must(f.Assignment(ctx, f.assignment)), func([]store.Version) (map[store.ID]store.ID, error) {
		return map[store.ID]store.ID{f.ann: ann, f.bo: bo}, nil
	}))
	wantError(t, "during a final", f.DeleteStudent(ctx, f.ann), store.ErrInFinal)
	sheet := must(f.FinalSheet(ctx, f.assignment))
	sheet.Entries[1].Grade = "50"
	check(f.FinishFinal(ctx, must(f.Assignment(ctx, f.assignment)), sheet, []string{"Ann: a note"}))
	check(f.DeleteStudent(ctx, f.ann))
	wantError(t, "her version", second(f.Version(ctx, ann)), store.ErrNotFound)
	wantError(t, "her match", second(f.Match(ctx, together.ID)), store.ErrNotFound)
	must(f.Match(ctx, alone.ID))
	a, entries := must(f.Assignment(ctx, f.assignment)), must(f.FinalSheet(ctx, f.assignment)).Entries
	if a.HasReport || len(a.Notes) > 0 || len(entries) != 1 || entries[0].Grade != "50" {
		t.Errorf("left %+v and %+v", a, entries)
	}
}

// FuzzRestore changes a backup beneath its compression. It must be loaded whole, or not at all.
func FuzzRestore(f *testing.F) {
	source := newFixture(f, "")
	source.upload(f, source.ann)
	var backup bytes.Buffer
	check(source.Backup(f.Context(), &backup))
	plain := must(io.ReadAll(must(gzip.NewReader(&backup))))
	f.Add(plain)
	f.Add(plain[:len(plain)-3])
	f.Add(bytes.Replace(plain, []byte("file_name"), []byte(`file"name`), 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		must(w.Write(data))
		check(w.Close())
		s := open(t, "")
		err := s.Restore(t.Context(), &packed)
		students, _ := s.Students(t.Context()) // a changed row may not be readable
		if err != nil && len(students) > 0 || bytes.Equal(data, plain) && len(students) != 2 {
			t.Errorf("got %d students and %v", len(students), err)
		}
	})
}
