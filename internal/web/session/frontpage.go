package session

import (
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/scene"
)

// preparePause comes before each game that a Worker prepares. Preparing one can take a
// second, so a game that the player has already chosen must get its turn first.
const preparePause = 200 * time.Millisecond

// frontPage is the list of games. Every session starts on it, and leaves it at the first
// hello if the command line has chosen what to show.
type frontPage struct {
	env       *Env
	prepared  int  // how many games have made their assets
	preparing bool // a timer is set for the next
}

func (f *frontPage) Handle(event Event) error {
	switch event := event.(type) {
	case protocol.Hello:
		return f.skipIfFixed(event.Stored)
	case protocol.Start:
		return f.env.start(event)
	case protocol.Watch, protocol.Save:
		return errNoMatch
	}
	return nil
}

func (f *frontPage) skipIfFixed(stored playfield.Values) error {
	env := f.env
	switch config := env.Config; {
	case config.OpenMatch != nil:
		m := &matchViewer{env: env}
		env.show(m)
		m.open()
	case config.Viewer != nil:
		source, err := config.Viewer()
		if err != nil {
			return err
		}
		v := newViewer(env, source)
		env.show(v)
		return v.start()
	case config.Studio != nil: // a game's author has no need of its menu
		env.Game = config.Game
		return env.start(protocol.Start{Settings: storedPreferences(config, stored)})
	case config.Game != nil:
		return env.open(config.Game.Name)
	}
	return nil
}

// storedPreferences returns the valid preferences of the only game that a page remembers, and the command line does not set.
func storedPreferences(config *Config, stored playfield.Values) playfield.Values {
	values := playfield.Values{}
	for _, setting := range config.Game.Settings {
		value, isStored := stored[config.Game.Name+"/"+setting.Name]
		_, isPreset := config.Settings[setting.Name]
		if _, err := setting.Check(value); err == nil && setting.Preference && isStored && !isPreset {
			values[setting.Name] = value
		}
	}
	return values
}

func (f *frontPage) Update() {
	conn, games := f.env.Conn, f.env.Config.Games
	conn.Show(protocol.State{Screen: protocol.ArcadeScreen, Paused: true}, nil, nil)
	if !conn.Present() || f.env.Config.viewsOnly() || f.env.Config.NoCovers {
		return
	}
	if inWorker { // a site has its covers as files
		f.prepareNextGame()
		return
	}
	for ; conn.coversSent < len(games); conn.coversSent++ {
		spec := games[conn.coversSent]
		stage, frame := Cover(spec, conn.view)
		conn.Send(protocol.Cover{Game: spec.Name, Stage: conn.encodeStage(stage), Frame: frame})
	}
}

// prepareNextGame has a game make its art and music while the player is choosing.
func (f *frontPage) prepareNextGame() {
	if f.preparing || f.prepared >= len(f.env.Config.Games) {
		return
	}
	f.preparing = true
	f.env.After(preparePause, func() error {
		f.preparing = false
		if f.env.top() == f {
			f.prepared++
			coverOf(f.env.Config.Games[f.prepared-1]).Stage(f.env.Conn.view)
		}
		return nil
	})
}

func (*frontPage) Close() {}

// Cover returns a game's picture for the front page. It follows the view's language and colours.
func Cover(spec *playfield.Spec, view playfield.View) (scene.Stage, *scene.Frame) {
	view.Portrait, view.Debug = false, false
	cover := coverOf(spec)
	stage := cover.Stage(view)
	stage.Sounds, stage.Music = nil, nil
	frame := new(scene.Frame)
	cover.Draw(frame, view)
	return stage, frame
}

// coverOf returns a match with no players, which serves as a game's picture.
func coverOf(spec *playfield.Spec) *match.Match {
	if spec.Cover != nil {
		return &match.Match{Spec: spec, Game: spec.Cover()}
	}
	setup, _ := spec.Setup(0, nil) // the defaults cannot fail
	return match.New(spec, setup, nil)
}
