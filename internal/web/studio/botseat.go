package studio

import (
	"cmp"
	"io"
	"slices"
	"sort"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/interpreted"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/scene"
)

const (
	// A checkpoint is taken after so many moves or steps, times the seat's sparseness.
	checkpointMoves = 64
	checkpointSteps = 2_000_000
	// maxCheckpointBytes is for all but the first and the last.
	maxCheckpointBytes = 32 << 20
)

// botSeat is the first player of a room: a bot that can be put back to any tick. When it fails, the
// match stops before that tick.
type botSeat struct {
	project     *botProject
	watcherKeys func() []int
	player      *interpreted.Player

	err     error // that stopped the match
	started bool  // its __init__ has succeeded
	asked   bool  // by the last Input

	moves       []int // the ticks on which it has answered
	keys        []heldKeys
	checkpoints []checkpoint // by tick; the first is of tick 0
	sparseness  int
	movesSince  int
	stepsSince  int64

	// The first move after traceAt is preceded by a checkpoint, recent, so that it is quick to trace. traceReady is then set.
	traceAt    time.Time
	traceReady bool
	recent     checkpoint
}

// heldKeys is what the watcher held from a tick on.
type heldKeys struct {
	tick  int
	codes []int
}

// checkpoint is the bot before a tick.
type checkpoint struct {
	tick int
	*interpreted.Snapshot
}

func (s *botSeat) start(m *match.Match) {
	s.adopt(interpreted.New(s.project.bot, 0), m)
	s.err = cmp.Or(s.project.fault, m.Err())
	if s.err == nil {
		s.err = s.player.Start(m)
	}
	if s.started = s.err == nil; s.started {
		s.checkpoints, s.sparseness = []checkpoint{{0, s.player.Snapshot()}}, 1
	}
}

// adopt makes a player the live one.
func (s *botSeat) adopt(player *interpreted.Player, m *match.Match) {
	s.player = player
	player.Keyboard = func() []int {
		if held := s.watcherKeys(); !slices.Equal(held, s.keysAt(m.Tick)) {
			s.keys = append(s.keys, heldKeys{m.Tick, held})
		}
		return s.keysAt(m.Tick)
	}
}

func (s *botSeat) keysAt(tick int) []int {
	if n := sort.Search(len(s.keys), func(i int) bool { return s.keys[i].tick > tick }); n > 0 {
		return s.keys[n-1].codes
	}
	return nil
}

// Input implements match.Player.
func (s *botSeat) Input(m *match.Match, in *playfield.Input) error {
	s.asked = false
	if s.err != nil {
		return io.EOF
	}
	if placer, places := m.Game.(playfield.Placer); !places || placer.Ready(0) {
		s.keepCheckpoints(m.Tick)
	}
	s.err = s.player.Input(m, in)
	s.asked = s.player.Asked()
	if s.err != nil {
		return io.EOF
	}
	if s.asked {
		s.moves = append(s.moves, m.Tick)
		s.movesSince++
		s.stepsSince += s.player.Steps()
	}
	return nil
}

func (s *botSeat) keepCheckpoints(tick int) {
	if !s.traceReady && !time.Now().Before(s.traceAt) {
		s.recent, s.traceReady = checkpoint{tick, s.player.Snapshot()}, true
	}
	if s.movesSince < checkpointMoves*s.sparseness && s.stepsSince < checkpointSteps*int64(s.sparseness) {
		return
	}
	s.movesSince, s.stepsSince = 0, 0
	size := 0
	for _, c := range s.checkpoints[1:] {
		size += c.Size()
	}
	if size > maxCheckpointBytes {
		var kept []checkpoint
		for i := 0; i < len(s.checkpoints); i += 2 {
			kept = append(kept, s.checkpoints[i])
		}
		s.checkpoints, s.sparseness = kept, min(2*s.sparseness, 1<<16)
	}
	s.checkpoints = append(s.checkpoints, checkpoint{tick, s.player.Snapshot()})
}

// moveBefore returns the last tick before a position on which the bot answered, or -1.
func (s *botSeat) moveBefore(position int) int {
	if n, _ := slices.BinarySearch(s.moves, position); n > 0 {
		return s.moves[n-1]
	}
	return -1
}

// replay returns copies of a bot that has started and of its match, as they were before a tick. It starts from a checkpoint no later than from.
func (s *botSeat) replay(recorder *replay.Recorder, from, tick int) (*interpreted.Player, *match.Match) {
	start := s.checkpoints[sort.Search(len(s.checkpoints), func(i int) bool { return s.checkpoints[i].tick > from })-1]
	if s.recent.tick > start.tick && s.recent.tick <= from {
		start = s.recent
	}
	player, m := start.Restore(), recorder.At(start.tick)
	player.Keyboard = func() []int { return s.keysAt(m.Tick) }
	for playing := true; playing && m.Tick < tick; playing = m.Step() {
		_ = player.Input(m, new(playfield.Input)) // it has succeeded before, and the recording has the input
	}
	return player, m
}

// rewind puts the bot back to before a tick, and forgets what came after. live is the match that it goes on in.
func (s *botSeat) rewind(recorder *replay.Recorder, live *match.Match, tick int) {
	player, _ := s.replay(recorder, max(tick-1, 0), tick) // a tick is played, so that the player knows what it holds
	s.adopt(player, live)
	kept, _ := slices.BinarySearch(s.moves, tick)
	s.moves = s.moves[:kept]
	s.keys = slices.DeleteFunc(s.keys, func(k heldKeys) bool { return k.tick >= tick })
	s.checkpoints = slices.DeleteFunc(s.checkpoints, func(c checkpoint) bool { return c.tick > tick })
	s.err, s.recent, s.movesSince, s.stepsSince = nil, checkpoint{}, 0, 0
}

// replayedOpponent repeats its recorded inputs after a rewind, since a built-in bot cannot be put back.
type replayedOpponent struct {
	track match.Track
	live  match.Player // which has played up to the track's end
}

// repeating returns a player that repeats a track, or the longer one that it has already.
func repeating(player match.Player, track match.Track) match.Player {
	if earlier, ok := player.(replayedOpponent); ok && earlier.track.Ticks() >= track.Ticks() {
		return earlier
	} else if ok {
		player = earlier.live
	}
	return replayedOpponent{slices.Clone(track), player}
}

// Input implements match.Player.
func (o replayedOpponent) Input(m *match.Match, in *playfield.Input) error {
	if m.Tick < o.track.Ticks() {
		return o.track.Input(m, in)
	}
	return o.live.Input(m, in)
}

// Overlay implements match.OverlayDrawer.
func (s *botSeat) Overlay() scene.Layer { return s.player.Overlay() }
