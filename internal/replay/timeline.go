package replay

import (
	"context"
	"errors"
	"runtime"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/scene"
)

// Timeline is a verified recording that can seek to any tick. It is a
// render.Source whose frame n is the state after n ticks.
type Timeline struct {
	recording *Recording
	match     *match.Match
	result    match.Result
	snapshots *Snapshots
}

// Play plays a recording through, compares every state hash, and returns a
// timeline positioned at its end.
func (r *Recording) Play(ctx context.Context) (*Timeline, error) {
	m := match.New(r.Spec, r.Setup, r.seats())
	t := &Timeline{recording: r, match: m, snapshots: newSnapshots(m)}
	m.Watchers = []match.Watcher{t.snapshots}
	lastVerified := 0
	for _, check := range r.Checks {
		runtime.Gosched() // WebAssembly has no preemption, so the context's timer would never run
		m.Run(ctx, check.Tick)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err := m.Err(); err != nil {
			return nil, newError(ScriptFails, m.Tick, err)
		}
		if m.Tick != check.Tick || match.Hash(m.Game) != check.Hash {
			return nil, newError(NotReproduced, lastVerified, check.Tick)
		}
		lastVerified = check.Tick
	}
	for i, player := range r.Players {
		if player.Error != "" {
			m.Seats[i].Err = errors.New(player.Error)
		}
	}
	t.result = m.Result()
	t.match = m.Fork(r.seats()) // with no forfeits
	t.match.Game, t.match.Tick = m.Game, m.Tick
	return t, nil
}

// Recording returns what the timeline plays.
func (t *Timeline) Recording() *Recording { return t.recording }

// Snapshots returns the clones that make seeking quick.
func (t *Timeline) Snapshots() *Snapshots { return t.snapshots }

// Result returns how the recording ends.
func (t *Timeline) Result() match.Result { return t.result }

// Game returns the game at the current tick.
func (t *Timeline) Game() playfield.Game { return t.match.Game }

// Title implements render.Source.
func (t *Timeline) Title() string { return t.recording.Spec.Title }

// Rate implements render.Source.
func (t *Timeline) Rate() int { return t.recording.Spec.TickRate }

// Len implements render.Source.
func (t *Timeline) Len() int { return t.recording.Ticks() + 1 }

// Seek implements render.Source.
func (t *Timeline) Seek(tick int) error {
	t.snapshots.seek(t.match, tick)
	return t.match.Check()
}

// Stage implements render.Source.
func (t *Timeline) Stage(view playfield.View) scene.Stage { return t.match.Game.Stage(view) }

// Draw implements render.Source.
func (t *Timeline) Draw(frame *scene.Frame, view playfield.View) { t.match.Draw(frame, view) }

// AppendSounds implements render.Source.
func (t *Timeline) AppendSounds(ids []string) []string { return t.match.AppendSounds(ids) }
