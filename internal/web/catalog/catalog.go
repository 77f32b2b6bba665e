// Package catalog describes games as JSON, for the games command and the page.
package catalog

import (
	"cmp"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// Game is a playfield.Spec without its code.
type Game struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	Summary  string    `json:"summary"`
	Rules    int       `json:"rules"`
	Players  int       `json:"players"`
	TickRate int       `json:"tick_rate"`
	Pointer  bool      `json:"pointer"`
	Events   bool      `json:"events,omitempty"`
	Actions  []Action  `json:"actions"`
	Settings []Setting `json:"settings"`
	Bots     []Bot     `json:"bots"`

	Difficulties []Difficulty `json:"difficulties,omitempty"`
}

// Action is a playfield.ActionSpec.
type Action struct {
	Name   string           `json:"name"`
	Label  string           `json:"label"`
	Tap    bool             `json:"tap"`
	Keys   []string         `json:"keys"`
	Button playfield.Button `json:"button"`
	Icon   string           `json:"icon"`
	Spare  bool             `json:"spare,omitempty"`
	Modes  []string         `json:"modes,omitempty"`
}

// Setting is a playfield.Setting.
type Setting struct {
	Name       string                `json:"name"`
	Label      string                `json:"label"`
	Help       string                `json:"help"`
	Type       playfield.SettingType `json:"type"`
	Default    string                `json:"default"`
	Min        *int                  `json:"min,omitempty"`
	Max        *int                  `json:"max,omitempty"`
	Choices    []Choice              `json:"choices,omitempty"`
	Preference bool                  `json:"preference"`
	PerPlayer  bool                  `json:"per_player,omitempty"`
	Prominent  bool                  `json:"prominent,omitempty"`
	Modes      []string              `json:"modes,omitempty"`
	Grid       *Grid                 `json:"grid,omitempty"`
}

// Grid is a playfield.Grid.
type Grid struct {
	Columns int        `json:"columns"`
	Rows    int        `json:"rows"`
	Cells   []GridCell `json:"cells"`
	// Label names the grid's links, and is empty if it has none.
	Label    string `json:"label,omitempty"`
	Captures bool   `json:"captures,omitempty"`
}

// GridCell is a playfield.GridCell.
type GridCell struct {
	Letter string `json:"letter"`
	Color  string `json:"color"`
}

// Choice is a playfield.Choice.
type Choice struct {
	Value    string `json:"value"`
	Label    string `json:"label"`
	Help     string `json:"help"`
	Race     bool   `json:"race"`
	Players  int    `json:"players,omitempty"`
	Practice bool   `json:"practice,omitempty"`
}

// Bot is a playfield.BotSpec.
type Bot struct {
	Name string `json:"name"`
	Help string `json:"help"`
}

// Difficulty is a playfield.Difficulty.
type Difficulty struct {
	Name     string           `json:"name"`
	Label    string           `json:"label"`
	Help     string           `json:"help"`
	Bot      string           `json:"bot"`
	Settings playfield.Values `json:"settings,omitempty"`
	Default  bool             `json:"default,omitempty"`
}

// Describe returns a game's description, with the text for people in a language;
// empty means English. A missing label is the name. The actions end before the
// first spare one that has no key.
func Describe(spec *playfield.Spec, language string) Game {
	say := func(text string) string { return spec.Phrases.In(language, text) }
	game := Game{
		Name: spec.Name, Title: say(cmp.Or(spec.Title, spec.Name)), Summary: say(spec.Summary), Rules: spec.Rules,
		Players: spec.Players, TickRate: spec.TickRate, Pointer: spec.Pointer, Events: spec.Events,
		Actions: []Action{}, Settings: []Setting{},
	}
	for _, a := range spec.Actions {
		if a.Spare && len(a.Keys) == 0 {
			break
		}
		a.Label, a.Keys = say(cmp.Or(a.Label, a.Name)), append([]string{}, a.Keys...)
		game.Actions = append(game.Actions, Action(a))
	}
	for _, s := range spec.Settings {
		if s.Training {
			continue
		}
		setting := Setting{
			Name: s.Name, Label: say(cmp.Or(s.Label, s.Name)), Help: say(s.Help),
			Type: s.Type, Default: s.Default, Preference: s.Preference, PerPlayer: s.PerPlayer, Prominent: s.Prominent, Modes: s.Modes,
		}
		if s.Type == playfield.IntSetting {
			setting.Min, setting.Max = &s.Min, &s.Max
		}
		if s.Grid != nil {
			setting.Grid = describeGrid(s.Grid, say)
		}
		for _, c := range s.Choices {
			c.Label, c.Help = say(cmp.Or(c.Label, c.Value)), say(c.Help)
			setting.Choices = append(setting.Choices, Choice(c))
		}
		game.Settings = append(game.Settings, setting)
	}
	for _, b := range match.Bots(spec) {
		game.Bots = append(game.Bots, Bot{Name: b.Name, Help: b.Help})
	}
	for _, d := range spec.Difficulties {
		d.Label, d.Help = say(cmp.Or(d.Label, d.Name)), say(d.Help)
		game.Difficulties = append(game.Difficulties, Difficulty(d))
	}
	return game
}

func describeGrid(g *playfield.Grid, say func(string) string) *Grid {
	grid := &Grid{Columns: g.Columns, Rows: g.Rows, Cells: []GridCell{}}
	for _, cell := range g.Cells {
		grid.Cells = append(grid.Cells, GridCell{Letter: string(cell.Letter), Color: cell.Color.String()})
	}
	if g.Link != nil {
		grid.Label, grid.Captures = say(cmp.Or(g.LinkLabel, "URL")), g.Capture != nil
	}
	return grid
}
