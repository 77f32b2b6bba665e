package studio

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/web/protocol"
)

// applySave goes on with the last save of the script. It keeps the game's state, or reruns
// the inputs so far if the author prefers that or there is no state worth keeping.
func (s *screen) applySave() error {
	s.savedWhileAway = !s.env.Conn.Present()
	if s.savedWhileAway { // the page may never be back
		return nil
	}
	saved, game := s.lastSave, debugger(s.shown())
	// Play goes on afterwards if it was running, or would be but for a fault or a rerun.
	resume := !s.env.Covered() && (!s.room.Paused() || s.halted) || s.rerunning() && s.rerun.resume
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
	case s.env.ReplayOnSave || !inProgress:
		return s.startRerun(saved, resume, protocol.SaveReplayed)
	}
	return s.keepState(saved, resume)
}

// keepState starts a new match from the state on the screen, so that it has an ordinary recording.
func (s *screen) keepState(saved *script.Script, resume bool) error {
	resumed, setupChanged, f := debugger(s.shown()).ResumeUnder(saved)
	if f == vm.CannotKeep {
		return s.startRerun(saved, resume, protocol.SaveCouldNotKeep)
	} else if f != nil {
		s.reject(saved, f, resume)
		return nil
	}
	room, err := s.room.Successor(resumed.Spec)
	if err != nil {
		return err
	}
	room.Practice = true
	room.Recorder.KeepSnapshots()
	s.dropRerun()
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

// announce tells the author how their save was applied.
func (s *screen) announce(outcome protocol.TextID, resume bool) {
	s.env.Conn.Send(protocol.Notice{Text: protocol.Text{ID: outcome}})
	s.room.SetPaused(!resume)
}
