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
	var text bytes.Buffer
	err = template.Must(template.New("").Parse(botStarter)).Execute(&text, map[string]any{
		"Program": docstringSafe(program), "Game": docstringSafe(textfmt.ShellQuote(game)), "File": docstringSafe(textfmt.ShellQuote(path)), "Title": docstringSafe(spec.Title), "Places": places, "Pace": pace,
		"Actions": "[" + strings.Join(actions, ", ") + "]", "Fields": joinWrapped(append(fields, "frame", "status")),
	})
	return text.Bytes(), err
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
