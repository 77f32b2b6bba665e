package studio

import (
	"cmp"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
)

// screen is the studio's session.Screen.
type screen struct {
	env  *session.Env
	room *session.Room
	// past, if set, is a copy of the match at the earlier tick that is on the screen.
	past *match.Match
	// earlier holds the inputs from the game's start to the start of the room's match. It
	// is empty unless a save has kept the state.
	earlier tracks
	rerun   *rerun

	lastSave *script.Script
	// savedWhileAway says that lastSave has not been applied, because no page was there.
	savedWhileAway bool
	// rejected is the last save, if the game could not go on with it, and rejection says why.
	rejected  *script.Script
	rejection error
	// halted says that a fault paused the game, so the next good save resumes it.
	halted      bool
	loggedFault string
	// runOnSave says that the next save comes from the page's Run, so the game plays on after it.
	runOnSave bool

	printed []protocol.PrintedLine // not yet sent
	sent    sentState
}

// debugger returns a script's game as the studio needs it.
func debugger(m *match.Match) script.Debugger { return m.Game.(script.Debugger) }

// enter makes a room the screen's own, and closes the one before it.
func (s *screen) enter(room *session.Room, earlier tracks) {
	if s.room != nil {
		s.room.Close()
	}
	s.room, s.earlier, s.past = room, earlier, nil
	s.rejected, s.rejection, s.halted = nil, nil, false
	room.Enter()
	room.AfterStep = func() {
		s.dropRerun()
		s.forwardPrints()
	}
}

// enterFromStart is enter for a match that began with the script's own setup.
func (s *screen) enterFromStart(room *session.Room) {
	s.enter(room, nil)
	if broken := projectOf(s.env.Config).broken; broken != nil {
		s.rejected, s.rejection = broken, broken.Fault
	}
	s.printed = nil
	s.env.Conn.Send(protocol.ScriptOutput{Clear: true})
}

// begin starts a new game.
func (s *screen) begin(room *session.Room) {
	s.dropRerun()
	s.enterFromStart(room)
	s.forwardPrints()
	s.halted = s.rejected != nil
	room.SetPaused(s.halted)
}

// Handle implements session.Screen.
func (s *screen) Handle(event session.Event) error {
	switch event := event.(type) {
	case protocol.Hello:
		s.sent = sentState{}
		if err := s.room.Handle(event); err != nil || !s.savedWhileAway {
			return err
		}
		return s.applySave(false)
	case ScriptChange:
		return s.takeSave(event)
	case protocol.Run:
		s.runOnSave = event.Saving
		if !event.Saving {
			return s.runUnchanged()
		}
	case session.BotChange:
		if event.Err == nil {
			return s.restart(protocol.Start{Again: true})
		}
	case protocol.Start:
		return s.restart(event)
	case protocol.Pause:
		return s.pause(event)
	case protocol.Seek:
		s.scrub(event.Tick)
		return nil
	case protocol.SeekPress:
		s.scrubToPress(event.Direction)
		return nil
	case protocol.Step:
		return s.stepOnce()
	}
	return s.room.Handle(event)
}

func (s *screen) restart(request protocol.Start) error {
	room, err := session.NewRoom(s.env, s.env.Config.Game, s.room.RestartRequest(request))
	if err != nil {
		return err
	}
	s.room.ReportUnfinished()
	room.Recorder.KeepSnapshots()
	s.begin(room)
	return nil
}

func (s *screen) pause(request protocol.Pause) error {
	if s.rerunning() {
		s.rerun.resume = !request.Paused
		return nil
	}
	if !request.Paused {
		if err := s.continueFromShown(); err != nil {
			return err
		}
	}
	return s.room.Handle(request)
}

// shown returns the match whose tick is on the screen.
func (s *screen) shown() *match.Match {
	if s.past != nil {
		return s.past
	}
	return s.room.Match
}

// scrub shows an earlier tick. The later ones stay until play goes on.
func (s *screen) scrub(tick int) {
	if s.rerunning() {
		return
	}
	s.room.SetPaused(true)
	s.env.Conn.Jumped()
	tick = max(tick, 0)
	if tick >= s.room.Match.Tick {
		s.past = nil
	} else if s.past == nil || tick != s.past.Tick {
		s.past = s.room.Recorder.At(tick)
	}
	if s.rerun != nil {
		s.rerun.position = s.shown().Tick
	}
}

// scrubToPress goes to the nearest tick in a direction on which any player's key or
// pointer went down.
func (s *screen) scrubToPress(direction int) {
	stride := 1
	if direction < 0 {
		stride = -1
	}
	recorded := s.recorded()
	for tick := s.shown().Tick + stride; tick > 0 && tick <= recorded.Ticks(); tick += stride {
		if recorded.pressedOn(tick) {
			s.scrub(tick)
			return
		}
	}
}

// continueFromShown readies the match to be played from the tick on the screen.
func (s *screen) continueFromShown() error {
	s.discardLaterPrints()
	if s.past != nil {
		if err := s.room.Rewind(s.past.Tick); err != nil {
			return err
		}
		s.room.Practice = true
		s.past = nil
		s.sent.drawPrints = idOf(s.room.Match) // they are in the log already
	}
	debugger(s.room.Match).Retry()
	s.halted = false
	s.loggedFault = ""
	return nil
}

// stepOnce plays one more tick, with no key down.
func (s *screen) stepOnce() error {
	if s.rerunning() || s.past != nil || s.room.Ended() {
		return nil
	}
	s.room.SetPaused(true)
	if err := s.continueFromShown(); err != nil {
		return err
	}
	s.room.Practice = true
	s.room.Step()
	s.env.Conn.Jumped()
	return nil
}

// fault returns what is wrong with the last save, or else at the tick on the screen, or else at the last tick.
func (s *screen) fault() error {
	if s.rejection != nil {
		return s.rejection
	}
	return cmp.Or(s.shown().Check(), s.room.Match.Check())
}

// haltOnFault pauses the game at a fault, before its frame would be sent, and logs the fault once.
func (s *screen) haltOnFault() {
	if s.shown().Check() != nil && !s.room.Paused() {
		s.halted = true
		s.room.SetPaused(true)
	}
	err := s.fault()
	if err == nil || err.Error() == s.loggedFault {
		return
	}
	s.loggedFault = err.Error()
	// The command line has already reported a script that does not load.
	loads := (s.rejected == nil || s.rejected.Fault == nil) && projectOf(s.env.Config).running.Fault == nil
	if loads {
		s.env.Log(s.loggedFault)
	}
}

// Update implements session.Screen.
func (s *screen) Update() {
	if !s.rerunning() {
		s.haltOnFault()
	}
	s.room.Update()
	state := s.room.State()
	state.Studio = s.studioState()
	if s.past != nil || state.Studio.Fault != nil || s.rerunning() {
		state.Ending = nil
	} else if state.Ending != nil {
		state.Ending.Ticks += s.earlier.Ticks()
	}
	s.room.Show(state, s.shown(), &protocol.Timeline{Position: s.shown().Tick, Frames: s.room.Match.Tick + 1, First: s.earlier.Ticks()})
	if s.env.Conn.Present() && !s.rerunning() {
		s.sendTrace()
	}
}

// Close implements session.Screen.
func (s *screen) Close() {
	s.dropRerun()
	s.room.Close()
}
