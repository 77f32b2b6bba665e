package session

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/scene"
)

// Bot seats a bot that the command line has named.
type Bot func(spec *playfield.Spec, setup playfield.Setup, player int, link *Link) match.Seat

// Link joins a session's bots to its page. It is safe for concurrent use.
type Link struct {
	mu      sync.Mutex
	keys    []int
	printed []string
	next    time.Time // before which a running game's printing is not sent
}

// Print shows a line beside the game.
func (l *Link) Print(line string) {
	const mostKept = 300
	l.mu.Lock()
	defer l.mu.Unlock()
	l.printed = append(l.printed[max(len(l.printed)-mostKept, 0):], line)
}

// Keys returns those that the watcher holds, as pygame's codes.
func (l *Link) Keys() []int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.keys
}

func (s *Session) setKeys(keys []int) {
	keys = keys[:min(len(keys), 64)]
	if s.viewer != nil {
		if remote, listens := s.viewer.reel.(render.Remote); listens {
			remote.SetKeys(keys)
		}
	}
	s.link.mu.Lock()
	defer s.link.mu.Unlock()
	s.link.keys = keys
}

// seat fills a play's seats. The named bots take the last ones, and the person the
// first if it is free. Any others go to the game's own first bot.
func (p *play) seat(spec *playfield.Spec, setup playfield.Setup, named []Bot, link *Link) ([]match.Seat, error) {
	seats := make([]match.Seat, spec.PlayersIn(setup))
	named = named[:min(len(named), len(seats))] // the page may have chosen a mode for fewer
	var names []string
	for i := range seats {
		var err error
		switch free := len(seats) - len(named); {
		case i >= free:
			seats[i] = named[i-free](spec, setup, i, link)
			p.practice = p.practice || free > 0
		case i == 0:
			seats[i] = match.Seat{Name: "player", Player: &p.person}
		default:
			seats[i], err = match.BotSeat(spec, match.Bots(spec)[0].Name, i, setup.Seed)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, seats[i].Name)
	}
	if p.names = names; len(named) == len(seats) {
		p.bot = strings.Join(names, " against ")
	}
	return seats, nil
}

// tendBots ends the processes of a match that is over or replaced, and passes on
// what they have printed and why any has forfeited.
func (s *Session) tendBots() {
	if old := s.tended; old != s.play {
		if s.tended = s.play; old != nil {
			go old.match.Close() // a bot may take its time to save
		}
	}
	p := s.play
	if p == nil {
		return
	}
	if p.ended() {
		p.match.Close()
	}
	for i, seat := range p.match.Seats {
		if seat.Err != nil && p.reported>>i&1 == 0 {
			p.reported |= 1 << i
			text := fmt.Sprintf("%s forfeits: %v", seat.Name, seat.Err)
			s.config.log(text)
			s.link.Print(text)
		}
	}
	l := &s.link
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.printed) == 0 || !s.clock.stopped() && !p.ended() && time.Now().Before(l.next) {
		return
	}
	s.out.send(map[string]any{"type": "said", "lines": l.printed})
	l.printed, l.next = nil, time.Now().Add(100*time.Millisecond)
}

// Close ends the session's bots. It is for a session that is not used again.
func (s *Session) Close() {
	s.do(func() error {
		s.play = nil
		return nil
	})
}

// annotated is a match whose toggle layers hold what its bots draw, in place of its own.
type annotated struct{ *match.Match }

// Stage is always the wide one, so that a bot knows where things are.
func (a annotated) Stage(view playfield.View) scene.Stage {
	view.Portrait = false
	return a.Match.Stage(view)
}

func (a annotated) Draw(frame *scene.Frame, view playfield.View) {
	view.Debug, view.Portrait = false, false
	a.Match.Draw(frame, view)
	frame.Toggle, frame.ToggleWithBias = frame.Toggle[:0], frame.ToggleWithBias[:0]
	for _, seat := range a.Seats {
		if artist, draws := seat.Player.(match.OverlayDrawer); draws {
			frame.ToggleWithBias.Add(artist.Overlay()...)
		}
	}
}

// noteDrawing finds out whether any bot has drawn yet.
func (p *play) noteDrawing() {
	for _, seat := range p.match.Seats {
		if artist, draws := seat.Player.(match.OverlayDrawer); draws && len(artist.Overlay()) > 0 {
			p.drawn = true
		}
	}
}
