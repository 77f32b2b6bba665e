package playtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/scene"
)

const (
	matchTicks      = 1500
	inspectInterval = 7  // ticks between checks of the picture; prime, so as not to keep step with animations
	searchInterval  = 10 // inspections between checks of what a search uses
)

// alwaysDrawnViews is how many of the views are drawn at every check. The others are drawn in
// rotation, one at a time.
const alwaysDrawnViews = 2

// viewsOf returns the views that are always drawn, and then one for each language: those of
// the page, those of the game, and one that no game knows.
func viewsOf(spec *playfield.Spec) []playfield.View {
	languages := []string{"de", "en", "es", "pt", "zh-Hant", "qaa-ZZ"}
	if len(spec.Phrases) > 0 {
		languages = append(languages, spec.Phrases[0]...)
	}
	slices.Sort(languages)
	views := []playfield.View{{}, {Portrait: true, ColorBlind: true}}
	for _, language := range slices.Compact(languages) {
		views = append(views, playfield.View{ReducedMotion: true, Debug: true, Language: language})
	}
	return views
}

// checker runs the conformance checks on one match.
type checker struct {
	spec  *playfield.Spec
	setup playfield.Setup
	tick  int // the current tick, for error messages

	views    []playfield.View
	stages   []stageAssets // one for each of views
	hashes   []string      // by tick
	pictures map[int][]byte
}

func (c *checker) run() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	// The reference match is never drawn or observed. It runs to its end before the others
	// start, so that shared global state shows up as a difference.
	reference := randomMatch(c.spec, c.setup)
	c.hashes = []string{match.Hash(reference.Game)}
	for c.tick = 0; c.tick < matchTicks && reference.Step(); c.tick++ {
		c.hashes = append(c.hashes, match.Hash(reference.Game))
	}
	if err := c.play(false, nil); err != nil {
		return fmt.Errorf("%w; rules must not use globals, the clock, map order or another random generator", err)
	}
	if err := c.restart(); err != nil {
		return err
	}
	var recorder *replay.Recorder
	if err := c.play(true, func(m *match.Match) { recorder = replay.Record(m) }); err != nil {
		return err
	}
	if err := c.replay(recorder.Recording()); err != nil {
		return err
	}
	return errors.Join(c.group(), c.bots())
}

// play repeats the reference match and compares the hashes. If inspect is set, it also
// inspects the game between ticks.
func (c *checker) play(inspect bool, prepare func(*match.Match)) error {
	m := randomMatch(c.spec, c.setup)
	if prepare != nil {
		prepare(m)
	}
	for c.tick = 0; c.tick < len(c.hashes); c.tick++ {
		if c.tick > 0 {
			m.Step()
		}
		if inspect {
			if err := c.inspect(m); err != nil {
				return err
			}
		}
		if match.Hash(m.Game) == c.hashes[c.tick] {
			continue
		}
		if inspect {
			return errors.New("looking at the game changed it; only Step may change a game, never Draw, Stage, Observe or Report")
		}
		return errors.New("the same seed and inputs gave another hash")
	}
	return nil
}

// inspect calls everything that a viewer or a bot may call between ticks, and checks the
// results.
func (c *checker) inspect(m *match.Match) error {
	if c.tick == 0 {
		c.views = viewsOf(c.spec)
		c.pictures = map[int][]byte{}
		for _, view := range c.views {
			assets, err := checkStage(m.Stage(view))
			if err != nil {
				return fmt.Errorf("the stage is invalid: %w", err)
			}
			c.stages = append(c.stages, assets)
		}
	}
	for _, id := range m.AppendSounds(nil) {
		if !c.stages[0].sounds[id] {
			return fmt.Errorf("the sound %q is not one of the stage's", id)
		}
	}
	last := c.tick == len(c.hashes)-1
	if c.tick%inspectInterval != 0 && !last {
		return nil
	}
	c.pictures[c.tick] = picture(m.Game)
	rotating := alwaysDrawnViews + c.tick/inspectInterval%(len(c.views)-alwaysDrawnViews)
	for i, view := range c.views {
		if i >= alwaysDrawnViews && i != rotating && !last {
			continue
		}
		if reporter, ok := m.Game.(playfield.Reporter); ok {
			reporter.Report(view)
		}
		if reporter, ok := m.Game.(playfield.DetailReporter); ok {
			reporter.Details(view)
		}
		var frame scene.Frame
		m.Draw(&frame, view)
		if err := c.stages[i].checkFrame(&frame); err != nil {
			return fmt.Errorf("the frame is invalid: %w", err)
		}
	}
	if !bytes.Equal(picture(m.Game), c.pictures[c.tick]) {
		return errors.New("drawing twice gave two pictures; Draw must change nothing, and use no clock or random generator")
	}
	for player := range m.Seats {
		if err := errors.Join(checkTensors(m.Game, player), checkMeasures(m.Game, player)); err != nil {
			return err
		}
	}
	if c.tick%(searchInterval*inspectInterval) == 0 {
		if err := errors.Join(checkBoards(m.Game, len(m.Seats)), checkReseed(m.Game, len(m.Seats))); err != nil {
			return err
		}
	}
	for _, player := range m.Result().Players {
		if data, err := json.Marshal(player.Observation); err != nil {
			return fmt.Errorf("the observation cannot be written as JSON: %w", err)
		} else if data[0] != '{' {
			return errors.New("the observation is not a JSON object; return a struct or a map")
		}
	}
	return nil
}

func picture(game playfield.Game) []byte {
	var frame scene.Frame
	game.Draw(&frame, playfield.View{})
	return frame.AppendJSON(nil)
}

// replay encodes and decodes the recording, and checks seeks to random ticks.
func (c *checker) replay(recording *replay.Recording) error {
	c.tick = recording.Ticks()
	data, err := recording.Encode()
	if err != nil {
		return err
	}
	recording, err = (replay.Library{Games: []*playfield.Spec{c.spec}}).Decode(string(data))
	if err != nil {
		return err
	}
	timeline, err := recording.Play(context.Background())
	if err != nil {
		return err
	}
	random := playfield.NewRand(c.setup.Seed)
	for range 12 {
		c.tick = random.IntN(timeline.Len()) / inspectInterval * inspectInterval
		if err := timeline.Seek(c.tick); err != nil {
			return err
		}
		if match.Hash(timeline.Game()) != c.hashes[c.tick] || !bytes.Equal(picture(timeline.Game()), c.pictures[c.tick]) {
			return errors.New("seeking in a replay gave another state or picture; a Clone must copy everything and share nothing that changes")
		}
	}
	return nil
}
