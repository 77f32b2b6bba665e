package match

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// Stage returns the game's stage.
func (m *Match) Stage(view playfield.View) scene.Stage { return m.Game.Stage(view) }

// Draw fills an empty frame with the game's picture, numbered by its tick.
func (m *Match) Draw(frame *scene.Frame, view playfield.View) {
	m.Game.Draw(frame, view)
	frame.Number = m.Tick
}

// AppendSounds appends the sounds that the last tick set off.
func (m *Match) AppendSounds(ids []string) []string {
	if sounder, ok := m.Game.(playfield.Sounder); ok {
		return sounder.AppendSounds(ids)
	}
	return ids
}
