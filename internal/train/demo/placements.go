package demo

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
)

// playPiece plays the recording up to the player's next placement, whether it was made with a
// value or with keys, and labels it with a slot.
func (r *Reader) playPiece() label {
	from, first, pieces := r.now(), r.recorded(), r.pieces()
	l, ticks := missing, 0
	for over := false; !over; ticks++ {
		before, in, wasReady := r.now(), r.recorded(), r.ready()
		stepped := r.match.Step()
		placed := r.pieces() != pieces
		if slot := r.slotWith(in); slot >= 0 && wasReady && ticks == 0 {
			l = label{slot, Equivalent}
		} else if placed {
			l = r.landing(from, before, in)
		}
		over = !stepped || placed || in.HasValue && wasReady || wasReady && !r.ready() || r.Done()
	}
	for more := r.waits(); more; {
		more = r.match.Step() && r.waits()
	}
	if l.fit == Missing {
		return l
	}
	in := r.placement(l.action)
	if replay.SameInput(first, &in) || ticks == 1 && from.game != nil && r.sameState(r.try(from, in, 1)) {
		l.fit = Exact
	}
	return l
}

// pieces returns the measure of that name, by which a game shows that keys have made a
// placement. It is 0 if there is none.
func (r *Reader) pieces() float32 {
	measurer, ok := r.match.Game.(playfield.Measurer)
	if !ok {
		return 0
	}
	names := measurer.MeasureNames()
	values := make([]float32, len(names))
	measurer.WriteMeasures(r.player, values)
	if i := slices.Index(names, "pieces"); i >= 0 {
		return values[i]
	}
	return 0
}

func (r *Reader) placement(slot int) playfield.Input {
	return playfield.Input{Value: r.values[slot], HasValue: true}
}

// slotWith returns the legal slot that has an input's value, or -1.
func (r *Reader) slotWith(in *playfield.Input) int {
	for slot, legal := range r.Observation.Mask {
		if legal != 0 && in.HasValue && r.values[slot] == in.Value {
			return slot
		}
	}
	return -1
}

// landing finds the slot that, at the step's start, leaves the same board as the piece that
// the last tick placed. That tick began at before, and had the input in.
func (r *Reader) landing(from, before moment, in *playfield.Input) label {
	array := r.array(r.match.Game)
	if _, ok := from.game.(playfield.AfterstateBoards); !ok || array == nil {
		return missing
	}
	value, found := r.valuePlaced(before, in, array)
	if !found {
		return missing
	}
	board := r.board(before.game, value)
	best, fewest := missing, math.MaxInt
	for slot, legal := range r.Observation.Mask {
		if legal == 0 || !bytes.Equal(r.board(from.game, r.values[slot]), board) {
			continue
		}
		// Two slots can leave one board, as with and without hold. The rest of the array decides.
		if n := differences(r.arrayAfter(from, r.placement(slot)), array); n < fewest {
			best, fewest = label{slot, Equivalent}, n
		}
	}
	return best
}

// valuePlaced returns the placement that, in place of a tick's input, leads to the same array.
func (r *Reader) valuePlaced(before moment, in *playfield.Input, array []float32) (int32, bool) {
	placer, places := before.game.(playfield.Placer)
	if !places {
		return 0, false
	}
	all := placer.Placements(r.player)
	byValue := func(p playfield.Placement) playfield.Input { return playfield.Input{Value: p.Value, HasValue: true} }
	byKeys := func(p playfield.Placement) playfield.Input { return playfield.Input{Presses: r.keysOf(p)} }
	ways := []func(playfield.Placement) playfield.Input{byValue, byKeys}
	if !placer.Ready(r.player) {
		ways = ways[1:]
	} else if in.HasValue {
		all = slices.Insert(all, 0, playfield.Placement{Value: in.Value})
	}
	for _, way := range ways {
		for _, held := range []playfield.ActionSet{0, in.Held} { // a held key may have moved the next piece
			for _, p := range all {
				trial := way(p)
				trial.Held = held
				if slices.Equal(r.arrayAfter(before, trial), array) {
					return p.Value, true
				}
			}
		}
	}
	return 0, false
}

// keysOf returns the actions that a placement's description lists as "keys", if any.
func (r *Reader) keysOf(p playfield.Placement) (presses []playfield.Action) {
	text, _ := json.Marshal(p.Description)
	for _, name := range gjson.GetBytes(text, "keys").Array() {
		if action, err := r.match.Spec.Action(name.Str); err == nil {
			presses = append(presses, action)
		}
	}
	return presses
}

// arrayAfter returns the array one tick after a moment, had the player given that input.
func (r *Reader) arrayAfter(from moment, in playfield.Input) []float32 {
	m := r.fork(from, &in)
	m.Step()
	return r.array(m.Game)
}

func (r *Reader) board(game playfield.Game, value int32) []byte {
	boards := game.(playfield.AfterstateBoards)
	rows, columns := boards.BoardSize()
	cells := make([]byte, rows*columns)
	boards.WriteBoard(r.player, value, cells)
	return cells
}

func differences(a, b []float32) (n int) {
	for i := range a {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}
