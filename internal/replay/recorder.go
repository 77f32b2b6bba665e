package replay

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// checkInterval is how many ticks lie between a recorder's state hashes.
const checkInterval = 600

// Recorder is the watcher that records a match. At the limits of a recording
// it stops, and keeps what it has.
type Recorder struct {
	match     *match.Match
	tracks    []match.Track
	checks    []Check
	size      int // at most how many bytes the tracks take in the file
	setupSize int // likewise for the settings and script; 0 until it is needed
	maxSize   int
	full      bool
	snapshots *Snapshots // nil unless KeepSnapshots was called
}

// Record starts recording a match that is at tick 0.
func Record(m *match.Match) *Recorder {
	r := &Recorder{match: m, tracks: make([]match.Track, len(m.Seats)), maxSize: MaxSize - reservedSize}
	m.Watchers = append(m.Watchers, r)
	return r
}

// KeepSnapshots makes At and Rewind quick however long the match grows. Call it at tick 0.
func (r *Recorder) KeepSnapshots() {
	r.snapshots = newSnapshots(r.match)
	r.match.Watchers = append(r.match.Watchers, r.snapshots)
}

// Snapshots returns nil unless KeepSnapshots was called.
func (r *Recorder) Snapshots() *Snapshots { return r.snapshots }

// Track returns a player's inputs so far. The result is valid only until the next tick.
func (r *Recorder) Track(player int) match.Track { return r.tracks[player] }

// Watch implements match.Watcher.
func (r *Recorder) Watch(m *match.Match, inputs []playfield.Input) {
	if r.full {
		return
	}
	runs := 0
	for i := range inputs {
		before := len(r.tracks[i])
		r.tracks[i].Append(inputs[i], 1)
		if len(r.tracks[i]) > before {
			r.size += sizeOfRun(m.Spec, &inputs[i])
		}
		runs += len(r.tracks[i])
	}
	r.full = m.Tick == MaxTicks || runs+len(inputs) > MaxRuns || r.fileIsFull()
	if m.Tick%checkInterval == 0 || r.full {
		r.checks = append(r.checks, Check{Tick: m.Tick, Hash: match.Hash(m.Game)})
	}
}

func (r *Recorder) fileIsFull() bool {
	size := r.size + len(r.checks)*checkSize
	// Measuring a script's media is slow, and a short game has no need of it.
	if r.setupSize == 0 && size > r.maxSize/128 {
		r.setupSize = sizeOfSetup(r.match)
	}
	return size+r.setupSize > r.maxSize
}

// Recording returns the match so far. Later ticks do not change it.
func (r *Recorder) Recording() *Recording {
	m := r.match
	recording := &Recording{Spec: m.Spec, Setup: m.Setup, Checks: slices.Clone(r.checks)}
	if holder, ok := m.Game.(match.SourceHolder); ok {
		recording.Source = holder.Source()
	}
	if !r.full && (m.Tick == 0 || m.Tick%checkInterval != 0) {
		recording.Checks = append(recording.Checks, Check{Tick: m.Tick, Hash: match.Hash(m.Game)})
	}
	for i, seat := range m.Seats {
		player := Player{Name: seat.Name, Track: slices.Clone(r.tracks[i])}
		if seat.Err != nil {
			player.Error = seat.Err.Error()
		}
		recording.Players = append(recording.Players, player)
	}
	return recording
}

// At returns a separate copy of the match as it was at an earlier tick.
func (r *Recorder) At(tick int) *match.Match {
	seats := make([]match.Seat, len(r.tracks))
	for i, track := range r.tracks {
		seats[i].Player = track
	}
	past := r.match.Fork(seats)
	r.snapshots.seek(past, tick)
	return past
}

// Rewind takes the match back to an earlier tick and discards what was recorded after it.
func (r *Recorder) Rewind(tick int) error {
	if r.full {
		return newError(Outgrown)
	}
	past := r.At(tick)
	r.snapshots.truncate(past.Tick)
	r.match.Game, r.match.Tick = past.Game, past.Tick
	r.size = 0
	for i := range r.tracks {
		r.tracks[i].Truncate(past.Tick)
		for _, run := range r.tracks[i] {
			r.size += sizeOfRun(r.match.Spec, &run.Input)
		}
	}
	r.checks = r.checks[:past.Tick/checkInterval]
	return nil
}
