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
	"github.com/playfield/playfield/internal/script/source"
)

// Game is what a contest is played on.
type Game struct {
	manifest  manifest // all but the ticks
	folder    string   // its folder, if it is one of MLGame's
	extension string   // of its recordings
	mode      string   // empty if it has none
	race      bool     // its mode is won by time
	// atDefault holds the settings that have their default values, which reports leave out.
	atDefault map[string]string
	// play plays a match as far as it gets. An error is the game's own failure.
	play func(ctx context.Context, job matchJob) (match.Result, error)
}

// matchJob is a match that is ready to start.
type matchJob struct {
	seed      uint64
	ticks     int
	seats     []headless.Bot
	dir       string // an empty folder, the game's working directory
	recording io.Writer
}

// NewGame returns a Playfield game with a setup. The source is nil unless it is a script.
func NewGame(spec *playfield.Spec, setup playfield.Setup, script *source.Source) Game {
	m := manifest{Game: spec.Name, Rules: fmt.Sprint(setup.Rules), Players: spec.PlayersIn(setup), Settings: map[string]string{}}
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
	return Game{manifest: m, atDefault: atDefault, mode: mode.Value, race: mode.Race && m.Players == 1, extension: ".json", play: func(ctx context.Context, job matchJob) (match.Result, error) {
		return playMatch(ctx, spec, setup, job)
	}}
}

// fingerprint returns what the manifest holds in place of a setting's file.
func fingerprint(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("file %x", sum[:8])
}

func playMatch(ctx context.Context, spec *playfield.Spec, setup playfield.Setup, job matchJob) (match.Result, error) {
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

// ChangedSettings returns NAME=VALUE for each setting that is not at its default, in order of name.
func (g Game) ChangedSettings() (changed []string) {
	for _, name := range slices.Sorted(maps.Keys(g.manifest.Settings)) {
		if value := g.manifest.Settings[name]; value != g.atDefault[name] {
			changed = append(changed, name+"="+value)
		}
	}
	return changed
}
