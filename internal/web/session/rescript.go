//go:build !js

package session

import (
	"context"
	"slices"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
)

// replaying is the inputs so far being played under a new script. It is kept until
// play goes on, since a script that fails or ends early has not used them all.
type replaying struct {
	play     *play
	seat     match.Player // who gets the seat back; nil once it has
	inputs   match.Track
	position int // the tick to show afterwards
	runs     bool
	printed  []printedLine
}

// Watch implements match.Watcher, to keep the last of what the replay prints.
func (r *replaying) Watch(m *match.Match, _ []playfield.Input) {
	if r.seat != nil {
		r.printed = appendPrinted(r.printed, m.Tick, m.Game.(match.Printer).Printed())
	}
}

// rescript follows a save of the script.
func (s *Session) rescript(saved *script.Script) error {
	st := s.studio
	if st.behind = s.out.config == nil; st.behind { // the page may never be back
		return nil
	}
	if s.play == nil {
		return s.open("")
	}
	runs := s.viewer == nil && (!s.clock.stopped() || st.halted) || st.catchingUp() && st.replay.runs
	old := s.shown().Game.(*script.Game)
	st.announced = nil
	// A game that has not begun, or is over, has no state worth keeping.
	switch {
	case saved.Fault != nil:
		s.refuse(saved, saved.Fault, runs)
		return nil
	case st.refused != nil && !st.catchingUp() && saved.Source.Equal(old.Script().Source):
		st.refused, st.refusal, st.halted = nil, nil, false
		s.followed("It is as it was.", runs && st.past == nil)
		return nil
	case st.replays || !old.Started() || old.Status() != playfield.Running || s.shown().Tick+st.earlier.Ticks() == 0:
		return s.replayUnder(saved, runs)
	}
	resumed, setupChanged, f := saved.Resume(old)
	if f != nil {
		s.refuse(saved, f, runs)
		return nil
	}
	next, err := s.succeed(resumed)
	if err != nil {
		return err
	}
	earlier := s.inputsFor(resumed.Spec, s.shown().Tick)
	next.practice, s.play, s.spec = true, next, resumed.Spec
	*st = studio{earlier: earlier, printed: st.printed}
	note := "The state is kept."
	if setupChanged {
		note = "The state is kept, so restart to see your new setup."
	}
	s.followed(note, runs)
	return nil
}

func (s *Session) refuse(saved *script.Script, why error, runs bool) {
	s.studio.refused, s.studio.refusal, s.studio.halted = saved, why, runs
	if s.studio.catchingUp() {
		s.studio.replay.runs = false
	}
	if s.viewer == nil {
		s.setPaused(true)
	}
}

func (s *Session) followed(note string, runs bool) {
	s.out.send(map[string]string{"type": "saved", "message": "Reloaded. " + note})
	if s.viewer == nil {
		s.setPaused(!runs)
	}
}

// succeed returns a play of a new script, set up as the present one is.
func (s *Session) succeed(saved *script.Script) (*play, error) {
	return s.startPlay(saved.Spec, s.play.request, s.play.match.Setup.Seed, s.play.practice)
}

// inputsFor returns the inputs from the game's start to a tick of this timeline,
// as the actions of another script.
func (s *Session) inputsFor(spec *playfield.Spec, tick int) match.Track {
	own := slices.Clone(s.play.recorder.Track(0))
	own.Truncate(tick)
	return translated(s.spec, spec, s.studio.earlier, own)
}

func translated(from, to *playfield.Spec, tracks ...match.Track) (all match.Track) {
	same := make([]playfield.Action, len(from.Actions))
	for i, action := range from.Actions {
		same[i], _ = to.Action(action.Name) // every script has every key
	}
	for _, track := range tracks {
		start := 0
		for _, run := range track {
			in := playfield.Input{Pointer: run.Input.Pointer}
			for i, action := range same {
				if run.Input.Held.Has(playfield.Action(i)) {
					in.Held = in.Held.With(action)
				}
			}
			for _, press := range run.Input.Presses {
				in.Presses = append(in.Presses, same[press])
			}
			all.Append(in, run.End-start)
			start = run.End
		}
	}
	return all
}

func (s *Session) replayUnder(saved *script.Script, runs bool) error {
	st := s.studio
	next, err := s.succeed(saved)
	if err != nil {
		return err
	}
	if err := next.match.Err(); err != nil {
		s.refuse(saved, err, runs)
		return nil
	}
	r := &replaying{play: next, seat: next.match.Seats[0].Player, runs: runs}
	if last := st.replay; last != nil {
		r.inputs, r.position = translated(last.play.match.Spec, saved.Spec, last.inputs), last.position
	} else {
		r.inputs, r.position = s.inputsFor(saved.Spec, s.play.match.Tick), st.earlier.Ticks()+s.shown().Tick
	}
	next.match.Seats[0].Player, next.match.Watchers = r.inputs, append(next.match.Watchers, r)
	r.Watch(next.match, nil)
	st.replay, st.refused, st.refusal = r, nil, nil
	if s.viewer == nil {
		s.setPaused(true)
	}
	s.catchUp(r)
	return nil
}

// catchUp replays in slices, between which the session answers its page.
func (s *Session) catchUp(r *replaying) {
	if s.studio.replay != r {
		return
	}
	m := r.play.match
	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	if m.Run(ctx, r.inputs.Ticks()); m.Tick < r.inputs.Ticks() && m.Err() == nil && !r.play.ended() {
		time.AfterFunc(time.Millisecond, func() { s.do(func() error { s.catchUp(r); return nil }) })
		return
	}
	m.Seats[0].Player, r.seat = r.seat, nil
	halted := s.studio.halted
	s.begin(r.play)
	for _, line := range r.printed {
		s.print(line.Tick, []string{line.Text})
	}
	if m.Err() != nil {
		s.hear(m)
	}
	s.studio.replay, s.studio.halted = r, r.runs && m.Tick < r.inputs.Ticks() || halted && s.studio.refused != nil
	if r.position < m.Tick {
		s.studio.past = r.play.recorder.At(r.position)
	}
	note := "The game has been replayed from its start."
	if r.inputs.Ticks() == 0 {
		note = "The game has started."
	}
	s.followed(note, r.runs && s.studio.past == nil && s.out.config != nil)
}
