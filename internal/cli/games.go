package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/web/catalog"
)

type gamesCommand struct {
	Game string `arg:"" optional:"" help:"List only this game."`
	JSON bool   `help:"Print JSON: a list, or the one game's object."`
}

func (*gamesCommand) examples(s sample) []example {
	return []example{
		{"games", "List every game."},
		{"games " + s.game + " --json", "Describe one game to a program."},
	}
}

func (c *gamesCommand) Run(app *App) error {
	specs, err := app.gamesOrOne(c.Game)
	if err != nil {
		return err
	}
	games := make([]catalog.Game, len(specs))
	for i, spec := range specs {
		games[i] = catalog.Describe(spec, "")
	}
	switch {
	case c.JSON && c.Game != "":
		return app.printJSON(games[0])
	case c.JSON:
		return app.printJSON(games)
	}
	table := tabwriter.NewWriter(app.Stdout, 0, 0, 2, ' ', 0)
	for i, game := range games {
		if i > 0 {
			fmt.Fprintln(table)
		}
		describe(table, game)
	}
	return table.Flush()
}

func describe(w io.Writer, game catalog.Game) {
	fmt.Fprintf(w, "%s: %s\n", game.Name, game.Summary)
	fmt.Fprintf(w, "  %s, %d ticks a second, rules version %d\n", textfmt.Count(game.Players, "player"), game.TickRate, game.Rules)
	fmt.Fprintln(w, "  Actions")
	for _, a := range game.Actions {
		if a.Spare {
			break
		}
		kind := "hold"
		if a.Tap {
			kind = "tap"
		}
		fmt.Fprintf(w, "    %s\t%s\t%s\n", a.Name, kind, strings.Join(a.Keys, ", "))
	}
	if len(game.Settings) > 0 {
		fmt.Fprintln(w, "  Settings")
	}
	for _, s := range game.Settings {
		takes := string(s.Type)
		if s.Min != nil {
			takes = fmt.Sprintf("%d to %d", *s.Min, *s.Max)
		}
		fmt.Fprintf(w, "    %s=%s\t%s\t%s\n", s.Name, s.Default, takes, s.Help)
		for _, choice := range s.Choices {
			fmt.Fprintf(w, "    \t  %s\t%s\n", choice.Value, choice.Help)
		}
	}
	fmt.Fprintln(w, "  Bots")
	for _, b := range game.Bots {
		fmt.Fprintf(w, "    %s\t%s\n", b.Name, b.Help)
	}
}
