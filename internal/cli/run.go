package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/inputlist"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/words"
)

type runCommand struct {
	Game   string   `arg:"" help:"The game's name, or a .star file."`
	Bot    []string `placeholder:"BOT" sep:"none" help:"A bot for the next free seat. Seats left over get idle."`
	Inputs string   `placeholder:"FILE" help:"An input list for the first seat. The run ends with it."`
	Ticks  *int     `placeholder:"N" help:"Stop each game after this many ticks."`
	Games  int      `placeholder:"N" default:"1" help:"Play this many games, on seeds that count up."`
	Seed   uint64   `placeholder:"N" help:"The seed of the first game; 0 by default."`
	Set    []string `placeholder:"NAME=VALUE" sep:"none" help:"Change one of the game's settings."`
	Record string   `placeholder:"FILE" help:"Save a recording. With several games, each name gets its seed."`
	JSON   bool     `help:"Print each result as a line of JSON."`
}

// series is a run's games, checked and ready to play.
type series struct {
	*runCommand
	app   *App
	spec  *playfield.Spec
	setup playfield.Setup
	typed []match.Seat // the input list's seat, if there is one
	read  []string     // the files that no recording may replace
}

func (c *runCommand) Run(ctx context.Context, app *App) error {
	s, err := c.prepare(app)
	if err != nil {
		return err
	}
	type outcome struct {
		result *match.Result
		err    error
	}
	playing, stop := context.WithCancel(ctx)
	defer stop()
	// Games run side by side, and wait their turn in this queue to be printed.
	queue := make(chan chan outcome, 4*runtime.GOMAXPROCS(0))
	go func() {
		defer close(queue)
		for k := 0; k < c.Games && playing.Err() == nil; k++ {
			done := make(chan outcome, 1)
			queue <- done
			go func() {
				result, err := s.play(playing, c.Seed+uint64(k))
				done <- outcome{result, err}
			}()
		}
	}()
	for done := range queue {
		o := <-done
		if err != nil {
			continue // let the games that have started clean up
		}
		if o.result != nil {
			err = app.printResult(*o.result, c.JSON)
		}
		if err = cmp.Or(o.err, err); err != nil {
			stop()
		}
	}
	return cmp.Or(err, ctx.Err())
}

func (c *runCommand) prepare(app *App) (*series, error) {
	if c.Games < 1 || c.Ticks != nil && *c.Ticks < 0 {
		return nil, usagef("--games starts at 1, and --ticks at 0")
	}
	spec, read, err := app.gameAndFiles(c.Game)
	if err != nil {
		return nil, err
	}
	s := &series{runCommand: c, app: app, spec: spec, read: slices.Collect(maps.Keys(read))}
	settings, settingFiles, err := readSettings(spec, c.Set)
	if err != nil {
		return nil, err
	}
	for _, file := range settingFiles {
		s.read = slices.AppendSeq(s.read, maps.Keys(file.seen))
	}
	if s.setup, err = spec.Setup(c.Seed, settings); err != nil {
		return nil, usageError{err}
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
	if given := len(s.typed) + len(c.Bot); given > spec.Players {
		return nil, usagef("%s has %s, but --bot and --inputs give %d", spec.Name, words.Count(spec.Players, "player"), given)
	}
	return s, nil
}

// play plays one game. It can return a result with an error, if only saving failed.
func (s *series) play(ctx context.Context, seed uint64) (*match.Result, error) {
	seats := append([]match.Seat(nil), s.typed...)
	for len(seats) < s.spec.Players {
		name := "idle"
		if i := len(seats) - len(s.typed); i < len(s.Bot) {
			name = s.Bot[i]
		}
		seat, err := match.BotSeat(s.spec, name, len(seats), seed)
		if err != nil {
			return nil, usageError{err}
		}
		seats = append(seats, seat)
	}
	setup, limit := s.setup, math.MaxInt
	setup.Seed = seed
	if s.Ticks != nil {
		limit = *s.Ticks
	}
	m := match.New(s.spec, setup, seats)
	if s.Record == "" {
		return s.finish(ctx, m, limit)
	}

	path := s.Record
	if s.Games > 1 {
		path = files.Numbered(path, fmt.Sprint(seed))
	}
	for _, read := range s.read {
		if files.Same(read, path) {
			return nil, usagef("--record would overwrite %s, which this run reads; choose another name", read)
		}
	}
	draft, err := files.Create(path)
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	recorder := replay.Record(m)
	result, failure := s.finish(ctx, m, limit)
	if failure != nil && m.Tick == 0 {
		return nil, failure
	}
	recording := recorder.Recording()
	data, err := recording.Encode()
	if err == nil {
		err = draft.Finish(data)
	}
	if err == nil && recording.Ticks() < m.Tick {
		err = fmt.Errorf("%s holds only the first %d ticks, which is the limit of a recording; use --ticks", path, recording.Ticks())
	}
	return result, cmp.Or(failure, err)
}

// finish plays a match out. A script's last state is drawn as well, so that a
// faulty draw does not go unnoticed.
func (s *series) finish(ctx context.Context, m *match.Match, limit int) (*match.Result, error) {
	output := printer{s.app}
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
		return nil, fmt.Errorf("%w\n  This was after %s, with seed %d.", err, words.Count(m.Tick, "tick"), m.Setup.Seed) //nolint:revive,staticcheck // it ends a fault's sentences
	}
	return new(m.Result()), nil
}

func (a *App) printResult(result match.Result, asJSON bool) error {
	if asJSON {
		return a.printJSON(result)
	}
	line := fmt.Sprintf("%s seed %d: %s after %s, hash %s", result.Game, result.Seed, result.Status, words.Count(result.Ticks, "tick"), result.Hash)
	for _, player := range result.Players {
		line += fmt.Sprintf("; %s scored %d", words.Printable(player.Name), player.Score)
		if player.Error != "" {
			line += " and failed: " + words.Printable(player.Error)
		}
	}
	_, err := fmt.Fprintln(a.Stdout, line)
	return err
}
