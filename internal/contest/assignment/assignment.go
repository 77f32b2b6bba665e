// Package assignment says what a contest plays and how it is graded. An Assignment comes
// from a TOML file or from the command line, and Resolve turns it into a contest's stages.
// docs/assignments.md describes the file.
package assignment

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

const maxFileSize = 1 << 20

// Assignment is plain data. A field that is nil has not been given.
type Assignment struct {
	Title string `toml:"title"`
	// Game is a game's name, a script, or the folder of one of MLGame's games.
	Game       string    `toml:"game"`
	BotTimeout *Duration `toml:"bot_timeout"`
	TimeBank   *Duration `toml:"time_bank"`
	Knockout   int       `toml:"knockout"`
	// Stage holds what the stages share. With no Stages, it is the only one.
	Stage
	Stages []Stage `toml:"stage"`

	// Folder is the file's, from which its paths start. It is empty for the command line.
	Folder string `toml:"-"`
	// Confined refuses any file outside Folder, for an assignment that was written on another machine.
	Confined bool `toml:"-"`
	// ClassList is the path of that file, if any, so that it is not taken for one of the game's.
	ClassList string `toml:"-"`
}

// Stage is one setup to play, or with Each, several.
type Stage struct {
	Name      string            `toml:"name"`
	Settings  map[string]Scalar `toml:"settings"`
	Each      map[string]List   `toml:"each"`
	Seeds     *int              `toml:"seeds"`
	FirstSeed *uint64           `toml:"first_seed"`
	Ticks     *int              `toml:"ticks"`
	Players   *int              `toml:"players"`
	Teams     []int             `toml:"teams"`
	Swiss     *int              `toml:"swiss"`
	Metric    List              `toml:"metric"`
	Weight    *float64          `toml:"weight"`
	Pass      List              `toml:"pass"`
	Beat      List              `toml:"beat"`
}

// AllStages returns what the stages share, and then each of them, for changing.
func (a *Assignment) AllStages() []*Stage {
	all := []*Stage{&a.Stage}
	for i := range a.Stages {
		all = append(all, &a.Stages[i])
	}
	return all
}

// Scalar is a TOML string, number or boolean, as the text that the command line would take.
type Scalar string

// UnmarshalTOML implements toml.Unmarshaler.
func (s *Scalar) UnmarshalTOML(value any) error {
	switch v := value.(type) {
	case string, int64, bool:
		*s = Scalar(fmt.Sprint(v))
	case float64:
		*s = Scalar(strconv.FormatFloat(v, 'f', -1, 64))
	default:
		return errors.New("write one text, number, true or false here; to play several values, list them under each")
	}
	return nil
}

// Duration is a text such as "500ms", or a number of seconds.
type Duration time.Duration

// UnmarshalTOML implements toml.Unmarshaler.
func (d *Duration) UnmarshalTOML(value any) error {
	parsed, err := textfmt.ParseDuration(fmt.Sprint(value))
	*d = Duration(parsed)
	return err
}

// List is a TOML array of scalars, or a single one.
type List []string

// UnmarshalTOML implements toml.Unmarshaler.
func (l *List) UnmarshalTOML(value any) error {
	items, isArray := value.([]any)
	if !isArray {
		items = []any{value}
	}
	*l = List{}
	for _, item := range items {
		var s Scalar
		if s.UnmarshalTOML(item) != nil {
			return errors.New("write a text or a number here, or a list of them")
		}
		*l = append(*l, string(s))
	}
	return nil
}

// IsFile reports whether a path has the extension of an assignment.
func IsFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// Read reads an assignment file. Errors name it.
func Read(path string) (*Assignment, error) {
	text, err := files.ReadText(path, maxFileSize)
	if err != nil {
		return nil, err
	}
	a, err := Parse(text)
	if err != nil {
		return nil, files.Explain(path, err)
	}
	a.Folder = filepath.Dir(path)
	if a.Title == "" {
		a.Title = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	return a, nil
}

var (
	stageKeys = []string{"name", "settings", "each", "seeds", "first_seed", "ticks", "players", "teams", "swiss", "metric", "weight", "pass", "beat"}
	topKeys   = append([]string{"title", "game", "bot_timeout", "time_bank", "knockout", "stage"}, stageKeys...)
)

// Parse reads an assignment's text. It refuses a key that it does not know, since a misspelt
// pass mark would change every grade.
func Parse(text string) (*Assignment, error) {
	var a Assignment
	meta, err := toml.Decode(text, &a)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	for _, key := range meta.Keys() {
		known, name := topKeys, key[0]
		if len(key) > 1 && key[0] == "stage" {
			known, name = stageKeys, key[1]
		}
		if _, err := textfmt.Find("key", name, known, func(s string) string { return s }); err != nil {
			return nil, fmt.Errorf("%s: %w", textfmt.Printable(key.String()), err)
		}
	}
	if a.Game == "" {
		return nil, errors.New(`it names no game; add a line such as game = "NAME" above the first [table]`)
	}
	return &a, nil
}
