package session

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/web/protocol"
)

func viewOf(v protocol.View) playfield.View {
	return playfield.View{Language: v.Language, ColorBlind: v.ColorBlind, ReducedMotion: v.ReducedMotion, Portrait: v.Portrait, Debug: v.Debug}
}
