package scaffold

import (
	"bytes"
	_ "embed"
	"strings"
	"text/template"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
)

//go:embed starters/bot.py.txt
var botStarter string

// docstringSafe replaces what would break a docstring: a backslash, three quotes or a line end.
var docstringSafe = strings.NewReplacer(`\`, "/", `"""`, "'", "\n", " ").Replace

// Bot returns the text of a Python bot for a game. The program's name, the game's as it
// was typed and the bot's path appear in its instructions.
func Bot(spec *playfield.Spec, program, game, path string) ([]byte, error) {
	setup, _ := spec.Setup(0, nil) // the defaults cannot fail
	instance := spec.New(setup)
	observation, err := match.ObserveJSON(instance, 0)
	if err != nil {
		return nil, err
	}
	var fields, actions []string
	gjson.ParseBytes(observation).ForEach(func(key, _ gjson.Result) bool {
		fields = append(fields, docstringSafe(key.Str))
		return true
	})
	for _, action := range spec.Actions {
		if !action.Spare {
			actions = append(actions, `"`+action.Name+`"`)
		}
	}
	_, places := instance.(playfield.Placer)
	pace := ""
	if _, err := spec.Setup(0, playfield.Values{"speed": "3"}); err == nil && places { // one placement a tick is too fast to watch
		pace = " --set speed=3"
	}
	return fillBot(program, game, path, actions, fields, map[string]any{"Title": docstringSafe(spec.Title), "Places": places, "Pace": pace}), nil
}

// ScriptBot is Bot for a script that is not at hand.
func ScriptBot(program, game, path string) []byte {
	actions := []string{`"left"`, `"right"`, `"up"`, `"down"`, `"space"`}
	return fillBot(program, game, path, actions, []string{"the game's variables"}, map[string]any{"Title": docstringSafe(game), "Places": false, "Pace": ""})
}

func fillBot(program, game, path string, actions, fields []string, values map[string]any) []byte {
	values["Program"] = docstringSafe(program)
	values["Game"], values["File"] = docstringSafe(textfmt.ShellQuote(game)), docstringSafe(textfmt.ShellQuote(path))
	values["Actions"], values["Fields"] = "["+strings.Join(actions, ", ")+"]", joinWrapped(append(fields, "frame", "status"))
	var text bytes.Buffer
	_ = template.Must(template.New("").Parse(botStarter)).Execute(&text, values) // a Buffer takes any write
	return text.Bytes()
}

// joinWrapped joins names with commas, on lines that fit a docstring.
func joinWrapped(names []string) string {
	const indent, width = "\n        ", 64
	text := names[0]
	used := len(names[0])
	for _, name := range names[1:] {
		used += len(name) + 2
		if used > width {
			text = text + "," + indent + name
			used = len(name)
		} else {
			text += ", " + name
		}
	}
	return text
}
