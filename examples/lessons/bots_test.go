package lessons_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/bots/interpreted"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vm"
)

// scoreOnSeed0 plays a bot's first ticks in our interpreter.
func scoreOnSeed0(t *testing.T, game, code string, ticks int) int {
	t.Helper()
	bot := vm.LoadBot(&source.Source{Main: "bot.py", Scripts: map[string]string{"bot.py": code}})
	if len(bot.Hints) > 0 {
		t.Errorf("the studio warns: %v", bot.Hints)
	}
	spec, _ := match.FindGame(games.All(), game)
	setup, _ := spec.Setup(0, nil)
	m := match.New(spec, setup, []match.Seat{{Player: interpreted.New(bot, 0)}})
	m.Run(t.Context(), ticks)
	m.Close()
	if result := m.Result().Players[0]; result.Error+result.Warning != "" {
		t.Fatal(result.Error, result.Warning)
	}
	return m.Game.Score(0)
}

// The guides' means take minutes to measure, so this checks seed 0 of each row. If a score changes, measure them again.
func TestEachBotLessonMatchesItsGuide(t *testing.T) {
	type row struct {
		edits []string // old and new texts
		score int
	}
	for i, lesson := range []struct {
		game string
		rows []row
	}{
		{"shooter", []row{
			{[]string{"LOOK_AHEAD = 20", "LOOK_AHEAD = 0", "elif target:", "elif None:"}, 4250},
			{[]string{"LOOK_AHEAD = 20", "LOOK_AHEAD = 0"}, 146500},
			{nil, 375500},
		}},
		{"blocks", []row{
			{[]string{`"holes": -8`, `"holes": 0`, `"bumps": -1`, `"bumps": 0`}, 34100},
			{[]string{`"bumps": -1`, `"bumps": 0`}, 6652},
			{nil, 154956},
		}},
	} {
		t.Run(lesson.game, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "bot.py")
			if _, advice := command(t, "new", "--bot-lesson", strconv.Itoa(i+1), path); !strings.Contains(advice, "play "+lesson.game+" --bot ") {
				t.Errorf("new says %q", advice)
			}
			code, guide := read(t, path), read(t, fmt.Sprintf("../../docs/lessons/bot-%d-%s.md", i+1, lesson.game))
			for _, block := range regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(guide, -1) {
				if !strings.Contains(code, "\n"+block[1]) {
					t.Errorf("the guide quotes code that the lesson lacks:\n%s", block[1])
				}
			}
			for _, row := range lesson.rows {
				if got := scoreOnSeed0(t, lesson.game, strings.NewReplacer(row.edits...).Replace(code), 30000); got != row.score {
					t.Errorf("with %q it scores %d, and in real Python %d", row.edits, got, row.score)
				}
			}
		})
	}
}
