package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/match/headless"
	"github.com/playfield/playfield/internal/parallel"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

type runCommand struct {
	Game    string   `arg:"" help:"The game's name, or a .py or .star script."`
	Bot     []string `placeholder:"BOT" sep:"none" help:"A bot for the next free seat: a built-in one, a .py file, exec:COMMAND or tbp:COMMAND. Seats left over get idle."`
	Inputs  []string `placeholder:"FILE" sep:"none" help:"An input list for the next seat, ahead of any bots. The run ends with the longest list."`
	Ticks   *int     `placeholder:"N" help:"Stop each game after this many ticks."`
	Games   int      `placeholder:"N" default:"1" help:"Play this many games, on seeds that count up."`
	Seed    uint64   `placeholder:"N" help:"The seed of the first game; 0 by default."`
	Set     []string `placeholder:"NAME=VALUE" sep:"none" help:"Change one of the game's settings."`
	Record  string   `placeholder:"FILE" help:"Save a recording. With several games, each name gets its seed."`
	Dataset string   `placeholder:"FILE" help:"Save each tick's observation and action, as lines of JSON."`
	JSON    bool     `help:"Print each result as a line of JSON."`
	botFlags
}

// series is a run's games, checked and ready to play.
type series struct {
	*runCommand
	app        *App
	spec       *playfield.Spec
	setup      playfield.Setup
	inputSeats []match.Seat // one for each input list
	bots       []bots.Bot   // for the other seats
	options    bots.Options
	progress   *runProgress
	inputPaths []string // the files that no output may replace
}

func (*runCommand) examples(s sample) []example {
	return []example{
		{"run " + s.game + " --bot random --games 10 --json", "Play seeds 0 to 9, and print each result as JSON."},
		{"run " + s.game + s.set + " --bot bot.py --ticks 3600 --record game.json", "Record your own bot."},
		{"run mygame.py --inputs keys.txt", "Test a script with a list of key presses."},
	}
}

func (c *runCommand) Run(ctx context.Context, app *App) error {
	s, err := c.prepare(ctx, app)
	if err != nil {
		return err
	}
	data, err := createDataset(c.Dataset, append(s.inputPaths, c.Record))
	if err != nil {
		return err
	}
	defer data.Discard()
	progress, stop := app.showProgress(c.Games)
	defer stop()
	s.progress = progress
	warned := false
	err = parallel.InOrder(ctx, c.Games, s.play, func(outcome *headless.Outcome) error {
		progress.games.Add(1)
		progress.clear()
		printErr := app.printResult(outcome.Result, c.JSON)
		// An interrupted run keeps its games as they stand, so the interrupt must not cancel this.
		addErr := data.Add(context.WithoutCancel(ctx), outcome.Recording, func() {
			progress.addRow()
			if !warned && printErr == nil && ctx.Err() != nil {
				warned = true
				progress.echo("")("finishing " + c.Dataset + " with the ticks played so far; press Ctrl-C again to abandon it")
			}
		})
		return cmp.Or(addErr, printErr)
	})
	return cmp.Or(data.Commit(), err)
}

func (c *runCommand) prepare(ctx context.Context, app *App) (*series, error) {
	if c.Games < 1 || c.Ticks != nil && *c.Ticks < 0 {
		return nil, usage.Errorf("--games starts at 1, and --ticks at 0")
	}
	game, err := app.loadGame(c.Game)
	if err != nil {
		return nil, err
	}
	spec := game.Spec
	settings, err := app.readSettings(spec, c.Set)
	if err != nil {
		return nil, err
	}
	s := &series{runCommand: c, app: app, spec: spec, inputPaths: slices.Concat(game.Paths, settings.Paths(), c.Inputs)}
	if s.setup, err = spec.Setup(c.Seed, settings.Values); err != nil {
		return nil, usage.Mark(err)
	}
	if s.inputSeats, err = inputSeats(spec, c.Inputs); err != nil {
		return nil, err
	}
	players := spec.PlayersIn(s.setup)
	given := len(s.inputSeats) + len(c.Bot)
	if given > players {
		return nil, usage.Errorf("%s has %s, but --bot and --inputs give %d", spec.Name, textfmt.Count(players, "player"), given)
	}
	s.bots, s.options, err = c.find(ctx, spec, slices.Concat(c.Bot, slices.Repeat([]string{"idle"}, players-given)))
	for _, bot := range s.bots {
		if err := app.checkBot(bot, spec, s.setup); err != nil {
			return nil, err
		}
		s.inputPaths = append(append(s.inputPaths, bot.File), bot.Args...)
	}
	return s, err
}

// inputSeats returns a seat for each input list. A shorter list idles until the longest ends.
func inputSeats(spec *playfield.Spec, paths []string) (seats []match.Seat, err error) {
	var tracks []match.Track
	longest := 0
	for _, path := range paths {
		if path == "" { // as from an unset variable in a shell
			continue
		}
		track, err := load.InputList(spec, path)
		if err != nil {
			return nil, err
		}
		tracks = append(tracks, track)
		longest = max(longest, track.Ticks())
	}
	for _, track := range tracks {
		var idle playfield.Input
		if len(track) > 0 {
			idle.Pointer = track[len(track)-1].Input.Pointer
			idle.Pointer.Down = false
		}
		track.Append(idle, longest-track.Ticks())
		seats = append(seats, match.Seat{Name: "inputs", Player: track})
	}
	return seats, nil
}

// play plays game k. If only saving it fails, it returns the outcome with the error.
func (s *series) play(ctx context.Context, k int) (*headless.Outcome, error) {
	job := s.job(k)
	path := s.Record
	var draft *files.Draft
	if path != "" {
		if s.Games > 1 {
			path = files.Numbered(path, fmt.Sprint(job.Setup.Seed))
		}
		err := refuseOverwrite("--record", path, s.inputPaths)
		if err == nil {
			draft, err = files.Create(path)
		}
		if err != nil {
			return nil, err
		}
		defer draft.Discard()
	}
	outcome, gameErr := headless.Play(ctx, job)
	saveErr := saveRecording(outcome, draft, cmp.Or(path, s.Dataset))
	if gameErr != nil {
		return nil, fmt.Errorf("%w\n  This was after %s, with seed %d.", gameErr, textfmt.Count(outcome.Ticks, "tick"), job.Setup.Seed) //nolint:revive,staticcheck // a script's fault is written in whole sentences
	}
	return &outcome, saveErr
}

// saveRecording writes the recording to the draft, if there are both. It fails if the
// recording is shorter than the match.
func saveRecording(outcome headless.Outcome, draft *files.Draft, name string) error {
	if outcome.Recording == nil {
		return nil
	}
	if draft != nil {
		data, err := outcome.Recording.Encode()
		if err == nil {
			err = draft.Finish(data)
		}
		if err != nil {
			return err
		}
	}
	if recorded := outcome.Recording.Ticks(); recorded < outcome.Ticks {
		return fmt.Errorf("%s holds only the first %d ticks, which is the limit of a recording; use --ticks", name, recorded)
	}
	return nil
}

// job describes game k. Where several bots print, each line is labelled with its seed and player.
func (s *series) job(k int) headless.Job {
	job := headless.Job{
		Spec: s.spec, Setup: s.setup, Seats: s.inputSeats, MaxTicks: math.MaxInt,
		Record: s.Record != "" || s.Dataset != "", Print: s.progress.echo(""), Progress: s.progress.addTicks,
	}
	job.Setup.Seed += uint64(k)
	if s.Ticks != nil {
		job.MaxTicks = *s.Ticks
	}
	for i, bot := range s.bots {
		var labels []string
		if s.Games > 1 {
			labels = append(labels, fmt.Sprint("seed ", job.Setup.Seed))
		}
		if len(s.inputSeats)+len(s.bots) > 1 {
			labels = append(labels, fmt.Sprintf("%dP", len(s.inputSeats)+i+1))
		}
		options := s.options
		options.Output = job.Print
		if labels != nil {
			options.Output = s.progress.echo("[" + strings.Join(labels, " ") + "] ")
		}
		job.Bots = append(job.Bots, headless.Bot{Bot: bot, Options: options})
	}
	return job
}

// printResult prints a result on one line, with a summary of each player's error.
// An error of several lines is also printed whole, on standard error.
func (a *App) printResult(result match.Result, asJSON bool) error {
	result.Status = result.FinalStatus()
	a.printPlayerWarnings(result)
	if asJSON {
		return a.printJSON(result)
	}
	line := fmt.Sprintf("%s seed %d: %s after %s, hash %s", result.Game, result.Seed, result.Status, textfmt.Count(result.Ticks, "tick"), result.Hash)
	for _, player := range result.Players {
		line += fmt.Sprintf("; %s scored %d", textfmt.Printable(player.Name), player.Score)
		if player.Error == "" {
			continue
		}
		lines := strings.Split(player.Error, "\n")
		line += " and failed: " + textfmt.Printable(textfmt.ErrorSummary(player.Error))
		if len(lines) > 1 {
			for _, text := range lines {
				a.echo("")(text)
			}
		}
	}
	_, err := fmt.Fprintln(a.Stdout, line+verdict(result))
	return err
}

// printPlayerWarnings prints, on standard error, how any player failed after its game.
func (a *App) printPlayerWarnings(result match.Result) {
	for i, player := range result.Players {
		if player.Warning == "" {
			continue
		}
		text := fmt.Sprintf("warning: seed %d: %s (%dP) failed after the game, and its result stands: %s", result.Seed, player.Name, i+1, player.Warning)
		for line := range strings.SplitSeq(text, "\n") {
			a.echo("")(line)
		}
	}
}

// verdict names the winner of a match between several players that was played to its end.
func verdict(result match.Result) string {
	if len(result.Players) < 2 || result.Status == playfield.Running.String() {
		return ""
	}
	for i, player := range result.Players {
		switch player.Outcome {
		case match.Won:
			return fmt.Sprintf("; %dP wins", i+1)
		case match.Draw:
			return "; a draw"
		}
	}
	return ""
}
