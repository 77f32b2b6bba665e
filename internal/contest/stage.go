package contest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

// stageRun is a stage whose folder is open.
type stageRun struct {
	config   *Config
	stage    *Stage
	entrants []*Bot
	store    *store

	scheduled []pairing
	faults    []*Fault
	// unscheduled says that Swiss rounds remain, whose pairings are not known yet.
	unscheduled bool
	warned      bool // that the metric cannot be used
	forwarded   bool // the game's output
}

// openStage locks a stage's folder, and forgets the matches that have to be played again.
// Defer closing its store.
func openStage(c *Config, stage *Stage, entrants []*Bot) (*stageRun, error) {
	wanted := stage.Game.manifest
	wanted.Ticks = stage.Ticks
	s, err := openStore(c.folderOf(stage), wanted)
	if err != nil {
		return nil, err
	}
	digests := map[string]string{}
	for _, b := range slices.Concat(entrants, stage.References) {
		digests[b.Name] = b.digest
	}
	maps.DeleteFunc(s.records, func(_ key, r *Record) bool { return c.outdated(r, digests) })
	return &stageRun{config: c, stage: stage, entrants: entrants, store: s}, nil
}

// outdated reports whether one of a match's bots has changed, or ran out of a limit that
// is now more generous, or whether it was played under laxer rules than the present ones.
func (c *Config) outdated(r *Record, digests map[string]string) bool {
	for i, player := range r.Players {
		if digest, entered := digests[player.Name]; entered && digest != r.Digests[i] {
			return true
		}
	}
	limit := c.Options.Timeout.Seconds()
	if r.Timeout > 0 && (limit == 0 || limit > r.Timeout || c.Options.TimeBank.Seconds() > r.TimeBank) {
		return true
	}
	isolated := c.Options.Sandbox != nil
	return isolated && !r.Isolated || !isolated && r.Isolated && r.anyForfeit()
}

// play schedules the stage's matches, and if asked, plays those that are not stored.
func (r *stageRun) play(ctx context.Context, playMissing bool) error {
	s := r.stage
	if s.Swiss == 0 {
		return r.playBatch(ctx, s.Name, s.pairings(s.lineups(r.entrants)), playMissing)
	}
	r.unscheduled = true
	for round := range s.Swiss {
		sofar := r.rank()
		if sofar.Played() < sofar.Total && !playMissing || sofar.MetricError != nil {
			return nil
		}
		lineups := swissRound(r.entrants, round, sofar)
		if len(lineups) == 0 { // everyone has met
			break
		}
		name := strings.TrimPrefix(fmt.Sprintf("%s, round %d of %d", s.Name, round+1, s.Swiss), ", ")
		if err := r.playBatch(ctx, name, s.pairings(lineups), playMissing); err != nil {
			return err
		}
	}
	r.unscheduled = false
	return nil
}

func (r *stageRun) playBatch(ctx context.Context, name string, batch []pairing, playMissing bool) error {
	r.scheduled = append(r.scheduled, batch...)
	missing := slices.DeleteFunc(slices.Clone(batch), func(p pairing) bool {
		if !files.Exists(r.store.path(p.recording(r.stage.Game.extension))) {
			delete(r.store.records, p.key())
		}
		return r.store.records[p.key()] != nil
	})
	if !playMissing {
		return nil
	}
	if err := r.store.rewrite(r.scheduled); err != nil {
		return err
	}
	if r.config.Remote != nil {
		return r.playRemotely(ctx, missing)
	}
	kept := len(batch) - len(missing)
	s := &scheduler{stageRun: r, progress: Progress{Batch: name, Bots: len(r.entrants), Total: len(batch), Kept: kept, Done: kept}}
	return s.run(ctx, missing)
}

// warnOfMetric says at the first finished match if the stage may prove impossible to rank.
func (r *stageRun) warnOfMetric(finished *Record) {
	if r.warned || finished.anyForfeit() {
		return
	}
	r.warned = true
	if err := r.stage.checkMetric([]*Record{finished}); err != nil {
		r.note(err.Error() + ". The matches are kept, so you can add that later")
	}
}

// forwardGameOutput passes on the first lines that the game printed in the stage's first
// match. Some games say only there that they have replaced a parameter, such as a missing level.
func (r *stageRun) forwardGameOutput(finished *Record) {
	if !r.forwarded {
		for _, line := range finished.gameOutput {
			r.note("the game printed: " + textfmt.Printable(line))
		}
	}
	r.forwarded = true
}

func (r *stageRun) note(text string) {
	r.config.Note(roster.Note{Name: textfmt.Printable(cmp.Or(r.stage.Name, r.stage.Game.Name())), Text: text})
}

// results puts the folder in order, and ranks what it holds.
func (r *stageRun) results() (*Results, error) {
	return r.rank(), r.store.rewrite(r.scheduled)
}

func (r *stageRun) rank() *Results {
	results := &Results{Stage: r.stage, Faults: r.faults, Total: len(r.scheduled), unscheduled: r.unscheduled}
	results.rank(slices.Concat(r.entrants, r.stage.References), r.scheduled, r.store.records)
	return results
}
