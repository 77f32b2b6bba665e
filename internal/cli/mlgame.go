package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/mlgame/driver"
	"github.com/playfield/playfield/internal/mlgame/flags"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/internal/web/server"
	"github.com/playfield/playfield/internal/web/session"
)

// mlgameCommand reads its own arguments, as "python -m mlgame" would.
type mlgameCommand struct {
	Args []string `arg:"" optional:""`
}

// mlgameRun is the command, checked and ready to play.
type mlgameRun struct {
	serveFlags
	app     *App
	command *flags.Command
	driver  *driver.Driver
}

func (*mlgameCommand) examples(sample) []example {
	return []example{
		{"mlgame -i ml_play.py mygame", "Watch a bot play the game in the folder mygame."},
		{"mlgame -i ml_play.py --games 20 --json mygame", "Play 20 seeds with no display."},
		{"mlgame mygame --help", "List the game's parameters."},
	}
}

func (c *mlgameCommand) Run(ctx context.Context, app *App) error {
	command, err := flags.Parse(app.Name, app.examples(c), c.Args)
	if err != nil {
		return err
	} else if command.Text != "" {
		_, err := fmt.Fprint(app.Stdout, command.Text)
		return err
	}
	if err := (server.Options{Addr: command.Addr}).Check(); err != nil {
		return usage.Mark(err)
	}
	r := &mlgameRun{serveFlags: serveFlags{Addr: command.Addr, NoOpen: command.NoOpen}, app: app, command: command}
	if r.driver, err = driver.New(ctx, command, app.echo("")); err != nil {
		return err
	}
	if command.NoDisplay {
		return r.driver.PlayHeadless(ctx, r.print)
	}
	return r.show(ctx)
}

// show plays in the browser. The server starts once the game has loaded, and after the
// game it runs for as long as a page is open.
func (r *mlgameRun) show(ctx context.Context) error {
	live, err := r.driver.NewLive()
	if err != nil {
		return err
	}
	defer live.Close()
	serving, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	opened := false
	err = r.driver.PlayLive(serving, live, func() error {
		s, err := r.listen(r.app, &session.Config{Games: r.app.Games, Viewer: func() (render.Source, error) { return live.NewSource(), nil }})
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
	live.AwaitNoViewer(serving)
	return err
}

// print prints a round's result. Unless it is one of a series, the game's own table follows, as in MLGame.
func (r *mlgameRun) print(result match.Result) error {
	err := r.app.printResult(result, r.command.JSON)
	if err != nil || r.command.JSON || r.command.Games > 0 {
		return err
	}
	var text strings.Builder // written at once, so that no bot's output comes between its cells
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
