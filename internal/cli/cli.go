// Package cli is the command line. Results go to standard output, and progress
// and errors to standard error.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// App is a program made of some games.
type App struct {
	Name           string
	Games          []*playfield.Spec
	Stdout, Stderr io.Writer
}

type commands struct {
	Version versionFlag `help:"Show the version."`

	Play    playCommand    `cmd:"" default:"withargs" help:"Play in the browser. This is the default command."`
	Games   gamesCommand   `cmd:"" help:"List the games with their actions, settings and bots."`
	New     newCommand     `cmd:"" help:"Start a script game, a Go game or a bot, or copy out a lesson."`
	Run     runCommand     `cmd:"" help:"Play with no display, as fast as possible."`
	Replay  replayCommand  `cmd:"" help:"Play a recording again and check it."`
	View    viewCommand    `cmd:"" help:"Watch a recording or MLGame's scenes in the browser."`
	Render  renderCommand  `cmd:"" help:"Draw a recording or MLGame's scenes to a PNG, a GIF or numbered pictures."`
	Check   checkCommand   `cmd:"" help:"Say what a file is, or what is wrong with it."`
	MLGame  mlgameCommand  `cmd:"" name:"mlgame" passthrough:"" help:"Run an MLGame game with its bots. It takes MLGame's flags."`
	Contest contestCommand `cmd:"" help:"Rank a folder of bots."`
	Export  exportCommand  `cmd:"" help:"Write the arcade or one game as a site that any static host serves."`
	Serve   serveCommand   `cmd:"" help:"Serve an exported site, to try it."`
	Bench   benchCommand   `cmd:"" help:"Measure speed, per CPU-second on one core."`

	Completion completionCommand `cmd:"" help:"Print the script that makes Tab complete this program's commands in a shell."`
	Gym        gymCommand        `cmd:"" hidden:"" help:"Serve the Python package, on standard input and output."`
}

// helpShown is the panic value that leaves the parser when kong would exit the process.
type helpShown struct{}

// Run runs one command and returns the exit status: 0 done, 1 failed, 2 wrong
// usage. A command that is interrupted through ctx keeps what it has so far.
func (a *App) Run(ctx context.Context, args []string) int {
	err := a.run(ctx, args)
	if err == nil {
		return 0
	}
	if isClosedPipe(err) {
		return 1 // quietly, as after "| head"
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintf(a.Stderr, "%s: %v\n", a.Name, err)
	if ctx.Err() == nil {
		a.holdWindow()
	}
	if usage.Is(err) {
		return 2
	}
	return 1
}

func (a *App) run(ctx context.Context, args []string) error {
	for i, spec := range a.Games {
		if err := spec.Validate(); err != nil {
			return fmt.Errorf("game %d is described wrongly: %w", i+1, err)
		}
		if first, _ := match.FindGame(a.Games, spec.Name); first != spec {
			return fmt.Errorf("two games are named %q", spec.Name)
		}
	}
	if len(args) == 0 {
		return serveFlags{}.launch(ctx, a, usualPorts)
	}
	parsed, err := a.parse(args)
	if parsed == nil {
		return err
	}
	a.warnOfRepeats(parsed)
	parsed.BindTo(ctx, (*context.Context)(nil))
	return parsed.Run()
}

func (a *App) parser() *kong.Kong {
	return kong.Must(&commands{},
		kong.Name(a.Name),
		kong.Description("Play games in the browser, run bots on them, and replay any match exactly."),
		kong.WithHyphenPrefixedParameters(true), // for --pan -30,10
		kong.Writers(a.Stdout, a.Stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Help(a.printHelp),
		kong.Bind(a),
		kong.Exit(func(int) { panic(helpShown{}) }))
}

// visibleCommands returns the commands that are not hidden.
func visibleCommands(parser *kong.Kong) []*kong.Node {
	return slices.DeleteFunc(slices.Clone(parser.Model.Children), func(n *kong.Node) bool { return n.Hidden })
}

// parse returns no context if there is an error, or the help or version has been shown.
func (a *App) parse(args []string) (parsed *kong.Context, err error) {
	parser := a.parser()
	defer func() {
		if cause := recover(); cause != nil && cause != (helpShown{}) {
			panic(cause)
		}
	}()
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	command := a.Name
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") && args[0] != "gym" {
		_, err := textfmt.Find("command", args[0], visibleCommands(parser), func(n *kong.Node) string { return n.Name })
		if err == nil {
			command += " " + args[0]
		}
		if _, notGame := match.FindGame(a.Games, args[0]); err != nil && notGame != nil && !load.IsScript(args[0]) {
			return nil, usage.Mark(err)
		}
	}
	if parsed, err = parser.Parse(args); err != nil {
		return nil, usage.Errorf("%w; see %q", err, command+" --help")
	}
	return parsed, nil
}

func (a *App) loader() load.Loader { return load.Loader{Program: a.Name, Games: a.Games} }

// loadGame loads one of the program's games or a script, and prints a script's warnings.
func (a *App) loadGame(name string) (load.Game, error) {
	game, err := a.loader().Game(name)
	a.printLoading(game.Script, err)
	return game, err
}

// game is loadGame for a caller that needs only the Spec.
func (a *App) game(name string) (*playfield.Spec, error) {
	game, err := a.loadGame(name)
	return game.Spec, err
}

// gamesOrOne returns the named game, or with no name all of them.
func (a *App) gamesOrOne(name string) ([]*playfield.Spec, error) {
	if name == "" {
		return a.Games, nil
	}
	spec, err := a.game(name)
	return []*playfield.Spec{spec}, err
}

// printJSON prints a value on one line.
func (a *App) printJSON(value any) error {
	encoder := json.NewEncoder(a.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
