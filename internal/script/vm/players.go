package vm

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
)

// findSeats decides whether PLAYERS and scores are Playfield's. A script for one seat may have both for its own
// purposes, so they are only if it also names a player in a way that would be an error in such a script.
// calledByScript reports whether one of the hooks is the script's own function.
func (p *Program) findSeats(calledByScript func(hook int) bool) {
	seats := p.report.Seats()
	own := func(name string) bool {
		i := slices.IndexFunc(hooks[:], func(h hookSpec) bool { return h.name == name })
		return i >= 0 && calledByScript(i)
	}
	p.seated = seats.Declared && (seats.InCalls || len(slices.DeleteFunc(seats.Hooks, own)) > 0)
	plausible := seats.Literal >= 1 && seats.Literal <= host.MaxPlayers
	switch { // Info.Players is provisional until the top level has run
	case p.seated && plausible:
		p.Info.Players = int(seats.Literal)
	case p.seated:
		p.Info.Players = host.MaxPlayers
	case plausible && seats.Literal > 1:
		p.Info.Hints = append(p.Info.Hints, p.report.AtGlobal(unnamedPlayers, "PLAYERS"))
	}
}

var unnamedPlayers = fault.New("Nothing that reads input names a player, so this game has one seat, whatever PLAYERS is.",
	`To give each player a seat, write held("up", player) or def on_key(key, player):. Otherwise give PLAYERS another name.`)

// declaredPlayers returns the value of PLAYERS in a script that has seats.
func (m *Machine) declaredPlayers() int {
	v := m.in.Main().Get("PLAYERS")
	if v.IsInt() && v.Int64() >= 1 && v.Int64() <= host.MaxPlayers {
		return int(v.Int64())
	}
	cause := "PLAYERS has no value once the top level has run."
	if v.IsSet() {
		cause = "PLAYERS cannot be " + state.Summary(m.in, v) + "."
	}
	m.failAtGlobal("PLAYERS", fault.New(cause, fmt.Sprintf("Give it the number of players, from 1 to %d.", host.MaxPlayers)))
	return 0
}

// learnPlayers takes the number of players from a top level that is being loaded.
func (m *Machine) learnPlayers() {
	if m.program.seated {
		m.program.Info.Players = m.declaredPlayers()
		m.game.Inputs = make([]keys.Input, m.program.Info.Players)
	}
}

// hintAtKeys warns a game for several that gives each player keys of their own, as one with a single seat has to.
func (p *Program) hintAtKeys() {
	uses := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			return !slices.ContainsFunc(p.Layout.Actions, func(a playfield.ActionSpec) bool { return a.Name == name && !a.Spare })
		})
	}
	if p.Info.Players > 1 && (uses("w", "s", "up", "down") || uses("a", "d", "left", "right")) {
		p.Info.Hints = append(p.Info.Hints, p.report.AtGlobal(ownKeys, "PLAYERS"))
	}
}

var ownKeys = fault.New("The game reads both the arrows and W, A, S or D, but every player has the same key names.",
	`Write held("up", player) for all of them. At a shared keyboard, that is W for player 0 and the arrow for player 1.`)

// checkPlayers fails if PLAYERS is no longer what it was when the script was loaded.
func (m *Machine) checkPlayers() {
	if now, loaded := m.declaredPlayers(), m.program.Info.Players; now != loaded {
		m.failAtGlobal("PLAYERS", fault.New(fmt.Sprintf("PLAYERS has changed from %d to %d, but the seats are fixed before the game starts.", loaded, now),
			"Set it once, to a plain number, and use another variable for what changes."))
	}
}

// takesPlayer reports whether a hook's function is called with the player, after its usual values.
func (m *Machine) takesPlayer(v interp.Value, hook int) bool {
	function, ok := v.Object().(*interp.Function)
	return m.program.seated && hooks[hook].perPlayer && ok && function.Params().Accepts(len(hooks[hook].params)+1)
}

// suits reports whether a value is a function with the parameters of a hook.
func (m *Machine) suits(v interp.Value, hook int) bool {
	function, ok := v.Object().(*interp.Function)
	if !ok {
		return false
	}
	params, usual := function.Params(), len(hooks[hook].params)
	if m.takesPlayer(v, hook) {
		return !slices.Contains(params.Names[:min(usual, len(params.Names))], "player")
	}
	return params.Accepts(usual) && !m.needsPlayer(hook)
}

// needsPlayer reports whether a hook must take the player.
func (m *Machine) needsPlayer(hook int) bool {
	return len(m.game.Inputs) > 1 && hooks[hook].perPlayer && hook != observeHook
}

// playerHookFault explains why a value does not suit a hook, if that has to do with players. Otherwise it returns nil.
func (m *Machine) playerHookFault(v interp.Value, hook int) *fault.Fault {
	h := hooks[hook]
	function, ok := v.Object().(*interp.Function)
	switch {
	case !h.perPlayer:
		return nil
	case m.program.seated:
		return fault.HookWithoutPlayer(h.name, h.params, len(m.game.Inputs))
	case ok && slices.Index(function.Params().Names, "player") == len(h.params):
		return fault.UndeclaredPlayers(h.name)
	}
	return nil
}

// callForPlayer calls a hook, with the player if it takes one.
func (m *Machine) callForPlayer(hook, player int, args ...interp.Value) interp.Value {
	if m.takesPlayer(m.engine.hooks[hook], hook) {
		args = append(args, interp.Int(player))
	}
	return m.callHook(hook, args...)
}
