package load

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
	"github.com/playfield/playfield/internal/train/network"
)

// Kind is what a path holds, as far as its name and first lines tell.
type Kind int

// The kinds of path. Identify tells apart the files of KindOther.
const (
	KindOther Kind = iota
	KindScript
	KindPythonBot
	KindMLGame // the folder of one of MLGame's games
	KindScenes // MLGame's scene data, in any form
)

// KindOf returns the kind of a path.
func KindOf(path string) Kind {
	switch role := bots.RoleOf(path); {
	case role == bots.RoleBot || role == bots.RoleMaybeBot:
		return KindPythonBot
	case IsScript(path):
		return KindScript
	case runner.Resembles(path):
		return KindMLGame
	case stream.Resembles(path):
		return KindScenes
	}
	return KindOther
}

// CheckBot describes a Python bot without running it. An empty pythonPath means the
// interpreter of the active environment.
func CheckBot(ctx context.Context, path, pythonPath string) (string, error) {
	bot, err := bots.PythonFile(path)
	if err != nil {
		return "", err
	}
	interpreter, err := python.Find(ctx, pythonPath)
	if err != nil {
		return "", err
	}
	description, err := bot.Check(ctx, bots.Options{Python: interpreter})
	return description, files.Explain(path, err)
}

// CheckMLGame describes the folder of one of MLGame's games.
func (l Loader) CheckMLGame(folder string) (string, error) {
	game, err := runner.Open(folder)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("MLGame's game %s %s, for \"%s mlgame\"", textfmt.Printable(game.Name), textfmt.Printable(game.Version), l.Program), nil
}

// DescribeScenes describes MLGame's scene data.
func DescribeScenes(frames Frames) string {
	stage := frames.Source.Stage(frames.DefaultView())
	return fmt.Sprintf("MLGame scenes of %dx%d: %s, %s", stage.Width, stage.Height,
		textfmt.Count(frames.Source.Len(), "frame"), textfmt.Count(len(stage.Images), "image"))
}

// Identify describes a recording, an input list, or a file that a game's setting takes.
func (l Loader) Identify(ctx context.Context, path string) (string, error) {
	text, err := files.ReadText(path, replay.MaxSize)
	if err != nil {
		return "", err
	}
	description, err := l.identifyText(ctx, path, text)
	return description, files.Explain(path, err)
}

// identifyText says what a file's text is. If it is a faulty one of its kind, the error
// says where.
func (l Loader) identifyText(ctx context.Context, path, text string) (string, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return "", errors.New("the file is empty")
	case network.Resembles(text):
		parsed, err := network.Parse(text)
		if err != nil {
			return "", err
		}
		return parsed.Describe(), nil
	case replay.Resembles(text):
		return l.checkRecording(ctx, text)
	case inputlist.Resembles(text):
		return l.checkInputList(text)
	}
	kinds := []string{"a .py or .star script", "a .py bot", "a recording", "MLGame's scenes", "an input list"}
	var firstFault error
	for _, spec := range l.Games {
		for _, setting := range spec.Settings {
			if setting.Resembles == nil {
				continue
			}
			kind := fmt.Sprintf("a %s for %s", setting.Name, spec.Name)
			if len(text) <= maxSettingFile && setting.Resembles(text) {
				file := settingFile{setting: setting, watchedFile: watchedFile{path: path}}
				_, err := file.convert(text)
				if err == nil {
					return strings.Join(append([]string{kind}, file.warnings...), "\n  warning: "), nil
				}
				firstFault = cmp.Or(firstFault, err)
			}
			kinds = append(kinds, kind)
		}
	}
	if firstFault != nil {
		return "", firstFault
	}
	return "", fmt.Errorf("this is none of the files that %s reads: %s", l.Program, strings.Join(kinds, ", "))
}

func (l Loader) checkRecording(ctx context.Context, text string) (string, error) {
	recording, err := l.Library().Decode(text)
	if err != nil {
		return "", err
	}
	timeline, err := recording.Play(ctx)
	if err != nil {
		return "", err
	}
	result := timeline.Result()
	return fmt.Sprintf("a recording of %s that reproduces: seed %d, %s after %s",
		result.Game, result.Seed, result.FinalStatus(), textfmt.Count(result.Ticks, "tick")), nil
}

// checkInputList names the games that the list suits. If there are none, it
// gives the fault for the game in which the list gets furthest.
func (l Loader) checkInputList(text string) (string, error) {
	var suited []string
	var fault *inputlist.Error
	ticks := 0
	for _, spec := range l.Games {
		track, err := inputlist.Parse(spec, text)
		if e, ok := errors.AsType[*inputlist.Error](err); !ok {
			suited = append(suited, spec.Name)
			ticks = track.Ticks()
		} else if fault == nil || e.Line > fault.Line {
			fault = e
		}
	}
	if len(suited) == 0 && fault != nil {
		return "", fault
	}
	return fmt.Sprintf("an input list of %s for %s", textfmt.Count(ticks, "tick"), strings.Join(suited, " or ")), nil
}
