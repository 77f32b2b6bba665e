package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match/inputlist"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/textfmt"
)

type checkCommand struct {
	File   string `arg:"" help:"A script, a Python bot, a recording, MLGame's scenes, an input list, or a file that a game's setting takes, such as a board or a level."`
	Python string `placeholder:"PATH" help:"The Python that reads a bot; by default the active environment's."`
	sourceFlags
}

func (*checkCommand) examples(sample) []example {
	return []example{
		{"check mygame.star", "Look for faults in a script."},
		{"check bot.py", "Read a bot, without running it."},
		{"check game.json", "Say what a recording holds."},
	}
}

func (c *checkCommand) Run(ctx context.Context, app *App) error {
	verdict, err := c.verdict(ctx, app)
	if err == nil {
		_, err = fmt.Fprintf(app.Stdout, "%s: %s\n", c.File, verdict)
	}
	return err
}

func (c *checkCommand) verdict(ctx context.Context, app *App) (string, error) {
	switch {
	case isScript(c.File):
		return app.checkScript(ctx, c.File)
	case bots.IsPython(c.File):
		return c.checkBot(ctx)
	case runner.Resembles(c.File):
		game, err := runner.Open(c.File)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("MLGame's game %s %s, for \"%s mlgame\"", textfmt.Printable(game.Name), textfmt.Printable(game.Version), app.Name), nil
	case stream.Resembles(c.File):
		return c.checkScenes(ctx, app)
	}
	text, err := files.ReadText(c.File, replay.MaxSize)
	if err != nil {
		return "", err
	}
	verdict, err := app.identify(ctx, c.File, text)
	return verdict, files.Explain(c.File, err)
}

func (c *checkCommand) checkBot(ctx context.Context) (string, error) {
	bot, err := bots.PythonFile(c.File)
	if err != nil {
		return "", err
	}
	interpreter, err := python.Find(ctx, c.Python)
	if err != nil {
		return "", err
	}
	verdict, err := bot.Check(ctx, bots.Options{Python: interpreter})
	return verdict, files.Explain(c.File, err)
}

func (c *checkCommand) checkScenes(ctx context.Context, app *App) (string, error) {
	source, err := c.open(ctx, app, c.File)
	if err != nil {
		return "", err
	}
	defer source.close()
	stage := source.reel.Stage(source.view())
	return fmt.Sprintf("MLGame scenes of %dx%d: %s, %s", stage.Width, stage.Height,
		textfmt.Count(source.reel.Len(), "frame"), textfmt.Count(len(stage.Images), "image")), nil
}

// identify says what a file's text is. If it is a faulty one of its kind, the error
// says where.
func (a *App) identify(ctx context.Context, path, text string) (string, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return "", errors.New("the file is empty")
	case replay.Resembles(text):
		return a.checkRecording(ctx, text)
	case inputlist.Resembles(text):
		return a.checkInputList(text)
	}
	kinds := []string{"a .star script", "a .py bot", "a recording", "MLGame's scenes", "an input list"}
	var firstFault error
	for _, spec := range a.Games {
		for _, setting := range spec.Settings {
			if setting.Resembles == nil {
				continue
			}
			kind := fmt.Sprintf("a %s for %s", setting.Name, spec.Name)
			if len(text) <= maxSettingFile && setting.Resembles(text) {
				_, err := (&settingFile{setting: setting, trail: trail{path: path}}).convert(text)
				if err == nil {
					return kind, nil
				}
				firstFault = cmp.Or(firstFault, err)
			}
			kinds = append(kinds, kind)
		}
	}
	if firstFault != nil {
		return "", firstFault
	}
	return "", fmt.Errorf("this is none of the files that %s reads: %s", a.Name, strings.Join(kinds, ", "))
}

func (a *App) checkRecording(ctx context.Context, text string) (string, error) {
	recording, err := a.library().Decode(text)
	if err != nil {
		return "", err
	}
	timeline, err := recording.Play(ctx)
	if err != nil {
		return "", err
	}
	result := timeline.Result()
	return fmt.Sprintf("a recording of %s that reproduces: seed %d, %s after %s",
		result.Game, result.Seed, result.Status, textfmt.Count(result.Ticks, "tick")), nil
}

// checkInputList names the games that the list suits. If there are none, it
// gives the fault for the game in which the list gets furthest.
func (a *App) checkInputList(text string) (string, error) {
	var suited []string
	var fault *inputlist.Error
	ticks := 0
	for _, spec := range a.Games {
		track, err := inputlist.Parse(spec, text)
		if e, ok := errors.AsType[*inputlist.Error](err); !ok {
			suited, ticks = append(suited, spec.Name), track.Ticks()
		} else if fault == nil || e.Line > fault.Line {
			fault = e
		}
	}
	if len(suited) == 0 && fault != nil {
		return "", fault
	}
	return fmt.Sprintf("an input list of %s for %s", textfmt.Count(ticks, "tick"), strings.Join(suited, " or ")), nil
}
