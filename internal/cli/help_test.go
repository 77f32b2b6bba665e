package cli

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/mlgame/flags"
)

// pond returns a user's own program, and what it prints.
func pond() (*App, *bytes.Buffer) {
	var printed bytes.Buffer
	return &App{Name: "pond", Stdout: &printed, Stderr: &printed, Games: []*playfield.Spec{{
		Name: "ducks", Summary: "Feed them.", Rules: 1, Players: 1, TickRate: 60,
		New:  func(playfield.Setup) playfield.Game { return nil },
		Bots: []playfield.BotSpec{{Name: "greedy", Help: "takes the nearest"}},
		Settings: []playfield.Setting{
			{Name: "mode", Type: playfield.ChoiceSetting, Default: "calm", Choices: []playfield.Choice{{Value: "calm"}, {Value: "storm"}}},
			{Name: "map", Type: playfield.FileSetting},
			{Name: "rain", Type: playfield.BoolSetting, Default: "false"},
		},
		Benchmarks: []playfield.Benchmark{{Name: "ripples"}},
	}}}, &printed
}

func TestEveryCommandsHelpEndsWithExamplesThatParse(t *testing.T) {
	app, printed := pond()
	names := []string{""}
	for _, node := range visibleCommands(app.parser()) {
		names = append(names, node.Name)
	}
	for _, name := range names {
		printed.Reset()
		status := app.Run(t.Context(), strings.Fields(name+" --help"))
		_, examples, _ := strings.Cut(printed.String(), "\nExamples:\n")
		if status != 0 || strings.Count(examples, "\n  pond "+name) < 2 {
			t.Errorf("%q needs an examples method with two or more; its help is:\n%s", name, printed)
		}
		for line := range strings.Lines(examples) {
			args := strings.Fields(strings.FieldsFunc(line, func(r rune) bool { return r == '|' || r == '>' })[0])
			if len(args) == 0 || args[0] == "#" {
				continue
			}
			_, err := app.parse(args[1:])
			if name == "mlgame" {
				if _, err = flags.Parse("pond", "", args[2:]); errors.Is(err, fs.ErrNotExist) {
					err = nil // the flags are good, and only the example's folder is missing
				}
			}
			if err != nil || args[0] != "pond" {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}

func TestExamplesUseTheProgramsOwnGame(t *testing.T) {
	app, _ := pond()
	lines := strings.Split(app.examples(&playCommand{}), "\n  ")
	for _, want := range []string{"pond play ducks --set mode=storm\n", "pond play ducks --bot greedy\n"} {
		if !slices.Contains(lines, want) {
			t.Errorf("%q is not among %q", want, lines)
		}
	}
	app.Games = nil
	if !strings.Contains(app.examples(&playCommand{}), "pond play mygame.star --bot random") {
		t.Errorf("with no games: %s", app.examples(&playCommand{}))
	}
}

func TestTheVersionNamesTheProgramAndTheEngine(t *testing.T) {
	app, printed := pond()
	if status := app.Run(t.Context(), []string{"--version"}); status != 0 || !strings.HasPrefix(printed.String(), "pond, made with Playfield ") {
		t.Errorf("got status %d and %q", status, printed)
	}
}
