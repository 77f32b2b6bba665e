//go:build linux

package main

import (
	"archive/zip"
	"encoding/csv"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/cli"
)

func readTable(text string) (rows [][]string) {
	for _, row := range must(csv.NewReader(strings.NewReader(text)).ReadAll()) {
		rows = append(rows, row[:len(row)-1]) // the last column is the pseudonym
	}
	return rows
}

// compareWithContest waits for a final, and plays its hand-ins again with "playfield contest". It returns the grades by name.
func (a assignment) compareWithContest() map[string]string {
	t := a.t
	t.Helper()
	got := readTable(a.grades())
	folder, download := t.TempDir(), a.teacher.get(a.teachers("/hand-ins.zip")).want(200).body
	check(os.CopyFS(folder, must(zip.NewReader(strings.NewReader(download), int64(len(download))))))
	in := func(name string) string { return filepath.Join(folder, name) }
	var output strings.Builder
	app := cli.App{Name: "playfield", Games: games.All(), Stdout: &output, Stderr: &output}
	status := app.Run(t.Context(), []string{
		"contest", in("assignment/Week 3.toml"), in("hand-ins"), "--roster", in("class.csv"), "--seed", hiddenSeed, "--pseudonyms", "--isolate", "-o", in("out"),
	})
	if status != 0 {
		t.Fatalf("the contest failed: %s", &output)
	}
	if want := readTable(string(must(os.ReadFile(in("out/grades.csv"))))); !reflect.DeepEqual(got, want) {
		t.Errorf("the grades are\n%q\nand the contest's are\n%q", got, want)
	}
	for _, table := range must(fs.Glob(os.DirFS(in("out")), "stage-*/results.csv")) { // every match, once
		if got, want := a.teacher.get(a.teachers("/report/"+table)).want(200).body, string(must(os.ReadFile(in("out/"+table)))); got != want {
			t.Errorf("%s is\n%s\nand the contest's is\n%s", table, got, want)
		}
	}
	grades := map[string]string{}
	for _, row := range got[1:] {
		grades[row[0]] = row[2]
	}
	return grades
}

const stagedBlocks = `game = "blocks"
seeds = 1
ticks = 40
bot_timeout = "20s"
knockout = 2

[[stage]]
name = "lines"
metric = "lines"
pass = [1, 12]
beat = "weak.py"

[[stage]]
name = "duel"
settings = { mode = "versus" }
ticks = 400
swiss = 2
`

func TestTheFinalGradesAsTheContestDoes(t *testing.T) {
	onBothDatabases(t, 0, func(t *testing.T, c *class) {
		c.start().enrol("Ann", "Bo", "=Cy", "迪", "Eve", "Fay")
		a := c.assign(stagedBlocks, files{"weak.py": erratic})
		a.upload("Ann", "best.json", weights).want(303)
		a.students["Ann"].waitFor(a.path, "Check passed")
		a.upload("Ann", "broken.py", bot("return 1 / 0")).want(303)
		a.upload("Bo", "hw.zip", files{"hw/ml_play.py": lowest, "hw/notes.txt": ""}.zip()).want(303)
		a.upload("Bo", "worse.py", erratic).want(303)
		a.students["Bo"].post(a.path+"/choice", "version", "1").want(303)
		a.upload("=Cy", "slow.py", bot("raise MemoryError")).want(303) // which earns each match a second try
		a.upload("迪", "迪.json", weights).want(303)
		a.upload("Eve", "empty.zip", files{"notes.txt": "soon"}.zip()).want(303)
		a.students["Ann"].waitFor(a.path, "ZeroDivisionError")
		a.teacher.waitFor(a.teachers(""), "Handed in: 5 of 6. Failing: 2.")
		a.students["Bo"].waitFor(a.path, "Place 3 of 3")

		a.startFinal()
		grades := a.compareWithContest()
		if want := map[string]string{"Ann": "100", "Bo": "100", "'=Cy": "0", "迪": "75", "Eve": "", "Fay": ""}; !maps.Equal(grades, want) {
			t.Errorf("the grades are %v", grades)
		}
		bracket := a.teacher.get(a.teachers("/report/public/knockout/knockout.json")).want(200).body
		if nickname := a.students["Ann"].get("/").find(`name="nickname" value="(.*?)"`); !strings.Contains(bracket, nickname) || strings.Contains(bracket, "Ann") {
			t.Errorf("the knockout should have %s, and no name: %s", nickname, bracket)
		}
		a.upload("Fay", "late.py", lowest).want(409)
	})
}

func readFolder(folder, prefix string) files {
	all := files{}
	check(fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[prefix+name] = string(must(os.ReadFile(filepath.Join(folder, name))))
		}
		return err
	}))
	return all
}

const catchFolder = "../../internal/mlgame/runner/testdata/catch"

var follower = bot(`gap = scene["apple"][0] - scene["basket"]`, `return None if abs(gap) < 5 else "RIGHT" if gap > 0 else "LEFT"`)

func TestUploadedGames(t *testing.T) {
	t.Parallel()
	c := newClass(t, nil).start()
	c.enrol("Ann", "Bo", "Zed")
	const common = "seeds = 2\nbot_timeout = 20\n"
	script := "def setup():\n    game.score = 0\ndef update():\n    game.score += randint(1, 9) if held('left') else 0\n"
	for _, game := range []struct {
		toml, good, warning string
		files               files
	}{
		{"game = 'catch'\nplayers = 2", follower, "stage 1: the game printed: the last apple fell", files{"download.zip": readFolder(catchFolder, "catch/").zip()}},
		{"game = 'count.star'\nticks = 20\npass = 20", bot("return 'left'"), "", files{"count.star": script}},
	} {
		a := c.assign(common+game.toml, game.files)
		a.upload("Ann", "good.py", game.good).want(303)
		a.upload("Bo", "idle.py", bot("return None")).want(303)
		a.students["Bo"].waitFor(a.path, "Place 2 of 2")
		a.teacher.waitFor(a.teachers(""), game.warning)
		a.startFinal()
		if grades := a.compareWithContest(); grades["Ann"] != "100" || grades["Bo"] == "100" {
			t.Errorf("%s: the grades are %v", game.toml, grades)
		}
		a.teacher.waitFor(a.teachers(""), "no hand-in was found "+game.warning)
	}
}

func TestAFailureOfTheGameIsNobodysGrade(t *testing.T) {
	t.Parallel()
	c := newClass(t, nil).start()
	c.enrol("Ann")
	a := c.assign("game = 'catch'\nseeds = 1\nbot_timeout = 20\nsettings = { fault = 'raise' }", files{"catch.zip": readFolder(catchFolder, "").zip()})
	a.upload("Ann", "good.py", follower).want(303)
	if page := a.students["Ann"].waitFor(a.path, "The game itself failed"); strings.Contains(page.body, "bad apple") {
		t.Error("the student sees the game's traceback")
	}
	a.teacher.waitFor(a.teachers(""), "ValueError: a bad apple")
	a.startFinal()
	if row := readTable(a.grades())[1]; row[2] != "" || !strings.Contains(row[3], "not final") {
		t.Errorf("got %q", row)
	}

	a.teacher.post(a.teachers("/reopen"), "sure", "on").want(303)
	a.teacher.send(a.teachers("/edit"), map[string][]string{"source": {"game = 'catch'\nseeds = 1\nbot_timeout = 20"}, "title": {"Week 3"}, "final_seed": {hiddenSeed}}, "", nil).want(303)
	a.students["Ann"].waitFor(a.path, "Place 1 of 1")
	a.startFinal()
	if grades := a.compareWithContest(); grades["Ann"] != "100" {
		t.Errorf("after mending the game, the grades are %v", grades)
	}
}

func TestWhatDecidesTheVersionThatCounts(t *testing.T) {
	t.Parallel()
	c := newClass(t, nil).start()
	c.enrol("Ann", "Bo", "Cy")
	a := c.assign("game = 'blocks'\nseeds = 1\nticks = 10\nbot_timeout = '500ms'\ntime_bank = '1s'", nil)
	for _, name := range []string{"Ann", "Bo"} {
		a.upload(name, "first.json", weights).want(303)
		a.students[name].waitFor(a.path, "Check passed")
	}
	a.upload("Ann", "hangs.py", bot("time.sleep(600)")).want(303)
	stem := strings.Repeat("x", 246)
	nested := files{} // each of these archives needs a folder with a longer name than the last
	for i, extension := range []string{".zip", ".ZIP", ".Zip", ".zIp", ".ziP", ".ZIp", ".zIP"} {
		nested[stem+extension] = files{"a.txt": ""}.zip()
		nested[stem+strings.Repeat("_", min(i, 4))+"/a.txt"] = ""
	}
	a.upload("Cy", "nested.zip", nested.zip()).want(303)
	a.students["Ann"].waitFor(a.path, "Version 2 is stored. Check failed")
	a.students["Cy"].waitFor(a.path, "a name in it is too long")

	// A timeout beside other matches may be the machine's doing, so Ann's gets a try alone.
	a.teacher.post(a.teachers("/final"), "sure", "on").want(409)
	a.startFinal()
	if rows := readTable(a.grades()); rows[1][2] != "100" || rows[2][2] != "100" || !strings.Contains(rows[3][3], "too long") {
		t.Errorf("the grades are %q", rows)
	}
}
