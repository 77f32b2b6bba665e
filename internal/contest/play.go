package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/match/headless"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/process"
	"github.com/playfield/playfield/internal/textfmt"
)

// playMatch plays a match, and saves its recording.
func (r *stageRun) playMatch(ctx context.Context, p pairing, isRetry bool) (*Record, error) {
	draft, target, err := r.newRecording(p)
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	recording := &checkedWriter{file: draft.File}
	record, err := r.config.play(ctx, r.stage, p, isRetry, recording)
	if recording.err != nil && ctx.Err() == nil {
		return nil, files.Explain(target, recording.err)
	} else if err != nil {
		return nil, err
	}
	return record, draft.Commit()
}

func (r *stageRun) newRecording(p pairing) (draft *files.Draft, target string, err error) {
	target = r.store.path(p.recording(r.stage.Game.extension))
	if err = os.MkdirAll(filepath.Dir(target), 0o777); err == nil {
		draft, err = files.Create(target)
	}
	return draft, target, err
}

// play plays a match with fresh copies of its bots. A suspect forfeit counts in a retry, and is
// otherwise ErrSuspect.
func (c *Config) play(ctx context.Context, stage *Stage, p pairing, isRetry bool, recording io.Writer) (*Record, error) {
	game := stage.Game
	dir, err := c.Workspace.NewFolder()
	if err != nil {
		return nil, err
	}
	defer func() { _ = remove(dir) }() // if this fails, it is removed with the workspace
	job := matchJob{seed: p.seed, ticks: stage.Ticks, dir: filepath.Join(dir, "game"), recording: recording}
	job.sandbox, job.gameFiles = c.GameSandbox, c.GameFiles
	printed := make([]tail, len(p.seats))
	if err := os.Mkdir(job.dir, 0o777); err != nil {
		return nil, p.machineFault(err.Error())
	}
	var readable []string
	if game.snapshot != nil {
		var giveBack func()
		if job.gameFolder, giveBack, err = game.snapshot.borrow(); err != nil {
			return nil, p.machineFault(err.Error())
		}
		defer giveBack()
		readable = []string{job.gameFolder}
	}
	for i, b := range p.seats {
		seat := headless.Bot{Options: c.Options}
		seat.Options.Home = filepath.Join(dir, fmt.Sprint(i+1))
		seat.Options.Output = printed[i].add
		seat.Options.Readable = readable
		if seat.Bot, seat.Options.Dir, err = b.copyTo(seat.Options.Home, game.spec); err != nil {
			return nil, p.machineFault(files.WithoutPaths(err.Error(), dir))
		}
		job.seats = append(job.seats, seat)
	}

	extra := extras{Recording: p.recording(game.extension), Isolated: c.Options.Sandbox != nil}
	var gameOutput []string
	job.output = func(line string) {
		const maxLines = 3
		if len(gameOutput) == maxLines {
			return
		}
		line = textfmt.Cut(files.WithoutPaths(strings.TrimSpace(line), dir, job.gameFolder), 200)
		if line != "" && !slices.Contains(gameOutput, line) {
			gameOutput = append(gameOutput, line)
		}
	}
	result, err := game.play(ctx, job)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errInputChanged):
		return nil, err
	case errors.Is(err, runner.ErrNoSandbox):
		return nil, p.machineFault(err.Error())
	case err != nil:
		return nil, &Fault{Seed: p.seed, Bots: namesOf(p.sides), Reason: files.WithoutPaths(err.Error(), dir, job.gameFolder), NoResult: errors.Is(err, errNoResult)}
	}
	home, _ := os.UserHomeDir() // there may be none
	for i, b := range p.seats {
		player := &result.Players[i]
		if err := c.checkForfeit(p, player, isRetry); err != nil {
			return nil, err
		}
		player.Name = b.Name
		player.Outcome = match.Undecided // it depends on the metric, which may change
		extra.Digests = append(extra.Digests, b.digest)
		if errors.Is(player.Cause, process.ErrTimeout) {
			extra.Timeout, extra.TimeBank = c.Options.Timeout.Seconds(), c.Options.TimeBank.Seconds()
		}
		if player.Error != "" {
			extra.Printed = append(extra.Printed, make([]string, len(p.seats)-len(extra.Printed))...)
			extra.Printed[i] = files.WithoutPaths(printed[i].String(), job.seats[i].Options.Dir, dir, job.gameFolder, home)
		}
	}
	record, err := newRecord(result, extra)
	if err == nil {
		record.gameOutput = gameOutput
	}
	return record, err
}

func (p pairing) machineFault(reason string) *Fault {
	return &Fault{Seed: p.seed, Bots: namesOf(p.sides), Reason: reason, Machine: true}
}

var (
	// diskFull and exhausted match how Python reports a shortage, and how the system ends a
	// process when memory runs out.
	diskFull  = regexp.MustCompile(`\[Errno (28|69|122)\]|\[WinError 112\]`)
	exhausted = regexp.MustCompile(`\[Errno (11|12|23|35)\]|\[WinError (8|1450|1455)\]|MemoryError|can't start new thread|signal: killed`)
)

// checkForfeit returns an error if a player's forfeit may be the machine's fault. A bot can
// print what it likes, so its words only ever earn it a retry. A full disk is checked
// directly, while the match's files are still there.
func (c *Config) checkForfeit(p pairing, player *match.PlayerResult, isRetry bool) error {
	const usualRoom, roomAfterComplaint = 64 << 10, 64 << 20
	if player.Error == "" {
		return nil
	}
	if errors.Is(player.Cause, bots.ErrNotStarted) {
		return p.machineFault(player.Error)
	}
	complains, room := diskFull.MatchString(player.Error), usualRoom
	if complains {
		room = roomAfterComplaint
	}
	if !c.Workspace.hasRoom(room) {
		return p.machineFault("the temporary folder is full; make room in " + os.TempDir() + ", or name another in TMPDIR")
	}
	if !isRetry && (complains || errors.Is(player.Cause, process.ErrTimeout) || exhausted.MatchString(player.Error)) {
		return ErrSuspect
	}
	return nil
}

// checkedWriter remembers a failure, so that a full disk is not taken for the game's fault.
type checkedWriter struct {
	file *os.File
	err  error
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	n, err := w.file.Write(data)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// tail keeps the end of what a bot prints. Read it once the bot has been closed.
type tail struct{ lines []string }

func (t *tail) add(line string) {
	const maxLines, maxLineLength = 15, 200
	if len(line) > maxLineLength {
		line = strings.ToValidUTF8(line[:maxLineLength], "") + "..."
	}
	t.lines = append(t.lines[max(len(t.lines)-maxLines+1, 0):], line)
}

func (t *tail) String() string { return strings.TrimSpace(strings.Join(t.lines, "\n")) }
