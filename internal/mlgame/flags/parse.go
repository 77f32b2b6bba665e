// Package flags parses a command line as "python -m mlgame" does: MLGame's flags, a game's
// folder, and then that game's parameters.
package flags

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// Command is a checked command line.
type Command struct {
	Flags
	Game   *runner.Game
	Params runner.Params
	// Args is the command line without Playfield's own flags, as MLGame would have had it.
	Args []string
	// Text is the help or the version, if the command asks for one. Nothing is to be played then.
	Text string
}

// Parse reads the arguments of a program's mlgame command, and the description of the
// game that they name. The examples go at the end of the help.
func Parse(program, examples string, args []string) (*Command, error) {
	c := new(Command)
	synopsis := fmt.Sprintf("Usage: %s mlgame [flags] FOLDER [game parameters]\n\n", program)
	base, later, extra := c.optionSets()
	before, args, err := parseOptions(args, base, later, extra)
	switch {
	case c.help:
		return &Command{Text: synopsis + "Run an MLGame game with its bots, in lockstep.\n\nMLGame's flags:\n" +
			slices.Concat(base, later).describe() + "\nMore flags, which may also follow FOLDER:\n" + extra.describe() + examples}, nil
	case c.version:
		return &Command{Text: program + " mlgame follows MLGame 10.4.2, and takes the flags of later releases\n"}, nil
	case err != nil:
		return nil, usage.Mark(err)
	case len(args) == 0:
		return nil, usage.Errorf("name the game's folder, as in \"%s mlgame -i bot.py arkanoid\"", program)
	}
	if c.Game, err = runner.Open(args[0]); err != nil {
		return nil, err
	}
	var afterFolder gameArgs
	parameters := afterFolder.options(c.Game)
	after, rest, err := parseOptions(args[1:], parameters, extra)
	c.Args = slices.Concat(before, args[:1], after)
	if unknown, is := errors.AsType[unknownFlag](err); is {
		if _, findErr := findOption(unknown.name, []optionSet{base, later}); findErr == nil {
			err = fmt.Errorf("%s is not a parameter of the game; as MLGame's flag, it goes before the game's folder", unknown.name)
		}
	}
	name, version := textfmt.Printable(c.Game.Name), textfmt.Printable(c.Game.Version)
	switch {
	case afterFolder.help:
		return &Command{Text: fmt.Sprintf("%sThe parameters of %s %s:\n%s", synopsis, name, version, parameters.describe())}, nil
	case afterFolder.version:
		return &Command{Text: version + "\n"}, nil
	case err != nil:
		return nil, usage.Mark(err)
	case len(rest) > 0:
		return nil, usage.Errorf("unexpected %s; a game's parameters are given as --NAME VALUE, and --help after its folder lists them", textfmt.Quote(rest[0]))
	}
	if c.Params, err = c.Game.Params(afterFolder.given); err != nil {
		return nil, usage.Mark(err)
	}
	c.Warnings = append(c.Warnings, repeatWarnings(afterFolder.assignments)...)
	return c, c.normalize()
}

// repeatWarnings returns a warning for each name that a list of NAME=VALUE gives more than once.
func repeatWarnings(assignments []string) (warnings []string) {
	values := map[string][]string{}
	for _, assignment := range assignments {
		name, value, _ := strings.Cut(assignment, "=")
		values[name] = append(values[name], value)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if given := values[name]; len(given) > 1 {
			warnings = append(warnings, fmt.Sprintf("%s is set %d times; only the last value, %s, is used",
				textfmt.Printable(name), len(given), textfmt.Quote(given[len(given)-1])))
		}
	}
	return warnings
}

// gameArgs are the arguments after the game's folder.
type gameArgs struct {
	given         map[string]string
	assignments   []string // each as NAME=VALUE, with any that were overridden
	help, version bool
}

func (a *gameArgs) options(game *runner.Game) (set optionSet) {
	a.given = map[string]string{}
	for _, p := range game.Parameters {
		help, values := p.Explain()
		o := Option{Names: []string{"--" + p.Name}, Placeholder: "VALUE", Help: strings.TrimSpace(p.Verbose+": "+help) + "\nIt takes " + values + "."}
		if p.Flag != "" {
			o.Names = slices.Insert(o.Names, 0, "-"+p.Flag)
		}
		o.set = func(value string) error {
			a.given[p.Name] = value
			a.assignments = append(a.assignments, p.Name+"="+value)
			return nil
		}
		set = append(set, o)
	}
	return append(set,
		Option{[]string{"--version"}, "", "Show the game's version.", storeTrue(&a.version)},
		Option{[]string{"-h", "--help"}, "", "Show this help.", storeTrue(&a.help)})
}
