package cli

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"strings"
	"text/template"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

//go:embed starters/bot.py.txt
var botStarter string

// plain makes a text fit for a docstring, which a backslash or three quotes would break.
var plain = strings.NewReplacer(`\`, "/", `"""`, "'", "\n", " ").Replace

// starterBot returns the text of a bot for a game, to be saved at path.
func (a *App) starterBot(game, path string) ([]byte, error) {
	spec, err := a.game(game)
	if err != nil {
		return nil, err
	}
	setup, _ := spec.Setup(0, nil) // the defaults cannot fail
	playing := spec.New(setup)
	observation, err := json.Marshal(match.Observe(playing, 0))
	if err != nil {
		return nil, err
	}
	var fields, actions []string
	gjson.ParseBytes(observation).ForEach(func(key, _ gjson.Result) bool {
		fields = append(fields, plain(key.Str))
		return true
	})
	for _, action := range spec.Actions {
		if !action.Spare {
			actions = append(actions, `"`+action.Name+`"`)
		}
	}
	_, places := playing.(playfield.Placer)
	pace := ""
	if _, err := spec.Setup(0, playfield.Values{"speed": "3"}); err == nil && places { // a placement on each tick is a blur
		pace = " --set speed=3"
	}
	var text bytes.Buffer
	err = template.Must(template.New("").Parse(botStarter)).Execute(&text, map[string]any{
		"Program": plain(a.Name), "Game": plain(quoted(game)), "File": plain(quoted(path)), "Title": plain(spec.Title), "Places": places, "Pace": pace,
		"Actions": "[" + strings.Join(actions, ", ") + "]", "Fields": wrapped(append(fields, "frame", "status")),
	})
	return text.Bytes(), err
}

// wrapped joins names with commas, on lines that fit a docstring.
func wrapped(names []string) string {
	const indent, width = "\n        ", 64
	text, used := names[0], len(names[0])
	for _, name := range names[1:] {
		if used += len(name) + 2; used > width {
			text, used = text+","+indent+name, len(name)
		} else {
			text += ", " + name
		}
	}
	return text
}
