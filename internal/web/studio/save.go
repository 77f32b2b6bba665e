package studio

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/web/protocol"
)

func (s *screen) takeSave(change ScriptChange) error {
	run := s.runOnSave
	s.runOnSave = false
	switch {
	case change.Err != nil:
	case !change.Script.Source.Equal(s.lastSave.Source):
		s.lastSave = change.Script
		return s.applySave(run)
	case run:
		return s.runUnchanged()
	}
	return nil
}

// runUnchanged answers a Run that brings no new code. A game that can go on does so, and any other starts again.
func (s *screen) runUnchanged() error {
	shown := s.shown()
	switch {
	case s.rejected != nil, shown.Check() != nil && shown.Tick+s.earlier.Ticks() == 0:
		s.announce(protocol.SaveStillFaulty, false)
	case shown.Check() != nil, s.over(), isPlainProgram(s.lastSave):
		return s.restart(protocol.Start{Again: true})
	case s.room.Paused():
		return s.pause(protocol.Pause{Paused: false})
	default:
		s.notify(protocol.SaveUnchanged)
	}
	return nil
}

// isPlainProgram reports whether a script has no hooks, as a learner's first programs do. It is run afresh each time.
func isPlainProgram(s *script.Script) bool { return len(s.Info.Hooks) == 0 }

// over reports whether the end of the game is on the screen.
func (s *screen) over() bool { return s.past == nil && s.room.Ended() && !s.rerunning() }

// applySave goes on with the last save of the script. It keeps the game's state, or reruns
// the inputs so far if the author prefers that or there is no state worth keeping. run says
// that the save comes from the page's Run.
func (s *screen) applySave(run bool) error {
	s.savedWhileAway = !s.env.Conn.Present()
	if s.savedWhileAway { // the page may never be back
		return nil
	}
	saved, game := s.lastSave, debugger(s.shown())
	// Play goes on afterwards if it was running, or would be but for a fault or a rerun.
	resume := !s.env.Covered() && (run || !s.room.Paused() || s.halted) || s.rerunning() && s.rerun.resume
	inProgress := game.Started() && game.Status() == playfield.Running && s.shown().Tick+s.earlier.Ticks() > 0
	s.loggedFault = ""
	switch {
	case saved.Fault != nil:
		s.reject(saved, saved.Fault, resume)
		return nil
	case s.rejected != nil && !s.rerunning() && saved.Source.Equal(game.Script().Source): // a mistake was taken back
		s.rejected, s.rejection, s.halted = nil, nil, false
		s.announce(protocol.SaveUnchanged, resume && s.past == nil)
		return nil
	case run && s.over() && !s.env.ReplayOnSave, isPlainProgram(saved):
		return s.restart(protocol.Start{Again: true})
	case s.env.ReplayOnSave || !inProgress:
		return s.startRerun(saved, resume, protocol.SaveReplayed)
	}
	return s.keepState(saved, resume)
}

// keepState starts a new match from the state on the screen, so that it has an ordinary recording.
func (s *screen) keepState(saved *script.Script, resume bool) error {
	game := debugger(s.shown())
	resumed, setupChanged, f := game.ResumeUnder(saved)
	switch f {
	case nil:
	case vm.CannotKeep:
		return s.startRerun(saved, resume, protocol.SaveCouldNotKeep)
	case vm.PrintsAnew:
		return s.startRerun(saved, resume, protocol.SaveReplayed)
	default:
		s.reject(saved, f, resume)
		return nil
	}
	// A mistake that has reached the state outlasts its correction. Code that fails in a new game too is not worth replaying.
	if s.room.Match.Check() != nil && !game.FailsUnder(saved) && game.FailsUnder(resumed) {
		return s.startRerun(saved, resume, protocol.SaveStillFailed)
	}
	room, err := s.room.Successor(resumed.Spec)
	if err != nil {
		return err
	}
	room.Practice = true
	room.Recorder.KeepSnapshots()
	s.dropRerun()
	s.discardLaterPrints()
	s.enter(room, s.inputsUpTo(s.shown().Tick, resumed.Spec))
	if setupChanged {
		s.announce(protocol.SaveChangedSetup, resume)
	} else {
		s.announce(protocol.SaveKeptState, resume)
	}
	return nil
}

// reject pauses the game under the old script, and shows why the saved one cannot be used.
func (s *screen) reject(saved *script.Script, why error, resume bool) {
	s.rejected, s.rejection, s.halted = saved, why, resume
	if s.rerunning() {
		s.rerun.resume = false
	}
	s.room.SetPaused(true)
	if s.env.Covered() { // the viewer has no place for a fault
		s.env.Conn.Send(protocol.Failure{Text: protocol.ErrorText(why)})
	}
}

// announce tells the author how their save was applied. A person's game stays paused while they are in another window.
func (s *screen) announce(outcome protocol.TextID, resume bool) {
	s.notify(outcome)
	away := s.env.Unfocused && !s.room.State().BotsOnly
	s.room.SetPaused(!resume || away)
}

func (s *screen) notify(outcome protocol.TextID) {
	s.env.Conn.Send(protocol.Notice{Text: protocol.Text{ID: outcome}})
}
