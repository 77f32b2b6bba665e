package contest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/process"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want[T comparable](t *testing.T, what string, got []T, wanted ...T) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, wanted)
	}
}

func put(t *testing.T, folder string, contents map[string]string) string {
	t.Helper()
	for name, content := range contents {
		name = filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, []byte(content), 0o666))
	}
	return folder
}

// testContest is a contest whose bots' files hold their score, or the way in which they fail.
type testContest struct {
	Config
	*Stage
	mu      sync.Mutex
	played  []string // in the last run
	busy    int
	during  func()   // called during each match
	results *Results // of the last run
	contest *Contest
}

func newTestContest(t *testing.T, players int, contents map[string]string) *testContest {
	r := &testContest{Config: Config{
		Bots: put(t, t.TempDir(), contents), Jobs: 3, Options: bots.Options{Timeout: time.Second},
		Note: func(roster.Note) {}, Progress: func(Progress) {}, Report: func(*Contest) error { return nil },
	}, during: func() {}}
	r.Out = filepath.Join(r.Bots, "out")
	r.Stage = &Stage{Seeds: 2, Ticks: 10, Weight: 1}
	r.Stages = []*Stage{r.Stage}
	r.Game = Game{spec: &playfield.Spec{}, manifest: manifest{Game: "toy", Rules: "1", Players: players, Settings: map[string]string{"wind": "calm"}}, extension: ".json", play: r.play}
	return r
}

func (r *testContest) play(_ context.Context, b matchJob) (match.Result, error) {
	r.mu.Lock()
	r.busy++
	r.mu.Unlock()
	r.during()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.busy--
	result, title := match.Result{Game: "toy", Seed: b.seed, Status: "over"}, ""
	for _, s := range b.seats {
		title += s.Name
	}
	title += fmt.Sprint(b.seed)
	first := !slices.Contains(r.played, title)
	r.played = append(r.played, title)
	for _, s := range b.seats {
		text, _ := os.ReadFile(s.File)
		score, how, _ := strings.Cut(string(text), " ")
		var p match.PlayerResult
		p.Score, _ = strconv.Atoi(score)
		if strings.HasPrefix(score, "{") {
			p.Observation = json.RawMessage(score)
		}
		switch {
		case how == "breaks":
			return result, errors.New("the game broke")
		case how == "raises":
			p.Error = "it raised"
		case how == "starves" && first:
			p.Error = "MemoryError"
		case how == "hangs", how == "slow" && (first || r.busy > 0):
			p.Error = "it was late"
			p.Cause = process.ErrTimeout
		}
		result.Players = append(result.Players, p)
	}
	return result, nil
}

func (r *testContest) start(t *testing.T) (*Contest, error) {
	config := r.Config
	var err error
	if config.Workspace, err = NewWorkspace(r.Out); err != nil {
		return nil, err
	}
	defer config.Workspace.Close()
	return Run(t.Context(), config)
}

const anyMatches = "*"

// run checks which matches a run plays, and returns its ranking.
func (r *testContest) run(t *testing.T, played string) (ranking []string) {
	t.Helper()
	r.played = nil
	contest, err := r.start(t)
	must(t, err)
	results := contest.Stages[0]
	r.contest = contest
	r.results = results
	if played != anyMatches {
		want(t, "played", slices.Sorted(slices.Values(r.played)), strings.Fields(played)...)
	}
	want(t, "lines", []int{strings.Count(r.read(t, resultsFile), "\n")}, results.Total-len(results.Faults))
	for _, s := range results.Standings {
		place := fmt.Sprint(s.Rank)
		if s.Tied {
			place = "=" + place
		}
		ranking = append(ranking, fmt.Sprintf("%s %s %v", place, s.Name, s.Mean))
	}
	return ranking
}

func (r *testContest) read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(r.Out, name))
	must(t, err)
	return string(data)
}

func (r *testContest) refused(t *testing.T, reason string) {
	t.Helper()
	if _, err := r.start(t); err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got %v, want an error with %q", err, reason)
	}
}

func TestOnlyWhatIsNewIsPlayed(t *testing.T) {
	r := newTestContest(t, 2, map[string]string{"a.py": "1", "b.py": "2"})
	r.run(t, "ab0 ab1 ba0 ba1")
	r.Seeds = 1
	put(t, r.Bots, map[string]string{"c/ml_play.py": "2"})
	want(t, "ranking", r.run(t, "ac0 bc0 ca0 cb0"), "=1 b 0.75", "=1 c 0.75", "3 a 0")
	r.Seeds = 2
	r.run(t, "ac1 bc1 ca1 cb1")
	put(t, r.Bots, map[string]string{"c/model": "new"})
	r.run(t, "ac0 ac1 bc0 bc1 ca0 ca1 cb0 cb1")
	whole := r.read(t, resultsFile)
	must(t, os.Remove(filepath.Join(r.Bots, "a.py")))
	r.run(t, "")
	put(t, r.Bots, map[string]string{"a.py": "1"})
	must(t, os.Remove(filepath.Join(r.Out, "recordings/b/seed-1-vs-c.json")))
	r.run(t, "bc1")
	want(t, "results", []string{r.read(t, resultsFile)}, whole)
}

func TestForfeits(t *testing.T) {
	r := newTestContest(t, 2, map[string]string{"a.py": "1", "b.py": "9 raises", "c.py": "5 raises"})
	r.Seeds = 1
	want(t, "among two", r.run(t, "ab0 ac0 ba0 bc0 ca0 cb0"), "1 a 1", "=2 b 0", "=2 c 0")
	r = newTestContest(t, 1, map[string]string{"a.py": "1", "b.py": "9 raises"})
	want(t, "alone", r.run(t, "a0 a1 b0 b1"), "1 a 1", "2 b 0")
	put(t, r.Bots, map[string]string{"a.py": "-3", "c.py": "-7"})
	want(t, "below zero", r.run(t, "a0 a1 c0 c1"), "1 a -3", "=2 c -7", "=2 b -7")
}

func TestATimedOutMatchIsRetriedAlone(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "5 slow", "b.py": "9 hangs", "c.py": "1"})
	r.during = func() { time.Sleep(5 * time.Millisecond) } // so that matches overlap if they may
	want(t, "ranking", r.run(t, "a0 a0 a1 a1 b0 b0 b1 b1 c0 c1"), "1 a 5", "2 c 1", "3 b 0")
	r.run(t, "")
	r.Options.Timeout *= 2
	r.run(t, "b0 b0 b1 b1")
}

func TestTheGamesFailureIsNobodysForfeit(t *testing.T) {
	r := newTestContest(t, 2, map[string]string{"a.py": "1", "b.py": "2", "c.py": "0 breaks"})
	r.Seeds = 1
	want(t, "ranking", r.run(t, "ab0 ac0 ac0 ba0 bc0 bc0 ca0 ca0 cb0 cb0"), "1 b 1", "2 a 0", "3 c 0")
	forfeited := slices.ContainsFunc(r.results.Standings, func(s *Standing) bool { return s.Forfeits > 0 })
	if faults := r.results.Faults; len(faults) != 4 || faults[0].Reason != "the game broke" || forfeited {
		t.Errorf("the failures are not put down to the game: %v", faults)
	}
	r = newTestContest(t, 1, map[string]string{"a.py": "0 breaks"})
	r.Seeds = 500
	r.Jobs = 1
	r.refused(t, "the game failed on seed 0 with a: the game broke")
	want(t, "tries", []int{len(r.played)}, maxInitialFailures)
}

func TestTruncatedResultsResume(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "1", "名.py": "2"})
	r.run(t, "a0 a1 名0 名1")
	whole, order := r.read(t, resultsFile), []string{"a0", "名0", "a1", "名1"}
	cuts := []int{0, 1, strings.Index(whole, "名") + 1, strings.Index(whole, "\n"), strings.Index(whole, "\n") + 1, len(whole) - 2}
	for _, cut := range cuts {
		put(t, r.Out, map[string]string{resultsFile: whole[:cut]})
		r.run(t, strings.Join(slices.Sorted(slices.Values(order[strings.Count(whole[:cut+1], "\n"):])), " "))
		want(t, "results", []string{r.read(t, resultsFile)}, whole)
	}
}

func TestRefusalsLoseNothing(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "1", "site/index.html": "mine"})
	second := &testContest{Config: r.Config}
	r.during = func() { second.refused(t, "another contest is running") }
	r.run(t, "a0 a1")
	config, stage, whole := r.Config, *r.Stage, r.read(t, resultsFile)
	for reason, change := range map[string]func(){
		`of "toy", not "other"`:            func() { r.Game.manifest.Game = "other" },
		"another version":                  func() { r.Game.manifest.Rules = "2" },
		"--ticks 10, not 11":               func() { r.Ticks++ },
		`wind set to "calm", not "wild"`:   func() { r.Game.manifest.Settings = map[string]string{"wind": "wild"} },
		"index.html would be overwritten":  func() { r.Out = filepath.Join(r.Bots, "site") },
		"a folder of their own":            func() { r.Out = r.Bots },
		"more than the limit":              func() { r.Seeds = 1 << 30 },
		"1 bot, and this contest needs at": func() { r.Game.manifest.Players = 2 },
	} {
		change()
		r.refused(t, reason)
		r.Config, *r.Stage = config, stage
		want(t, reason, []string{r.read(t, resultsFile), r.read(t, "../site/index.html")}, whole, "mine")
	}
	for reason, text := range map[string]string{"line 1: it is damaged": "{\n" + whole, "line 3: it has format version 2, newer than": whole + `{"version": 2, "seed": "x"}`} {
		put(t, r.Out, map[string]string{resultsFile: text})
		r.refused(t, reason)
		want(t, reason, []string{r.read(t, resultsFile)}, text)
	}
}

// Add a folder to testdata with each format version, and never replace one.
func TestStoredResultsOpen(t *testing.T) {
	r := newTestContest(t, 2, map[string]string{"a.py": "1", "B/ml_play.py": "2 raises"})
	must(t, os.CopyFS(r.Out, os.DirFS("testdata/v1")))
	want(t, "ranking", r.run(t, "Ba1 aB1"), "1 a 1", "2 B 0")
}

func TestEarlierResultsInTheBotsFolderAreNotAHandIn(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "1", "old/contest.json": `{"format": "playfield-contest"}`})
	r.run(t, "a0 a1")
	want(t, "notes", r.contest.Roster.Notes)
}
