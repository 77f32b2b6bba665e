package studio

import (
	"context"
	"slices"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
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
	player   match.Player // who gets the seat back afterwards
	inputs   match.Track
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
	r := &rerun{room: room, player: m.Seats[0].Player, resume: resume, outcome: outcome}
	if last := s.rerun; last != nil {
		r.inputs = remapActions(last.room.Match.Spec, saved.Spec, last.inputs)
		r.position = last.position
	} else {
		r.inputs = s.inputsUpTo(s.room.Match.Tick, saved.Spec)
		r.position = s.earlier.Ticks() + s.shown().Tick
	}
	room.Recorder.KeepSnapshots()
	m.Seats[0].Player = r.inputs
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
	m.Seats[0].Player = r.player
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

// inputsUpTo returns the inputs from the game's start to a tick of the room's match, as
// the actions of another version of the script.
func (s *screen) inputsUpTo(tick int, spec *playfield.Spec) match.Track {
	own := slices.Clone(s.room.Recorder.Track(0))
	own.Truncate(tick)
	return remapActions(s.room.Match.Spec, spec, s.earlier, own)
}

// remapActions joins tracks of one script, and renumbers their actions for another.
func remapActions(from, to *playfield.Spec, tracks ...match.Track) (all match.Track) {
	for _, track := range tracks {
		start := 0
		for _, run := range track {
			all.Append(keys.Remap(from, to, &run.Input), run.End-start)
			start = run.End
		}
	}
	return all
}
