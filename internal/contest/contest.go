// Package contest plays a class's bots through one or more stages, and ranks and grades
// them. It stores every match as it ends, so that it can resume. The package assignment
// says what to play, roster finds the bots, and report presents the results.
// docs/contests.md describes the whole.
package contest

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/textfmt"
)

// Config describes a contest.
type Config struct {
	Title  string
	Stages []*Stage
	// Knockout is how many of the last stage's best bots then play a knockout; 0 is none.
	Knockout int

	Bots      string // the hand-ins: a folder, a zip or one bot
	ClassList *roster.ClassList
	// HandIns, if set, takes the place of Bots. It has the file of each row of ClassList, or "".
	HandIns   []string
	Out       string // the folder of the results
	Workspace *Workspace

	Jobs    int          // matches at once
	Options bots.Options // of every bot; the contest adds the folders and the output
	Program string       // this program's name, for the commands that the report suggests
	// GameSandbox, if set, isolates one of MLGame's games too. If a parameter names a file outside
	// the game's folder, the game can also read GameFiles.
	GameSandbox *isolate.Sandbox
	GameFiles   string
	// Remote, if set, has the matches played elsewhere.
	Remote Remote
	// Pseudonyms asks the report for a public copy with no student's name in it.
	Pseudonyms bool

	// Note gets each warning. Most come before any match.
	Note func(roster.Note)
	// Progress is called before each batch of matches and after each match, one call at a time.
	Progress func(Progress)
	// Report is called after the last match, while the folder Out is still locked.
	Report func(*Contest) error
}

// Stage is one game and setup, which every bot plays on the same seeds.
type Stage struct {
	Name string
	// Folder is where its results go, inside Out. It is empty for a contest that is not
	// divided into stages.
	Folder string
	Game   Game
	Seed   uint64 // the first
	Seeds  int
	Ticks  int
	Metric Metric // nil for the game's own score
	Swiss  int    // rounds, in place of a round robin

	Weight float64 // in the grade
	// Pass holds the marks that the metric's first field should reach, and References the bots to beat.
	Pass       []float64
	References []*Bot
}

// Progress says how far a batch of matches is.
type Progress struct {
	Batch       string // such as "level=3" or "round 2 of 9"; empty if there is only one
	Starting    bool   // this is the batch's first report
	Bots, Total int
	Kept        int // from earlier runs
	Done        int // including those kept
	Retries     int // waiting to be played again alone
}

// Contest is how a whole contest stands.
type Contest struct {
	Config   *Config
	Roster   *roster.Roster
	Stages   []*Results // one for each of the configuration's, played or not
	Knockout *Knockout  // nil unless it has been played to its end
}

// Progress returns how many matches of all the stages have been played, and how many are known to be needed.
func (c *Contest) Progress() (played, total int) {
	for _, stage := range c.Stages {
		played += stage.Played()
		total += stage.Total
	}
	return played, total
}

// Err says why the rankings or the grades of a contest that has run to its end are not final.
func (c *Contest) Err() error {
	var faults []*Fault
	for _, stage := range c.Stages {
		if stage.MetricError != nil {
			return stage.MetricError
		}
		if broken := stage.BrokenReference(); broken != nil {
			reason, _ := broken.Failure()
			return fmt.Errorf("there are no grades, since %s forfeited on seed %d: %s", broken.Bot.Name, broken.Seed, textfmt.ErrorSummary(reason))
		}
		faults = append(faults, stage.Faults...)
	}
	if _, total := c.Progress(); faults != nil {
		return fmt.Errorf("the ranking leaves out %d of %s: %w", len(faults), CountMatches(total), faults[0])
	}
	return nil
}

// CountMatches returns "1 match" or "2,000 matches".
func CountMatches(n int) string {
	if n == 1 {
		return "1 match"
	}
	return message.NewPrinter(language.English).Sprintf("%d matches", n)
}

// Staged reports whether each stage has a folder of its own.
func (c *Config) Staged() bool { return c.Stages[0].Folder != "" }

// Run plays the matches that the folder does not hold yet, and calls c.Report. If it
// is cut short, it reports on the matches so far and returns that with the error.
func Run(ctx context.Context, c Config) (*Contest, error) {
	if c.HandIns == nil && files.Same(c.Bots, c.Out) || roster.HoldsBot(c.Out) {
		return nil, fmt.Errorf("the results need a folder of their own, such as -o %s", path.Join(c.Bots, "results"))
	}
	entries, err := c.scan(ctx)
	if err != nil {
		return nil, err
	}
	entrants := botsOf(entries.Entrants)
	for _, stage := range c.Stages {
		if err := c.checkSchedule(stage, len(entrants)); err != nil {
			return nil, err
		}
	}
	if c.Staged() {
		unlock, err := claimStagedFolder(&c)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	// Every folder is opened first, so that one which has to be refused costs no time.
	var runs []*stageRun
	for _, stage := range c.Stages {
		run, err := openStage(&c, stage, entrants)
		if err != nil {
			return nil, err
		}
		defer run.store.close()
		runs = append(runs, run)
	}

	contest := &Contest{Config: &c, Roster: entries}
	var stopped error
	for _, run := range runs {
		stopped = cmp.Or(stopped, run.play(ctx, stopped == nil))
		results, err := run.results()
		if err != nil {
			return nil, cmp.Or(stopped, err)
		}
		contest.Stages = append(contest.Stages, results)
		for _, doubt := range results.doubts() {
			run.note(doubt)
		}
	}
	if last := contest.Stages[len(runs)-1]; c.Knockout > 0 && stopped == nil && last.Complete() {
		contest.Knockout, stopped = playKnockout(ctx, &c, last)
	}
	return contest, cmp.Or(c.Report(contest), stopped)
}

// scan takes a snapshot of the hand-ins, and passes on the notes about them.
func (c *Config) scan(ctx context.Context) (*roster.Roster, error) {
	snapshot, err := c.Workspace.NewFolder()
	if err != nil {
		return nil, err
	}
	var entries *roster.Roster
	if c.HandIns != nil {
		entries, err = roster.ScanListed(ctx, c.HandIns, snapshot, c.scanOptions())
	} else {
		entries, err = roster.Scan(ctx, c.Bots, snapshot, c.scanOptions())
	}
	if err != nil {
		return nil, err
	}
	for _, stage := range c.Stages {
		if stage.Game.race && stage.Metric == nil {
			entries.AddNote(stage.Game.mode, "a race: a match scores the ticks that were left of %d when it was won, or 0", stage.Ticks)
		}
	}
	for _, note := range entries.Notes {
		c.Note(note)
	}
	return entries, nil
}

func (c *Config) scanOptions() roster.Options {
	game := c.Stages[0].Game
	options := roster.Options{Exclusions: c.Workspace.Exclusions(), Weights: game.takesWeights, Networks: game.spec != nil, ClassList: c.ClassList}
	if game.snapshot != nil {
		options.Exclusions = c.Workspace.Exclusions(game.snapshot.original)
		options.Game = game.snapshot.Folder
	}
	return options
}

// folderOf returns where a stage's results go.
func (c *Config) folderOf(stage *Stage) string { return filepath.Join(c.Out, stage.Folder) }
