package playfield

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// Spec describes a game to the engine.
type Spec struct {
	Name    string // as typed on the command line: lower case, no spaces
	Title   string // as shown to players
	Summary string // one sentence for the arcade's front page

	// Rules is the rules version, from 1. Raise it whenever the same inputs would give a
	// different result, and keep the old behaviour for lower values of [Setup.Rules].
	Rules    int
	Players  int
	TickRate int // ticks a second

	Actions  []ActionSpec // at most 64; an [Action] is an index here
	Pointer  bool         // whether inputs carry the pointer
	Events   bool         // whether inputs carry every key and mouse button, and typed text
	Settings []Setting
	Bots     []BotSpec // besides "idle" and "random"; the first is a human's default opponent
	// Difficulties, if set, are the opponents that the start screen offers, the easiest first.
	Difficulties []Difficulty

	// Phrases translates, for the page, the title, the summary, and the labels and
	// help of actions, settings and choices. Draw and Report may use it too.
	Phrases Phrases

	// New starts a match. The setup's settings are complete and checked.
	New func(setup Setup) Game
	// Cover, if set, returns a game in a state worth showing on the front page. The start
	// screen shows it where its demonstration cannot play.
	Cover func() Game
	// Benchmarks are the game's own benchmarks, which the bench command runs.
	Benchmarks []Benchmark
}

// Benchmark is a piece of work whose speed can be measured.
type Benchmark struct {
	Name  string // as typed after bench
	Usage string // its argument, if it takes one, such as "QUEUE"
	Unit  string // what it counts, in the plural, such as "nodes"
	// New checks the argument, and returns a function that runs one round of the work and
	// returns how many units it did. A long round should return early once ctx is done.
	New func(arg string) (round func(ctx context.Context) int, err error)
}

// ActionSpec describes one thing that a player can do.
type ActionSpec struct {
	Name  string // in input lists and bots' answers, such as "hard_drop"
	Label string // for people, such as "Hard drop"
	// Tap marks an action that takes effect once for each press, as opposed to one that acts
	// for as long as it is held.
	Tap bool
	// Keys are the default physical keys, by their KeyboardEvent.code, such
	// as "ArrowLeft", "KeyA" and "Space".
	Keys []string
	// Button is the action's place on a gamepad and among the touch controls.
	Button Button
	// Icon is drawn on the touch control: "left", "right", "up", "down",
	// "drop", "cw", "ccw", "flip", "swap", "fire" or "jump". Without one, the
	// control shows the label.
	Icon string
	// Spare marks an action that is accepted but hidden: it has no touch control, is in no
	// list of controls, and the random bot never uses it. Spare actions must come last.
	Spare bool
	// Modes, if set, lists the only modes that use the action. The page hides it in the others.
	Modes []string
}

// Button is a place on a gamepad. The touch controls have the same layout:
// a direction pad under the left thumb and four buttons under the right.
type Button string

// The buttons. Actions without one get a touch control in a row of their own.
const (
	PadLeft     Button = "left"
	PadRight    Button = "right"
	PadUp       Button = "up"
	PadDown     Button = "down"
	ButtonSouth Button = "south"
	ButtonEast  Button = "east"
	ButtonWest  Button = "west"
	ButtonNorth Button = "north"
)

// Setup is everything besides the inputs that decides a match.
type Setup struct {
	Seed uint64
	// Rules is the rules version to play by. It is below [Spec.Rules] when an
	// old recording is played.
	Rules    int
	Settings Values
}

// Setup checks the given settings and fills in the defaults of the others.
func (s *Spec) Setup(seed uint64, given Values) (Setup, error) {
	values := make(Values, len(s.Settings))
	for _, setting := range s.Settings {
		values[setting.Name] = setting.Default
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		setting, err := s.Setting(name)
		if err != nil {
			return Setup{}, err
		}
		values[name], err = setting.Check(given[name])
		if err != nil {
			return Setup{}, fmt.Errorf("setting %s: %w", name, err)
		}
	}
	setup := Setup{Seed: seed, Rules: s.Rules, Settings: values}
	for _, setting := range s.Settings {
		if count := strings.Count(values[setting.Name], ",") + 1; setting.PerPlayer && count > s.PlayersIn(setup) {
			return Setup{}, fmt.Errorf("setting %s: got %d values, one for each player, but this mode has %d", setting.Name, count, s.PlayersIn(setup))
		}
	}
	return setup, nil
}

// Mode returns the setting that is the game's mode, and the choice that the given
// settings make of it. For a game with no modes, both are zero.
func (s *Spec) Mode(settings Values) (mode Setting, chosen Choice) {
	for _, setting := range s.Settings {
		if setting.Name == "mode" && setting.Type == ChoiceSetting {
			mode = setting
		}
	}
	for _, choice := range mode.Choices {
		if choice.Value == settings[mode.Name] {
			chosen = choice
		}
	}
	return mode, chosen
}

// PlayersIn returns the number of players in a match with that setup.
func (s *Spec) PlayersIn(setup Setup) int {
	if _, chosen := s.Mode(setup.Settings); chosen.Players > 0 {
		return chosen.Players
	}
	return s.Players
}

// Setting finds a setting by name. The error lists the valid names.
func (s *Spec) Setting(name string) (Setting, error) {
	i, err := textfmt.Find("setting", name, s.Settings, func(s Setting) string { return s.Name })
	if err != nil {
		return Setting{}, err
	}
	return s.Settings[i], nil
}

// Action finds an action by name. The error lists the valid names.
func (s *Spec) Action(name string) (Action, error) {
	i, err := textfmt.Find("action", name, s.Actions, func(a ActionSpec) string { return a.Name })
	return Action(i), err
}

// Validate returns the first mistake in the Spec itself, or nil.
func (s *Spec) Validate() error {
	switch {
	case !isValidName(s.Name):
		return fmt.Errorf("the game's Name is %q; use letters, digits and underscores", s.Name)
	case s.New == nil:
		return errors.New("New is nil") //nolint:staticcheck // New is the field's name
	case s.Rules < 1, s.Players < 1:
		return fmt.Errorf("the game has Rules %d and Players %d; both start at 1", s.Rules, s.Players)
	case s.TickRate < 1 || s.TickRate > 1000:
		return fmt.Errorf("TickRate is %d; it goes from 1 to 1000, and 60 is usual", s.TickRate)
	case len(s.Actions) > 64:
		return fmt.Errorf("there are %d actions; the most is 64", len(s.Actions))
	}
	for i, action := range s.Actions {
		if first, _ := s.Action(action.Name); int(first) != i || !isValidName(action.Name) {
			return fmt.Errorf("action %q needs a name of its own, of letters, digits and underscores", action.Name)
		}
		if i > 0 && s.Actions[i-1].Spare && !action.Spare {
			return fmt.Errorf("action %q comes after a spare one; spare actions come last", action.Name)
		}
	}
	for _, row := range s.Phrases {
		if len(row) != len(s.Phrases[0]) {
			return fmt.Errorf(`the phrase %q needs a text for each of %q; use "" for one that is missing`, row, s.Phrases[0])
		}
	}
	seen := map[string]bool{}
	for _, setting := range s.Settings {
		if seen[setting.Name] || !isValidName(setting.Name) {
			return fmt.Errorf("setting %q needs a name of its own, of letters, digits and underscores", setting.Name)
		}
		seen[setting.Name] = true
		if setting.PerPlayer && (setting.Type == TextSetting || setting.Type == FileSetting) {
			return fmt.Errorf("setting %s is text, which cannot be PerPlayer", setting.Name)
		}
		if setting.Prominent && !setting.Preference {
			return fmt.Errorf("setting %s is Prominent, so it must be a Preference", setting.Name)
		}
		if value, err := setting.Check(setting.Default); err != nil {
			return fmt.Errorf("the default of setting %s: %w", setting.Name, err)
		} else if value != setting.Default {
			return fmt.Errorf("the default of setting %s must be written %q", setting.Name, value)
		}
	}
	return s.validateReferences()
}

// validateReferences checks the names by which one part of the Spec refers to another.
func (s *Spec) validateReferences() error {
	var modes []string
	for _, action := range s.Actions {
		modes = append(modes, action.Modes...)
	}
	for _, setting := range s.Settings {
		modes = append(modes, setting.Modes...)
	}
	for _, mode := range modes {
		if _, chosen := s.Mode(Values{"mode": mode}); chosen.Value == "" {
			return fmt.Errorf("a list of Modes has %q, which is not one of the game's modes", mode)
		}
	}
	for _, difficulty := range s.Difficulties {
		if _, err := textfmt.Find("bot", difficulty.Bot, s.Bots, func(b BotSpec) string { return b.Name }); err != nil {
			return fmt.Errorf("difficulty %s: %w", difficulty.Name, err)
		}
		if _, err := s.Setup(0, difficulty.Settings); err != nil {
			return fmt.Errorf("difficulty %s: %w", difficulty.Name, err)
		}
	}
	return nil
}

func isValidName(name string) bool {
	return name != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}
