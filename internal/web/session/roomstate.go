package session

import (
	"cmp"
	"strconv"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
)

// State describes the room for its own page.
func (r *Room) State() protocol.State { return r.stateFor(r.env, r.own) }

// stateFor describes the room for a page whose people have the given seats.
func (r *Room) stateFor(env *Env, own []int) protocol.State {
	m := r.Match
	_, mode := m.Spec.Mode(m.Setup.Settings)
	state := protocol.State{
		Screen: protocol.PlayScreen, Game: m.Spec.Name, Paused: r.Paused(), Rate: m.Spec.TickRate,
		Match: r.id, Mode: mode.Value, Seed: strconv.FormatUint(m.Setup.Seed, 10), Practice: r.Practice,
		CanUndo: r.canUndo(), CanSave: true, BotsOnly: r.botsOnly(), WantsKeys: r.botsOnly(),
		Own: own, People: len(r.people), CountIn: r.countIn.beats,
		BotOverlay: r.hasOverlay && env == r.env, Waiting: r.stall.notice(),
	}
	for i, seat := range m.Seats {
		state.Players = append(state.Players, cmp.Or(r.plans[i].nameIn(m.Spec, env.Conn.view.Language), seat.Name))
	}
	if r.Ended() {
		state.Ending = endingOf(m, r.seenFrom(env, own, m).adjust(env.Conn.view))
	}
	return state
}

// Show sends a state, the picture of shown and the bots' output. shown is the room's own
// match, or a copy of it at an earlier tick.
func (r *Room) Show(state protocol.State, shown *match.Match, timeline *protocol.Timeline) {
	r.env.Conn.Show(state, r.seenFrom(r.env, r.own, shown), timeline)
	r.env.bots.sendOutput(r.env.Conn, r.Paused())
}

// ReportUnfinished sends the score of a match that is about to be replaced, so that the
// page can keep a record as it would after Quit.
func (r *Room) ReportUnfinished() {
	if r.Ended() || r.Practice || len(r.own) != 1 {
		return
	}
	_, mode := r.Match.Spec.Mode(r.Match.Setup.Settings)
	r.env.Conn.Send(protocol.UnfinishedScore{Mode: mode.Value, Score: r.Match.Game.Score(r.own[0])})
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
	switch reason {
	case errGaveUp.Error():
		return protocol.Text{ID: protocol.GaveUp, Args: protocol.Args{"name": name}}
	case errStayedAway.Error():
		return protocol.Text{ID: protocol.StayedAway, Args: protocol.Args{"name": name}}
	}
	return protocol.Text{ID: protocol.Forfeited, Args: protocol.Args{"name": name, "reason": reason}}
}
