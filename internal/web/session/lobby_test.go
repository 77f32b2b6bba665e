package session_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
	"github.com/playfield/playfield/scene"
)

const (
	roomCode   = "secret"
	ready      = `{"type":"setReady","ready":true}`
	pause      = `{"type":"pause","paused":true}`
	resume     = `{"type":"pause"}`
	countTicks = 91 // a count-in, and a little
)

// tally is a game that lists each player's presses. The first to press "win" does.
type tally struct {
	presses [][]playfield.Action
	winner  int
}

var tallySpec = &playfield.Spec{
	Name: "tally", Rules: 1, Players: 2, TickRate: 60,
	Actions: []playfield.ActionSpec{{Name: "a", Tap: true}, {Name: "b", Tap: true}, {Name: "win", Tap: true}},
	Settings: []playfield.Setting{
		{Name: "mode", Type: playfield.ChoiceSetting, Default: "two", Choices: []playfield.Choice{{Value: "two"}, {Value: "four", Players: 4}}},
		{Name: "delay", Type: playfield.IntSetting, Default: "5", Max: 9, Preference: true, PerPlayer: true},
	},
	Bots:         []playfield.BotSpec{{Name: "still", New: func(int, uint64) playfield.Bot { return stillBot{} }}},
	Difficulties: []playfield.Difficulty{{Name: "hard", Label: "Hard", Bot: "still", Settings: playfield.Values{"delay": "1"}}},
	New: func(playfield.Setup) playfield.Game {
		return &tally{presses: make([][]playfield.Action, 4), winner: -1}
	},
}

var tallies = replay.Library{Games: []*playfield.Spec{tallySpec}}

type stillBot struct{}

func (stillBot) Act(playfield.Game) (playfield.Move, error) { return playfield.Move{}, nil }

func (g *tally) Step(inputs []playfield.Input) {
	for i, in := range inputs {
		g.presses[i] = append(g.presses[i], in.Presses...)
		if in.Pressed(2) {
			g.winner = i
		}
	}
}

func (*tally) Stage(playfield.View) scene.Stage   { return scene.Stage{Width: 8, Height: 8} }
func (*tally) Draw(*scene.Frame, playfield.View)  {}
func (*tally) Hash(*playfield.Hash)               {}
func (*tally) AppendSounds(ids []string) []string { return ids }

// AppendViewSounds lets a test hear the view.
func (*tally) AppendViewSounds(ids []string, view playfield.View) []string {
	return append(ids, fmt.Sprint(view.Player, view.Shared, view.Names[:2]))
}

func (g *tally) Status() playfield.Status {
	if g.winner < 0 {
		return playfield.Running
	}
	return playfield.Over
}

func (g *tally) Score(player int) int {
	if player == g.winner {
		return 1
	}
	return 0
}

func press(person int, actions ...int) string {
	list := ""
	for _, action := range actions {
		list += fmt.Sprint(",", action)
	}
	return fmt.Sprintf(`{"type":"input","person":%d,"presses":[%s]}`, person, list[1:])
}

func pressesOf(p *sessiontest.Page) string {
	return fmt.Sprint(p.Download(tallies).Game().(*tally).presses)
}

func refusal(p *sessiontest.Page) protocol.TextID {
	return sessiontest.Last[protocol.Failure](p).Text.ID
}

// party is a host's room, with the pages that are in it.
type party struct {
	t         *testing.T
	directory *session.Directory
	pages     []*sessiontest.Page
}

// withRoom runs a test on a room with the host in the first seat and a guest in the second.
func withRoom(t *testing.T, test func(t *testing.T, r *party, host, guest *sessiontest.Page)) {
	synctest.Test(t, func(t *testing.T) {
		r := &party{t: t}
		r.directory = &session.Directory{Invite: func() (string, protocol.Invitation) { return roomCode, protocol.Invitation{} }}
		host := r.attach(session.New(&session.Config{Games: tallies.Games, Game: tallySpec, Directory: r.directory}), "")
		host.Send(`{"type":"start","seats":[{},{"guest":true}]}`)
		test(t, r, host, r.join("phone"))
	})
}

func (r *party) attach(s *session.Session, device string) *sessiontest.Page {
	p := sessiontest.Attach(r.t, s, fmt.Sprintf(`{"type":"hello","device":%q}`, device))
	r.pages = append(r.pages, p)
	return p
}

func (r *party) join(device string) *sessiontest.Page {
	return r.attach(r.directory.Join(roomCode), device)
}

// wait lets some ticks' time pass, in which the pages that are not slow take their frames.
func (r *party) wait(ticks int) {
	for ; ticks > 0; ticks -= 5 {
		time.Sleep(time.Duration(min(ticks, 5)) * sessiontest.Period)
		for _, p := range r.pages {
			if !p.Slow {
				p.Send(`{"type":"ack","count":10}`)
			}
		}
	}
}

func (r *party) start(players ...*sessiontest.Page) {
	for _, p := range players {
		p.Send(ready)
	}
	r.wait(countTicks + 5)
}

func TestPeopleAtOnePageHaveTheirOwnSeatsAndSettings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sessiontest.Attach(t, session.New(&session.Config{Games: tallies.Games, Game: tallySpec}), `{"type":"hello"}`)
		p.Send(`{"type":"start","seats":[{},{"guest":true}]}`)
		expect(t, "a guest without a directory", refusal(p), protocol.RoomsNeedLAN)
		p.Send(`{"type":"start","settings":{"mode":"four","delay":"7"},"seats":[{"difficulty":"hard"},{},{"bot":"idle"},{"settings":{"delay":"3"}}]}`)
		p.Send(press(0, 0), press(1, 1, 1), press(2, 0), press(-1, 0)).Wait(2)
		state := p.State()
		expect(t, "state", fmt.Sprint(state.Own, state.People, state.Practice, state.Players), "[1 3] 2 true [Hard 2P idle 4P]")
		expect(t, "presses", pressesOf(p), "[[] [0] [] [1 1]]")
		expect(t, "delays", p.Download(tallies).Recording().Setup.Settings["delay"], "1,7,7,3")

		for seats, practice := range map[string]bool{`{"difficulty":"hard"},{}`: false, `{},{"bot":"still"}`: false, `{},{"bot":"idle"}`: true} {
			expect(t, seats, p.Send(`{"type":"start","seats":[`+seats+`]}`).State().Practice, practice)
		}
	})
}

func TestACountInHoldsTheClockAndTakesNoPresses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sessiontest.Attach(t, session.New(&session.Config{Games: tallies.Games, Game: tallySpec}), `{"type":"hello"}`)
		p.Send(`{"type":"setCountIn","on":true}`, `{"type":"start"}`)
		for round := range 2 { // at the start, and on resuming
			for count := 3; count > 0; count-- {
				state := p.Send(press(0, 0)).Wait(1).State()
				expect(t, "count, paused and tick", fmt.Sprint(state.CountIn, state.Paused, p.Tick()), fmt.Sprint(count, false, 10*round))
				p.Wait(29)
			}
			p.Wait(11).Send(pause, resume).Wait(15).Send(pause).Wait(200)
			expect(t, "tick after a pause in a count-in", p.Tick(), 10*round+10)
			p.Send(resume)
		}
		expect(t, "presses", pressesOf(p), "[[] [] [] []]")
	})
}

func TestARoomPlaysOneMatchFromEachPointOfView(t *testing.T) {
	withRoom(t, func(t *testing.T, r *party, host, guest *sessiontest.Page) {
		watcher := r.join("tablet")
		guest.Send(`{"type":"setName","name":" Ana "}`, `{"type":"setReady","ready":true,"settings":[{"delay":"2"}]}`)
		expect(t, "a watcher's ready", refusal(watcher.Send(ready)), protocol.NotInRoom)
		expect(t, "screen with one player ready", host.State().Screen, protocol.LobbyScreen)
		r.start(host)

		host.Send(press(0, 0), press(1, 2))
		watcher.Send(press(0, 2), pause, `{"type":"quit"}`)
		guest.Send(press(1, 2), press(0, 1, 0), press(0, 1))
		r.wait(3)
		guest.Send(press(0, 2))
		r.wait(3)
		for p, view := range map[*sessiontest.Page]string{host: "0 false [ Ana]", guest: "1 false [ Ana]", watcher: "0 true [ Ana]"} {
			expect(t, "views", fmt.Sprint(slices.Compact(p.Sounds)), "["+view+"]")
			expect(t, "presses", pressesOf(p), "[[0] [1 0 1 2] [] []]")
			expect(t, "won", p.State().Ending.Won, p == guest)
		}
		expect(t, "delays", host.Download(tallies).Recording().Setup.Settings["delay"], "5,2")

		first := host.State().Match
		expect(t, "match when one wants a rematch", host.Send(ready).State().Match, first)
		r.start(guest)
		state := watcher.State()
		expect(t, "rematch", fmt.Sprint(state.Match != first, state.Ending == nil, state.Room.Seats[1].Wins), "true true 1")
	})
}

func TestAGuestCanDoNothingBeyondItsSeat(t *testing.T) {
	withRoom(t, func(t *testing.T, r *party, host, guest *sessiontest.Page) {
		for _, request := range []string{
			`{"type":"setReady","ready":true,"settings":[{"mode":"four"}]}`, `{"type":"setReady","ready":true,"settings":[{"delay":"9,9"}]}`,
			`{"type":"freeSeat","seat":0}`, `{"type":"open"}`, `{"type":"watch","file":"e30="}`, `{"type":"setName","name":"a\nb"}`,
			`{"type":"start"}`, `{"type":"closeProject"}`,
		} {
			guest.Send(`{"type":"takeSeat"}`, request)
			if refusal(guest) == protocol.NoFreeSeat {
				t.Errorf("%s was not refused", request)
			}
		}
		seats := host.State().Room.Seats
		expect(t, "seats", fmt.Sprint(seats[0].Own, seats[1].Free, seats[1].Ready), "true false false")
		r.start(host, guest)
		expect(t, "watching in a match", refusal(guest.Send(`{"type":"watch"}`)), protocol.NotDuringMatch)
	})
}

func TestLatePressesAreKeptInOrder(t *testing.T) {
	withRoom(t, func(t *testing.T, r *party, host, guest *sessiontest.Page) {
		r.start(host, guest)
		guest.Send(press(0, 0), press(0, 1)) // the second has to wait for a tick
		host.Send(pause)
		guest.Send(press(0, 1, 0)) // made before it knew of the pause
		host.Send(resume)
		guest.Send(press(0, 0))
		r.wait(countTicks + 5)

		guest.Slow = true // its packets are held up for two seconds
		r.wait(120)
		stopped := host.Tick()
		expect(t, "holds", fmt.Sprint(host.State().Room.Holds), "[{1 true 59}]")
		guest.Slow = false
		guest.Send(press(0, 1), press(0, 0))
		r.wait(countTicks + 10)
		expect(t, "went on by itself", host.Tick() > stopped, true)
		guest.Send(press(0, 2))
		r.wait(2)
		expect(t, "presses", pressesOf(host), "[[] [0 1 1 0 0 1 0 2] [] []]")
	})
}

func TestNobodyPausesWithoutEnd(t *testing.T) {
	withRoom(t, func(t *testing.T, r *party, host, guest *sessiontest.Page) {
		r.start(host, guest)
		guest.Send(pause)
		host.Send(resume)
		time.Sleep(59 * time.Second)
		expect(t, "paused after 59 s", host.State().Paused, true)
		time.Sleep(1300 * time.Millisecond)
		expect(t, "paused after 60 s", host.State().Paused, false)
		expect(t, "another pause", refusal(guest.Send(pause)), protocol.NoPausesLeft)

		pauses := 0
		for host.Send(pause).State().Paused && pauses < 100 {
			pauses++
			host.Send(resume)
		}
		expect(t, "short pauses", pauses, 20)
	})
}

func TestADroppedPlayerComesBackToTheirSeat(t *testing.T) {
	for name, dropsHost := range map[string]bool{"guest": false, "host": true} {
		t.Run(name, func(t *testing.T) {
			withRoom(t, func(t *testing.T, r *party, host, guest *sessiontest.Page) {
				r.start(host, guest)
				dropped, other, seat := guest, host, 1
				if dropsHost {
					dropped, other, seat = host, guest, 0
				}
				dropped.Session.Detach(dropped)
				stopped := other.Tick()
				time.Sleep(30 * time.Second)
				expect(t, "a stranger's seats", len(r.join("another").State().Own), 0)
				back := r.attach(dropped.Session, "phone")
				r.wait(200)
				expect(t, "seats and tick", fmt.Sprint(back.State().Own, other.Tick()), fmt.Sprint([]int{seat}, stopped))
				back.Send(resume)
				r.wait(countTicks + 5)
				back.Send(press(0, 2))
				r.wait(2)
				expect(t, "won", back.State().Ending.Won, true)
			})
		})
	}
}

func TestOnlyAnAbsentGuestsOwnBrowserTakesItsSeat(t *testing.T) {
	withRoom(t, func(t *testing.T, r *party, host, guest *sessiontest.Page) {
		r.start(host, guest)
		expect(t, "seats of a second tab", len(r.join("phone").State().Own), 0)
		guest.Session.Detach(guest)
		expect(t, "seats of a new tab", fmt.Sprint(r.join("phone").State().Own), "[1]")
		expect(t, "seats of the old tab", len(r.attach(guest.Session, "phone").State().Own), 0)
	})
}

func TestAPlayerWhoStaysAwayOrGivesUpForfeits(t *testing.T) {
	withRoom(t, func(t *testing.T, r *party, host, guest *sessiontest.Page) {
		r.start(host, guest)
		ending := host.Send(`{"type":"quit"}`).State().Ending
		expect(t, "after giving up", fmt.Sprint(*ending.Winner, " ", ending.Error.ID), "1 gaveUp")

		r.start(host, guest)
		guest.Session.Detach(guest)
		time.Sleep(61 * time.Second)
		state := host.State()
		expect(t, "after a minute away", fmt.Sprint(state.Ending.Won, " ", state.Ending.Error.ID, " ", state.Room.Seats[1].Free), "true stayedAway true")
		expect(t, "the recording", host.Download(tallies).Recording().Players[1].Error, "did not come back")
	})
}

func TestTheHostDecidesWhoPlaysAndWhat(t *testing.T) {
	withRoom(t, func(t *testing.T, r *party, host, guest *sessiontest.Page) {
		watcher := r.join("tablet")
		host.Send(`{"type":"freeSeat","seat":1}`)
		expect(t, "taking it back", refusal(guest.Send(`{"type":"takeSeat"}`)), protocol.SeatFreed)
		expect(t, "a watcher takes it", watcher.Send(`{"type":"takeSeat"}`).State().Room.Seats[1].Own, true)

		host.Send(`{"type":"open"}`)
		expect(t, "while the host chooses", watcher.State().Room.Notice.ID, protocol.RoomResting)
		host.Send(`{"type":"start","settings":{"mode":"four"},"seats":[{"guest":true},{},{},{"difficulty":"hard"}]}`)
		r.start(host, watcher)
		expect(t, "seats in the next game", fmt.Sprint(watcher.State().Own, host.State().Own, guest.State().Own), "[0] [1 2] []")

		host.Send(`{"type":"leaveRoom"}`)
		expect(t, "a guest of a closed room", watcher.State().Room.Notice.ID, protocol.RoomClosed)
		expect(t, "its link", r.join("late").State().Room.Notice.ID, protocol.RoomClosed)
		expect(t, "the host's screen", host.State().Screen, protocol.MenuScreen)
	})
}

func TestARoomHoldsAClassAndNoMore(t *testing.T) {
	withRoom(t, func(t *testing.T, r *party, host, _ *sessiontest.Page) {
		for range 62 {
			r.join("")
		}
		expect(t, "one more", r.join("").State().Room.Notice.ID, protocol.RoomFull)
		expect(t, "watchers", host.State().Room.Watchers, 62)
	})
}
