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
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/mlgame/runner"
)

// NewMLGame returns one of MLGame's games, for as few players as it takes. The folder
// of the bots may lie inside the game's.
func NewMLGame(game *runner.Game, params runner.Params, botsFolder string) (Game, error) {
	m := manifest{Game: game.Name, Players: max(game.MinPlayers, 1), Settings: map[string]string{}}
	code, err := digestCode(game.Folder, botsFolder)
	if err != nil {
		return Game{}, err
	}
	m.Rules = game.Version + "-" + code
	for _, p := range game.Parameters {
		encoded, _ := json.Marshal(params[strings.ReplaceAll(p.Name, "-", "_")]) // it is plain data
		value := gjson.ParseBytes(encoded).String()
		if p.Type == "path" || filepath.IsAbs(value) {
			value = pathFingerprint(value)
		}
		m.Settings[p.Name] = value
	}
	return Game{manifest: m, folder: game.Folder, extension: ".jsonl.gz", play: func(ctx context.Context, job matchJob) (match.Result, error) {
		compressed := gzip.NewWriter(job.recording)
		runnerJob := runner.Job{Params: params, Seed: job.seed, Python: job.seats[0].Options.Python, Dir: job.dir, Ticks: job.ticks, Scenes: compressed}
		for _, s := range job.seats {
			runnerJob.Seats = append(runnerJob.Seats, runner.Seat{Bot: s.Bot, Options: s.Options})
		}
		result, err := game.Play(ctx, runnerJob)
		return result, cmp.Or(err, compressed.Close())
	}}, nil
}

// pathFingerprint returns what the manifest holds in place of a path: the fingerprint of
// the file, or if that cannot be read, its base name.
func pathFingerprint(path string) string {
	if path == "" {
		return ""
	}
	if files.RefuseSpecial(path) == nil {
		if content, err := files.Read(path, roster.MaxBytes); err == nil {
			return fingerprint(content)
		}
	}
	return filepath.Base(path)
}

// digestCode hashes a game's config.py and src folder. Its other files are left out,
// since they may be logs or people's bots.
func digestCode(folder, botsFolder string) (string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (top != "src" || files.Same(filepath.Join(folder, filepath.FromSlash(name)), botsFolder)):
			return fs.SkipDir
		case entry.Type().IsRegular() && bots.IsPython(name) && (top == "src" || name == "config.py"):
			paths = append(paths, name)
		}
		return nil
	})
	if err != nil {
		return "", files.Explain(folder, err)
	}
	return roster.Digest(folder, paths)
}
