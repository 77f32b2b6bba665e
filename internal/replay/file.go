package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
)

const (
	formatName    = "playfield-recording"
	formatVersion = 3
	// A recording is written in the lowest version that can hold it, so that older releases can read it.
	scriptlessVersion = 1
	starlarkVersion   = 2
)

// file is a recording's JSON, which docs/formats.md describes.
type file struct {
	Format   string           `json:"format"`
	Version  int              `json:"version"`
	Game     string           `json:"game"`
	Rules    int              `json:"rules"`
	Seed     uint64           `json:"seed,string"` // as text, which no JSON tool rounds
	Settings playfield.Values `json:"settings"`
	Source   match.Source     `json:"script,omitempty"`
	Players  []filePlayer     `json:"players"`
	Checks   []Check          `json:"checks"`
	Checksum string           `json:"checksum"`
}

type filePlayer struct {
	Name   string   `json:"name"`
	Error  string   `json:"error,omitempty"`
	Inputs []string `json:"inputs"`
}

// checksum covers the values, not the JSON text, so it survives a change of line
// endings or indentation. It detects accidental damage, not deliberate tampering.
func (f *file) checksum() string {
	var h playfield.Hash
	h.Text(f.Game)
	h.Int(f.Version, f.Rules, len(f.Settings), len(f.Players), len(f.Checks))
	h.Uint64(f.Seed)
	for _, name := range slices.Sorted(maps.Keys(f.Settings)) {
		h.Text(name)
		h.Text(f.Settings[name])
	}
	for _, player := range f.Players {
		h.Text(player.Name)
		h.Text(player.Error)
		h.Int(len(player.Inputs))
		for _, line := range player.Inputs {
			h.Text(line)
		}
	}
	for _, check := range f.Checks {
		h.Int(check.Tick)
		h.Text(check.Hash)
	}
	if f.Source != nil {
		f.Source.Hash(&h)
	}
	return fmt.Sprintf("%016x", h.Sum())
}

func (r *Recording) version() int {
	if source, ok := r.Source.(interface{ Extended() bool }); ok && source.Extended() || r.Spec.Events {
		return formatVersion
	}
	if r.Source != nil {
		return starlarkVersion
	}
	return scriptlessVersion
}

// Encode returns the content of the recording's file.
func (r *Recording) Encode() ([]byte, error) {
	// JSON would replace invalid UTF-8 after the checksum had been taken.
	valid := func(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
	f := file{
		Format: formatName, Version: r.version(), Game: r.Spec.Name, Rules: r.Setup.Rules,
		Seed: r.Setup.Seed, Settings: playfield.Values{}, Source: r.Source, Checks: r.Checks,
	}
	for name, value := range r.Setup.Settings {
		f.Settings[name] = valid(value)
	}
	for _, p := range r.Players {
		f.Players = append(f.Players, filePlayer{Name: valid(p.Name), Error: valid(p.Error), Inputs: formatTrack(r.Spec, p.Track)})
	}
	f.Checksum = f.checksum()
	data, err := json.MarshalIndent(f, "", " ")
	if len(data) >= MaxSize {
		return nil, newError(TooLarge, files.Size(MaxSize))
	}
	return append(data, '\n'), err
}

// Resembles reports whether text appears to be a recording, even a damaged one.
func Resembles(text string) bool {
	for after := range strings.SplitSeq(text, `"format"`) {
		if value, isKey := strings.CutPrefix(strings.TrimSpace(after), ":"); isKey && strings.HasPrefix(strings.TrimSpace(value), `"`+formatName) {
			return true
		}
	}
	return false
}

// Library is where a recording finds its game.
type Library struct {
	Games []*playfield.Spec
	// NewSource returns a pointer to decode a recording's script into. If it is nil,
	// recordings of scripts are refused.
	NewSource func() match.Source
}

// Load reads the recording in a file. Errors name the file.
func (l Library) Load(path string) (*Recording, error) {
	text, err := files.ReadText(path, MaxSize)
	if err != nil {
		return nil, err
	}
	recording, err := l.Decode(text)
	return recording, files.Explain(path, err)
}

// Decode reads a recording of one of the games, or of the script that it holds.
// It does not play it. Every error is an *Error.
func (l Library) Decode(text string) (*Recording, error) {
	f, err := l.decodeFile(text)
	if err != nil {
		return nil, err
	}
	spec, err := f.game(l.Games)
	if err != nil {
		return nil, err
	}
	if f.Rules > spec.Rules {
		return nil, newError(NewerRules, f.Rules, spec.Name, spec.Rules)
	}
	recording, err := f.recording(spec)
	if err != nil {
		return nil, newError(Damaged, err)
	}
	return recording, nil
}

func (f *file) game(games []*playfield.Spec) (*playfield.Spec, error) {
	if f.Source == nil {
		spec, err := match.FindGame(games, f.Game)
		if err != nil {
			return nil, newError(UnknownGame, f.Game, err)
		}
		return spec, nil
	}
	spec, err := f.Source.Load()
	if err != nil {
		return nil, newError(Damaged, err)
	}
	return spec, nil
}

func (l Library) decodeFile(text string) (*file, error) {
	if !Resembles(text) {
		return nil, ErrNotRecording
	}
	// A newer version may give any other field another type, so check the version first.
	var head struct {
		Version int
		Script  *struct{} // only whether there is one
	}
	err := json.NewDecoder(strings.NewReader(strings.TrimSpace(text))).Decode(&head)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, newError(Truncated)
	}
	if head.Version > formatVersion {
		return nil, newError(NewerFormat, head.Version, formatVersion)
	}
	if err := checkCounts(text); err != nil {
		return nil, err
	}
	var f file
	if head.Script != nil {
		if l.NewSource == nil {
			return nil, ErrNoScripts
		}
		f.Source = l.NewSource()
	}
	if err := json.Unmarshal([]byte(text), &f); err != nil {
		return nil, newError(Malformed, files.ExplainJSON(text, 1, err))
	}
	if f.Format != formatName || f.Checksum != f.checksum() {
		return nil, newError(Altered)
	}
	return &f, nil
}

func (f *file) recording(spec *playfield.Spec) (*Recording, error) {
	setup, err := spec.Setup(f.Seed, f.Settings)
	if err != nil {
		return nil, err
	}
	setup.Rules = f.Rules
	switch {
	case f.Rules < 1 || f.Version < 1:
		return nil, errors.New("versions start at 1")
	case len(f.Players) != spec.PlayersIn(setup):
		return nil, fmt.Errorf("it has %d players, but the game has %d", len(f.Players), spec.PlayersIn(setup))
	case len(f.Checks) == 0:
		return nil, errors.New("it has no state hashes")
	case f.Checks[0].Tick < 0 || !slices.IsSortedFunc(f.Checks, func(a, b Check) int { return a.Tick - b.Tick }):
		return nil, errors.New("its state hashes are out of order")
	}
	recording := &Recording{Spec: spec, Setup: setup, Source: f.Source, Checks: f.Checks}
	for i, p := range f.Players {
		track, err := parseTrack(spec, p.Inputs)
		if err == nil && track.Ticks() != recording.Ticks() {
			err = fmt.Errorf("the inputs cover %d ticks of %d", track.Ticks(), recording.Ticks())
		}
		if err != nil {
			return nil, fmt.Errorf("player %d: %w", i+1, err)
		}
		recording.Players = append(recording.Players, Player{Name: p.Name, Error: p.Error, Track: track})
	}
	return recording, nil
}
