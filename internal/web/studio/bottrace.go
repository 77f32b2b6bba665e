package studio

import (
	"errors"
	"slices"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/interpreted"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/scene"
)

// botTraceTimeShare is traceTimeShare for a bot, whose moves are heavier, and which nobody steers.
const botTraceTimeShare = 10

// botSentState is what the page has been told about a bot and its ticks.
type botSentState struct {
	source   bool
	match    *match.Match
	position int
	call     botCall
}

// botCall is one run of the bot's code.
type botCall struct {
	tick   int // -1 for its start
	ending bool
	failed bool
}

// botTrace is what happened in a call.
type botTrace struct {
	call    botCall
	trace   *protocol.Trace // nil in the zero botTrace
	overlay scene.Layer
}

// pastPlayer is a recorded player, with what the bot drew at the time.
type pastPlayer struct {
	match.Player
	overlay scene.Layer
}

// Overlay implements match.OverlayDrawer.
func (p pastPlayer) Overlay() scene.Layer { return p.overlay }

func (s *botScreen) print(tick int, lines []string) {
	s.printed = appendPrinted(s.printed, tick, lines)
}

// printGame passes on what a game that is a script has printed.
func (s *botScreen) printGame(tick int) {
	if game, prints := s.room.Match.Game.(match.Printer); prints {
		s.print(tick, game.Printed())
	}
}

// shownCall returns the call that explains the tick on the screen: the one that failed there, or else the last move.
func (s *botScreen) shownCall() botCall {
	seat, position := s.seat, s.shown().Tick
	switch {
	case !seat.started:
		return botCall{tick: -1, failed: true}
	case s.past != nil:
	case s.failure() != nil && (seat.err != nil || s.room.Match.Err() != nil):
		return botCall{tick: position, failed: true}
	case seat.player.Warning() != nil:
		return botCall{tick: position, ending: true, failed: true}
	}
	return botCall{tick: seat.moveBefore(position)}
}

// trace runs a call again, unless it was the last to be traced.
func (s *botScreen) trace(call botCall) botTrace {
	if s.traced.trace != nil && s.traced.call == call {
		return s.traced
	}
	seat := s.seat
	traced, trace := botTrace{call: call}, new(vm.Trace)
	switch f, _ := errors.AsType[*fault.Fault](s.fault()); {
	case seat.project.fault != nil:
	case call.failed && f != nil && f.Stopped: // it would take as long again, and longer
		trace = &vm.Trace{State: seat.player.Tree(), Printed: seat.player.Printed()}
	case call.tick < 0:
		trace = interpreted.New(seat.project.bot, 0).TraceStart(s.room.Match)
	default:
		player, m := seat.replay(s.room.Recorder, call.tick, call.tick)
		trace = player.Trace(func() {
			if call.ending {
				player.Close(m)
			} else {
				_ = player.Input(m, new(playfield.Input)) // the trace shows how far it got
			}
		})
		traced.overlay = player.Overlay()
	}
	traced.trace = traceMessage(trace)
	s.traced = traced
	return traced
}

// sendTrace sends the source, what was printed, and how the bot chose the move on the screen.
func (s *botScreen) sendTrace() {
	conn, seat := s.env.Conn, s.seat
	if !s.sent.source {
		conn.Send(seat.project.Source())
		s.sent.source = true
	}
	paused := s.room.Paused()
	if len(s.printed) > 0 && (paused || !conn.Congested() && time.Now().After(s.nextPrint)) {
		conn.Send(protocol.ScriptOutput{Lines: s.printed})
		s.printed, s.nextPrint = nil, time.Now().Add(minTraceInterval)
	}
	if !paused && (!seat.traceReady || conn.Congested()) {
		return
	}
	now := botSentState{source: true, match: s.shown(), position: s.shown().Tick, call: s.shownCall()}
	if now == s.sent {
		return
	}
	s.sent = now
	began := time.Now()
	info := protocol.TickInfo{Tick: now.position, Failed: now.call.failed, Trace: s.trace(now.call).trace}
	if now.call.failed && now.call.tick >= 0 && !now.call.ending {
		info.Tick++
	} else {
		info.Held, info.Pressed = actionNames(now.match.Spec, s.inputBefore(now.position))
	}
	conn.Send(info)
	seat.traceReady, seat.traceAt = false, time.Now().Add(max(minTraceInterval, botTraceTimeShare*time.Since(began)))
}

func actionNames(spec *playfield.Spec, in *playfield.Input) (held, pressed []string) {
	for _, action := range in.Presses {
		pressed = append(pressed, spec.Actions[action].Name)
	}
	for i, action := range spec.Actions {
		if in.Held.Has(playfield.Action(i)) && !slices.Contains(pressed, action.Name) {
			held = append(held, action.Name)
		}
	}
	for _, code := range in.Keys {
		held = append(held, keys.NameOf(code))
	}
	return held, pressed
}

// fault returns the error that has stopped the match, or else that of the bot's last update.
func (s *botScreen) fault() error {
	if err := s.failure(); err != nil {
		return err
	}
	return s.seat.player.Warning()
}

func (s *botScreen) studioState() *protocol.StudioState {
	state := &protocol.StudioState{Hints: convert(s.seat.project.bot.Hints, faultMessage), Past: s.past != nil, Replaying: -1}
	state.Fault = botFault(s.fault(), s.failure() == nil)
	return state
}

// botFault returns nil for no error. afterEnd says that the game was over by then.
func botFault(err error, afterEnd bool) *protocol.Fault {
	if err == nil {
		return nil
	}
	message := protocol.Fault{Cause: err.Error()}
	if f, ok := errors.AsType[*fault.Fault](err); ok {
		message = faultMessage(f)
	}
	if afterEnd {
		message.Advice = &protocol.Text{ID: protocol.BotFailedAtEnd}
	}
	return &message
}
