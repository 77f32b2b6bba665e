package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"time"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

type contestCommand struct {
	Game   string   `arg:"" help:"The game's name, a .star file, or the folder of an MLGame game."`
	Bots   string   `arg:"" name:"bots-folder" help:"A folder of bots: .py files, and subfolders with ml_play.py."`
	Seeds  int      `placeholder:"N" required:"" help:"Play every bot on this many seeds."`
	Output string   `short:"o" placeholder:"FOLDER" required:"" help:"Where the results go. The same command resumes a contest there."`
	Seed   uint64   `placeholder:"N" help:"The first seed; 0 by default."`
	Set    []string `placeholder:"NAME=VALUE" sep:"none" help:"Change one of the game's settings or parameters."`
	Ticks  int      `placeholder:"N" default:"30000" help:"Score a game as it stands after this many ticks; 30000 by default."`
	Jobs   *int     `placeholder:"N" help:"Play this many matches at once; one for each core by default."`
	processFlags
}

func (*contestCommand) examples(s sample) []example {
	return []example{
		{"contest " + s.game + " class --seeds 20 -o results", "Rank the bots in the folder class."},
		{"contest " + s.game + " class --seeds 5 --ticks 3600 --bot-timeout 100ms -o quick", "Hold a short contest, with a tight limit for each move."},
	}
}

func (c *contestCommand) Run(ctx context.Context, app *App) error {
	config := contest.Config{Bots: c.Bots, Out: c.Output, Seed: c.Seed, Seeds: c.Seeds, Ticks: c.Ticks, Jobs: runtime.GOMAXPROCS(0), Program: app.Name}
	if c.Jobs != nil {
		config.Jobs = *c.Jobs
	}
	switch {
	case min(c.Seeds, c.Ticks, config.Jobs) < 1:
		return usage.Errorf("--seeds, --ticks and --jobs start at 1")
	case uint64(c.Seeds-1) > math.MaxUint64-c.Seed:
		return usage.Errorf("the last seed would be above %d; lower --seed", uint64(math.MaxUint64))
	case c.Output == "" || c.Bots == "":
		return usage.Errorf("a folder's name is empty")
	}
	var err error
	if config.Game, err = c.game(app); err != nil {
		return err
	}
	if config.Options, err = c.options(ctx, true); err != nil {
		return err
	}
	progress := contestMeter{meter: app.meter()}
	config.Progress = progress.update
	config.Note = func(n roster.Note) { fmt.Fprintf(app.Stderr, "warning: %s: %s\n", n.Name, n.Text) }
	config.Report = report.Write
	results, err := contest.Run(ctx, config)
	progress.clear()
	if results != nil && errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted after %d of %s; the same command plays the rest", results.Played(), report.Matches(results.Total))
	} else if err != nil {
		return err
	}
	if results.Played() > 0 {
		err = report.Print(app.Stdout, results)
	}
	fmt.Fprintf(app.Stderr, "The report is %s\n", filepath.Join(c.Output, contest.PageFile))
	if faults := results.Faults; faults != nil {
		return fmt.Errorf("the ranking leaves out %d of %s: %w", len(faults), report.Matches(results.Total), faults[0])
	}
	return err
}

func (c *contestCommand) game(app *App) (contest.Game, error) {
	game, err := app.loadGame(c.Game)
	if err != nil && load.IsScript(c.Game) {
		return contest.Game{}, err
	} else if err != nil { // a folder with the name of a compiled game has to be given as "./NAME"
		if info := files.Stat(c.Game); info != nil && info.IsDir() {
			return c.mlgame()
		}
		return contest.Game{}, usage.Errorf("%w, or the folder of an MLGame game", err)
	}
	settings, err := app.readSettings(game.Spec, c.Set)
	if err != nil {
		return contest.Game{}, err
	}
	setup, err := game.Spec.Setup(c.Seed, settings.Values)
	if err != nil {
		return contest.Game{}, usage.Mark(err)
	}
	var script *source.Source
	if game.Script != nil {
		script = game.Script.Source
	}
	return contest.NewGame(game.Spec, setup, script), nil
}

func (c *contestCommand) mlgame() (contest.Game, error) {
	game, err := runner.Open(c.Game)
	if err != nil {
		return contest.Game{}, err
	}
	given := map[string]string{}
	for _, argument := range c.Set {
		name, value, err := load.SplitAssignment(argument)
		if err != nil {
			return contest.Game{}, err
		}
		given[name] = value
	}
	params, err := game.Params(given)
	if err != nil {
		return contest.Game{}, usage.Mark(err)
	}
	return contest.NewMLGame(game, params, c.Bots)
}

// contestMeter says what a contest has to play, and then how far it is.
type contestMeter struct {
	*meter
	start time.Time
}

func (m *contestMeter) update(p contest.Progress) {
	if m.start.IsZero() {
		m.start = time.Now()
		fmt.Fprintf(m.app.Stderr, "%s, %s: %d to play\n", textfmt.Count(p.Bots, "bot"), report.Matches(p.Total), p.Total-p.Kept)
		return
	}
	text := fmt.Sprintf("played %d of %d", p.Done, p.Total)
	if p.Retries > 0 {
		text += fmt.Sprintf(", %d to play again alone", p.Retries)
	}
	if tried, left := p.Done-p.Kept+p.Retries, p.Total-p.Done-p.Retries; tried > 0 && left > 0 {
		text += fmt.Sprintf(", about %v left", (time.Since(m.start) / time.Duration(tried) * time.Duration(p.Total-p.Done)).Round(time.Second))
	}
	m.show("%-*s", m.width, text) // padded, to overwrite a longer text
}
