package demo

import (
	"cmp"
	"math"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
)

// span is the player's part in the ticks of one step.
type span struct {
	inputs []*playfield.Input
	// usable is how many of them an action lasts: FrameSkip, or until the game stops being ready.
	usable int
}

// playKeys plays one step of the recording, and labels it with a key action.
func (r *Reader) playKeys() label {
	from, wasReady := r.now(), r.ready()
	var s span
	for more := true; more; more = r.match.Step() && !r.Done() && (len(s.inputs) < r.FrameSkip || r.waits()) {
		if s.usable == len(s.inputs) && s.usable < r.FrameSkip && (r.ready() || !wasReady) {
			s.usable++
		}
		s.inputs = append(s.inputs, r.recorded())
	}
	l := r.labelKeys(from, s)
	if l != missing {
		r.Press(&r.controls, l.action, new(playfield.Input))
	}
	if l == missing || s.usable < len(s.inputs) {
		r.controls.Release()
	}
	return l
}

func (r *Reader) labelKeys(from moment, s span) label {
	order := make([]int, len(r.Actions))
	for action := range order {
		if s.matches(r.firstInput(action)) {
			return label{action, Exact}
		}
		order[action] = action
	}
	distances := make([]float64, len(order))
	for action := range distances {
		distances[action] = s.distance(r.match.Spec, r.firstInput(action))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })

	best := label{order[0], Nearest}
	if slices.ContainsFunc(s.inputs, func(in *playfield.Input) bool { return in.HasValue }) {
		best = missing // a placement is like no key, unless one has its effect
	}
	if from.game == nil {
		return best
	}
	game := r.match.Game
	array := r.array(game)
	if array == nil {
		order = order[:1] // such a game, a script for example, may be slow to copy
	}
	for _, action := range order {
		trial := r.try(from, r.firstInput(action), s.usable)
		if r.sameState(trial) {
			return label{action, Exact}
		}
		if best.fit > Equivalent && array != nil && trial.Game.Score(r.player) == game.Score(r.player) &&
			trial.Game.Status() == game.Status() && slices.Equal(r.array(trial.Game), array) {
			best = label{action, Equivalent}
		}
	}
	return best
}

// firstInput returns the input with which an action would begin now.
func (r *Reader) firstInput(action int) (in playfield.Input) {
	controls := r.controls
	r.Press(&controls, action, &in)
	return in
}

// matches reports whether the inputs are those of the action that begins with in.
func (s span) matches(in playfield.Input) bool {
	for i, recorded := range s.inputs {
		if i == s.usable {
			in = playfield.Input{}
		}
		if !replay.SameInput(recorded, &in) {
			return false
		}
		in.Presses = nil
	}
	return true
}

// distance says how unlike the inputs are to the action that begins with in. The first tap or
// click counts most, then how long each key was held, and then where the click was.
func (s span) distance(spec *playfield.Spec, in playfield.Input) (distance float64) {
	isTap := func(a playfield.Action) bool { return spec.Actions[a].Tap }
	tapped := false
	var click playfield.Pointer
	for _, recorded := range s.inputs {
		if i := slices.IndexFunc(recorded.Presses, isTap); i >= 0 {
			tapped = true
			if !in.Pressed(recorded.Presses[i]) {
				distance += 1000
			}
			break
		} else if recorded.Pointer.Down {
			click = recorded.Pointer
			break
		}
	}
	if !tapped && slices.ContainsFunc(in.Presses, isTap) || click.Down != in.Pointer.Down {
		distance += 1000
	} else if click.Down {
		distance += math.Hypot(float64(click.X)-float64(in.Pointer.X), float64(click.Y)-float64(in.Pointer.Y)) / 1e6
	}
	for _, recorded := range s.inputs[:s.usable] {
		for action := range playfield.Action(len(spec.Actions)) {
			if !isTap(action) && recorded.Active(action) != in.Held.Has(action) {
				distance += 1 / float64(s.usable)
			}
		}
	}
	return distance
}
