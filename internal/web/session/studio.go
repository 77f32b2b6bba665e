//go:build !js

package session

import (
	"errors"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/fault"
)

// studio is what a session has besides when its game is a script being written:
// it can go back to any tick, says what happened there, and follows each save.
type studio struct {
	// past, if set, stands at the earlier tick that is on show.
	past *match.Match
	// replays chooses between the two ways to follow a save.
	replays bool
	// earlier holds the inputs from the game's start to that of this timeline.
	earlier match.Track
	replay  *replaying
	// behind says that the script was saved while the page was away.
	behind bool

	// refused is the last save, if the game could not go on with it, and why.
	refused   *script.Script
	refusal   error
	halted    bool // by a fault, so the next save sets the game going again
	announced error
	printed   []printedLine // not yet sent
}

type printedLine struct {
	Tick int    `json:"tick"`
	Text string `json:"text"`
}

// begin starts the studio's books for a new play.
func (s *Session) begin(p *play) {
	s.play, s.spec = p, p.match.Spec
	st := s.studio
	*st = studio{replays: st.replays, announced: st.announced}
	if st.refused = s.config.broken; st.refused != nil {
		st.refusal = st.refused.Fault
	}
	s.out.send(map[string]any{"type": "printed", "lines": []printedLine{}, "clear": true})
}

// scrub shows an earlier tick. The later ones stay until play goes on.
func (s *Session) scrub(tick int) {
	st, p := s.studio, s.play
	if st.catchingUp() {
		return
	}
	s.setPaused(true)
	s.out.jumped()
	if tick = max(tick, 0); tick >= p.match.Tick {
		st.past = nil
	} else if st.past == nil || tick != st.past.Tick {
		st.past = p.recorder.At(tick)
	}
	if st.replay != nil {
		st.replay.position = s.shown().Tick
	}
}

// scrubToPress goes to the nearest tick in a direction on which a key or the
// pointer went down.
func (s *Session) scrubToPress(direction int) {
	track := s.play.recorder.Track(0)
	for tick := s.shown().Tick + direction; tick > 0 && tick <= track.Ticks(); tick += direction {
		if in := track.At(tick - 1); len(in.Presses) > 0 || in.Pointer.Down && (tick == 1 || !track.At(tick-2).Pointer.Down) {
			s.scrub(tick)
			return
		}
	}
}

// goOn readies the match to be played from the tick on show.
func (s *Session) goOn() error {
	st := s.studio
	if st.past != nil {
		if err := s.play.rewind(st.past.Tick); err != nil {
			return err
		}
		s.play.practice, st.past = true, nil
	}
	s.play.match.Game.(*script.Game).Retry()
	st.halted, st.announced = false, nil
	return nil
}

// stepOnce plays one more tick, with no key down.
func (s *Session) stepOnce() error {
	if s.studio.catchingUp() || s.studio.past != nil || s.play.ended() {
		return nil
	}
	s.setPaused(true)
	if err := s.goOn(); err != nil {
		return err
	}
	s.play.practice = true
	s.step()
	s.out.jumped()
	return nil
}

// hear passes on what the match's last tick printed.
func (s *Session) hear(m *match.Match) {
	tick := m.Tick
	if m.Err() != nil && m.Game.(*script.Game).Started() {
		tick++
	}
	s.print(tick, m.Game.(match.Printer).Printed())
}

func (s *Session) print(tick int, lines []string) {
	for _, line := range lines {
		s.config.log(line)
	}
	s.studio.printed = appendPrinted(s.studio.printed, s.studio.earlier.Ticks()+tick, lines)
}

func appendPrinted(printed []printedLine, tick int, lines []string) []printedLine {
	const mostKept = 300
	for _, line := range lines {
		printed = append(printed, printedLine{Tick: tick, Text: line})
	}
	return printed[max(len(printed)-mostKept, 0):]
}

// fault returns what is wrong with the last save, or else at the tick on show.
func (s *Session) fault() error {
	if s.studio.refusal != nil {
		return s.studio.refusal
	}
	return s.shown().Check()
}

// attend halts the game at a fault, before its frame would be sent.
func (s *Session) attend() {
	st := s.studio
	if st.catchingUp() {
		return
	}
	if s.shown().Check() != nil && !s.clock.stopped() {
		st.halted = true
		s.setPaused(true)
	}
	err := s.fault()
	// The command line has reported a script that does not load.
	if loads := st.refused == nil || st.refused.Fault == nil; err != nil && loads && s.config.Script.Fault == nil && (st.announced == nil || st.announced.Error() != err.Error()) {
		s.config.log(err.Error())
	}
	if err != nil {
		st.announced = err
	}
}

// studioState is the studio's part of the state message.
type studioState struct {
	Fault *fault.Fault   `json:"fault"`
	Hints []*fault.Fault `json:"hints"`
	// Kept says that the state was made by earlier code.
	Kept bool `json:"kept"`
	Past bool `json:"past"`
	// Replaying is the percentage done, or -1.
	Replaying int `json:"replaying"`
}

// busy reports whether the studio has something to show in place of an ending.
func (state *studioState) busy() bool {
	return state != nil && (state.Fault != nil || state.Replaying >= 0)
}

func (s *Session) studioState() *studioState {
	st, running := s.studio, scriptOf(s.play.match)
	state := &studioState{Hints: running.Info.Hints, Kept: running.Source.Start != nil, Past: st.past != nil, Replaying: -1}
	if st.catchingUp() {
		state.Replaying = 100 * st.replay.play.match.Tick / max(st.replay.inputs.Ticks(), 1)
	} else {
		state.Fault, _ = errors.AsType[*fault.Fault](s.fault())
	}
	return state
}

func scriptOf(m *match.Match) *script.Script { return m.Game.(*script.Game).Script() }

// lesson is what one connection has been told about the script and its ticks.
type lesson struct {
	source *script.Script
	moment moment
	next   time.Time // before which a running game is not traced again
	heard  moment    // whose draw has had its printing passed on
}

type moment struct {
	match  *match.Match
	game   *script.Game
	tick   int
	failed bool
}

// explain sends the source, what was printed, and an account of the tick on show.
func (s *Session) explain() {
	st, told := s.studio, &s.out.lesson
	if s.out.config == nil || st.catchingUp() {
		return
	}
	m := s.shown()
	now := moment{m, m.Game.(*script.Game), m.Tick, m.Err() != nil}
	if !s.clock.stopped() && now != told.heard {
		told.heard = now
		s.print(m.Tick, now.game.PrintedByDraw())
	}
	onShow := scriptOf(m)
	if st.refused != nil {
		onShow = st.refused
	}
	if onShow != told.source {
		told.source, told.moment, told.next = onShow, moment{}, time.Time{}
		s.out.send(map[string]any{"type": "source", "main": onShow.Source.Main, "files": onShow.Source.Scripts})
	}
	if !s.clock.stopped() && (time.Now().Before(told.next) || s.out.inFlight >= frameWindow) {
		return
	}
	if len(st.printed) > 0 {
		s.out.send(map[string]any{"type": "printed", "lines": st.printed})
		st.printed = nil
	}
	if now != told.moment {
		began := time.Now()
		s.out.send(s.account(now))
		// While the game runs, tracing takes a fortieth of the time at most.
		told.moment, told.next = now, time.Now().Add(max(200*time.Millisecond, 40*time.Since(began)))
	}
}

func (s *Session) account(now moment) map[string]any {
	trace, tick := now.game.Trace(), s.studio.earlier.Ticks()+now.tick
	if now.failed && now.game.Started() {
		tick++
	}
	if trace != nil && s.studio.refused != nil { // the lines on show are not those that ran
		trace.Lines, trace.Tests = nil, nil
	}
	held, pressed := now.game.Keys()
	held = slices.DeleteFunc(held, func(key string) bool { return slices.Contains(pressed, key) })
	return map[string]any{"type": "moment", "tick": tick, "failed": now.failed, "held": held, "pressed": pressed, "trace": trace}
}
