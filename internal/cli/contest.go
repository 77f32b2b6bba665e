package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/assignment"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

type contestCommand struct {
	Game   string `arg:"" help:"The game's name, a .py or .star script, the folder of an MLGame game, or an assignment's .toml file."`
	Bots   string `arg:"" name:"bots-folder" help:"The hand-ins: a folder, a course platform's zip, or one bot."`
	Output string `short:"o" placeholder:"FOLDER" required:"" help:"Where the results go. The same command resumes a contest there."`
	Roster string `placeholder:"FILE" help:"The class list, as a course platform or a spreadsheet exports it."`

	Seeds    *int     `placeholder:"N" help:"Play every bot on this many seeds. Only an assignment can do without it."`
	Seed     uint64   `placeholder:"N" help:"The first seed; 0 by default."`
	Set      []string `placeholder:"NAME=VALUE" sep:"none" help:"Change one of the game's settings or parameters."`
	Each     []string `placeholder:"NAME=A,B" sep:"none" help:"Play a stage for each of these values of a setting."`
	Metric   []string `placeholder:"FIELD" help:"Rank by this field of the game's result, or FIELD:low if less is better. Further fields break ties."`
	Ticks    int      `placeholder:"N" default:"30000" help:"Score a game as it stands after this many ticks; 30000 by default."`
	Players  *int     `placeholder:"N" help:"Seat this many bots in each match of an MLGame game."`
	Teams    []int    `placeholder:"N" help:"Play in teams of these sizes, such as 2,2. One bot has all the seats of a team."`
	Swiss    *int     `placeholder:"ROUNDS" help:"Play Swiss rounds in place of every pair, and rank by rating."`
	Knockout *int     `placeholder:"N" help:"Let the best N then play a knockout, for a projector."`

	Pseudonyms bool `help:"Also write a public report in which the students have pseudonyms."`
	Isolate    bool `help:"Run each bot under bubblewrap, with no network and none of your files."`
	Jobs       *int `placeholder:"N" help:"Play this many matches at once; one for each core by default."`
	processFlags
}

func (*contestCommand) examples(s sample) []example {
	return []example{
		{"contest " + s.game + " class --seeds 20 -o results", "Rank the bots in the folder class."},
		{"contest " + s.game + " class --seeds 5 --ticks 3600 --bot-timeout 100ms -o quick", "Hold a short contest, with a tight limit for each move."},
		{"contest week3.toml download.zip --roster class.csv --isolate -o graded", "Grade a course platform's download by an assignment."},
	}
}

func (c *contestCommand) Run(ctx context.Context, app *App, parsed *kong.Context) error {
	config := contest.Config{Bots: c.Bots, Out: c.Output, Jobs: runtime.GOMAXPROCS(0), Program: app.Name, Pseudonyms: c.Pseudonyms}
	if c.Jobs != nil {
		config.Jobs = *c.Jobs
	}
	if config.Jobs < 1 {
		return usage.Errorf("the number of jobs starts at 1")
	} else if c.Output == "" || c.Bots == "" {
		return usage.Errorf("a folder's name is empty")
	}
	plan, err := c.assignment(func(flag string) bool {
		return slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == flag })
	})
	if err != nil {
		return err
	}
	plan.ClassList = c.Roster
	if c.Roster != "" {
		if config.ClassList, err = roster.ReadClassList(c.Roster); err != nil {
			return err
		}
	}
	if config.Workspace, err = contest.NewWorkspace(c.Output); err != nil {
		return err
	}
	defer config.Workspace.Close()
	progress := contestMeter{meter: app.meter()}
	config.Progress = progress.update
	config.Note = func(n roster.Note) {
		progress.clear()
		fmt.Fprintf(app.Stderr, "warning: %s: %s\n", n.Name, n.Text)
	}
	config.Report = report.Write
	if err := plan.Resolve(ctx, app.loader(), &config); err != nil {
		return err
	}
	if config.Options, err = c.options(ctx, true); err != nil {
		return err
	}
	if c.Isolate {
		if config.Options.Sandbox, err = isolate.New(ctx, config.Options.Python, isolate.Limits{}); err != nil {
			return err
		}
	}
	finished, err := contest.Run(ctx, config)
	progress.clear()
	if finished != nil && errors.Is(err, context.Canceled) {
		played, total := finished.Progress()
		return fmt.Errorf("interrupted after %d of %s; the same command plays the rest", played, contest.CountMatches(total))
	} else if err != nil {
		return err
	}
	if err := report.Print(app.Stdout, app.Stderr, finished); err != nil {
		return err
	}
	return finished.Err()
}

// assignment returns what the flags ask for, or the assignment file as they change it.
func (c *contestCommand) assignment(given func(flag string) bool) (a *assignment.Assignment, err error) {
	if assignment.IsFile(c.Game) {
		a, err = c.assignmentFromFile(given)
	} else {
		a, err = c.assignmentFromFlags()
	}
	if err == nil && c.Knockout != nil {
		a.Knockout = *c.Knockout
	}
	return a, err
}

func (c *contestCommand) assignmentFromFlags() (*assignment.Assignment, error) {
	stage := assignment.Stage{
		Settings: map[string]assignment.Scalar{}, Each: map[string]assignment.List{}, Metric: c.Metric,
		Seeds: c.Seeds, FirstSeed: &c.Seed, Ticks: &c.Ticks, Players: c.Players, Teams: c.Teams, Swiss: c.Swiss,
	}
	for _, argument := range c.Set {
		name, value, err := load.SplitAssignment(argument)
		if err != nil {
			return nil, err
		}
		stage.Settings[name] = assignment.Scalar(value)
	}
	for _, argument := range c.Each {
		name, values, ok := strings.Cut(argument, "=")
		if !ok {
			return nil, usage.Errorf("--each takes NAME=VALUE,VALUE, not %s", textfmt.Quote(argument))
		}
		for value := range strings.SplitSeq(values, ",") {
			stage.Each[name] = append(stage.Each[name], strings.TrimSpace(value))
		}
	}
	return &assignment.Assignment{Game: c.Game, Stage: stage}, nil
}

// assignmentFromFile lets the flags for seeds and limits override the file's, as when a
// teacher grades on seeds that the class has not seen.
func (c *contestCommand) assignmentFromFile(given func(flag string) bool) (*assignment.Assignment, error) {
	for _, flag := range []string{"set", "each", "metric", "players", "teams", "swiss"} {
		if given(flag) {
			return nil, usage.Errorf("--%s cannot change an assignment; write it in %s", flag, c.Game)
		}
	}
	a, err := assignment.Read(c.Game)
	if err != nil {
		return nil, err
	}
	for _, stage := range a.AllStages() {
		if given("seeds") {
			stage.Seeds = c.Seeds
		}
		if given("seed") {
			stage.FirstSeed = &c.Seed
		}
		if given("ticks") {
			stage.Ticks = &c.Ticks
		}
	}
	if a.BotTimeout != nil && !given("bot-timeout") {
		c.BotTimeout = duration(*a.BotTimeout)
	}
	if a.TimeBank != nil && !given("time-bank") {
		c.TimeBank = duration(*a.TimeBank)
	}
	return a, nil
}

// contestMeter says what each batch of a contest has to play, and then how far it is.
type contestMeter struct {
	*meter
	start time.Time
}

func (m *contestMeter) update(p contest.Progress) {
	if p.Starting {
		m.start = time.Now()
		m.clear()
		if p.Batch != "" {
			fmt.Fprint(m.app.Stderr, textfmt.Printable(p.Batch), ": ")
		}
		fmt.Fprintf(m.app.Stderr, "%s, %s: %d to play\n", textfmt.Count(p.Bots, "bot"), contest.CountMatches(p.Total), p.Total-p.Kept)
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
