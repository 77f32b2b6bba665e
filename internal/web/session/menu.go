package session

import (
	"cmp"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/web/protocol"
)

var errNoMatch = protocol.Text{ID: protocol.NoMatch}

// menu is a game's start screen.
type menu struct {
	env   *Env
	spec  *playfield.Spec // nil after a crash, when none of the game's code is run
	demo  *demo           // nil until the page asks for it
	cover *match.Match    // nil until it is needed, since making one may take long
}

func newMenu(env *Env, spec *playfield.Spec) *menu { return &menu{env: env, spec: spec} }

func (m *menu) Handle(event Event) error {
	switch event := event.(type) {
	case protocol.Start:
		return m.env.start(event)
	case protocol.Watch, protocol.Save:
		return errNoMatch
	case protocol.Demo:
		m.requestDemo(event)
	case protocol.CheckSetting:
		if m.env.Game != nil {
			return m.env.checkSetting(event)
		}
	case protocol.GetLink:
		if m.env.Game != nil {
			return m.env.sendSetupLink(event)
		}
	case Change:
		if game := m.env.Config.Game; game != nil && game != m.env.Game { // a script was saved
			m.env.Game, m.spec, m.cover = game, game, nil
		}
		if studio := m.env.Config.Studio; studio != nil { // the page's editor is open beside the menu
			m.env.Conn.Send(studio.Source())
		}
		if m.demo != nil {
			m.demo.reset(m.spec, m.demo.mode)
		}
	}
	return nil
}

func (m *menu) requestDemo(request protocol.Demo) {
	if m.spec == nil {
		return
	}
	if m.demo == nil {
		m.demo = &demo{env: m.env}
	}
	// A request may have been meant for the game that was open before.
	_, mode := m.spec.Mode(playfield.Values{"mode": request.Mode})
	if m.demo.spec == nil || mode.Value != m.demo.mode {
		m.demo.reset(m.spec, mode.Value)
	}
	m.demo.setPaused(request.Paused)
}

func (m *menu) Update() {
	config, game := m.env.Config, m.env.Game
	state := protocol.State{Screen: protocol.ArcadeScreen, Paused: true} // after a crash with no game open
	if game != nil {
		state.Screen, state.Game = protocol.MenuScreen, game.Name
		state.Practice = config.Seed != nil || customised(game, config.Settings)
	}
	if m.spec != nil && config.Studio != nil {
		state.Fault = protocol.FaultOf(cmp.Or(config.Studio.Err(), m.coverMatch().Check()))
	}
	m.env.Conn.Show(state, m.picture(), nil)
	if m.demo != nil {
		m.demo.schedule()
	}
}

// picture returns the demonstration, or the game's cover where that cannot or should not move.
func (m *menu) picture() render.Picture {
	if m.demo == nil || !m.env.Conn.Present() {
		return nil
	}
	if picture := m.demo.picture(); picture != nil {
		return picture
	}
	return silent{m.coverMatch()}
}

func (m *menu) coverMatch() *match.Match {
	if m.cover == nil {
		m.cover = coverOf(m.spec)
	}
	return m.cover
}

func (m *menu) Close() {
	if m.demo != nil {
		m.demo.setPaused(true)
	}
}
