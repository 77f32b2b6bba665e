package studio

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/inspect"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/web/protocol"
)

const (
	maxPrintedLines = 300
	// While the game runs, a tick is traced at most once in minTraceInterval, and tracing
	// takes at most one part in traceTimeShare of the time.
	minTraceInterval = 200 * time.Millisecond
	traceTimeShare   = 40
)

// sentState is what the page has been told about the script and its ticks.
type sentState struct {
	source     *script.Script
	traced     tickID
	nextTrace  time.Time
	drawPrints tickID // the last tick whose draw has had its printing passed on
}

// tickID tells one tick on the screen from another.
type tickID struct {
	match  *match.Match
	game   script.Debugger
	tick   int
	failed bool
}

func idOf(m *match.Match) tickID {
	return tickID{match: m, game: debugger(m), tick: m.Tick, failed: m.Err() != nil}
}

// forwardPrints passes on what the match's last tick printed.
func (s *screen) forwardPrints() {
	m := s.room.Match
	game, tick := debugger(m), m.Tick
	if m.Err() != nil && game.Started() { // a tick that failed is not counted
		tick++
	}
	s.print(tick, game.Printed())
}

func (s *screen) print(tick int, lines []string) {
	for _, line := range lines {
		s.env.Log(line)
	}
	s.printed = appendPrinted(s.printed, s.earlier.Ticks()+tick, lines)
}

// discardLaterPrints takes out of the log what was printed after the tick on the screen, also by a tick that failed.
func (s *screen) discardLaterPrints() {
	if s.past == nil && s.room.Match.Err() == nil {
		return
	}
	from := s.earlier.Ticks() + s.shown().Tick + 1
	s.printed = slices.DeleteFunc(s.printed, func(line protocol.PrintedLine) bool { return line.Tick >= from })
	s.env.Conn.Send(protocol.ScriptOutput{ClearFrom: from})
}

func appendPrinted(printed []protocol.PrintedLine, tick int, lines []string) []protocol.PrintedLine {
	for _, line := range lines {
		printed = append(printed, protocol.PrintedLine{Tick: tick, Text: line})
	}
	return printed[max(len(printed)-maxPrintedLines, 0):]
}

// sendTrace sends the source, what was printed, and what happened on the tick on the screen.
func (s *screen) sendTrace() {
	conn, sent, m := s.env.Conn, &s.sent, s.shown()
	now := idOf(m)
	running := !s.room.Paused()
	if running && now != sent.drawPrints {
		sent.drawPrints = now
		s.print(m.Tick, now.game.PrintedByDraw())
	}
	listed := now.game.Script()
	if s.rejected != nil {
		listed = s.rejected
	}
	if listed != sent.source {
		*sent = sentState{source: listed, drawPrints: sent.drawPrints}
		conn.Send(sourceMessage(listed))
	}
	if running && (time.Now().Before(sent.nextTrace) || conn.Congested()) {
		return
	}
	if len(s.printed) > 0 {
		conn.Send(protocol.ScriptOutput{Lines: s.printed})
		s.printed = nil
	}
	if now != sent.traced {
		began := time.Now()
		conn.Send(s.tickInfo(now))
		sent.traced = now
		sent.nextTrace = time.Now().Add(max(minTraceInterval, traceTimeShare*time.Since(began)))
	}
}

func (s *screen) tickInfo(now tickID) protocol.TickInfo {
	info := protocol.TickInfo{Tick: s.earlier.Ticks() + now.tick, Failed: now.failed}
	if now.failed && now.game.Started() {
		info.Tick++
	}
	info.Held, info.Pressed = keysOf(now.game)
	if trace := now.game.Trace(); trace != nil {
		info.Trace = traceMessage(trace)
		if s.rejected != nil { // the lines on the screen are not those that ran
			info.Trace.Lines, info.Trace.Conditions = nil, nil
		}
	}
	return info
}

// keysOf names the keys that went down on a game's last tick, and those that were only held. In a game for
// several, each has its player's number before it.
func keysOf(game script.Debugger) (allHeld, allPressed []string) {
	players := game.Script().Info.Players
	for player := range players {
		held, pressed := game.Keys(player)
		held = slices.DeleteFunc(held, func(key string) bool { return slices.Contains(pressed, key) })
		label := func(key string) string {
			if players == 1 {
				return key
			}
			return strconv.Itoa(player) + ": " + key
		}
		allHeld = append(allHeld, convert(held, label)...)
		allPressed = append(allPressed, convert(pressed, label)...)
	}
	return allHeld, allPressed
}

func (s *screen) studioState() *protocol.StudioState {
	running := debugger(s.room.Match).Script()
	state := &protocol.StudioState{
		Hints: convert(running.Info.Hints, faultMessage), Kept: running.Source.Start != nil, Past: s.past != nil, Replaying: -1,
	}
	if s.rerunning() {
		state.Replaying = 100 * s.rerun.room.Match.Tick / max(s.rerun.inputs.Ticks(), 1)
	} else if f, ok := errors.AsType[*fault.Fault](s.fault()); ok {
		state.Fault = new(faultMessage(f))
		if state.Kept && f.MissingField {
			state.Fault.Advice = &protocol.Text{ID: protocol.RestartForField}
		}
	}
	return state
}

func faultMessage(f *fault.Fault) protocol.Fault {
	return protocol.Fault{File: f.File, Line: f.Line, Source: f.Source, Cause: f.Cause, Remedy: f.Remedy, Calls: f.Calls}
}

func traceMessage(trace *vm.Trace) *protocol.Trace {
	return &protocol.Trace{
		State: convert(trace.State, stateNode), Printed: trace.Printed,
		Lines:      convert(trace.Lines, func(l interp.LineCount) protocol.LineCount { return protocol.LineCount(l) }),
		Conditions: convert(trace.Conditions, func(c vm.ConditionCount) protocol.ConditionCount { return protocol.ConditionCount(c) }),
	}
}

func stateNode(n inspect.Node) protocol.StateNode {
	return protocol.StateNode{
		Name: n.Name, Value: n.Value, Was: n.Was, New: n.New, Changed: n.Changed, Kind: n.Kind, Children: convert(n.Children, stateNode),
	}
}

// convert maps a slice, and keeps nil as nil.
func convert[From, To any](from []From, each func(From) To) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = each(item)
	}
	return to
}
