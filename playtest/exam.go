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
	examTicks = 1500
	lookEvery = 7 // ticks between looks at the picture; prime, to meet every phase
)

// usualViews is how many views are drawn at each look. The others take turns.
const usualViews = 2

// viewsOf returns the usual views, and one for each language: the page's, the
// game's own, and one that no game knows.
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

// exam is one match under examination.
type exam struct {
	spec  *playfield.Spec
	setup playfield.Setup
	tick  int // where a fault was found

	views    []playfield.View
	stages   []stageFacts // one for each of views
	hashes   []string     // by tick
	pictures map[int][]byte
}

func (e *exam) run() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	// The twin runs unwatched, and first, so that the two are not in step.
	twin := randomMatch(e.spec, e.setup)
	e.hashes = []string{match.Hash(twin.Game)}
	for e.tick = 0; e.tick < examTicks && twin.Step(); e.tick++ {
		e.hashes = append(e.hashes, match.Hash(twin.Game))
	}
	if err := e.play(false, nil); err != nil {
		return fmt.Errorf("%w; rules must not use globals, the clock, map order or another random generator", err)
	}
	if err := e.restart(); err != nil {
		return err
	}
	var recorder *replay.Recorder
	if err := e.play(true, func(m *match.Match) { recorder = replay.Record(m) }); err != nil {
		return err
	}
	return e.replay(recorder.Recording())
}

// play plays the twin's match again and compares the hashes.
func (e *exam) play(look bool, prepare func(*match.Match)) error {
	m := randomMatch(e.spec, e.setup)
	if prepare != nil {
		prepare(m)
	}
	for e.tick = 0; e.tick < len(e.hashes); e.tick++ {
		if e.tick > 0 {
			m.Step()
		}
		if look {
			if err := e.look(m); err != nil {
				return err
			}
		}
		if match.Hash(m.Game) == e.hashes[e.tick] {
			continue
		}
		if look {
			return errors.New("looking at the game changed it; only Step may change a game, never Draw, Stage, Observe or Report")
		}
		return errors.New("the same seed and inputs gave another hash")
	}
	return nil
}

// look does all that a viewer or a bot may do between ticks.
func (e *exam) look(m *match.Match) error {
	if e.tick == 0 {
		e.views, e.pictures = viewsOf(e.spec), map[int][]byte{}
		for _, view := range e.views {
			facts, err := checkStage(m.Stage(view))
			if err != nil {
				return fmt.Errorf("the stage is invalid: %w", err)
			}
			e.stages = append(e.stages, facts)
		}
	}
	for _, id := range m.AppendSounds(nil) {
		if !e.stages[0].sounds[id] {
			return fmt.Errorf("the sound %q is not one of the stage's", id)
		}
	}
	last := e.tick == len(e.hashes)-1
	if e.tick%lookEvery != 0 && !last {
		return nil
	}
	e.pictures[e.tick] = picture(m.Game)
	turn := usualViews + e.tick/lookEvery%(len(e.views)-usualViews)
	for i, view := range e.views {
		if i >= usualViews && i != turn && !last {
			continue
		}
		if reporter, ok := m.Game.(playfield.Reporter); ok {
			reporter.Report(view)
		}
		var frame scene.Frame
		m.Draw(&frame, view)
		if err := e.stages[i].checkFrame(&frame); err != nil {
			return fmt.Errorf("the frame is invalid: %w", err)
		}
	}
	if !bytes.Equal(picture(m.Game), e.pictures[e.tick]) {
		return errors.New("drawing twice gave two pictures; Draw must change nothing, and use no clock or random generator")
	}
	for player := range m.Seats {
		if err := checkTensors(m.Game, player); err != nil {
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

// replay saves and reopens the recording, and jumps about in it.
func (e *exam) replay(recording *replay.Recording) error {
	e.tick = recording.Ticks()
	data, err := recording.Encode()
	if err != nil {
		return err
	}
	if recording, err = (replay.Library{Games: []*playfield.Spec{e.spec}}).Decode(string(data)); err != nil {
		return err
	}
	timeline, err := recording.Play(context.Background())
	if err != nil {
		return err
	}
	random := playfield.NewRand(e.setup.Seed)
	for range 12 {
		e.tick = random.IntN(timeline.Len()) / lookEvery * lookEvery
		if err := timeline.Seek(e.tick); err != nil {
			return err
		}
		if match.Hash(timeline.Game()) != e.hashes[e.tick] || !bytes.Equal(picture(timeline.Game()), e.pictures[e.tick]) {
			return errors.New("seeking in a replay gave another state or picture; a Clone must copy everything and share nothing that changes")
		}
	}
	return nil
}
