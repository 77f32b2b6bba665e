// Package headless plays one match with no display, as fast as its players allow, to a
// result and a recording.
package headless

import (
	"context"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
)

// Job describes a match. Seats and Bots together fill the setup's seats, in that order.
type Job struct {
	Spec     *playfield.Spec
	Setup    playfield.Setup
	Seats    []match.Seat // players that are not bots, such as an input list
	Bots     []Bot
	MaxTicks int // after which the match is scored as it stands
	Record   bool
	// Print, if set, gets each line that the game prints.
	Print func(line string)
	// Progress, if set, is told now and then how many more ticks have been played.
	Progress func(ticks int)
}

// Bot is a bot with the options for its process.
type Bot struct {
	bots.Bot
	Options bots.Options
}

// Outcome is how far a match got.
type Outcome struct {
	Ticks     int
	Result    match.Result      // zero if the game failed
	Recording *replay.Recording // if the job asks for it; at a recording's limits it has fewer ticks
}

// Play plays until the game ends, a player's inputs run out, MaxTicks is reached or ctx is
// done, and then closes the bots. A bot's forfeit is part of the result. An error is a
// failure of the game itself, and the outcome then holds the ticks before it. The last
// state of a script is drawn as well, so that a fault in its drawing is reported.
func Play(ctx context.Context, job Job) (Outcome, error) {
	seats := slices.Clone(job.Seats)
	for _, bot := range job.Bots {
		seats = append(seats, bot.Seat(ctx, job.Spec, job.Setup, len(seats), bot.Options))
	}
	m := match.New(job.Spec, job.Setup, seats)
	defer m.Close()
	var recorder *replay.Recorder
	if job.Record {
		recorder = replay.Record(m)
	}
	run(ctx, m, job)
	outcome := Outcome{Ticks: m.Tick}
	err := m.Check()
	if err == nil {
		m.Close() // first, for the result to have the bots' warnings
		outcome.Result = m.Result()
		err = m.Err() // the last state may have no observation
	}
	if recorder != nil && (err == nil || m.Tick > 0) { // a game that fails at once leaves nothing to record
		outcome.Recording = recorder.Recording()
	}
	return outcome, err
}

func run(ctx context.Context, m *match.Match, job Job) {
	prints := printForwarder(job.Print)
	if _, canPrint := m.Game.(match.Printer); canPrint && prints != nil {
		m.Watchers = append(m.Watchers, prints)
	}
	prints.Watch(m, nil) // what the game printed as it started
	if m.Err() != nil {
		return
	}
	runInSteps(ctx, m, job)
	if m.Err() != nil {
		prints.Watch(m, nil) // watchers are not called for a tick that fails
	}
}

// printForwarder is the watcher that passes on what a game prints. Nil does nothing.
type printForwarder func(line string)

func (forward printForwarder) Watch(m *match.Match, _ []playfield.Input) {
	if game, canPrint := m.Game.(match.Printer); canPrint && forward != nil {
		for _, line := range game.Printed() {
			forward(line)
		}
	}
}

// runInSteps is m.Run with reports of progress. Its steps grow with the game, so that a slow
// game shows every tick and a fast one is not slowed down.
func runInSteps(ctx context.Context, m *match.Match, job Job) {
	for target := 0; m.Tick == target && target < job.MaxTicks; {
		start := m.Tick
		target = min(start+1+min(start/64, 4096), job.MaxTicks)
		m.Run(ctx, target)
		if job.Progress != nil {
			job.Progress(m.Tick - start)
		}
	}
}
