//go:build linux

package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/playfield/playfield/internal/testutil/postgres"
)

// napper takes half a second for a match, so that a failure finds some under way.
var napper = bot(`if scene["frame"] == 0: time.sleep(0.5)`, `return random.choice(scene["placements"])`)

const shortBlocks = "game = 'blocks'\nseeds = 5\nticks = 10\nbot_timeout = 20\n"

// waitForProgress returns once the final has played a number of matches.
func (a assignment) waitForProgress(played int) {
	a.t.Helper()
	eventually(a.t, "the final to get on", func() bool {
		var now int
		page := a.teacher.get(a.teachers("")).text()
		_, count, _ := strings.Cut(page, "Matches played: ")
		_, _ = fmt.Sscan(count, &now) // there may be none yet
		return now >= played || strings.Contains(page, "grades.csv")
	})
}

func TestEveryMatchCountsOnceAfterCrashes(t *testing.T) {
	onBothDatabases(t, 0, func(t *testing.T, c *class) {
		var worker *process
		if c.postgres != nil {
			c.flags = []string{"--jobs=0"}
		}
		c.start().enrol("Ann", "Bo", "Cy")
		a := c.assign(shortBlocks, nil)
		a.uploadUntilKilled()
		if c.postgres != nil {
			a.teacher.waitFor(a.teachers(""), "no worker plays them")
			worker = c.startWorker(nil, "--jobs=2")
		}
		for name := range c.students {
			a.upload(name, "bot.py", napper+"# "+name).want(303)
		}

		a.startFinal()
		a.waitForProgress(1)
		if c.postgres != nil {
			worker.kill()
		}
		c.server.kill()
		c.start()
		if c.postgres != nil {
			c.startWorker(nil, "--jobs=2")
			a.waitForProgress(5)
			c.postgres.Crash()
		}
		a.compareWithContest()
		if !strings.Contains(c.server.logged(), "its match is queued again") {
			t.Error("no crash hit a match under way")
		}
	})
}

// uploadUntilKilled kills the server among uploads, starts it again, and checks that it has each that it acknowledged.
func (a assignment) uploadUntilKilled() {
	var uploading sync.WaitGroup
	var mu sync.Mutex
	acknowledged := map[string]string{} // the student, by the content
	for name := range a.students {
		uploading.Go(func() {
			for range 5 {
				content := rand.Text() + strings.Repeat("#", 200_000)
				if a.upload(name, "bot.py", content).status == 303 {
					mu.Lock()
					if acknowledged[content] = name; len(acknowledged) == 4 {
						a.server.kill()
					}
					mu.Unlock()
				}
			}
		})
	}
	uploading.Wait()
	a.start()
	for content, name := range acknowledged {
		if !a.hasUploaded(name, content) {
			a.t.Errorf("an upload of %s's is lost", name)
		}
	}
}

var versionLink = regexp.MustCompile(`href="(/versions/\d+)"`)

func (a assignment) hasUploaded(student, content string) bool {
	return slices.ContainsFunc(versionLink.FindAllStringSubmatch(a.students[student].get(a.path).body, -1), func(link []string) bool {
		return a.teacher.get(link[1]).body == content
	})
}

// fill takes all the room on a disk, and returns the function that gives it back.
func fill(t *testing.T, disk string) (free func()) {
	file := must(os.Create(filepath.Join(disk, "filler")))
	var err error
	for _, size := range []int{1 << 20, 4096} {
		for err = nil; err == nil; {
			_, err = file.Write(make([]byte, size))
		}
	}
	if check(file.Close()); !errors.Is(err, syscall.ENOSPC) {
		t.Fatal(err)
	}
	return func() { check(os.Remove(file.Name())) }
}

func TestAFullDiskLosesNothing(t *testing.T) {
	const size = 80 << 20
	onBothDatabases(t, size, func(t *testing.T, c *class) {
		var disk string
		if c.postgres == nil {
			c.wrapper = []string{"bwrap", "--dev-bind", "/", "/", "--size", fmt.Sprint(size), "--tmpfs", c.data, "--die-with-parent"}
			disk = postgres.FolderInside(t, c.start().server.Process.Pid, c.data)
		} else {
			disk = c.start().postgres.Disk
		}
		c.enrol("Ann", "Bo")
		a, other := c.assign(shortBlocks, nil), c.assign(shortBlocks, nil)
		a.upload("Ann", "bot.py", napper).want(303)
		a.upload("Bo", "bot.py", napper+"# Bo").want(303)
		a.startFinal()
		a.waitForProgress(1)

		free := fill(t, disk)
		large := make([]byte, 12<<20)
		must(rand.Read(large))
		if refused := other.upload("Ann", "model.zip", string(large)).want(503); !strings.Contains(refused.text(), "send it again") {
			t.Errorf("the student is told: %s", refused.text())
		}
		if c.postgres == nil { // PostgreSQL stops, and its pages with it
			eventually(t, "the teacher to be told", func() bool {
				return containsAny(a.teacher.get(a.teachers("")).text(), "a disk may be full", "The final is held up")
			})
		}
		free()
		eventually(t, "an upload to be taken", func() bool {
			return a.teacher.get("/").status == 200 && other.upload("Bo", "bot.py", lowest).status == 303
		})
		a.compareWithContest()
		if !other.hasUploaded("Bo", lowest) || !a.hasUploaded("Ann", napper) {
			t.Error("an upload is lost")
		}
	})
}

func TestOneStudentCannotStarveTheOthers(t *testing.T) {
	t.Parallel()
	c := newClass(t, nil).start()
	c.enrol("Ann", "Bo")
	a := c.assign("game = 'blocks'\nseeds = 8\nticks = 10\nbot_timeout = '10m'", nil)
	a.upload("Ann", "bot.py", bot(`if scene["piece"] != "`+firstPiece+`" and scene["frame"] == 0: time.sleep(600)`)).want(303)
	a.students["Ann"].waitFor(a.path, "Matches played: 1 of 8") // so the second has begun to hang
	for uploads := 0; a.upload("Ann", "bot.py", bot("time.sleep(600)")).status != 429; uploads++ {
		if uploads > 20 {
			t.Fatal("her uploads are not limited")
		}
	}
	a.upload("Bo", "bot.json", weights).want(303)
	a.students["Bo"].waitFor(a.path, "Matches played: 8 of 8")
}

// firstPiece is that of seed 0, which the check plays, and not that of seed 1.
const firstPiece = "L"

func TestABackupMovesAClassBetweenDatabases(t *testing.T) {
	t.Parallel()
	first := newClass(t, nil).start()
	first.enrol("Ann Quill", "Bo")
	a := first.assign(shortBlocks, nil)
	secret := lowest + "# only-in-anns-code"
	a.upload("Ann Quill", "bot.py", secret).want(303)
	a.upload("Bo", "bot.json", weights).want(303)
	for _, student := range a.students {
		student.waitFor(a.path, "5 of 5")
	}
	a.startFinal()
	grades := a.grades()

	for _, database := range []*postgres.Server{postgres.Start(t, 0, "-c fsync=off"), nil} {
		backup, next := filepath.Join(t.TempDir(), "class.backup"), newClass(t, database)
		must(a.run("backup", backup))
		must(next.run("restore", backup))
		if output, err := next.run("restore", backup); err == nil || !strings.Contains(output, "holds a class already") {
			t.Errorf("a second restore gave %v: %s", err, output)
		}
		next.start()
		for name, old := range a.students {
			next.students[name] = next.newUser()
			next.students[name].signIn(old.code)
		}
		a.server.kill()
		if a.class = next; a.grades() != grades || !a.hasUploaded("Ann Quill", secret) {
			t.Fatalf("the grades were %s, and are %s", grades, a.grades())
		}
	}

	if output, err := a.run("delete-student", "S10000"); err == nil || !strings.Contains(output, "would delete Ann Quill") {
		t.Errorf("without --yes: %v, %s", err, output)
	}
	a.students["Bo"].waitFor(a.path, "of 2 Matches played")
	must(a.run("delete-student", "S10000", "--yes"))
	a.students["Bo"].waitFor(a.path, "Place 1 of 1")
	a.students["Ann Quill"].get("/").want(303)
	if rows := strings.SplitAfter(grades, "\n"); a.teacher.get(a.teachers("/grades.csv")).body != rows[0]+rows[2] {
		t.Error("the other student's grade has changed")
	}
	for name, content := range readFolder(a.data, "") {
		for _, private := range []string{"Quill", "s10000", "only-in-anns-code", a.students["Bo"].code} {
			if strings.Contains(name+content, private) {
				t.Errorf("%s still has %s", name, private)
			}
		}
	}
}

// The fixture was written by the first version of the format. Its assignment is graded, and Ann's code is in its name.
func TestAStoredBackupOpens(t *testing.T) {
	t.Parallel()
	c := newClass(t, nil)
	backup := must(filepath.Glob("testdata/v1-*.backup"))[0]
	must(c.run("restore", backup))
	ann := c.start().newUser()
	ann.signIn(strings.TrimSuffix(strings.TrimPrefix(backup, "testdata/v1-"), ".backup"))
	a := assignment{c, ann.get("/").find(`href="(/assignments/\d+)"`)}
	ann.waitFor(a.path, "Check passed")
	a.compareWithContest()
}
