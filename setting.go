package playfield

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// Setting describes one value that can be chosen before a match.
//
// A choice setting named "mode" is the game's mode: the start screen offers it, and each mode
// has its own best score. Any other setting that is not a Preference is a practice setting: a
// match in which it differs from its default does not count for the best score.
type Setting struct {
	Name    string // as typed after --set
	Label   string // for people
	Help    string
	Type    SettingType
	Default string

	Min, Max int      // the range of an IntSetting
	Choices  []Choice // the values of a ChoiceSetting

	// Parse, if set, checks a TextSetting or FileSetting and returns it in
	// the form that is played and recorded. It must accept its own result.
	// An error starts with "line N: " where that helps.
	Parse func(text string) (string, error)
	// Import, for a FileSetting, converts a file's text into self-contained text for Parse.
	// read returns another file that the imported file refers to, by its slash-separated path
	// from the imported file's folder.
	Import func(text string, read func(path string) (string, error)) (string, error)
	// Load is Import for a format that refers to binary files, or has parts that the game leaves
	// out. If it is set, it is called instead of Import. read returns a file's bytes unchanged,
	// and each warning is a line for the user that names something left out.
	Load func(text string, read func(path string) ([]byte, error)) (value string, warnings []string, err error)
	// Resembles, for a FileSetting, reports whether text appears to be this kind of file, even
	// if it has errors. The check command uses it to identify files.
	Resembles func(text string) bool
	// Grid, for a FileSetting, lets people paint the value in the page's practice form.
	Grid *Grid

	// Preference marks a personal preference, such as key repeat. The page remembers it, and a
	// match that changes it still counts for the best score.
	Preference bool
	// PerPlayer lets each player have a value of their own, for a setting that is not text. The
	// values are then joined with commas, as in "166,100". Read one with [Values.For].
	PerPlayer bool
	// Prominent puts the setting on the start screen, under the mode. It must be a Preference.
	Prominent bool
	// Modes, if set, lists the only modes that use the setting. The page hides it in the others.
	Modes []string
	// Training marks a setting that changes only the game's [Tensor]. The page leaves it out,
	// and a match that changes it still counts for the best score.
	Training bool
}

// Grid describes a setting whose value is rows of letters, one for each cell.
//
// In the value that Parse returns, the rows are the last lines, top first, and the empty ones
// above them may be left out. Painting keeps any other lines that come before them.
type Grid struct {
	Columns, Rows int
	// Cells are the kinds of cell. The first is the empty one.
	Cells []GridCell

	// Link, if set, returns a web address that shows what a match with these checked settings
	// starts from. LinkLabel names that kind of address, for people.
	Link      func(settings Values) (string, error)
	LinkLabel string
	// Capture, if set, returns the settings for which Link shows a player's present position.
	Capture func(game Game, player int) Values
}

// GridCell is one kind of cell in a Grid.
type GridCell struct {
	Letter rune
	Color  scene.Color
}

// SettingType says what values a setting takes.
type SettingType string

// The types of setting.
const (
	IntSetting    SettingType = "int"
	BoolSetting   SettingType = "bool"
	ChoiceSetting SettingType = "choice"
	TextSetting   SettingType = "text"
	// FileSetting is text that the command line may also give as a path. The
	// game gets the file's content, as UTF-8 with "\n" line ends.
	FileSetting SettingType = "file"
)

// Choice is one value of a ChoiceSetting.
type Choice struct {
	Value string
	Label string
	Help  string
	// Race marks a mode whose best result is the shortest time of a won game, instead of the
	// highest score.
	Race bool
	// Players, for a mode, replaces [Spec.Players] if it is not 0.
	Players int
	// Practice marks a mode for study, which the page offers under Practice.
	Practice bool
}

// Check returns value in its canonical form, or an error that says which values are valid.
func (s Setting) Check(value string) (string, error) {
	if s.PerPlayer && strings.Contains(value, ",") {
		return s.checkEach(strings.Split(value, ","))
	}
	word := strings.TrimSpace(value)
	switch s.Type {
	case IntSetting:
		n, err := strconv.Atoi(word)
		if err != nil || n < s.Min || n > s.Max {
			return "", fmt.Errorf("got %s; use a whole number from %d to %d", textfmt.Quote(value), s.Min, s.Max)
		}
		return strconv.Itoa(n), nil
	case BoolSetting:
		on, err := strconv.ParseBool(word)
		if err != nil {
			return "", fmt.Errorf("got %s; use true or false", textfmt.Quote(value))
		}
		return strconv.FormatBool(on), nil
	case ChoiceSetting:
		_, err := textfmt.Find(s.Name, word, s.Choices, func(c Choice) string { return c.Value })
		return word, err
	case TextSetting, FileSetting:
		if s.Parse == nil {
			return value, nil
		}
		return s.Parse(value)
	}
	return "", fmt.Errorf("unknown setting type %q", s.Type)
}

// checkEach checks the players' values. If they are all the same, it returns just one.
func (s Setting) checkEach(values []string) (_ string, err error) {
	for i := range values {
		if values[i], err = s.Check(values[i]); err != nil {
			return "", err
		}
	}
	if !slices.ContainsFunc(values, func(value string) bool { return value != values[0] }) {
		return values[0], nil
	}
	return strings.Join(values, ","), nil
}

// Values holds settings by name, as text.
type Values map[string]string

// Int returns an IntSetting's value.
func (v Values) Int(name string) int {
	n, _ := strconv.Atoi(v[name])
	return n
}

// For returns one player's value of a PerPlayer setting. The last value in a list also
// serves any further players.
func (v Values) For(name string, player int) string {
	value, rest, more := strings.Cut(v[name], ",")
	for ; more && player > 0; player-- {
		value, rest, more = strings.Cut(rest, ",")
	}
	return value
}

// Bool returns a BoolSetting's value.
func (v Values) Bool(name string) bool { return v[name] == "true" }
