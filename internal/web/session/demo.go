package session

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/scene"
)

const (
	// demoIdleAfter is how long a demonstration goes on after the page last asked for it.
	demoIdleAfter = 2 * time.Minute
	// demoSeconds ends a match that would not end by itself, as when its bot is stuck.
	demoSeconds = 180
	// demoEndPause is how long the end of one match is shown before the next.
	demoEndPause = 2 * time.Second
	// demoBatch limits the time that is spent catching up between two frames.
	demoBatch = 8 * time.Millisecond
	// demoMinRest is long enough for a Worker to go idle, and so take the page's messages.
	demoMinRest = 3 * time.Millisecond
	// A demonstration is given up after this many slow ticks in one match, since each would hold up Play.
	demoSlowTick, demoMaxSlowTicks = 250 * time.Millisecond, 3
)

// demo is the match that bots play on a start screen, over and over. It is never recorded.
// Unlike a room, it gives way to everything else: it rests for at least as long as it works,
// and stops whenever its frames would not be seen.
type demo struct {
	env  *Env
	spec *playfield.Spec
	mode string

	match     *match.Match // nil until it is shown, and once it has failed
	failed    bool
	slowTicks int

	until     time.Time // when it goes idle
	next      time.Time // when the next tick or match is due
	woke      time.Time // when the work for the present frame began, or zero
	scheduled bool
}

// reset makes the next picture one of a new match.
func (d *demo) reset(spec *playfield.Spec, mode string) {
	d.spec, d.mode, d.match, d.failed = spec, mode, nil, false
}

func (d *demo) setPaused(paused bool) {
	d.until = time.Time{}
	if !paused {
		d.until = time.Now().Add(demoIdleAfter)
	}
}

// picture returns nil if there is no demonstration to show.
func (d *demo) picture() render.Picture {
	if d.env.Conn.view.ReducedMotion {
		return nil
	}
	if d.match == nil && !d.failed {
		d.begin()
	}
	if d.failed {
		return nil
	}
	return silent{d.match}
}

func (d *demo) begin() {
	m, err := demoMatch(d.spec, d.env.Config.Settings, d.mode, rand.Uint64N(1e9))
	// A game that cannot start says so when it is played.
	if d.failed = err != nil || m.Check() != nil; d.failed {
		d.match = nil
		return
	}
	d.match, d.slowTicks, d.next = m, 0, time.Now().Add(d.period())
}

func (d *demo) period() time.Duration { return time.Second / time.Duration(d.spec.TickRate) }

func (d *demo) running() bool {
	conn := d.env.Conn
	return d.match != nil && time.Now().Before(d.until) &&
		conn.Present() && !conn.Congested() && !conn.view.ReducedMotion && !d.env.Covered()
}

func (d *demo) ended() bool {
	return d.match.Game.Status() != playfield.Running || d.match.Tick >= demoSeconds*d.spec.TickRate
}

// schedule sets the timer. It is called once the frame has been sent, so that drawing counts as work.
func (d *demo) schedule() {
	rest := demoMinRest
	if !d.woke.IsZero() {
		rest = max(rest, time.Since(d.woke))
		d.woke = time.Time{}
	}
	if d.scheduled || !d.running() {
		return
	}
	d.scheduled = true
	// The timer is never far off, because a change of mode does not set it again.
	d.env.After(max(min(time.Until(d.next), maxLag), rest), d.wake)
}

func (d *demo) wake() error {
	d.scheduled = false
	now := time.Now()
	if !d.running() || now.Before(d.next) {
		return nil
	}
	d.woke = now
	if d.ended() {
		d.begin()
		return nil
	}
	if now.Sub(d.next) > maxLag {
		d.next = now
	}
	for !d.next.After(now) && time.Since(now) < demoBatch {
		if err := d.step(); err != nil {
			d.env.Log(fmt.Sprintf("the start screen's demonstration has stopped: %v", err))
			d.match, d.failed = nil, true
			break
		}
	}
	return nil
}

func (d *demo) step() error {
	began := time.Now()
	d.match.Step()
	err := d.match.Check()
	for _, seat := range d.match.Seats {
		err = cmp.Or(err, seat.Err)
	}
	if time.Since(began) > demoSlowTick {
		d.slowTicks++
	}
	if d.slowTicks >= demoMaxSlowTicks {
		err = cmp.Or(err, errors.New("the game is too slow"))
	}
	d.env.Conn.Jumped()
	d.next = d.next.Add(d.period())
	if d.ended() {
		d.next = d.next.Add(demoEndPause)
	}
	return err
}

// silent is a match that is nobody's own, and makes no sound. Its stage still lists the
// sounds, so that they are ready for Play.
type silent struct{ *match.Match }

func (s silent) Stage(view playfield.View) scene.Stage { return s.Match.Stage(s.view(view)) }

func (s silent) Draw(frame *scene.Frame, view playfield.View) {
	s.Match.Draw(frame, s.view(view))
	frame.Sounds, frame.Music, frame.Voices = nil, "", nil
}

func (s silent) view(view playfield.View) playfield.View {
	view.Player, view.Shared, view.Names = 0, len(s.Seats) > 1, [4]string{}
	return view
}
