package contest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/textfmt"
)

var (
	errInputChanged = errors.New("it was changed during the contest; put it back to go on, or choose another folder with -o")
	errNoResult     = errors.New("it gives no result for a match that is cut short")
)

// MLGameSnapshot is a copy of the folder of one of MLGame's games.
type MLGameSnapshot struct {
	*runner.Game        // opened in the copy
	original     string // absolute
	code, files  string // digests; see manifest

	// played lists what a match gets a copy of, which is what files is the digest of. Bots can
	// read that copy, so it leaves out the teacher's own bots and papers. A folder ends in a slash.
	played []string

	workspace *Workspace
	mu        sync.Mutex
	spare     []string // further copies, which no match is using
}

// SnapshotMLGame copies a game's folder. unrelated lists what may lie inside it and is no part
// of the game, such as the hand-ins.
func (w *Workspace) SnapshotMLGame(ctx context.Context, folder string, unrelated ...string) (*MLGameSnapshot, error) {
	original, err := runner.Open(folder)
	if err != nil {
		return nil, err
	}
	parent, err := w.NewFolder()
	if err != nil {
		return nil, err
	}
	copied := filepath.Join(parent, filepath.Base(original.Folder))
	paths, err := roster.CopyFolder(ctx, original.Folder, copied, w.Exclusions(unrelated...))
	if err != nil {
		return nil, files.Explain(folder, err)
	}
	s := &MLGameSnapshot{original: original.Folder, workspace: w}
	if s.Game, err = runner.Open(copied); err != nil {
		return nil, err
	}
	code := slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !isGameCode(name) })
	if s.code, err = roster.Digest(copied, code); err != nil {
		return nil, err
	}
	s.played = slices.DeleteFunc(paths, func(name string) bool {
		isThis := func(path string) bool { return files.Same(filepath.Join(original.Folder, name), path) }
		return !strings.HasSuffix(name, "/") && (!mayAffectPlay(name) || slices.ContainsFunc(unrelated, isThis))
	})
	s.files, err = roster.Digest(copied, s.played)
	return s, err
}

func isGameCode(name string) bool {
	return bots.IsPython(name) && (strings.HasPrefix(name, "src/") || name == "config.py")
}

// mayAffectPlay leaves out the documents, sample bots and logs in a game's folder, and what
// a teacher keeps at its top, such as assignments and downloads.
func mayAffectPlay(name string) bool {
	top, _, nested := strings.Cut(name, "/")
	extension := strings.ToLower(filepath.Ext(name))
	if nested {
		return extension != ".md" && !slices.Contains([]string{"ml", "log", "logs", "docs"}, top)
	}
	return !slices.Contains([]string{".md", ".toml", ".xlsx", ".zip", ".log"}, extension)
}

// teamSuffix ends the names of the parameters by which PAIA's games take their teams' sizes.
const teamSuffix = "_team_num"

// NewGame returns the game with its parameters, for teams of the given sizes. With none, the
// teams are those of its parameters, or else it has as few players as it takes.
func (s *MLGameSnapshot) NewGame(params runner.Params, teams []int) (Game, error) {
	m := manifest{Game: s.Name, Rules: s.Version + "-" + s.code, Files: s.files, Settings: map[string]string{}}
	inside := map[string]string{}  // by keyword: the paths in the game's folder, from there
	outside := map[string]string{} // the fingerprints of the files that are not in the snapshot
	var ownTeams []int
	for _, p := range s.Parameters {
		keyword := strings.ReplaceAll(p.Name, "-", "_")
		encoded, _ := json.Marshal(params[keyword]) // it is plain data
		value := gjson.ParseBytes(encoded)
		m.Settings[p.Name] = value.String()
		if strings.HasSuffix(p.Name, teamSuffix) && value.Int() > 0 {
			ownTeams = append(ownTeams, int(value.Int()))
		}
		if path := value.String(); p.Type == "path" || filepath.IsAbs(path) {
			if relative, err := filepath.Rel(s.original, path); err == nil && filepath.IsLocal(relative) && slices.Contains(s.played, filepath.ToSlash(relative)) {
				inside[keyword] = relative
				m.Settings[p.Name] = pathFingerprint(filepath.Join(s.Folder, relative))
			} else { // it may refer to its neighbours, so it is read in place
				m.Settings[p.Name] = pathFingerprint(path)
				outside[path] = m.Settings[p.Name]
			}
		}
	}
	if teams == nil && len(ownTeams) > 1 {
		teams = ownTeams
	} else if teams == nil {
		teams = slices.Repeat([]int{1}, max(s.MinPlayers, 1))
	}
	m.setTeams(teams)
	if m.Players < s.MinPlayers || m.Players > s.MaxPlayers {
		return Game{}, fmt.Errorf("%s takes from %d to %s, not %d", s.Name, s.MinPlayers, textfmt.Count(s.MaxPlayers, "player"), m.Players)
	}
	play := func(ctx context.Context, job matchJob) (match.Result, error) {
		own := maps.Clone(params)
		for keyword, relative := range inside {
			own[keyword] = filepath.Join(job.gameFolder, relative)
		}
		if len(outside) == 0 {
			job.gameFiles = ""
		}
		result, err := s.play(ctx, own, job)
		for path, was := range outside {
			if pathFingerprint(path) != was {
				return result, files.Explain(path, errInputChanged)
			}
		}
		return result, err
	}
	return Game{manifest: m, snapshot: s, extension: ".jsonl.gz", play: play}, nil
}

// borrow returns a copy of the snapshot that no other match is using, since some games
// rewrite their own files as they start.
func (s *MLGameSnapshot) borrow() (folder string, giveBack func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n := len(s.spare); n > 0 {
		folder, s.spare = s.spare[n-1], s.spare[:n-1]
	} else {
		parent, err := s.workspace.NewFolder()
		if err != nil {
			return "", nil, err
		}
		folder = filepath.Join(parent, filepath.Base(s.Folder))
		if err := roster.CopyPaths(s.Folder, folder, s.played); err != nil {
			return "", nil, errors.Join(fmt.Errorf("cannot copy the game: %w", err), remove(parent))
		}
	}
	return folder, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.spare = append(s.spare, folder)
	}, nil
}

func (s *MLGameSnapshot) play(ctx context.Context, params runner.Params, job matchJob) (match.Result, error) {
	compressed := gzip.NewWriter(job.recording)
	runnerJob := runner.Job{Params: params, Seed: job.seed, Python: job.seats[0].Options.Python, Dir: job.dir, Ticks: job.ticks, Scenes: compressed, Output: job.output, Sandbox: job.sandbox}
	if job.gameFiles != "" {
		runnerJob.Readable = []string{job.gameFiles}
	}
	for _, seat := range job.seats {
		runnerJob.Seats = append(runnerJob.Seats, runner.Seat{Bot: seat.Bot, Options: seat.Options})
	}
	game := *s.Game
	game.Folder = job.gameFolder
	result, err := game.Play(ctx, runnerJob)
	// Some games report only at their end. A bot that was still playing must not get a 0.
	unreported := func(p match.PlayerResult) bool {
		entry, _ := p.Observation.(json.RawMessage)
		return p.Error == "" && string(entry) == "{}"
	}
	if err == nil && result.Status == playfield.Running.String() && slices.ContainsFunc(result.Players, unreported) {
		err = fmt.Errorf("%w after %s; raise --ticks", errNoResult, textfmt.Count(result.Ticks, "tick"))
	}
	return result, cmp.Or(err, compressed.Close())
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
