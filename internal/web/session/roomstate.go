package session

import (
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/scene"
)

// State describes the room for the page.
func (r *Room) State() protocol.State {
	m := r.Match
	_, mode := m.Spec.Mode(m.Setup.Settings)
	state := protocol.State{
		Screen: protocol.PlayScreen, Game: m.Spec.Name, Paused: r.Paused(), Rate: m.Spec.TickRate,
		Match: r.id, Mode: mode.Value, Seed: strconv.FormatUint(m.Setup.Seed, 10), Practice: r.Practice,
		CanUndo: r.canUndo(), CanSave: true, BotsOnly: r.botsOnly(), WantsKeys: r.botsOnly(),
		BotOverlay: r.hasOverlay, Waiting: r.stall.notice(),
	}
	for _, seat := range m.Seats {
		state.Players = append(state.Players, seat.Name)
	}
	if r.Ended() {
		state.Ending = endingOf(m, r.env.Conn.view)
	}
	return state
}

// Show sends a state, the picture of shown and the bots' output. shown is the room's own
// match, or a copy of it at an earlier tick.
func (r *Room) Show(state protocol.State, shown *match.Match, timeline *protocol.Timeline) {
	var picture render.Picture = shown
	if r.hasOverlay {
		picture = withOverlays{shown}
	}
	if r.Still {
		picture = still{picture}
	}
	r.env.Conn.Show(state, picture, timeline)
	r.env.bots.sendOutput(r.env.Conn, r.Paused())
}

// ReportUnfinished sends the score of a match that is about to be replaced, so that the
// page can keep a record as it would after Quit.
func (r *Room) ReportUnfinished() {
	if r.Ended() || r.Practice || r.botsOnly() {
		return
	}
	_, mode := r.Match.Spec.Mode(r.Match.Setup.Settings)
	r.env.Conn.Send(protocol.UnfinishedScore{Mode: mode.Value, Score: r.Match.Game.Score(0)})
}

// sendKept passes on what a person's game leaves for the next, whenever that changes.
func (r *Room) sendKept() {
	keeper, keeps := r.Match.Game.(match.Keeper)
	if !keeps || r.botsOnly() || r.Match.Tick == 0 || !r.env.Conn.Present() {
		return
	}
	switch setting, value, err := keeper.Kept(); {
	case err != nil && err.Error() != r.lastKept:
		r.lastKept = err.Error()
		r.env.Conn.Send(protocol.Notice{Text: protocol.ErrorText(err)})
	case err == nil && setting != "" && value != r.lastKept:
		r.lastKept = value
		r.env.Conn.Send(protocol.Kept{Setting: setting, Value: value})
	}
}

func forfeitText(name, reason string) protocol.Text {
	return protocol.Text{ID: protocol.Forfeited, Args: protocol.Args{"name": name, "reason": reason}}
}

// withOverlays is a match whose toggle layers hold what its bots draw, in place of its own.
type withOverlays struct{ *match.Match }

// Stage is always the wide one, so that a bot knows where things are.
func (w withOverlays) Stage(view playfield.View) scene.Stage {
	view.Portrait = false
	return w.Match.Stage(view)
}

func (w withOverlays) Draw(frame *scene.Frame, view playfield.View) {
	view.Debug, view.Portrait = false, false
	w.Match.Draw(frame, view)
	frame.Toggle = frame.Toggle[:0]
	frame.ToggleWithBias = appendOverlays(frame.ToggleWithBias[:0], w.Match)
}

func appendOverlays(layer scene.Layer, m *match.Match) scene.Layer {
	for _, seat := range m.Seats {
		if drawer, ok := seat.Player.(match.OverlayDrawer); ok {
			layer = append(layer, drawer.Overlay()...)
		}
	}
	return layer
}

// still is a picture that is always drawn with reduced motion.
type still struct{ render.Picture }

func (s still) Draw(frame *scene.Frame, view playfield.View) {
	view.ReducedMotion = true
	s.Picture.Draw(frame, view)
}
