package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/internal/web/session"
)

// mlgameCommand reads its own arguments, as "python -m mlgame" would.
type mlgameCommand struct {
	Args []string `arg:"" optional:""`
}

// mlgameRun is the command, checked and ready to play.
type mlgameRun struct {
	mlgameFlags
	app  *App
	game *runner.Game
	job  runner.Job
}

func (*mlgameCommand) examples(sample) []example {
	return []example{
		{"mlgame -i ml_play.py mygame", "Watch a bot play the game in the folder mygame."},
		{"mlgame -i ml_play.py --games 20 --json mygame", "Play 20 seeds with no display."},
		{"mlgame mygame --help", "List the game's parameters."},
	}
}

func (c *mlgameCommand) Run(ctx context.Context, app *App) error {
	r := &mlgameRun{app: app}
	help, err := r.parse(c.Args)
	if err != nil {
		return err
	} else if help != "" {
		_, err := fmt.Fprint(app.Stdout, help)
		return err
	}
	if err := r.prepare(ctx); err != nil {
		return err
	}
	switch {
	case r.games > 0:
		return inOrder(ctx, r.games, r.playOne, func(result *match.Result) error { return r.print(*result) })
	case r.noDisplay:
		return r.play(ctx, r.jobFor(0), nil, r.print)
	}
	return r.show(ctx)
}

// parse reads the command, and returns a text if that is all it asks for.
func (r *mlgameRun) parse(args []string) (help string, err error) {
	synopsis := fmt.Sprintf("Usage: %s mlgame [flags] FOLDER [game parameters]\n\n", r.app.Name)
	old, later, own := r.sets()
	args, err = parseOptions(args, old, later, own)
	switch {
	case r.help:
		return synopsis + "Run an MLGame game with its bots, in lockstep.\n\nMLGame's flags:\n" +
			slices.Concat(old, later).describe() + "\nMore flags, which may also follow FOLDER:\n" + own.describe() +
			r.app.examples(&mlgameCommand{}), nil
	case r.version:
		return r.app.Name + " mlgame follows MLGame 10.4.2, and takes the flags of later releases\n", nil
	case err != nil:
		return "", usage.Mark(err)
	case len(args) == 0:
		return "", usage.Errorf("name the game's folder, as in \"%s mlgame -i bot.py arkanoid\"", r.app.Name)
	}
	if r.game, err = runner.Open(args[0]); err != nil {
		return "", err
	}
	var after gameArgs
	parameters := after.set(r.game)
	rest, err := parseOptions(args[1:], parameters, own)
	if unknown, is := errors.AsType[unknownFlag](err); is {
		if _, notOurs := findOption(unknown.name, []optionSet{old, later}); notOurs == nil {
			err = fmt.Errorf("%s is not a parameter of the game; as MLGame's flag, it goes before the game's folder", unknown.name)
		}
	}
	switch {
	case after.help:
		return fmt.Sprintf("%sThe parameters of %s %s:\n%s", synopsis, textfmt.Printable(r.game.Name), textfmt.Printable(r.game.Version), parameters.describe()), nil
	case after.version:
		return textfmt.Printable(r.game.Version) + "\n", nil
	case err != nil:
		return "", usage.Mark(err)
	case len(rest) > 0:
		return "", usage.Errorf("unexpected %s; a game's parameters are given as --NAME VALUE, and --help after its folder lists them", textfmt.Quote(rest[0]))
	}
	if r.job.Params, err = r.game.Params(after.given); err != nil {
		return "", usage.Mark(err)
	}
	return "", r.settle()
}

func (r *mlgameRun) prepare(ctx context.Context) (err error) {
	if r.job.Seats, err = r.seats(r.app, r.game); err != nil {
		return err
	}
	options, err := r.options(ctx, true)
	for i := range r.job.Seats {
		r.job.Seats[i].Options = options
	}
	r.job.Python, r.job.Ticks, r.job.Validate = options.Python, r.ticks, r.debug
	if err == nil && r.debug {
		params, _ := json.Marshal(r.job.Params)
		r.app.echo("debug: ")(fmt.Sprintf("running %s in %s with %s", r.game.Folder, options.Python, params))
	}
	return err
}

// jobFor returns the job of game k, with labels that tell one printer from another.
func (r *mlgameRun) jobFor(k int) runner.Job {
	job := r.job
	job.Seed, job.Seats = r.seed+uint64(k), slices.Clone(job.Seats)
	echo := func(label string) func(string) {
		if r.games > 1 {
			label = strings.TrimSpace(fmt.Sprintf("seed %d %s", job.Seed, label))
		}
		if label != "" {
			label = "[" + label + "] "
		}
		return r.app.echo(label)
	}
	job.Output = echo("")
	for i := range job.Seats {
		if job.Seats[i].Options.Output = job.Output; len(job.Seats) > 1 {
			job.Seats[i].Options.Output = echo(fmt.Sprintf("%dP", i+1))
		}
	}
	return job
}

func (r *mlgameRun) playOne(ctx context.Context, k int) (result *match.Result, err error) {
	job := r.jobFor(k)
	err = r.play(ctx, job, nil, func(played match.Result) error {
		result = &played
		return nil
	})
	if err != nil && r.games > 1 {
		err = fmt.Errorf("seed %d: %w", job.Seed, err)
	}
	return result, err
}

// play plays a job's rounds. Its stream goes wherever the flags say, and then to any view.
func (r *mlgameRun) play(ctx context.Context, job runner.Job, view func(kind string, message []byte) error, each func(match.Result) error) (err error) {
	var sinks []stream.Sink
	defer func() {
		for _, sink := range sinks {
			err = cmp.Or(err, sink.Close())
		}
	}()
	opened := false
	if view != nil || r.socket+r.pictures+r.progress != "" {
		job.Watch = func(kind string, message []byte) (err error) {
			if !opened { // only now, so that a game that cannot start leaves no folders
				opened = true
				sinks, err = r.openSinks(ctx, job.Seed)
			}
			for _, sink := range sinks {
				err = cmp.Or(err, sink.Take(ctx, kind, message))
			}
			if err != nil || view == nil {
				return err
			}
			return view(kind, message)
		}
	}
	rounds := 0
	if r.oneShot {
		rounds = 1
	}
	return r.game.PlayRounds(ctx, job, rounds, each)
}

// openSinks returns those that it has opened even with an error.
func (r *mlgameRun) openSinks(ctx context.Context, seed uint64) (sinks []stream.Sink, err error) {
	suffix := ""
	if r.games > 1 {
		suffix = fmt.Sprint("-seed", seed)
	}
	if r.socket != "" {
		sink, err := stream.Dial(ctx, r.socket)
		if err != nil {
			return sinks, fmt.Errorf("--ws_url: %w", err)
		}
		sinks = append(sinks, sink)
	}
	if r.progress != "" {
		folder, err := stream.NewRunFolder(r.progress, suffix)
		if err != nil {
			return sinks, err
		}
		sinks = append(sinks, stream.WriteProgress(folder, r.framesPerFile))
	}
	if r.pictures == "" {
		return sinks, nil
	}
	folder, err := stream.NewRunFolder(r.pictures, suffix)
	if err != nil {
		return sinks, err
	}
	sink, err := stream.WritePictures(folder, r.sceneOptions(r.noDisplay))
	if err != nil {
		return sinks, err
	}
	return append(sinks, sink), nil
}

// sceneOptions never print errors, since the result and the command's own error tell of those.
func (r *mlgameRun) sceneOptions(warn bool) stream.Options {
	return stream.Options{Rate: r.fps, Mute: r.mute, Note: func(note render.Note) {
		if warn && !note.Error {
			r.app.echo("warning: ")(note.Text)
		}
	}}
}

// show plays in the view, which opens once the game has loaded and stays while a page is there.
func (r *mlgameRun) show(ctx context.Context) error {
	live, err := stream.NewLive(r.game.Name, r.sceneOptions(true))
	if err != nil {
		return err
	}
	defer live.Close()
	serving, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	job := r.jobFor(0)
	for i := range job.Seats {
		job.Seats[i].Options.Keyboard = live.Keys
	}
	opened := false
	err = r.play(serving, job, func(kind string, message []byte) error {
		if err := live.Take(serving, kind, message); err != nil || kind != "game_info" {
			return err
		}
		s, err := r.listen(r.app, &session.Config{Games: r.app.Games, Reel: func() (render.Source, error) { return live.Reel(), nil }})
		if err != nil {
			return err
		}
		opened = true
		go func() { stop(s.Serve(serving)) }()
		fmt.Fprintln(r.app.Stderr, "The game starts when its page is open.")
		return live.AwaitViewer(serving)
	}, r.print)
	switch {
	case ctx.Err() != nil && opened:
		return nil // Ctrl-C is how a view is ended
	case serving.Err() != nil:
		return context.Cause(serving)
	case !opened:
		return err
	case err != nil:
		fmt.Fprintf(r.app.Stderr, "%s: %v\n", r.app.Name, err)
		err = errors.New("the game did not finish")
	}
	fmt.Fprintln(r.app.Stderr, "The run has ended. Close its page, or press Ctrl-C.")
	live.Linger(serving)
	return err
}

// print prints a round's result. Unless it is one of a series, the game's own table follows, as in MLGame.
func (r *mlgameRun) print(result match.Result) error {
	err := r.app.printResult(result, r.json)
	if err != nil || r.json || r.games > 0 {
		return err
	}
	var text strings.Builder // so that no printing comes between its cells
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, player := range result.Players {
		entry, _ := json.Marshal(player.Observation)
		var cells []string
		gjson.ParseBytes(entry).ForEach(func(key, value gjson.Result) bool {
			cells = append(cells, strings.ReplaceAll(textfmt.Printable(key.Str+": "+value.String()), "\t", " "))
			return true
		})
		if cells != nil {
			fmt.Fprintf(table, "  %s\n", strings.Join(cells, "\t"))
		}
	}
	_ = table.Flush()
	_, err = fmt.Fprint(r.app.Stdout, text.String())
	return err
}
