package session

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/scene"
)

func viewOf(v protocol.View) playfield.View {
	return playfield.View{Language: v.Language, ColorBlind: v.ColorBlind, ReducedMotion: v.ReducedMotion, Portrait: v.Portrait, Debug: v.Debug}
}

// viewpoint is a match as one page sees and hears it.
type viewpoint struct {
	*match.Match
	player int
	shared bool
	names  [len(playfield.View{}.Names)]string
	// overlays fills the toggle layers with what the bots draw, in place of the game's own.
	overlays bool
	still    bool // see Room.Still
}

// seenFrom returns the room's match, or a copy of it, for a page whose people have the given seats.
func (r *Room) seenFrom(env *Env, own []int, shown *match.Match) viewpoint {
	v := viewpoint{Match: shown, shared: len(own) != 1 && len(r.plans) > 1, overlays: r.hasOverlay && env == r.env, still: r.Still}
	if len(own) == 1 {
		v.player = own[0]
	}
	for seat := range min(len(r.plans), len(v.names)) {
		v.names[seat] = r.plans[seat].nameIn(shown.Spec, env.Conn.view.Language)
	}
	return v
}

// nameIn returns the seat's name in a language.
func (p seatPlan) nameIn(spec *playfield.Spec, language string) string {
	if p.difficulty {
		return spec.Phrases.In(language, p.name)
	}
	return p.name
}

// adjust returns the page's view with the viewpoint's own options.
func (v viewpoint) adjust(view playfield.View) playfield.View {
	view.Player, view.Shared, view.Names = v.player, v.shared, v.names
	view.ReducedMotion = view.ReducedMotion || v.still
	if v.overlays { // always the same layout, so that a bot knows where things are
		view.Debug, view.Portrait, view.Player, view.Shared = false, false, 0, false
	}
	return view
}

func (v viewpoint) Stage(view playfield.View) scene.Stage { return v.Match.Stage(v.adjust(view)) }

func (v viewpoint) Draw(frame *scene.Frame, view playfield.View) {
	v.Match.Draw(frame, v.adjust(view))
	if v.overlays {
		frame.Toggle = frame.Toggle[:0]
		frame.ToggleWithBias = appendOverlays(frame.ToggleWithBias[:0], v.Match)
	}
}

func (v viewpoint) AppendSounds(ids []string) []string {
	if sounder, ok := v.Game.(playfield.ViewSounder); ok {
		return sounder.AppendViewSounds(ids, v.adjust(playfield.View{}))
	}
	return v.Match.AppendSounds(ids)
}

func appendOverlays(layer scene.Layer, m *match.Match) scene.Layer {
	for _, seat := range m.Seats {
		if drawer, ok := seat.Player.(match.OverlayDrawer); ok {
			layer = append(layer, drawer.Overlay()...)
		}
	}
	return layer
}
