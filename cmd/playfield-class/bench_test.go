//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/testutil/postgres"
)

func (c *class) enrolMany(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("Student ", i))
	}
	c.enrol(names...)
	return names
}

type timings struct {
	mu  sync.Mutex
	all []time.Duration
}

func (t *timings) add(since time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.all = append(t.all, time.Since(since))
}

func (t *timings) report(b *testing.B, name string) {
	slices.Sort(t.all)
	b.ReportMetric(t.all[len(t.all)/2].Seconds()*1000, name+"-p50-ms")
	b.ReportMetric(t.all[len(t.all)*95/100].Seconds()*1000, name+"-p95-ms")
}

// BenchmarkUploads has 200 students hand in 100 KB each, evenly over 55 seconds. Each then fetches their page as
// often as its script would, and after the answer the leaderboard every five seconds.
func BenchmarkUploads(b *testing.B) {
	for _, database := range []string{"SQLite", "PostgreSQL"} {
		b.Run(database, func(b *testing.B) {
			c := newClass(b, nil)
			if database == "PostgreSQL" {
				c.postgres = postgres.Start(b, 0)
			}
			c.flags = []string{"--heartbeat=3s"}
			names := c.start().enrolMany(200)
			a := c.assign("game = 'blocks'\nseeds = 5\nticks = 300", nil)
			content := func(name string) string { return lowest + "# " + name + strings.Repeat(".", 100_000) }
			var uploads, pages, answers timings
			var students sync.WaitGroup
			began := time.Now()
			for i, name := range names {
				students.Go(func() {
					time.Sleep(time.Duration(i) * 55 * time.Second / time.Duration(len(names)))
					sent := time.Now()
					if status := a.upload(name, "bot.py", content(name)).status; status != 303 {
						b.Errorf("an upload got status %d", status)
					}
					uploads.add(sent)
					for path, pause := a.path, 700*time.Millisecond; path == a.path || time.Since(began) < time.Minute; time.Sleep(pause) {
						asked := time.Now()
						page := a.students[name].get(path)
						if pages.add(asked); page.status != 200 {
							b.Errorf("a page got status %d", page.status)
							return
						} else if path == a.path && strings.Contains(page.body, "Check passed") {
							answers.add(sent)
							path, pause = a.path+"/leaderboard", 5*time.Second
						}
					}
				})
			}
			students.Wait()
			lost := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return a.hasUploaded(name, content(name)) })
			b.ReportMetric(float64(len(lost)), "lost")
			b.ReportMetric(float64(len(pages.all)), "pages")
			uploads.report(b, "upload")
			pages.report(b, "page")
			answers.report(b, "answer")
		})
	}
}

// postgresSeconds returns the CPU time of all the machine's PostgreSQL processes.
func postgresSeconds() (seconds float64) {
	for _, name := range must(filepath.Glob("/proc/[0-9]*/comm")) {
		if command, _ := os.ReadFile(name); string(command) == "postgres\n" { // a process may have ended
			var nanoseconds float64
			times, _ := os.ReadFile(filepath.Join(filepath.Dir(name), "schedstat"))
			_, _ = fmt.Sscan(string(times), &nanoseconds)
			seconds += nanoseconds / 1e9
		}
	}
	return seconds
}

// BenchmarkWorkers plays the same final with one worker process and with two, by turns. Each has one job and one core.
// The server and PostgreSQL share those cores.
func BenchmarkWorkers(b *testing.B) {
	const students, seeds = 10, 6
	c := newClass(b, postgres.Start(b, 0))
	c.flags = []string{"--jobs=0", "--heartbeat=3s"}
	names := c.start().enrolMany(students)
	var seconds [3]float64 // by the number of workers
	var databaseSeconds, logBytes, matches float64
	measure := func(sign float64) {
		var written float64
		c.postgres.Exec("SELECT (pg_current_wal_lsn() - '0/0')::float8", &written)
		logBytes += sign * written
		databaseSeconds += sign * postgresSeconds()
	}
	for _, count := range []int{1, 2, 2, 1} {
		var workers []*process
		for core := range count {
			workers = append(workers, c.startWorker([]string{"taskset", "-c", fmt.Sprint(core)}, "--jobs=1", "--heartbeat=3s"))
		}
		a := c.assign("game = 'shooter'\nseeds = 1\nticks = 1800", nil)
		terms := map[string][]string{"source": {"game = 'shooter'\nseeds = 1\nticks = 1800"}, "final_seed": {hiddenSeed}, "final_seeds": {fmt.Sprint(seeds)}}
		a.teacher.send(a.teachers("/edit"), terms, "", nil).want(303)
		for _, name := range names {
			a.upload(name, "bot.py", bot(`return random.choice(["up", "down", "fire"])`)).want(303)
		}
		for _, name := range names {
			a.students[name].waitFor(a.path, "Matches played: 1 of 1")
		}
		measure(-1)
		began := time.Now()
		a.startFinal()
		for !strings.Contains(a.teacher.get(a.teachers("")).body, "grades.csv") {
			time.Sleep(250 * time.Millisecond)
		}
		seconds[count] += time.Since(began).Seconds()
		measure(1)
		matches += students * seeds
		for _, w := range workers {
			w.kill()
		}
	}
	b.ReportMetric(seconds[1]/seconds[2], "speed-up")
	b.ReportMetric(seconds[1]/(matches/2)*1000, "ms/match")
	b.ReportMetric(databaseSeconds/matches*1000, "database-cpu-ms/match")
	b.ReportMetric(logBytes/matches/1000, "wal-kB/match")
}
