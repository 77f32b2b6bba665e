package contest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/script/source"
)

// Game is what a contest is played on.
type Game struct {
	terms     terms  // all but the ticks
	folder    string // where it lies, if it is one of MLGame's
	extension string // of its recordings
	mode      string // empty if it has none
	race      bool   // its mode is won by time
	// usual holds the settings that go without saying.
	usual map[string]string
	// play plays a match as far as it gets. An error is the game's own failure.
	play func(ctx context.Context, b bout) (match.Result, error)
}

// bout is a match that is ready to start.
type bout struct {
	seed      uint64
	ticks     int
	seats     []seat
	dir       string // empty, for the game to work in
	recording io.Writer
}

type seat struct {
	bot     bots.Bot
	options bots.Options
}

// Own returns a bundled game with a setup, or given its source, a script.
func Own(spec *playfield.Spec, setup playfield.Setup, script *source.Source) Game {
	t := terms{Game: spec.Name, Rules: fmt.Sprint(setup.Rules), Players: spec.PlayersIn(setup), Settings: map[string]string{}}
	if script != nil {
		var h playfield.Hash
		script.Hash(&h)
		t.Rules += fmt.Sprintf("-%016x", h.Sum())
	}
	usual := map[string]string{}
	defaults, _ := spec.Setup(0, nil) // without them, every setting is shown
	for name, value := range setup.Settings {
		if len(value) > 60 || strings.Contains(value, "\n") {
			value = fingerprint([]byte(value))
		}
		if t.Settings[name] = value; setup.Settings[name] == defaults.Settings[name] {
			usual[name] = value
		}
	}
	_, mode := spec.Mode(setup.Settings)
	return Game{terms: t, usual: usual, mode: mode.Value, race: mode.Race && t.Players == 1, extension: ".json", play: func(ctx context.Context, b bout) (match.Result, error) {
		return playOwn(ctx, spec, setup, b)
	}}
}

// fingerprint stands for the content of a file among the settings.
func fingerprint(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("file %x", sum[:8])
}

func playOwn(ctx context.Context, spec *playfield.Spec, setup playfield.Setup, b bout) (match.Result, error) {
	setup.Seed = b.seed
	seats := make([]match.Seat, len(b.seats))
	for i, s := range b.seats {
		seats[i] = s.bot.Seat(ctx, spec, setup, i, s.options)
	}
	m := match.New(spec, setup, seats)
	defer m.Close()
	recorder := replay.Record(m)
	if m.Err() == nil {
		m.Run(ctx, b.ticks)
	}
	if err := m.Check(); err != nil {
		return match.Result{}, err
	}
	data, err := recorder.Recording().Encode()
	if err == nil {
		_, err = b.recording.Write(data)
	}
	return m.Result(), err
}
