package runner

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/process"
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/render"
)

const catch = "testdata/catch"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bot returns a seat for a bot whose update has that body.
func bot(t *testing.T, body string) Seat {
	path := filepath.Join(t.TempDir(), "bot.py")
	text := "import random, time\nclass MLPlay:\n  def update(self, info, keyboard):\n    " + body + "\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Seat{Bot: must(bots.PythonFile(path))}
}

func follower() Seat { return Seat{Bot: must(bots.PythonFile(catch + "/ml/follow.py"))} }

func setUp(t *testing.T, folder string, given map[string]string, seats ...Seat) (*Game, Job) {
	t.Parallel()
	interpreter, err := python.Find(t.Context(), "")
	if err != nil {
		t.Skip(err)
	}
	game := must(Open(folder))
	return game, Job{Params: must(game.Params(given)), Seats: seats, Python: interpreter}
}

func TestTheSeedDeterminesTheGameWhetherOrNotItIsWatched(t *testing.T) {
	game, job := setUp(t, catch, map[string]string{"wind": "GUSTY"}, bot(t, `return random.choice(["LEFT", "RIGHT"])`))
	first := must(game.Play(t.Context(), job))
	job.Scenes = new(bytes.Buffer)
	if again := must(game.Play(t.Context(), job)); !reflect.DeepEqual(first, again) || first.Ticks != 60 {
		t.Errorf("got %+v, then %+v", first, again)
	}
	job.Seed++
	if must(game.Play(t.Context(), job)).Hash == first.Hash {
		t.Error("another seed gave the same game")
	}
}

func TestBotsGetTuplesAndTheGamesModules(t *testing.T) {
	game, job := setUp(t, catch, nil, bot(t, `from src.game import FLOOR; assert type(info["apple"]) is tuple`))
	job.Ticks = 7
	if r := must(game.Play(t.Context(), job)); r.Players[0].Error != "" || r.Status != "running" || r.Ticks != 7 {
		t.Errorf("got %+v", r)
	}
}

func TestAForfeitLeavesTheOtherPlaying(t *testing.T) {
	for want, body := range map[string]string{
		"ZeroDivisionError":                    `return 1 / (9 - info["frame"]) and None`,
		"timed out":                            `time.sleep(600)`,
		"the game cannot take its command [3]": `return [3] if info["frame"] == 9 else "LEFT"`,
		"the game cannot read its command":     `return self`,
	} {
		t.Run(want, func(t *testing.T) {
			game, job := setUp(t, catch, nil, bot(t, body), follower())
			if want == "timed out" {
				job.Seats[0].Options.Timeout = time.Second
			}
			r := must(game.Play(t.Context(), job))
			loser, winner := r.Players[0], r.Players[1]
			if !strings.Contains(loser.Error, want) || errors.Is(loser.Cause, process.ErrTimeout) != (want == "timed out") {
				t.Errorf("the forfeit is %q", loser.Error)
			}
			entry := gjson.ParseBytes(must(json.Marshal(winner.Observation)))
			if r.Ticks != 60 || winner.Error != "" || winner.Score != 3 || loser.Score >= 3 || entry.Get("player").Str != "2P" {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func TestAFaultOfTheGameIsNoBotsFault(t *testing.T) {
	for fault, want := range map[string]string{
		"raise": "ValueError: a bad apple", "exit": "it exited (exit status 3)", "hang": "timed out", "import": "If orchard_physics is your own code",
	} {
		t.Run(fault, func(t *testing.T) {
			game, job := setUp(t, catch, map[string]string{"fault": fault}, bot(t, `return "LEFT"`))
			job.Timeout = time.Second
			if _, err := game.Play(t.Context(), job); err == nil || !strings.Contains(err.Error(), "failed after 4 frames") || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func TestRoundsKeepTheBotUntilTheGameQuits(t *testing.T) {
	game, job := setUp(t, catch, map[string]string{"rounds": "3", "apples": "1"},
		bot(t, "self.seen = getattr(self, 'seen', 0) + 1\n  def reset(self): print(self.seen)"))
	var printed []string
	job.Seats[0].Options.Output = func(line string) { printed = append(printed, line) }
	rounds := 0
	err := game.PlayRounds(t.Context(), job, 0, func(match.Result) error { rounds++; return nil })
	if err != nil || rounds != 3 || !slices.Equal(printed, []string{"21", "42", "63"}) {
		t.Errorf("got %d rounds, %q and %v", rounds, printed, err)
	}
}

func TestCancellingIsNoForfeit(t *testing.T) {
	game, job := setUp(t, catch, nil, bot(t, `print("thinking"); time.sleep(600)`))
	ctx, cancel := context.WithCancel(t.Context())
	job.Seats[0].Options.Output = func(string) { cancel() }
	if _, err := game.Play(ctx, job); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAGzippedCaptureShowsItsImagesWithoutTheGame(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "game")
	must(0, os.CopyFS(folder, os.DirFS(catch)))
	game, job := setUp(t, folder, nil, follower())
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	job.Scenes = writer
	if r := must(game.Play(t.Context(), job)); r.Status != "won" {
		t.Errorf("got %+v", r)
	}
	path := filepath.Join(t.TempDir(), "match.jsonl.gz")
	must(0, errors.Join(writer.Close(), os.WriteFile(path, compressed.Bytes(), 0o600), os.RemoveAll(folder)))
	run := must(stream.Open(t.Context(), path, stream.Options{Note: func(note render.Note) { t.Error(note.Text) }}))
	defer run.Close()
	source := run.NewSource()
	if !stream.Resembles(path) || source.Len() != 60 || len(source.Stage(playfield.View{}).Images) != 1 || source.Poll().Result == nil {
		t.Errorf("got %d frames and %+v", source.Len(), source.Poll())
	}
}

func TestASetOfSpritesHasOneOrder(t *testing.T) {
	const config = `
import sys, types
from src.game import Catch
class Sprite: pass
sys.modules["pygame.sprite"] = types.SimpleNamespace(Sprite=Sprite)
early = Sprite()
group = {early}
def game(user_num, apples, wind, rounds, fault):
    sprites = [Sprite() for _ in range(50)]
    assert list(set(sprites)) == sprites and early in group
    return Catch(user_num, apples, wind, rounds, fault)
GAME_SETUP = {"game": game}
`
	folder := filepath.Join(t.TempDir(), "game")
	must(0, errors.Join(os.CopyFS(folder, os.DirFS(catch)), os.WriteFile(filepath.Join(folder, setupFile), []byte(config), 0o600)))
	game, job := setUp(t, folder, nil, follower())
	if _, err := game.Play(t.Context(), job); err != nil {
		t.Error(err)
	}
}

func TestAGameForLaterReleases(t *testing.T) {
	const config = `
import sys
from src.game import Catch
class Later(Catch):
    calls = 0
    def __init__(self, group_ai_list, **params):
        super().__init__(**params)
        print(group_ai_list[0].group, *sys.argv[1:])
    def get_data_from_game_to_player(self):
        self.calls += 1
        self.ai_enabled = self.calls > 3
        return super().get_data_from_game_to_player()
GAME_SETUP = {"game": Later}
`
	folder := filepath.Join(t.TempDir(), "game")
	must(0, errors.Join(os.CopyFS(folder, os.DirFS(catch)), os.WriteFile(filepath.Join(folder, setupFile), []byte(config), 0o600)))
	game, job := setUp(t, folder, nil, bot(t, "print(info['frame'])\n  def __init__(self, group): import sys; print(group, *sys.argv[1:])"))
	var byGame, byBot []string
	job.Output = func(line string) { byGame = append(byGame, line) }
	job.Seats[0].Options.Output = func(line string) { byBot = append(byBot, line) }
	job.Ticks, job.Args = 5, []string{"-1", "game"}
	must(game.Play(t.Context(), job))
	if !slices.Equal(byGame, []string{"O -1 game"}) || !slices.Equal(byBot, []string{"O -1 game", "3", "4"}) {
		t.Errorf("the game printed %q, and the bot %q", byGame, byBot)
	}
}

func TestScores(t *testing.T) {
	for _, c := range []struct {
		attachment string
		statuses   []string
		want       []int
	}{
		{`[{"player":"1P","brick_remain":4}]`, nil, []int{-4}},
		{`[{"player_num":"2P","score":7},{"player_num":"1P","score":2.6}]`, nil, []int{3, 7}},
		{`[{"score":1.4},{"score":1.2}]`, nil, []int{2, 1}},
		{`[{"rank":2},{"rank":1},{"rank":2}]`, nil, []int{0, 1, 0}},
		{`[{"rank":1,"score":3},{"rank":2,"score":9}]`, nil, []int{10, 9}},
		{`[{"rank":1,"score":2},{"rank":1,"score":2}]`, []string{"GAME_1P_WIN", "GAME_1P_WIN"}, []int{2, 2}},
		{`[]`, []string{"GAME_2P_WIN", "GAME_2P_WIN"}, []int{0, 1}},
		{`[{"player":"2P","score":5}]`, nil, []int{0, 5}},
	} {
		if got := scores(standingsOf(gjson.Parse(`{"attachment":`+c.attachment+`}`), c.statuses, len(c.want))); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.attachment, got, c.want)
		}
	}
}

func TestParams(t *testing.T) {
	game := must(parseConfig(`{"game_name": "g", "user_num": {"min": 1, "max": 1}, "game_params": [
		{"name": "level", "type": "int", "min": -1, "max": 9, "choices": [1], "default": "2"},
		{"name": "top-speed", "type": "int", "choices": [{"value": 10}, 20], "default": 10},
		{"name": "tags", "type": "list", "default": "a,b"}, {"name": "map", "type": "path"}]}`))
	if got := string(must(json.Marshal(must(game.Params(nil))))); got != `{"level":2,"map":null,"tags":["a","b"],"top_speed":10}` {
		t.Errorf("the defaults are %s", got)
	}
	got := must(game.Params(map[string]string{"level": "-1", "top-speed": "20", "map": "m.json"}))
	if got["level"] != int64(-1) || got["top_speed"] != int64(20) || got["map"] != must(filepath.Abs("m.json")) {
		t.Errorf("got %v", got)
	}
	for name, want := range map[string]string{"level": "from -1 to 9", "top-speed": "one of 10, 20", "lvl": "level, top-speed"} {
		if _, err := game.Params(map[string]string{name: "15"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add(string(must(os.ReadFile(catch + "/" + configFile))))
	f.Fuzz(func(t *testing.T, text string) {
		game, err := parseConfig(text)
		if err != nil {
			return
		}
		if params, err := game.Params(nil); err == nil {
			must(json.Marshal(params))
		}
		if game.MinPlayers < 1 || game.MaxPlayers < game.MinPlayers {
			t.Errorf("got %+v", game)
		}
	})
}

func TestAScoreMustBeANumber(t *testing.T) {
	for entry, valid := range map[string]bool{
		`{"score":-1.5}`: true, `{"score":"12"}`: true, `{"score":true}`: true, `{}`: true, `{"score":1,"brick_remain":"x"}`: true,
		`{"score":"12 points"}`: false, `{"score":null}`: false, `{"score":"NaN"}`: false, `{"score":[3]}`: false, `{"brick_remain":""}`: false,
	} {
		if err := checkScores(gjson.Parse(`{"attachment":[` + entry + `]}`)); (err == nil) != valid {
			t.Errorf("%s: got %v", entry, err)
		}
	}
}
