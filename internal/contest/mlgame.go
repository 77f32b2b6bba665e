package contest

import (
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/mlgame/runner"
)

// MLGame returns one of MLGame's games, for as few players as it takes. The folder
// of the bots may lie inside the game's.
func MLGame(game *runner.Game, params runner.Params, botsFolder string) (Game, error) {
	t := terms{Game: game.Name, Players: max(game.MinPlayers, 1), Settings: map[string]string{}}
	code, err := digestCode(game.Folder, botsFolder)
	if err != nil {
		return Game{}, err
	}
	t.Rules = game.Version + "-" + code
	for _, p := range game.Parameters {
		spelt, _ := json.Marshal(params[strings.ReplaceAll(p.Name, "-", "_")]) // it is plain data
		value := gjson.ParseBytes(spelt).String()
		if p.Type == "path" || filepath.IsAbs(value) {
			value = standIn(value)
		}
		t.Settings[p.Name] = value
	}
	return Game{terms: t, folder: game.Folder, extension: ".jsonl.gz", play: func(ctx context.Context, b bout) (match.Result, error) {
		packed := gzip.NewWriter(b.recording)
		job := runner.Job{Params: params, Seed: b.seed, Python: b.seats[0].options.Python, Dir: b.dir, Ticks: b.ticks, Scenes: packed}
		for _, s := range b.seats {
			job.Seats = append(job.Seats, runner.Seat{Bot: s.bot, Options: s.options})
		}
		result, err := game.Play(ctx, job)
		return result, cmp.Or(err, packed.Close())
	}}, nil
}

// standIn returns what the terms hold in place of a path.
func standIn(path string) string {
	if path == "" {
		return ""
	}
	if files.RefuseSpecial(path) == nil {
		if content, err := files.Read(path, maxBytes); err == nil {
			return fingerprint(content)
		}
	}
	return filepath.Base(path)
}

// digestCode sums up a game's config.py and src folder. Its other files may be its logs, or people's bots.
func digestCode(folder, botsFolder string) (string, error) {
	t := tree{root: folder}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (top != "src" || files.Same(t.full(name), botsFolder)):
			return fs.SkipDir
		case entry.Type().IsRegular() && bots.IsPython(name) && (top == "src" || name == "config.py"):
			t.paths = append(t.paths, name)
		}
		return nil
	})
	if err != nil {
		return "", files.Explain(folder, err)
	}
	return t.digest(t.paths)
}
