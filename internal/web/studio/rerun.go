package studio

import (
	"context"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
)

// rerunSlice is how long a rerun keeps the session's lock at a time.
const rerunSlice = 50 * time.Millisecond

// rerun plays the inputs so far under a new version of the script. It is kept until play
// goes on, since a script that fails or ends early has not used all of the inputs.
type rerun struct {
	room     *session.Room
	players  []match.Player // who get the seats back afterwards
	inputs   tracks
	position int             // the tick to show afterwards
	resume   bool            // play goes on afterwards
	done     bool            // the room has become the screen's
	outcome  protocol.TextID // what the author is told afterwards
	printed  []protocol.PrintedLine
}

// Watch implements match.Watcher, to keep the last lines that the rerun prints.
func (r *rerun) Watch(m *match.Match, _ []playfield.Input) {
	if !r.done {
		r.printed = appendPrinted(r.printed, m.Tick, debugger(m).Printed())
	}
}

func (s *screen) rerunning() bool { return s.rerun != nil && !s.rerun.done }

func (s *screen) dropRerun() {
	if s.rerunning() {
		s.rerun.room.Close()
	}
	s.rerun = nil
}

func (s *screen) startRerun(saved *script.Script, resume bool, outcome protocol.TextID) error {
	room, err := s.room.Successor(saved.Spec)
	if err != nil {
		return err
	}
	m := room.Match
	if err := m.Err(); err != nil {
		s.reject(saved, err, resume)
		return nil
	}
	r := &rerun{room: room, resume: resume, outcome: outcome}
	if last := s.rerun; last != nil {
		r.inputs = remap(last.room.Match.Spec, saved.Spec, last.inputs)
		r.position = last.position
	} else {
		r.inputs = s.inputsUpTo(s.room.Match.Tick, saved.Spec)
		r.position = s.earlier.Ticks() + s.shown().Tick
	}
	room.Recorder.KeepSnapshots()
	for i := range m.Seats {
		r.players = append(r.players, m.Seats[i].Player)
		m.Seats[i].Player = r.inputs[i]
	}
	m.Watchers = append(m.Watchers, r)
	r.Watch(m, nil)

	s.dropRerun()
	s.rerun = r
	s.rejected, s.rejection = nil, nil
	s.room.SetPaused(true)
	s.continueRerun(r)
	return nil
}

// continueRerun plays one slice. Between slices the session answers its page.
func (s *screen) continueRerun(r *rerun) {
	if s.rerun != r {
		return
	}
	m := r.room.Match
	ctx, cancel := context.WithTimeout(context.Background(), rerunSlice)
	defer cancel()
	m.Run(ctx, r.inputs.Ticks())
	if m.Tick == r.inputs.Ticks() || m.Err() != nil || r.room.Ended() {
		s.finishRerun(r)
		return
	}
	s.env.After(time.Millisecond, func() error {
		s.continueRerun(r)
		return nil
	})
}

func (s *screen) finishRerun(r *rerun) {
	m := r.room.Match
	for i, player := range r.players {
		m.Seats[i].Player = player
	}
	r.done = true
	r.room.Practice = r.room.Practice || m.Tick > 0 || r.room.Ended() // nobody has played this under the new code
	wasHalted := s.halted
	s.enterFromStart(r.room)
	for _, line := range r.printed {
		s.print(line.Tick, []string{line.Text})
	}
	if m.Err() != nil {
		s.forwardPrints()
	}
	// The next good save resumes play if this one cut a running game short, or if a broken
	// save had halted it during the rerun.
	endedEarly := m.Tick < r.inputs.Ticks()
	s.halted = r.resume && endedEarly || wasHalted && s.rejected != nil
	if r.position < m.Tick {
		s.past = r.room.Recorder.At(r.position)
	}
	outcome := r.outcome
	if r.inputs.Ticks() == 0 {
		outcome = protocol.SaveStarted
	}
	s.announce(outcome, r.resume && s.past == nil)
}

// recorded returns the inputs of the room's match, which the recorder goes on to change.
func (s *screen) recorded() tracks {
	all := make(tracks, len(s.room.Match.Seats))
	for seat := range all {
		all[seat] = s.room.Recorder.Track(seat)
	}
	return all
}

// inputsUpTo returns the inputs from the game's start to a tick of the room's match, for
// another version of the script.
func (s *screen) inputsUpTo(tick int, spec *playfield.Spec) tracks {
	return remap(s.room.Match.Spec, spec, s.earlier, s.recorded().upTo(tick))
}
