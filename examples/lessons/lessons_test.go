package lessons_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield/examples/lessons"
	"github.com/playfield/playfield/internal/cli"
)

// command runs the program, which must succeed.
func command(t *testing.T, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	app := cli.App{Name: "playfield", Stdout: &out, Stderr: &errs}
	if status := app.Run(t.Context(), args); status != 0 {
		t.Fatalf("%v: exit status %d\n%s", args, status, &errs)
	}
	return out.String(), errs.String()
}

// copyOut returns the path of a fresh copy of a lesson.
func copyOut(t *testing.T, number int, extension string) string {
	t.Helper()
	path, _ := command(t, "new", "--lesson", strconv.Itoa(number), filepath.Join(t.TempDir(), stems[number-1]+extension))
	return strings.TrimSpace(path)
}

var stems = []string{"1-square", "2-shooter", "3-playfield", "4-blocks", "5-walker", "6-classes", "7-pong"}

// inBothDialects runs a test on each version of a lesson.
func inBothDialects(t *testing.T, number int, test func(t *testing.T, lesson string)) {
	t.Helper()
	for _, extension := range []string{".py", ".star"} {
		t.Run(extension, func(t *testing.T) { test(t, copyOut(t, number, extension)) })
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func stem(lesson string) string {
	return strings.TrimSuffix(filepath.Base(lesson), filepath.Ext(lesson))
}

// inputsFor returns a lesson's input list from testdata. The dialects draw different random numbers, so one may have its own.
func inputsFor(t *testing.T, lesson string) string {
	t.Helper()
	if own, err := os.ReadFile(filepath.Join("testdata", filepath.Base(lesson)+".txt")); err == nil {
		return string(own)
	}
	return read(t, filepath.Join("testdata", stem(lesson)+".txt"))
}

// outcome is how a run ended, with the parts of the state that the tests look at.
type outcome struct {
	status string

	Score, Lines, Lives int
	X, Y                int
	Color               string
	Bullets             []struct{}
	Field               [][]any
	Walker              struct{ X, Y int }
	Piece               *struct{ X int }
	Cat                 struct{ Lives int }
}

func play(t *testing.T, lesson, inputs string, flags ...string) outcome {
	t.Helper()
	list := filepath.Join(t.TempDir(), "inputs.txt")
	if err := os.WriteFile(list, []byte(inputs), 0o644); err != nil {
		t.Fatal(err)
	}
	printed, _ := command(t, append([]string{"run", lesson, "--inputs", list, "--json"}, flags...)...)
	var result struct {
		Status  string
		Players [1]struct{ Observation outcome }
	}
	if err := json.Unmarshal([]byte(printed), &result); err != nil {
		t.Fatal(err)
	}
	end := result.Players[0].Observation
	end.status = result.Status
	if end.Piece != nil {
		end.X = end.Piece.X
	}
	return end
}

// blocks lists the field's filled cells as "x,y", in reading order.
func (o outcome) blocks() string {
	var cells []string
	for y, row := range o.Field {
		for x, cell := range row {
			if cell != 0.0 {
				cells = append(cells, fmt.Sprintf("%d,%d", x, y))
			}
		}
	}
	return strings.Join(cells, " ")
}

func TestEachLessonIsCleanAndMatchesItsGuide(t *testing.T) {
	names, _ := fs.Glob(lessons.Python, "*.py")
	if len(names) != len(stems) {
		t.Fatalf("the lessons are %v, want %v", names, stems)
	}
	codeBlock := regexp.MustCompile("(?s)```python\n(.*?)```")
	for i, name := range names {
		t.Run(stem(name), func(t *testing.T) {
			lesson := copyOut(t, i+1, ".py")
			unnamed, _ := command(t, "new", "--lesson", strconv.Itoa(i+1), t.TempDir()+"/") // in Starlark, if there is one
			for _, path := range []string{lesson, strings.TrimSpace(unnamed)} {
				if _, warnings := command(t, "check", path); warnings != "" {
					t.Errorf("check warns:\n%s", warnings)
				}
			}
			code := read(t, lesson)
			quoted := codeBlock.FindAllStringSubmatch(read(t, "../../docs/lessons/"+stem(name)+".md"), -1)
			if len(quoted) == 0 {
				t.Error("the guide quotes no code")
			}
			for _, block := range quoted {
				if !strings.Contains(code, "\n"+block[1]) {
					t.Errorf("the guide quotes code that the lesson lacks:\n%s", block[1])
				}
			}
		})
	}
}

func TestSquareMovesAndStopsAtTheEdges(t *testing.T) {
	inBothDialects(t, 1, func(t *testing.T, lesson string) {
		if got := play(t, lesson, "10 left+down"); got.X != 260 || got.Y != 260 {
			t.Errorf("after ten ticks the square is at %d, %d, want 260, 260", got.X, got.Y)
		}
		if got := play(t, lesson, "100 left+down"); got.X != 0 || got.Y != 440 {
			t.Errorf("the square stops at %d, %d, want 0, 440", got.X, got.Y)
		}
		if got := play(t, lesson, inputsFor(t, lesson)); got.X != 600 || got.Y != 0 || got.Color != "orange" {
			t.Errorf("the square is %s at %d, %d, want orange at 600, 0", got.Color, got.X, got.Y)
		}
	})
}

func TestShooterHasFiveBulletsAndHits(t *testing.T) {
	inBothDialects(t, 2, func(t *testing.T, lesson string) {
		inputs := inputsFor(t, lesson)
		for presses := 4; presses <= 7; presses++ {
			got := play(t, lesson, inputs, "--ticks", strconv.Itoa(2*presses))
			if want := min(presses, 5); len(got.Bullets) != want {
				t.Errorf("%d presses make %d bullets, want %d", presses, len(got.Bullets), want)
			}
		}
		if got := play(t, lesson, inputs); got.Score == 0 || len(got.Bullets) > 5 {
			t.Errorf("the sweep ends with score %d and %d bullets, want a hit and at most five", got.Score, len(got.Bullets))
		}
		if got := play(t, lesson, "6000 -"); got.status != "over" || got.Lives > 0 {
			t.Errorf("idling ends %s with %d lives, want over with none", got.status, got.Lives)
		}
	})
}

func TestTFallsTurnsAndLands(t *testing.T) {
	inBothDialects(t, 3, func(t *testing.T, lesson string) {
		if got, want := play(t, lesson, "30 -").blocks(), "3,2 4,2 5,2 4,3"; got != want {
			t.Errorf("after one fall the blocks are %s, want %s", got, want)
		}
		const fresh, landed = "3,1 4,1 5,1 4,2", "1,11 0,12 1,12 1,13"
		if got, want := play(t, lesson, inputsFor(t, lesson)).blocks(), fresh+" "+landed; got != want {
			t.Errorf("after landing the blocks are %s, want %s", got, want)
		}
	})
}

func TestBlocksIsACompleteShortGame(t *testing.T) {
	inBothDialects(t, 4, func(t *testing.T, lesson string) {
		if lines := strings.Count(read(t, lesson), "\n"); lines >= 150 {
			t.Errorf("the lesson has %d lines, want under 150", lines)
		}
		start := play(t, lesson, "1 -").X
		for ticks, want := range map[int]int{10: 1, 12: 2, 15: 3} {
			if got := play(t, lesson, fmt.Sprintf("%d right", ticks)).X - start; got != want {
				t.Errorf("holding Right for %d ticks moves %d columns, want %d", ticks, got, want)
			}
		}
		if got := play(t, lesson, inputsFor(t, lesson)); got.Lines != 1 || got.Score < 100 || len(strings.Fields(got.blocks()))%4 != 2 {
			t.Errorf("got %d lines, score %d and blocks %s, want one row of ten cleared and scored", got.Lines, got.Score, got.blocks())
		}
		if got := play(t, lesson, "10000 -"); got.status != "over" {
			t.Errorf("idling ends %s, want over", got.status)
		}
	})
}

func TestWalkerCollectsRingsAndWins(t *testing.T) {
	inBothDialects(t, 5, func(t *testing.T, lesson string) {
		if got := play(t, lesson, "120 right"); got.Walker.X != 268 || got.Walker.Y != 288 || got.Score != 3 {
			t.Errorf("the walker stops at %v with %d rings, want against the brick at {268 288} with 3", got.Walker, got.Score)
		}
		if got := play(t, lesson, "56 right\n200 right+space"); got.status != "over" {
			t.Errorf("walking into the hole ends %s, want over", got.status)
		}
		if got := play(t, lesson, inputsFor(t, lesson)); got.status != "won" || got.Score < 10 {
			t.Errorf("the run ends %s with %d rings, want won with ten or more", got.status, got.Score)
		}
	})
}

func TestCatchScoresAndEnds(t *testing.T) {
	if got := play(t, copyOut(t, 6, ".py"), strings.Repeat("100 left\n100 right\n", 100)); got.status != "over" || got.Cat.Lives != 0 || got.Score == 0 {
		t.Errorf("the sweep ends %s with %d lives and score %d, want over with none and a score", got.status, got.Cat.Lives, got.Score)
	}
}

// pongBot returns a file with the bot that the manual gives for Pong.
func pongBot(t *testing.T) string {
	t.Helper()
	code := regexp.MustCompile("(?s)# class/follower.py\n(.*?)```").FindStringSubmatch(read(t, "../../docs/multiplayer.md"))[1]
	path := filepath.Join(t.TempDir(), "follower.py")
	if err := os.WriteFile(path, []byte(code), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPongIsWonFromEitherSeat(t *testing.T) {
	inBothDialects(t, 7, func(t *testing.T, lesson string) {
		bot := pongBot(t)
		for winner, bots := range map[string][2]string{"1P": {bot, "idle"}, "2P": {"idle", bot}} {
			printed, _ := command(t, "run", lesson, "--bot", bots[0], "--bot", bots[1])
			if !strings.Contains(printed, "follower.py scored 5") || !strings.Contains(printed, winner+" wins") {
				t.Errorf("want %s to win, got %s", winner, printed)
			}
		}
	})
}
