package studio

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
)

const (
	minBotSpeed, maxBotSpeed = 0.25, 16
	// placementRate is the ticks a second, at normal speed, of a bot that places a piece on every tick.
	placementRate = 3
)

// botScreen is the studio's session.Screen for a bot.
type botScreen struct {
	env  *session.Env
	room *session.Room
	seat *botSeat
	// past, if set, is a copy of the match at the earlier tick that is on the screen.
	past  *match.Match
	speed float64
	// toldOfEnd says that the bot has had its last update.
	toldOfEnd bool
	scoring   *scoring

	printed   []protocol.PrintedLine // not yet sent
	nextPrint time.Time              // before which no more is sent while the match runs
	sent      botSentState
	traced    botTrace // the last one that was made
}

// begin starts a room's match, in place of any other.
func (s *botScreen) begin(room *session.Room) {
	if s.room != nil {
		s.room.Close()
	}
	s.room, s.seat, s.past, s.toldOfEnd = room, room.Match.Seats[0].Player.(*botSeat), nil, false
	s.printed, s.traced = nil, botTrace{}
	s.env.Conn.Send(protocol.ScriptOutput{Clear: true})
	room.Practice = false
	room.Recorder.KeepSnapshots()
	room.Enter()
	room.AfterStep = s.afterStep
	s.seat.start(room.Match)
	s.printGame(0)
	s.print(0, s.seat.player.Printed())
	s.setRate()
	room.SetPaused(s.seat.err != nil)
}

// restart plays the project's game in the present mode, on the request's seed or else the present one.
func (s *botScreen) restart(request protocol.Start) error {
	m := s.room.Match
	seed := cmp.Or(request.Seed, new(strconv.FormatUint(m.Setup.Seed, 10)))
	settings := playfield.Values{}
	if mode, chosen := m.Spec.Mode(m.Setup.Settings); chosen.Value != "" && m.Spec == s.env.Config.Game {
		settings[mode.Name] = chosen.Value
	}
	room, err := session.NewRoom(s.env, s.env.Config.Game, protocol.Start{Seed: seed, Settings: settings})
	if err == nil {
		s.begin(room)
	}
	return err
}

// Handle implements session.Screen.
func (s *botScreen) Handle(event session.Event) error {
	switch event := event.(type) {
	case protocol.Hello:
		s.sent = botSentState{}
	case session.Disconnected:
		s.stopScoring()
	case *botProject:
		s.stopScoring()
		s.sent = botSentState{}
		return s.restart(protocol.Start{})
	case protocol.Start:
		return s.restart(event)
	case protocol.ScoreBot:
		return s.startScoring(event)
	case protocol.SetSpeed:
		s.speed = min(max(event.Speed, minBotSpeed), maxBotSpeed)
		s.setRate()
	case protocol.Seek:
		s.scrub(event.Tick)
	case protocol.SeekPress:
		s.scrubToMove(event.Direction)
	case protocol.Step:
		s.stepOnce()
	case protocol.Pause:
		if !event.Paused && s.past != nil {
			if err := s.rewind(s.past.Tick); err != nil {
				return err
			}
		}
	}
	return s.room.Handle(event)
}

func (s *botScreen) afterStep() {
	m := s.room.Match
	tick := m.Tick
	if m.Err() != nil { // a tick that failed is not counted
		tick++
	}
	if s.seat.asked {
		s.print(tick, s.seat.player.Printed())
		s.seat.asked = false
	}
	s.printGame(tick)
	s.setRate()
}

// setRate slows the clock while the bot places a piece on every tick, which is too fast to follow.
func (s *botScreen) setRate() {
	m := s.room.Match
	rate := float64(m.Spec.TickRate)
	if placer, places := m.Game.(playfield.Placer); places && placer.Ready(0) && m.Tick > 0 && s.inputBefore(m.Tick).HasValue {
		rate, s.room.Still = placementRate, true
	}
	s.room.SetRate(rate * s.speed)
}

// inputBefore returns the bot's input on the tick that led to a position, or an empty one.
func (s *botScreen) inputBefore(position int) *playfield.Input {
	if track := s.room.Recorder.Track(0); position > 0 && position <= track.Ticks() {
		return track.At(position - 1)
	}
	return new(playfield.Input)
}

// shown returns the match whose tick is on the screen.
func (s *botScreen) shown() *match.Match { return cmp.Or(s.past, s.room.Match) }

// scrub shows an earlier tick, with what the bot drew for it.
func (s *botScreen) scrub(tick int) {
	s.room.SetPaused(true)
	s.env.Conn.Jumped()
	if tick = max(tick, 0); tick >= s.room.Match.Tick {
		s.past = nil
	} else if s.past == nil || tick != s.past.Tick {
		s.past = s.room.Recorder.At(tick)
		s.past.Seats[0].Player = pastPlayer{s.past.Seats[0].Player, s.trace(s.shownCall()).overlay}
	}
}

// scrubToMove goes to the nearest tick in a direction on which the bot did something new.
func (s *botScreen) scrubToMove(direction int) {
	stride := 1
	if direction < 0 {
		stride = -1
	}
	for at := s.shown().Tick + stride; at > 0 && at <= s.room.Match.Tick; at += stride {
		in, before := s.inputBefore(at), s.inputBefore(at-1)
		isNew := in.HasValue || len(in.Presses)+len(in.Events) > 0 || in.Held != before.Held || in.Pointer != before.Pointer || !slices.Equal(in.Keys, before.Keys)
		if isNew && s.seat.moveBefore(at) == at-1 {
			s.scrub(at)
			return
		}
	}
}

// rewind readies the match to be played from an earlier tick.
func (s *botScreen) rewind(tick int) error {
	m, recorder := s.room.Match, s.room.Recorder
	for i := 1; i < len(m.Seats); i++ {
		m.Seats[i].Player = repeating(m.Seats[i].Player, recorder.Track(i))
	}
	if err := s.room.Rewind(tick); err != nil {
		return err
	}
	s.seat.rewind(recorder, m, tick)
	s.past, s.toldOfEnd, s.traced = nil, false, botTrace{}
	s.printed = slices.DeleteFunc(s.printed, func(line protocol.PrintedLine) bool { return line.Tick > tick })
	s.env.Conn.Send(protocol.ScriptOutput{ClearFrom: tick + 1})
	s.setRate()
	return nil
}

func (s *botScreen) stepOnce() {
	if s.past == nil && !s.room.Ended() && s.failure() == nil {
		s.room.SetPaused(true)
		s.room.Step()
		s.env.Conn.Jumped()
	}
}

// failure returns the bot's or the game's error that has stopped the match.
func (s *botScreen) failure() error { return cmp.Or(s.seat.err, s.room.Match.Check()) }

// Update implements session.Screen.
func (s *botScreen) Update() {
	m := s.room.Match
	if s.seat.asked { // on a tick that failed
		s.seat.asked = false
		s.print(m.Tick+1, s.seat.player.Printed())
	}
	if s.failure() != nil {
		s.room.SetPaused(true)
	} else if m.Game.Status() != playfield.Running && !s.toldOfEnd {
		s.toldOfEnd = true
		s.seat.player.Close(m)
		s.print(m.Tick, s.seat.player.Printed())
	}
	s.room.Update()
	state := s.room.State()
	state.Studio, state.Speed = s.studioState(), s.speed
	if s.past != nil || state.Studio.Fault != nil {
		state.Ending = nil
	}
	s.room.Show(state, s.shown(), &protocol.Timeline{Position: s.shown().Tick, Frames: m.Tick + 1})
	if s.env.Conn.Present() {
		s.sendTrace()
	}
}

// Close implements session.Screen.
func (s *botScreen) Close() {
	s.stopScoring()
	s.room.Close()
}
