// Package contest ranks a folder of bots. It plays each on the same seeds, keeps every
// match as it ends so that it can resume, and writes the reports of docs/contests.md.
package contest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/playfield/playfield/internal/bots"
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
	Options   bots.Options // only Python and Timeout count
	Program   string       // this one's name, for the page's advice

	// Note gets what the bots' folder holds besides bots, before any match.
	Note func(Note)
	// Progress is called before the first match and after each, one call at a time.
	Progress func(Progress)
}

// Progress says how far a contest is, in matches.
type Progress struct {
	Bots, Total int
	Kept        int // from earlier runs
	Done        int // those included
	Again       int // waiting to be played again alone
}

// fixture is a match to be played.
type fixture struct {
	seed    uint64
	players []*entrant
}

func (f fixture) names() []string {
	names := make([]string, len(f.players))
	for i, e := range f.players {
		names[i] = e.name
	}
	return names
}

func (f fixture) key() key { return keyOf(f.seed, f.names()) }

// recording returns the path of the match's recording, from the contest's folder.
func (f fixture) recording(extension string) string {
	name := fmt.Sprint("seed-", f.seed)
	if len(f.players) == 2 {
		name += "-vs-" + f.players[1].slug
	}
	return path.Join(recordings, f.players[0].slug, name+extension)
}

// Run plays the matches that the folder does not hold yet, and writes the reports. If it
// is cut short, it reports on the matches so far and returns that with the error.
func Run(ctx context.Context, c Config) (*Report, error) {
	c.Game.terms.Ticks = c.Ticks
	if files.Same(c.Bots, c.Out) || holdsBot(c.Out) {
		return nil, fmt.Errorf("the results need a folder of their own, such as -o %s", path.Join(c.Bots, "results"))
	}
	f, err := gather(ctx, c.Bots, c.Game.folder, c.Out)
	if err != nil {
		return nil, err
	}
	if c.Game.race {
		f.note(c.Game.mode, "a race: a match scores the ticks that were left of %d when it was won, or 0", c.Ticks)
	}
	for _, note := range f.notes {
		c.Note(note)
	}
	fixtures, err := c.schedule(f.entrants)
	if err != nil {
		return nil, err
	}
	s, err := openStore(c.Out, c.Game.terms)
	if err != nil {
		return nil, err
	}
	defer s.close()
	maps.DeleteFunc(s.records, func(_ key, r *record) bool { return c.outdated(r, f) })
	waiting := slices.DeleteFunc(slices.Clone(fixtures), func(f fixture) bool {
		if !exists(s.path(f.recording(c.Game.extension))) {
			delete(s.records, f.key())
		}
		return s.records[f.key()] != nil
	})
	kept, err := s.arrange(fixtures)
	if err != nil {
		return nil, err
	}
	r := &scheduler{Config: &c, store: s, progress: Progress{Bots: len(f.entrants), Total: len(fixtures), Kept: len(kept), Done: len(kept)}}
	stopped := r.run(ctx, waiting)
	records, err := s.arrange(fixtures)
	if err != nil {
		return nil, cmp.Or(stopped, err)
	}
	report := &Report{Faults: r.faults, Total: len(fixtures), config: &c, notes: f.notes, records: records}
	report.rank(f.entrants)
	return report, cmp.Or(report.write(s), stopped)
}

// schedule lists the matches: every bot on each seed, or every pair from both sides.
// Neighbours in the list have different bots, so an unfinished contest is even.
func (c *Config) schedule(entrants []*entrant) ([]fixture, error) {
	players, n := c.Game.terms.Players, len(entrants)
	if players > 2 {
		return nil, fmt.Errorf("a contest is for games of one or two players, and %s has %d", c.Game.terms.Game, players)
	} else if n < players {
		return nil, fmt.Errorf("%s has %s, and this contest needs at least %d; a bot is a .py file, or a subfolder with %s",
			c.Bots, textfmt.Count(n, "bot"), players, mainFile)
	}
	var round [][]*entrant
	for i := 0; players == 1 && i < n; i++ {
		round = append(round, entrants[i:i+1])
	}
	for i := n; players == 2 && i < n*n && len(round) <= maxMatches; i++ {
		round = append(round, []*entrant{entrants[i%n], entrants[(i+i/n)%n]})
	}
	if c.Seeds > maxMatches/len(round) {
		return nil, fmt.Errorf("that is more than the limit of %d matches; use fewer seeds", maxMatches)
	}
	var fixtures []fixture
	for k := range c.Seeds {
		for _, seated := range round {
			fixtures = append(fixtures, fixture{c.Seed + uint64(k), seated})
		}
	}
	return fixtures, nil
}

// outdated reports whether one of a match's bots has changed, or was late under a shorter limit.
func (c *Config) outdated(r *record, f *field) bool {
	for i, player := range r.Players {
		if e := f.find(player.Name); e != nil && e.digest != r.Digests[i] {
			return true
		}
	}
	limit := c.Options.Timeout.Seconds()
	return r.Timeout > 0 && (limit == 0 || limit > r.Timeout)
}
