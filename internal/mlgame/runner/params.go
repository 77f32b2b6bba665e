package runner

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/textfmt"
)

// Parameter is an entry of a game's "game_params".
type Parameter struct {
	Name     string
	Flag     string // its short option, without the dash
	Verbose  string // its label
	Help     string
	Type     string // "int", "list" or "path"; any other is text
	Default  json.RawMessage
	Choices  []json.RawMessage // values, or objects with a "value"
	Min, Max *float64
}

// Params are checked values, by the keywords that the game's class takes.
type Params map[string]any

// Params checks the values given by name, and adds the defaults of the rest.
// A path is made absolute from the working directory.
func (g *Game) Params(given map[string]string) (Params, error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if len(g.Parameters) == 0 {
			return nil, fmt.Errorf("unknown parameter %s; the game has none", textfmt.Quote(name))
		}
		if _, err := textfmt.Find("parameter", name, g.Parameters, func(p Parameter) string { return p.Name }); err != nil {
			return nil, err
		}
	}
	params := Params{}
	for _, p := range g.Parameters {
		var value any = p.Default
		var err error
		if text, isGiven := given[p.Name]; isGiven {
			if value, err = p.convert(text); err != nil || !p.allows(value) {
				return nil, fmt.Errorf("%s cannot be %s; it takes %s", p.Name, textfmt.Quote(text), p.Takes())
			}
		} else if defaultValue := gjson.ParseBytes(p.Default); defaultValue.Type == gjson.String { // argparse converts such a default too
			if value, err = p.convert(defaultValue.Str); err != nil {
				return nil, fmt.Errorf("the default of %s in %s is not %s", p.Name, configFile, p.Takes())
			}
		}
		params[strings.ReplaceAll(p.Name, "-", "_")] = value
	}
	return params, nil
}

func (p Parameter) convert(text string) (any, error) {
	switch {
	case p.Type == "int":
		return strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	case p.Type == "list":
		return strings.Split(text, ","), nil
	case p.Type == "path" && text != "":
		return filepath.Abs(text)
	}
	return text, nil
}

func (p Parameter) hasRange() bool { return p.Type == "int" && p.Min != nil && p.Max != nil }

func (p Parameter) allows(value any) bool {
	if list, isList := value.([]string); isList {
		return !slices.ContainsFunc(list, func(item string) bool { return !p.allows(item) })
	}
	if number, isNumber := value.(int64); isNumber && p.hasRange() {
		return *p.Min <= float64(number) && float64(number) <= *p.Max
	}
	return len(p.Choices) == 0 || slices.Contains(p.choices(), fmt.Sprint(value))
}

func (p Parameter) choices() []string {
	texts := make([]string, len(p.Choices))
	for i, raw := range p.Choices {
		choice := gjson.ParseBytes(raw)
		if choice.IsObject() {
			choice = choice.Get("value")
		}
		texts[i] = choice.String()
	}
	return texts
}

// Takes says what its values are, as a phrase.
func (p Parameter) Takes() string {
	switch {
	case p.hasRange():
		return fmt.Sprintf("a whole number from %.0f to %.0f", *p.Min, *p.Max)
	case len(p.Choices) > 0:
		return "one of " + strings.Join(p.choices(), ", ")
	case p.Type == "int":
		return "a whole number"
	case p.Type == "list":
		return "a list with commas between"
	case p.Type == "path":
		return "a path"
	}
	return "a text"
}

// Explain returns its help, with argparse's placeholders filled in, what it takes and its default.
func (p Parameter) Explain() (help, values string) {
	defaultValue := gjson.ParseBytes(p.Default).String()
	help = strings.NewReplacer("%(default)s", defaultValue, "%(choices)s", strings.Join(p.choices(), ", "), "%%", "%").Replace(p.Help)
	values = p.Takes()
	if defaultValue != "" {
		values += "; " + defaultValue + " by default"
	}
	return help, values
}
