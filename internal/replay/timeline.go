package replay

import (
	"context"
	"errors"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/scene"
)

// Timeline is a checked recording that can stand at any tick. It is a
// reel.Reel whose frame n is the state after n ticks.
type Timeline struct {
	recording *Recording
	match     *match.Match
	result    match.Result
	snapshots []playfield.Game // every spacing ticks, if the game is a Cloner
	spacing   int
}

// Play plays a recording through, compares every state hash, and returns it
// standing at its end.
func (r *Recording) Play(ctx context.Context) (*Timeline, error) {
	const mostSnapshots = 500
	m := r.start()
	t := &Timeline{recording: r, match: m, spacing: max(300, r.Ticks()/mostSnapshots)}
	t.Watch(m, nil)
	m.Watchers = []match.Watcher{t}
	good := 0
	for _, check := range r.Checks {
		if m.Run(ctx, check.Tick); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if m.Tick != check.Tick || match.Hash(m.Game) != check.Hash {
			return nil, fmt.Errorf("the recording does not reproduce: the game goes another way between ticks %d and %d; "+
				"either the file was altered, or the rules changed without a new rules version", good, check.Tick)
		}
		good = check.Tick
	}
	for i, player := range r.Players {
		if player.Error != "" {
			m.Seats[i].Err = errors.New(player.Error)
		}
	}
	t.result = m.Result()
	t.match = r.start() // with no watcher and no forfeits
	t.match.Game, t.match.Tick = m.Game, m.Tick
	return t, nil
}

// Watch implements match.Watcher, to take snapshots.
func (t *Timeline) Watch(m *match.Match, _ []playfield.Input) {
	if m.Tick%t.spacing != 0 {
		return
	}
	if cloner, ok := m.Game.(playfield.Cloner); ok {
		t.snapshots = append(t.snapshots, cloner.Clone())
	}
}

// Recording returns what the timeline plays.
func (t *Timeline) Recording() *Recording { return t.recording }

// Result returns how the recording ends.
func (t *Timeline) Result() match.Result { return t.result }

// Game returns the game at the present tick.
func (t *Timeline) Game() playfield.Game { return t.match.Game }

// Title implements reel.Reel.
func (t *Timeline) Title() string { return t.recording.Spec.Title }

// Rate implements reel.Reel.
func (t *Timeline) Rate() int { return t.recording.Spec.TickRate }

// Len implements reel.Reel.
func (t *Timeline) Len() int { return t.recording.Ticks() + 1 }

// Seek implements reel.Reel.
func (t *Timeline) Seek(tick int) error {
	m := t.match
	nearest := min(tick/t.spacing, len(t.snapshots)-1)
	switch {
	case nearest >= 0 && (tick < m.Tick || nearest*t.spacing > m.Tick):
		m.Game, m.Tick = t.snapshots[nearest].(playfield.Cloner).Clone(), nearest*t.spacing
	case tick < m.Tick:
		m.Game, m.Tick = m.Spec.New(m.Setup), 0
	}
	m.Run(context.Background(), tick)
	return nil
}

// Stage implements reel.Reel.
func (t *Timeline) Stage(view playfield.View) scene.Stage { return t.match.Game.Stage(view) }

// Draw implements reel.Reel.
func (t *Timeline) Draw(frame *scene.Frame, view playfield.View) { t.match.Draw(frame, view) }

// AppendSounds implements reel.Reel.
func (t *Timeline) AppendSounds(ids []string) []string { return t.match.AppendSounds(ids) }
