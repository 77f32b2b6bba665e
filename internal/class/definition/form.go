package definition

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/playfield/playfield/internal/textfmt"
)

// FormStages is how many stages the form has room for. Their fields end in their number, from 1.
const FormStages = 4

// FromForm returns the TOML of what the form for a new assignment holds. Its fields have the names of the keys.
func FromForm(form url.Values) (string, error) {
	top := table{form: form, values: map[string]any{}}
	top.text("game", "bot_timeout")
	top.number("seeds", "ticks", "knockout")
	var stages []map[string]any
	for n := 1; n <= FormStages && top.err == nil; n++ {
		stage := table{form: form, suffix: strconv.Itoa(n), values: map[string]any{}}
		stage.text("name")
		stage.number("weight", "players", "swiss")
		stage.list("metric", "pass", "beat")
		stage.settings()
		if top.err = stage.err; len(stage.values) > 0 {
			stages = append(stages, stage.values)
		}
	}
	if stages != nil {
		top.values["stage"] = stages
	}
	var text strings.Builder
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	if top.err == nil {
		top.err = encoder.Encode(top.values)
	}
	return text.String(), top.err
}

// table collects the fields that are filled in.
type table struct {
	form   url.Values
	suffix string
	values map[string]any
	err    error
}

func (t *table) each(keys []string, read func(key, text string) any) {
	for _, key := range keys {
		if text := strings.TrimSpace(t.form.Get(key + t.suffix)); text != "" {
			t.values[key] = read(key, text)
		}
	}
}

func (t *table) text(keys ...string) { t.each(keys, func(_, text string) any { return text }) }
func (t *table) list(keys ...string) { t.each(keys, func(_, text string) any { return split(text) }) }

func (t *table) number(keys ...string) {
	t.each(keys, func(key, text string) any {
		if whole, err := strconv.Atoi(text); err == nil {
			return whole
		}
		number, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.err = fmt.Errorf("%s: %s is not a number", key, textfmt.Quote(text))
		}
		return number
	})
}

// settings reads lines of NAME=VALUE. A list of values goes under each.
func (t *table) settings() {
	settings, each := map[string]string{}, map[string][]string{}
	for line := range strings.Lines(strings.TrimSpace(t.form.Get("settings" + t.suffix))) {
		name, value, found := strings.Cut(line, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		_, repeated := settings[name]
		switch {
		case name == "" && !found:
		case !found:
			t.err = fmt.Errorf("a setting is NAME=VALUE, not %s", textfmt.Quote(name))
		case repeated || each[name] != nil:
			t.err = fmt.Errorf("the setting %s is given twice", textfmt.Quote(name))
		case strings.Contains(value, ","):
			each[name], t.values["each"] = split(value), each
		default:
			settings[name], t.values["settings"] = value, settings
		}
	}
}

func split(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		items = append(items, strings.TrimSpace(item))
	}
	return items
}
