package cli

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
)

// exampleProvider is implemented by every command that the help lists.
type exampleProvider interface {
	examples(s sample) []example
}

// example is a command line without the program's name, and what it does.
type example struct{ args, description string }

// sample holds a game, a bot and a setting that exist in this program, for use in examples.
type sample struct {
	game, bot string
	set       string // " --set NAME=VALUE", or nothing if the game has no choice to make
}

func (a *App) sample() sample {
	spec := &playfield.Spec{Name: "mygame.star"}
	if len(a.Games) > 0 {
		spec = a.Games[0]
	}
	s := sample{game: spec.Name, bot: match.Bots(spec)[0].Name}
	for _, setting := range spec.Settings {
		for _, choice := range setting.Choices {
			if s.set == "" && choice.Value != setting.Default {
				s.set = " --set " + textfmt.ShellQuote(setting.Name+"="+choice.Value)
			}
		}
	}
	return s
}

func (*commands) examples(s sample) []example {
	return []example{
		{"", "Open the arcade in the browser."},
		{"new mygame.py", "Start a game of your own, in one Python file."},
		{"run " + s.game + " --bot " + s.bot + " --ticks 3600", "Let a bot play, with no display."},
		{"help run", "See a command's flags and examples."},
	}
}

// printHelp prints kong's help, and then the command's examples.
func (a *App) printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, parsed); err != nil {
		return err
	}
	node := parsed.Selected()
	if node == nil {
		node = parsed.Model.Node
	}
	if command, ok := node.Target.Addr().Interface().(exampleProvider); ok {
		fmt.Fprint(a.Stdout, a.examples(command))
	}
	return nil
}

// examples returns the end of a command's help.
func (a *App) examples(command exampleProvider) string {
	var text strings.Builder
	text.WriteString("\nExamples:")
	for _, e := range command.examples(a.sample()) {
		fmt.Fprintf(&text, "\n  # %s\n  %s\n", e.description, strings.TrimSpace(textfmt.ShellQuote(a.Name)+" "+e.args))
	}
	return text.String()
}
