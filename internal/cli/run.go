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
	"github.com/playfield/playfield/internal/match/inputlist"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

type runCommand struct {
	Game    string   `arg:"" help:"The game's name, or a .star file."`
	Bot     []string `placeholder:"BOT" sep:"none" help:"A bot for the next free seat: a built-in one, a .py file, exec:COMMAND or tbp:COMMAND. Seats left over get idle."`
	Inputs  string   `placeholder:"FILE" help:"An input list for the first seat. The run ends with it."`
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
	app     *App
	spec    *playfield.Spec
	setup   playfield.Setup
	typed   []match.Seat // the input list's seat, if there is one
	bots    []bots.Bot   // for the other seats
	options bots.Options
	read    []string // the files that no output may replace
}

// played is one game of a series.
type played struct {
	result    match.Result
	recording *replay.Recording // if anything needs it
}

func (*runCommand) examples(s sample) []example {
	return []example{
		{"run " + s.game + " --bot random --games 10 --json", "Play seeds 0 to 9, and print each result as JSON."},
		{"run " + s.game + s.set + " --bot bot.py --ticks 3600 --record game.json", "Record your own bot."},
		{"run mygame.star --inputs keys.txt", "Test a script with a list of key presses."},
	}
}

func (c *runCommand) Run(ctx context.Context, app *App) error {
	s, err := c.prepare(ctx, app)
	if err != nil {
		return err
	}
	data, err := newDatasetFile(c.Dataset, append(s.read, c.Record))
	if err != nil {
		return err
	}
	defer data.discard()
	err = inOrder(ctx, c.Games, s.play, func(p *played) error {
		// An interrupted run keeps its games as they stand, so this may not be cut short.
		return cmp.Or(app.printResult(p.result, c.JSON), data.add(context.WithoutCancel(ctx), p.recording))
	})
	return cmp.Or(data.finish(), err)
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
	settings, err := load.ReadSettings(spec, c.Set)
	if err != nil {
		return nil, err
	}
	s := &series{runCommand: c, app: app, spec: spec, read: slices.Concat(game.Paths, settings.Paths())}
	if s.setup, err = spec.Setup(c.Seed, settings.Values); err != nil {
		return nil, usage.Mark(err)
	}
	if c.Inputs != "" {
		text, err := files.ReadText(c.Inputs, inputlist.MaxSize)
		if err != nil {
			return nil, err
		}
		track, err := inputlist.Parse(spec, text)
		if err != nil {
			return nil, files.Explain(c.Inputs, err)
		}
		s.typed = []match.Seat{{Name: "inputs", Player: track}}
		s.read = append(s.read, c.Inputs)
	}
	players, given := spec.PlayersIn(s.setup), len(s.typed)+len(c.Bot)
	if given > players {
		return nil, usage.Errorf("%s has %s, but --bot and --inputs give %d", spec.Name, textfmt.Count(players, "player"), given)
	}
	s.bots, s.options, err = c.find(ctx, spec, slices.Concat(c.Bot, slices.Repeat([]string{"idle"}, players-given)))
	for _, bot := range s.bots {
		s.read = append(append(s.read, bot.File), bot.Args...)
	}
	return s, err
}

// play plays game k. It can return that with an error, if only saving failed.
func (s *series) play(ctx context.Context, k int) (*played, error) {
	setup := s.setup
	setup.Seed += uint64(k)
	var draft *files.Draft
	path := s.Record
	if path != "" {
		if s.Games > 1 {
			path = files.Numbered(path, fmt.Sprint(setup.Seed))
		}
		var err error
		if draft, err = createOutput("--record", path, s.read); err != nil {
			return nil, err
		}
		defer draft.Discard()
	}
	m := match.New(s.spec, setup, s.seats(ctx, setup))
	defer m.Close()
	if draft == nil && s.Dataset == "" {
		return s.finish(ctx, m)
	}
	recorder := replay.Record(m)
	p, failure := s.finish(ctx, m)
	if failure != nil && m.Tick == 0 {
		return nil, failure
	}
	recording := recorder.Recording()
	if p != nil {
		p.recording = recording
	}
	var err error
	if draft != nil {
		var data []byte
		if data, err = recording.Encode(); err == nil {
			err = draft.Finish(data)
		}
	}
	if err == nil && recording.Ticks() < m.Tick {
		err = fmt.Errorf("%s holds only the first %d ticks, which is the limit of a recording; use --ticks", cmp.Or(path, s.Dataset), recording.Ticks())
	}
	return p, cmp.Or(failure, err)
}

// createOutput starts the file of a flag, unless the command reads that file.
func createOutput(flag, path string, read []string) (*files.Draft, error) {
	for _, other := range read {
		if path == other || files.Same(other, path) {
			return nil, usage.Errorf("%s would overwrite %s, which this run uses; choose another name", flag, other)
		}
	}
	return files.Create(path)
}

func (s *series) seats(ctx context.Context, setup playfield.Setup) []match.Seat {
	seats := slices.Clone(s.typed)
	for _, bot := range s.bots {
		var labels []string // that tell one printer from another
		if s.Games > 1 {
			labels = append(labels, fmt.Sprint("seed ", setup.Seed))
		}
		if len(s.typed)+len(s.bots) > 1 {
			labels = append(labels, fmt.Sprintf("%dP", len(seats)+1))
		}
		options := s.options
		if options.Output = s.app.echo(""); labels != nil {
			options.Output = s.app.echo("[" + strings.Join(labels, " ") + "] ")
		}
		seats = append(seats, bot.Seat(ctx, s.spec, setup, len(seats), options))
	}
	return seats
}

// finish plays a match out. A script's last state is drawn as well, so that a
// faulty draw does not go unnoticed.
func (s *series) finish(ctx context.Context, m *match.Match) (*played, error) {
	limit, output := math.MaxInt, printer{s.app}
	if s.Ticks != nil {
		limit = *s.Ticks
	}
	if _, prints := m.Game.(match.Printer); prints {
		m.Watchers = append(m.Watchers, output)
		output.Watch(m, nil)
	}
	if m.Err() == nil {
		if m.Run(ctx, limit); m.Err() != nil {
			output.Watch(m, nil)
		}
	}
	if err := m.Check(); err != nil {
		return nil, fmt.Errorf("%w\n  This was after %s, with seed %d.", err, textfmt.Count(m.Tick, "tick"), m.Setup.Seed) //nolint:revive,staticcheck // it ends a fault's sentences
	}
	return &played{result: m.Result()}, nil
}

// printResult gives a failure's last line, and the whole of a longer one on standard error.
func (a *App) printResult(result match.Result, asJSON bool) error {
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
		if line += " and failed: " + textfmt.Printable(lines[len(lines)-1]); len(lines) > 1 {
			for _, text := range lines {
				a.echo("")(text)
			}
		}
	}
	_, err := fmt.Fprintln(a.Stdout, line)
	return err
}
