package contest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest/roster"
)

func metric(t *testing.T, fields ...string) Metric {
	t.Helper()
	m, err := ParseMetric(fields)
	must(t, err)
	return m
}

// class returns bots b00, b01 and so on, whose scores are their numbers.
func class(n int) map[string]string {
	bots := map[string]string{}
	for i := range n {
		bots[fmt.Sprintf("b%02d.py", i)] = fmt.Sprint(i)
	}
	return bots
}

func (r *testContest) grades() (all []string) {
	for _, e := range r.contest.Roster.Entrants {
		if percent := r.contest.Grade(e).Percent; percent != nil {
			all = append(all, fmt.Sprint(e.Name, " ", *percent))
		} else {
			all = append(all, e.Name+" none")
		}
	}
	return all
}

func reference(t *testing.T, name, content string) *Bot {
	t.Helper()
	e, err := roster.ScanOne(t.Context(), filepath.Join(put(t, t.TempDir(), map[string]string{name + ".py": content}), name+".py"), t.TempDir())
	must(t, err)
	return NewReference(name, e)
}

func TestAGameWithNoScoreIsRankedOnlyByAMetric(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{
		"far.py": `{"distance":"4544m","frames":400,"end":"PASS"}`, "quick.py": `{"distance":"4544m","frames":300,"end":"PASS"}`,
		"parked.py": `{"distance":"0m","frames":1,"end":"OVER"}`, "broken.py": `{"distance":"9999m"} raises`,
	})
	r.Game.spec = nil // as for one of MLGame's
	want(t, "ranking", r.run(t, anyMatches))
	if err := r.contest.Err(); err == nil || !strings.Contains(err.Error(), "distance (4544m), frames (300)") {
		t.Errorf("got %v", err)
	}
	want(t, "grades", r.grades(), "broken none", "far none", "parked none", "quick none")

	for fields, ranking := range map[string]string{
		"distance":            "=1 far 4544, =1 quick 4544, 3 parked 0, 4 broken 0",
		"distance,frames:low": "1 quick 4544, 2 far 4544, 3 parked 0, 4 broken 0",
		"frames:low":          "1 parked 1, 2 quick 300, 3 far 400, 4 broken 400",
		"end=PASS,frames":     "1 far 1, 2 quick 1, 3 parked 0, 4 broken 0",
		"end":                 "",
		"distance,nothing":    "",
	} {
		r.Metric = metric(t, strings.Split(fields, ",")...)
		want(t, fields, []string{strings.Join(r.run(t, ""), ", ")}, ranking)
	}
	put(t, r.Bots, map[string]string{"long.py": `{"distance":"5km"}`})
	r.Metric = metric(t, "distance")
	want(t, "ranking with two units", r.run(t, "long0 long1"))
}

func TestScoresAreNotRounded(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": `{"score":19999.895}`, "b.py": `{"score":19999.911}`})
	r.Game.spec = nil
	want(t, "ranking", r.run(t, anyMatches), "1 b 19999.911", "2 a 19999.895")
}

func TestBadMetricsAreRefused(t *testing.T) {
	for _, text := range []string{"", "-frames", "frames:lowest", "=x"} {
		if _, err := ParseMetric([]string{text}); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestAnEditDuringTheContestChangesNoMatch(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "5"})
	r.Jobs = 1
	r.during = func() { put(t, r.Bots, map[string]string{"a.py": "0 raises"}) }
	want(t, "ranking", r.run(t, "a0 a1"), "1 a 5")
	put(t, r.Bots, map[string]string{"a.py": "5"})
	want(t, "once it is restored", r.run(t, ""), "1 a 5")
}

func TestAForfeitForWantOfMemoryIsRetried(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "5 starves"})
	want(t, "ranking", r.run(t, "a0 a0 a1 a1"), "1 a 5")
}

func TestAForfeitWhileNothingCanBeWrittenIsNotKept(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "5 raises"})
	r.Seeds = 1
	workspace, err := NewWorkspace(r.Out)
	must(t, err)
	defer workspace.Close()
	path := workspace.path
	r.Workspace = workspace
	r.during = func() { workspace.path = filepath.Join(path, "missing") }
	r.Progress = func(Progress) { workspace.path = path }
	contest, err := Run(t.Context(), r.Config)
	workspace.path = path
	must(t, err)
	if err := contest.Err(); err == nil || !strings.Contains(err.Error(), "the machine failed") || r.read(t, resultsFile) != "" {
		t.Errorf("got %v, and the results %q", err, r.read(t, resultsFile))
	}
}

func TestEveryBotHasEverySideEquallyOften(t *testing.T) {
	for sides := 3; sides <= 6; sides++ {
		for n := sides; n < 30; n++ {
			entrants := make([]*Bot, n)
			for i := range entrants {
				entrants[i] = &Bot{Name: fmt.Sprint(i)}
			}
			all := rotations(entrants, sides)
			seated, seen := map[string]int{}, map[key]bool{}
			for _, l := range all {
				seen[keyOf(0, namesOf(l))] = true
				for side, b := range l {
					seated[fmt.Sprint(b.Name, "/", side)]++
					if slices.Index(l, b) != side {
						t.Fatalf("%v has a bot twice", namesOf(l))
					}
				}
			}
			for place, times := range seated {
				if times != len(all)/n || len(seated) != n*sides || len(seen) != len(all) || times*(sides-1) < n-1 {
					t.Fatalf("%d bots on %d sides: %s comes up %d times in %d matches", n, sides, place, times, len(all))
				}
			}
		}
	}
}

func TestThreeSidesShareThePoints(t *testing.T) {
	r := newTestContest(t, 3, map[string]string{"a.py": "1", "b.py": "1", "c.py": "9 raises"})
	want(t, "ranking", r.run(t, anyMatches), "=1 a 0.75", "=1 b 0.75", "3 c 0")
}

func TestABotPlaysAllTheSeatsOfItsTeam(t *testing.T) {
	r := newTestContest(t, 0, map[string]string{"a.py": "1", "b.py": "2"})
	r.Game.manifest.setTeams([]int{2, 2})
	r.Seeds = 1
	want(t, "ranking", r.run(t, "aabb0 bbaa0"), "1 b 1", "2 a 0")
	r.Game.manifest.Teams = []int{1, 3}
	r.refused(t, "with other teams")
}

func TestSwissRoundsRankAndResume(t *testing.T) {
	r := newTestContest(t, 2, class(12))
	r.Seeds, r.Swiss = 1, 5
	ranking := r.run(t, anyMatches)
	if len(r.played) > 60 || len(r.played) < 56 || !strings.HasPrefix(ranking[0], "1 b11") || !strings.HasPrefix(ranking[11], "12 b00") {
		t.Errorf("%d matches give %v", len(r.played), ranking)
	}
	want(t, "again", r.run(t, ""), ranking...)
	r.Swiss = 99
	ranking = r.run(t, anyMatches)
	if r.results.Total != 12*11 || !r.results.Complete() || !strings.HasPrefix(ranking[4], "5 b07") {
		t.Errorf("%d matches give %v", r.results.Total, ranking)
	}
}

func TestGrades(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "10", "b.py": "20", "c.py": "30", "d.py": "99 raises"})
	r.run(t, anyMatches)
	want(t, "by rank", r.grades(), "a 50", "b 75", "c 100", "d 0")
	r.Pass = []float64{0, 20}
	r.run(t, "")
	want(t, "by pass marks", r.grades(), "a 50", "b 100", "c 100", "d 0")
	r.Pass, r.References = nil, []*Bot{reference(t, "twenty", "20")}
	want(t, "ranking", r.run(t, anyMatches), "1 c 30", "2 b 20", "0 reference/twenty 20", "3 a 10", "4 d 0")
	want(t, "by a reference, which a tie does not beat", r.grades(), "a 0", "b 0", "c 100", "d 0")
	r.References = []*Bot{reference(t, "twenty", "20 raises")}
	r.run(t, anyMatches)
	want(t, "by a broken reference", r.grades(), "a none", "b none", "c none", "d none")
	if r.contest.Err() == nil {
		t.Error("a broken reference is not reported")
	}
}

func TestAMissingMatchLeavesAGradeBlank(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "10", "b.py": "0 breaks"})
	r.run(t, anyMatches)
	want(t, "by rank", r.grades(), "a none", "b none")
	r.Pass = []float64{5}
	r.run(t, "b0 b0 b1 b1")
	want(t, "by a pass mark", r.grades(), "a 100", "b none")
}

func TestStagesAreWeighedAndAStudentAloneGetsTheSameGrade(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": "10", "b.py": "30"})
	duel := *r.Stage
	duel.Game.manifest.Players = 2
	duel.Name, duel.Folder, duel.Weight, duel.References = "duel", "stage-duel", 3, []*Bot{reference(t, "five", "5"), reference(t, "twenty", "20")}
	r.Name, r.Folder, r.Pass = "solo", "stage-solo", []float64{20}
	r.Stages = append(r.Stages, &duel)
	var err error
	r.contest, err = r.start(t)
	must(t, err)
	want(t, "grades", r.grades(), "a 37.5", "b 100")

	must(t, os.Remove(filepath.Join(r.Bots, "b.py")))
	r.contest, err = r.start(t)
	must(t, err)
	want(t, "alone", r.grades(), "a 37.5")

	r.Stages, r.Folder = r.Stages[:1], ""
	r.refused(t, "holds a contest in stages")
}

func TestAKnockoutGivesByesAndBreaksTiesByRank(t *testing.T) {
	for players := 1; players <= 2; players++ {
		r := newTestContest(t, players, map[string]string{"a.py": "9", "b.py": "9", "c.py": "5", "d.py": "4", "e.py": "3", "f.py": "1", "g.py": "99 raises"})
		r.Knockout = 5
		r.run(t, anyMatches)
		var ties []string
		for _, round := range r.contest.Knockout.Rounds {
			for _, tie := range round {
				ties = append(ties, fmt.Sprint(tie.Places, " ", tie.Bots[tie.Winner].Name, " ", len(tie.Legs)))
			}
		}
		want(t, "ties", ties, "[1 8] a 0", "[4 5] d 1", "[2 7] b 0", "[3 6] c 0", "[1 4] a 1", "[2 3] b 1", "[1 2] a 3")
		r.run(t, "")
	}
}

func TestARequirementThatNoMatchMeetsGetsAWarning(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"a.py": `{"end":"passed","score":-3}`, "b.py": `{"end":"failed","score":-7}`})
	r.Game.spec = nil
	var notes []string
	r.Note = func(n roster.Note) { notes = append(notes, n.Text) }
	r.Metric = metric(t, "end=PASS")
	r.run(t, anyMatches)
	r.Metric, r.Pass = nil, []float64{-5, 3}
	r.run(t, "")
	r.Metric, r.Pass = metric(t, "end=passed"), []float64{1}
	r.run(t, "")
	want(t, "warnings", notes,
		`no match has end=PASS; check its spelling against what the game reported: "failed", "passed"`, "no match reaches the pass mark 3; the best score is -3")
}

func TestEqualResultsDrawHoweverTheGameRanksThem(t *testing.T) {
	player := func(fields string) Player { return Player{Observation: []byte("{" + fields + "}")} }
	for fields, draw := range map[[2]string]bool{
		{`"player":"1P","rank":1,"score":9.5`, `"player":"2P","rank":2,"score":9.5`}: true,
		{`"rank":1,"score":9.51`, `"rank":2,"score":9.5`}:                            false,
		{`"rank":1,"score":9,"wins":2`, `"rank":2,"score":9,"wins":1`}:               false,
		{`"rank":1,"frames":90`, `"rank":2,"frames":90`}:                             false,
		{`"score":0,"status":"GAME_1P_WIN"`, `"score":0,"status":"GAME_1P_WIN"`}:     false,
	} {
		if got := differOnlyInRank(player(fields[0]), player(fields[1])); got != draw {
			t.Errorf("%s: a draw is %v", fields, got)
		}
	}
}

func TestAHandInThatIsOnNoListMovesNobodysGrade(t *testing.T) {
	r := newTestContest(t, 1, map[string]string{"amy.py": "10", "ben.py": "20", "stranger.py": "30"})
	var err error
	r.ClassList, err = roster.ReadClassList(filepath.Join(put(t, t.TempDir(), map[string]string{"class.csv": "name\namy\nben\n"}), "class.csv"))
	must(t, err)
	r.run(t, anyMatches)
	want(t, "grades", r.grades()[:2], "amy 50", "ben 100")
}
