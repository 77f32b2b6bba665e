// Package contest ranks a folder of bots. It plays each on the same seeds, and stores
// every match as it ends, so that it can resume. The package roster finds the bots, and
// the package report presents the results. docs/contests.md describes the whole.
package contest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

const maxMatches = 1_000_000

// Config describes a contest.
type Config struct {
	Game      Game
	Bots, Out string // folders
	Seed      uint64 // the first
	Seeds     int
	Ticks     int
	Jobs      int          // matches at once
	Options   bots.Options // only Python and Timeout are used
	Program   string       // this program's name, for the commands that the report suggests

	// Note gets each of the roster's notes, before any match.
	Note func(roster.Note)
	// Progress is called before the first match and after each, one call at a time.
	Progress func(Progress)
	// Report is called after the last match, while the folder Out is still locked.
	Report func(*Results) error
}

// Progress says how far a contest is, in matches.
type Progress struct {
	Bots, Total int
	Kept        int // from earlier runs
	Done        int // including those kept
	Retries     int // waiting to be played again alone
}

// pairing is a match to be played: its seed, and its bots in order of seat.
type pairing struct {
	seed    uint64
	players []*roster.Entrant
}

func (p pairing) names() []string {
	names := make([]string, len(p.players))
	for i, e := range p.players {
		names[i] = e.Name
	}
	return names
}

func (p pairing) key() key { return keyOf(p.seed, p.names()) }

// recording returns the path of the match's recording, from the contest's folder.
func (p pairing) recording(extension string) string {
	name := fmt.Sprint("seed-", p.seed)
	if len(p.players) == 2 {
		name += "-vs-" + p.players[1].Slug
	}
	return path.Join(recordings, p.players[0].Slug, name+extension)
}

// Run plays the matches that the folder does not hold yet, and calls c.Report. If it
// is cut short, it reports on the matches so far and returns that with the error.
func Run(ctx context.Context, c Config) (*Results, error) {
	c.Game.manifest.Ticks = c.Ticks
	if files.Same(c.Bots, c.Out) || roster.HoldsBot(c.Out) {
		return nil, fmt.Errorf("the results need a folder of their own, such as -o %s", path.Join(c.Bots, "results"))
	}
	snapshot, err := os.MkdirTemp("", "playfield-snapshot-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(snapshot)
	exclude := roster.Exclusions{Folders: []string{c.Game.folder, c.Out}, IsResults: isContest}
	entries, err := roster.Scan(ctx, c.Bots, snapshot, roster.Options{Exclusions: exclude, Game: c.Game.folder})
	if err != nil {
		return nil, err
	}
	if c.Game.race {
		entries.AddNote(c.Game.mode, "a race: a match scores the ticks that were left of %d when it was won, or 0", c.Ticks)
	}
	for _, note := range entries.Notes {
		c.Note(note)
	}
	pairings, err := c.schedule(entries.Entrants)
	if err != nil {
		return nil, err
	}
	s, err := openStore(c.Out, c.Game.manifest)
	if err != nil {
		return nil, err
	}
	defer s.close()
	maps.DeleteFunc(s.records, func(_ key, r *Record) bool { return c.outdated(r, entries) })
	waiting := slices.DeleteFunc(slices.Clone(pairings), func(p pairing) bool {
		if !files.Exists(s.path(p.recording(c.Game.extension))) {
			delete(s.records, p.key())
		}
		return s.records[p.key()] != nil
	})
	kept, err := s.rewrite(pairings)
	if err != nil {
		return nil, err
	}
	r := &scheduler{Config: &c, store: s, progress: Progress{Bots: len(entries.Entrants), Total: len(pairings), Kept: len(kept), Done: len(kept)}}
	stopped := r.run(ctx, waiting)
	records, err := s.rewrite(pairings)
	if err != nil {
		return nil, cmp.Or(stopped, err)
	}
	results := &Results{Faults: r.faults, Total: len(pairings), Config: &c, Notes: entries.Notes, Records: records}
	results.rank(entries.Entrants)
	return results, cmp.Or(c.Report(results), stopped)
}

// schedule lists the matches: every bot on each seed, or every pair from both sides.
// Consecutive matches have different bots, so that in an unfinished contest all the bots
// have played about as many.
func (c *Config) schedule(entrants []*roster.Entrant) ([]pairing, error) {
	players := c.Game.manifest.Players
	n := len(entrants)
	if players > 2 {
		return nil, fmt.Errorf("a contest is for games of one or two players, and %s has %d", c.Game.manifest.Game, players)
	} else if n < players {
		return nil, fmt.Errorf("%s has %s, and this contest needs at least %d; a bot is a .py file, or a subfolder with %s",
			c.Bots, textfmt.Count(n, "bot"), players, roster.MainFile)
	}
	var round [][]*roster.Entrant
	for i := 0; players == 1 && i < n; i++ {
		round = append(round, entrants[i:i+1])
	}
	for i := n; players == 2 && i < n*n && len(round) <= maxMatches; i++ {
		round = append(round, []*roster.Entrant{entrants[i%n], entrants[(i+i/n)%n]})
	}
	if c.Seeds > maxMatches/len(round) {
		return nil, fmt.Errorf("that is more than the limit of %d matches; use fewer seeds", maxMatches)
	}
	var pairings []pairing
	for k := range c.Seeds {
		for _, seated := range round {
			pairings = append(pairings, pairing{c.Seed + uint64(k), seated})
		}
	}
	return pairings, nil
}

// outdated reports whether one of a match's bots has changed, or timed out under a
// shorter limit than the present one.
func (c *Config) outdated(r *Record, entries *roster.Roster) bool {
	for i, player := range r.Players {
		if e := entries.Find(player.Name); e != nil && e.Digest != r.Digests[i] {
			return true
		}
	}
	limit := c.Options.Timeout.Seconds()
	return r.Timeout > 0 && (limit == 0 || limit > r.Timeout)
}
