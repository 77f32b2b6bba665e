package session

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/protocol"
)

// Room is a match that is played in real time, with its clock and its recording. It
// starts paused.
type Room struct {
	Match    *match.Match
	Recorder *replay.Recorder
	// Practice says that the match sets no best score, and allows undo.
	Practice bool
	// Still shows the game with reduced motion, since at a very low rate its effects would hide it.
	Still bool
	// AfterStep, if set, is called after each tick that was played, or that failed.
	AfterStep func()

	env     *Env
	id      string
	request protocol.Start // that started it
	clock   clock
	rate    float64 // ticks a second
	countIn countIn
	plans   []seatPlan
	people  map[int]*person // by seat
	own     []int           // the seats of the people at env's page
	lobby   *lobby          // if other pages take part

	stopped    bool // the player has quit, or forfeits have decided the match
	hasOverlay bool // a bot has drawn over the game
	// forfeitTicks holds, by seat, the tick at which each forfeit was announced.
	forfeitTicks map[int]int
	// moveTicks holds, for an Undoer, the tick on which each move was completed.
	moveTicks []int
	stall     stall
	lastKept  string // the value or error of a Keeper that the page last got
}

// Enter makes this the room that the page is in.
func (r *Room) Enter() {
	r.env.Game = r.Match.Spec
	r.env.bots.clearOutput()
}

// Close ends the room's bots, without waiting for them, and frees its snapshots.
func (r *Room) Close() {
	r.SetPaused(true)
	r.Match.Close()
	r.Recorder.Snapshots().Release()
}

// Handle reacts to the events that mean the same on every screen with a room.
func (r *Room) Handle(event Event) error {
	switch event := event.(type) {
	case protocol.Hello:
		r.Recorder.Snapshots().SetIdle(false)
	case Disconnected:
		r.SetPaused(true)
		r.Recorder.Snapshots().SetIdle(true)
	case Covered:
		r.SetPaused(true)
	case Leaving:
		r.ReportUnfinished()
	case Abandoned:
		r.suspendBots()
	case BotReady:
		return r.runDueTicks()
	case protocol.Input:
		r.takeInput(r.own, event)
	case protocol.Keys:
		r.env.bots.setKeys(event.Keys)
	case protocol.Pause:
		if event.Paused || r.Paused() { // resuming a game that runs would release its keys
			r.SetPaused(event.Paused)
		}
	case protocol.Quit:
		r.stopped = true
	case protocol.GetLink:
		return r.env.sendGameLink(event, r.Match.Game, r.seenFrom(r.env, r.own, r.Match).player)
	case protocol.Undo:
		return r.undo()
	}
	return r.handleRecording(r.env, event)
}

// handleRecording answers a page's requests for the room's recording.
func (r *Room) handleRecording(env *Env, event Event) error {
	switch event := event.(type) {
	case protocol.Watch:
		return r.withRecording(env.watch)
	case protocol.Save:
		return r.withRecording(env.download)
	case protocol.GetRecording:
		return r.sendRecording(env, event)
	}
	return nil
}

func (r *Room) withRecording(use func(*replay.Recording) error) error {
	if r.Match.Tick == 0 && r.Match.Err() != nil { // a script that never started
		return errNoMatch
	}
	return use(r.Recorder.Recording())
}

// Ended reports whether the match has no more ticks to come.
func (r *Room) Ended() bool { return r.stopped || r.Match.Game.Status() != playfield.Running }

func (r *Room) canStep() bool { return !r.Ended() && r.Match.Err() == nil }

// Paused reports whether the clock is stopped, and no count-in is about to start it.
func (r *Room) Paused() bool { return r.clock.stopped() && !r.countIn.running() }

// SetPaused stops or restarts the clock, and releases the people's keys. A room that
// nobody can see stays paused.
func (r *Room) SetPaused(paused bool) {
	r.clock.stop()
	r.countIn.stop()
	r.stall.reset()
	inLobby := r.lobby != nil
	for _, person := range r.people {
		person.release()
		if !inLobby { // where one player's pause must not cost another a press
			person.discardPresses()
		}
	}
	switch {
	case paused || !inLobby && (!r.env.Conn.Present() || r.env.Covered()):
	case inLobby || r.env.countsIn && r.env.Config.Studio == nil && !r.botsOnly():
		r.countIn.start(r.env, func() { r.clock.start(r.rate) })
	default:
		r.clock.start(r.rate)
	}
}

// SetRate changes how many ticks are played in a second.
func (r *Room) SetRate(rate float64) {
	if rate != r.rate && !r.clock.stopped() {
		r.clock.start(rate)
	}
	r.rate = rate
}

// tapped reports whether a tap is waiting for the next tick.
func (r *Room) tapped() bool {
	for seat, person := range r.people {
		if person.tapped && r.Match.Seats[seat].Err == nil {
			return true
		}
	}
	return false
}

func (r *Room) runDueTicks() error {
	if r.stall.waiting() && r.canStep() {
		r.Step()
	}
	var batch tickBatch
	for r.canStep() && !r.stall.waiting() && batch.allowsAnother() && r.clock.take(r.tapped()) {
		r.Step()
	}
	return nil
}

// Step plays one tick, whatever the clock says. If a bot is not ready, the tick is
// completed when it is, unless the room is paused in the meantime.
func (r *Room) Step() {
	m := r.Match
	movesBefore := r.moves()
	stepped := m.Step()
	if m.Waiting() {
		r.stall.wait(m.Seats)
		return
	}
	r.stall.tickCompleted()
	r.hasOverlay = r.hasOverlay || len(appendOverlays(nil, m)) > 0
	wonByForfeit := m.Game.Status() == playfield.Running && winner(m) != nil
	r.stopped = !stepped && m.Err() == nil || wonByForfeit
	if r.Practice && r.moves() > movesBefore {
		r.moveTicks = append(r.moveTicks, m.Tick)
	}
	if stepped {
		r.env.Conn.Ticked(r.seenFrom(r.env, r.own, m))
		if r.lobby != nil {
			r.lobby.ticked()
		}
	}
	if r.AfterStep != nil && !r.stopped {
		r.AfterStep()
	}
}

// Update announces forfeits, ends the bots of a match that is over, and sets the timer
// for the next tick. A screen calls it from its own Update.
func (r *Room) Update() {
	for i, seat := range r.Match.Seats {
		if _, announced := r.forfeitTicks[i]; seat.Err != nil && !announced {
			r.forfeitTicks[i] = r.Match.Tick
			if r.people[i] != nil { // the result tells of those
				continue
			}
			r.env.Log(fmt.Sprintf("%s forfeits: %v", seat.Name, seat.Err))
			r.env.bots.addLine(forfeitText(seat.Name, seat.Err.Error()))
		}
	}
	r.sendKept()
	if r.Ended() {
		r.Match.Close()
	}
	if !r.canStep() {
		r.SetPaused(true)
	}
	if r.stall.waiting() {
		r.stall.scheduleNotice(r.env)
	} else {
		r.clock.schedule(r.tapped())
	}
}

// forfeit takes a person out of the match.
func (r *Room) forfeit(seat int, reason error) {
	if r.Match.Seats[seat].Err == nil {
		r.Match.Seats[seat].Err = reason
		r.stopped = r.stopped || winner(r.Match) != nil
	}
}

// moves returns how many moves an Undoer has completed, and 0 for any other game.
func (r *Room) moves() int {
	if undoer, ok := r.Match.Game.(playfield.Undoer); ok {
		return undoer.Moves()
	}
	return 0
}

func (r *Room) canUndo() bool {
	_, countsMoves := r.Match.Game.(playfield.Undoer)
	return countsMoves && r.Practice && r.lobby == nil && !r.botsOnly() && len(r.Match.Seats) == 1
}

// undo goes back to where the last completed move began, and plays on from there.
func (r *Room) undo() error {
	if !r.canUndo() {
		return nil
	}
	tick := 0
	if n := len(r.moveTicks); n >= 2 {
		tick = r.moveTicks[n-2]
	}
	if err := r.Rewind(tick); err != nil {
		return err
	}
	r.env.Conn.Jumped()
	if r.Paused() {
		r.SetPaused(false)
	}
	return nil
}

// Rewind takes the match back to an earlier tick, and forgets what came after it.
func (r *Room) Rewind(tick int) error {
	if err := r.Recorder.Rewind(tick); err != nil {
		return err
	}
	kept, _ := slices.BinarySearch(r.moveTicks, tick+1)
	r.moveTicks = r.moveTicks[:kept]
	r.stopped = false
	for seat, forfeitTick := range r.forfeitTicks {
		if tick < forfeitTick { // the bot starts again
			r.Match.Seats[seat].Err = nil
			delete(r.forfeitTicks, seat)
		}
	}
	return nil
}
