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
	cover render.Picture // nil after a crash
}

func newMenu(env *Env, spec *playfield.Spec) *menu { return &menu{env: env, cover: coverOf(spec)} }

func (m *menu) Handle(event Event) error {
	switch event := event.(type) {
	case protocol.Start:
		return m.env.start(event)
	case protocol.Watch, protocol.Save:
		return errNoMatch
	case Change:
		if game := m.env.Config.Game; game != nil && game != m.env.Game { // a script was saved
			m.env.Game, m.cover = game, coverOf(game)
		}
		if studio := m.env.Config.Studio; studio != nil { // the page's editor is open beside the menu
			m.env.Conn.Send(studio.Source())
		}
	}
	return nil
}

func (m *menu) Update() {
	config, game := m.env.Config, m.env.Game
	state := protocol.State{Screen: protocol.ArcadeScreen, Paused: true} // after a crash with no game open
	if game != nil {
		state.Screen, state.Game = protocol.MenuScreen, game.Name
		state.Practice = config.Seed != nil || customised(game, config.Settings)
	}
	if cover, ok := m.cover.(*match.Match); ok && config.Studio != nil {
		state.Fault = protocol.FaultOf(cmp.Or(config.Studio.Err(), cover.Check()))
	}
	m.env.Conn.Show(state, m.cover, nil)
}

func (*menu) Close() {}
