package contest

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/match"
)

// Pairing is a match that another process may play.
type Pairing struct {
	Stage *Stage
	Seed  uint64
	Sides []*Bot
}

func (p Pairing) seated() pairing { return p.Stage.Game.pairing(p.Seed, p.Sides) }

func (s *Stage) exported(batch []pairing) []Pairing {
	all := make([]Pairing, len(batch))
	for i, p := range batch {
		all[i] = Pairing{s, p.seed, p.sides}
	}
	return all
}

// Attempt is what came of a Pairing: a line of results with its recording, or else a fault.
type Attempt struct {
	Line, Recording []byte
	// GameOutput has the first lines that one of MLGame's games printed.
	GameOutput []string
	Fault      *Fault
}

// Remote has a batch of matches played by Config.Play, and calls finished once for each, with its
// index. As a contest does, it gives a second try to a match that ends in a Fault or ErrSuspect,
// with no other match running beside it.
type Remote func(ctx context.Context, batch []Pairing, finished func(int, Attempt) error) error

// Play plays one match, and stores nothing. The error is a *Fault if the game or the machine has
// failed, and ErrSuspect if the match needs a retry.
func (c *Config) Play(ctx context.Context, p Pairing, isRetry bool) (Attempt, error) {
	var recording bytes.Buffer
	record, err := c.play(ctx, p.Stage, p.seated(), isRetry, &recording)
	if err != nil {
		return Attempt{}, err
	}
	return Attempt{Line: record.line, Recording: recording.Bytes(), GameOutput: record.gameOutput}, nil
}

// ReadHandIn takes a snapshot of one student's file, as Run does with HandIns. The bot is nil if
// nothing can be played. The remarks then say why, and are otherwise warnings.
func (c *Config) ReadHandIn(ctx context.Context, file string) (bot *Bot, remarks string, err error) {
	snapshot, err := c.Workspace.NewFolder()
	if err != nil {
		return nil, "", err
	}
	student, err := roster.ScanHandIn(ctx, file, snapshot, c.scanOptions())
	if err != nil {
		return nil, "", err
	} else if student.Entrant == nil {
		return nil, student.Problem, nil
	}
	return botsOf([]*roster.Entrant{student.Entrant})[0], student.Problem, nil
}

// ParseRecord reads an Attempt's line.
func (s *Stage) ParseRecord(line []byte) (*Record, error) {
	return parseRecord(bytes.TrimSpace(line), s.Game.Seats())
}

// RecordingExtension returns the extension that a file needs to hold an Attempt's recording.
func (g Game) RecordingExtension() string { return g.extension }

func (r *stageRun) playRemotely(ctx context.Context, batch []pairing) error {
	return r.config.Remote(ctx, r.stage.exported(batch), func(i int, a Attempt) error {
		p := batch[i]
		if a.Fault != nil {
			a.Fault.Seed, a.Fault.Bots = p.seed, namesOf(p.sides)
			r.faults = append(r.faults, a.Fault)
			return nil
		}
		record, err := r.stage.underOwnNames(p, a.Line)
		if err != nil {
			return err
		}
		draft, _, err := r.newRecording(p)
		if err != nil {
			return err
		}
		defer draft.Discard()
		if err := draft.Finish(a.Recording); err != nil {
			return err
		}
		record.gameOutput = a.GameOutput
		r.forwardGameOutput(record)
		return r.store.add(record)
	})
}

// underOwnNames returns the record of a match that was played by a process which does not know whose its bots are.
func (s *Stage) underOwnNames(p pairing, line []byte) (*Record, error) {
	record, err := s.ParseRecord(line)
	if err != nil {
		return nil, err
	}
	var result match.Result
	if err := json.Unmarshal(line, &result); err != nil {
		return nil, err
	}
	for i, b := range p.seats {
		result.Players[i].Name = b.Name
		result.Players[i].Observation = record.Players[i].Observation // with its order and all its digits
	}
	record.Recording = p.recording(s.Game.extension)
	return newRecord(result, record.extras)
}
