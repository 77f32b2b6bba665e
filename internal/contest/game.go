package contest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/match/headless"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
)

// Game is what a contest is played on.
type Game struct {
	manifest     manifest        // all but the ticks
	spec         *playfield.Spec // nil for one of MLGame's
	snapshot     *MLGameSnapshot // nil for one of Playfield's
	takesWeights bool            // a file of weights can play it
	extension    string          // of its recordings
	mode         string          // empty if it has none
	race         bool            // its mode is won by time
	// atDefault holds the settings that have their default values, which reports leave out.
	atDefault map[string]string
	// play plays a match as far as it gets. An error is the game's own failure.
	play func(ctx context.Context, job matchJob) (match.Result, error)
}

// matchJob is a match that is ready to start.
type matchJob struct {
	seed       uint64
	ticks      int
	seats      []headless.Bot
	dir        string // an empty folder, the game's working directory
	gameFolder string // of one of MLGame's games: the copy to play
	recording  io.Writer
	output     func(line string) // for what one of MLGame's games prints
	sandbox    *isolate.Sandbox  // for one of MLGame's games, or nil
	gameFiles  string            // a further folder that it shows, or empty
}

// NewGame returns a Playfield game with a setup. The source is nil unless it is a script.
// With no teams, each seat is a side.
func NewGame(spec *playfield.Spec, setup playfield.Setup, script *source.Source, teams []int) (Game, error) {
	m := manifest{Game: spec.Name, Rules: fmt.Sprint(setup.Rules), Settings: map[string]string{}}
	players := spec.PlayersIn(setup)
	if teams == nil {
		teams = slices.Repeat([]int{1}, players)
	}
	m.setTeams(teams)
	if m.Players != players {
		return Game{}, fmt.Errorf("%s has %s with these settings, not %d", spec.Name, textfmt.Count(players, "player"), m.Players)
	}
	if script != nil {
		var h playfield.Hash
		script.Hash(&h)
		m.Rules += fmt.Sprintf("-%016x", h.Sum())
	}
	atDefault := map[string]string{}
	defaults, _ := spec.Setup(0, nil) // without them, every setting is shown
	for name, value := range setup.Settings {
		if len(value) > 60 || strings.Contains(value, "\n") {
			value = fingerprint([]byte(value))
		}
		m.Settings[name] = value
		if setup.Settings[name] == defaults.Settings[name] {
			atDefault[name] = value
		}
	}
	_, mode := spec.Mode(setup.Settings)
	game := Game{manifest: m, spec: spec, atDefault: atDefault, mode: mode.Value, race: mode.Race && m.Players == 1, extension: ".json"}
	if script == nil {
		_, game.takesWeights = spec.New(setup).(playfield.Afterstates)
	}
	game.play = func(ctx context.Context, job matchJob) (match.Result, error) {
		return playOwnGame(ctx, spec, setup, job)
	}
	return game, nil
}

// fingerprint returns what the manifest holds in place of a setting's file.
func fingerprint(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("file %x", sum[:8])
}

func playOwnGame(ctx context.Context, spec *playfield.Spec, setup playfield.Setup, job matchJob) (match.Result, error) {
	setup.Seed = job.seed
	outcome, err := headless.Play(ctx, headless.Job{Spec: spec, Setup: setup, Bots: job.seats, MaxTicks: job.ticks, Record: true})
	if err != nil {
		return match.Result{}, err
	}
	data, err := outcome.Recording.Encode()
	if err == nil {
		_, err = job.recording.Write(data)
	}
	return outcome.Result, err
}

// Name returns the game's name.
func (g Game) Name() string { return g.manifest.Game }

// Rules identifies the version of the game's rules, or of its code.
func (g Game) Rules() string { return g.manifest.Rules }

// Sides returns how many bots play a match.
func (g Game) Sides() int { return len(g.teamSizes()) }

// Seats returns how many players a match has. In a team, one bot has several seats.
func (g Game) Seats() int { return g.manifest.Players }

// SideOf returns the side that has a seat. Both count from 0.
func (g Game) SideOf(seat int) (side int) {
	for sizes := g.teamSizes(); seat >= sizes[side]; side++ {
		seat -= sizes[side]
	}
	return side
}

func (g Game) teamSizes() []int {
	if g.manifest.Teams != nil {
		return g.manifest.Teams
	}
	return slices.Repeat([]int{1}, g.manifest.Players)
}

func (g Game) pairing(seed uint64, sides lineup) pairing {
	p := pairing{seed: seed, sides: sides}
	for side, size := range g.teamSizes() {
		p.seats = append(p.seats, slices.Repeat(sides[side:side+1], size)...)
	}
	return p
}

// ChangedSettings returns NAME=VALUE for each setting that is not at its default, in order of name.
func (g Game) ChangedSettings() (changed []string) {
	for _, name := range slices.Sorted(maps.Keys(g.manifest.Settings)) {
		if value := g.manifest.Settings[name]; value != g.atDefault[name] {
			changed = append(changed, name+"="+value)
		}
	}
	return changed
}
