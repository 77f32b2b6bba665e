package session

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
)

// Screen is one thing that the page can be showing. Its methods are called with the
// session's lock held.
type Screen interface {
	// Handle reacts to an event, and ignores one that does not apply to it. An error is
	// shown on the page.
	Handle(event Event) error
	// Update is called on the top screen after every event and timer. It tells the
	// Connection what to show, and sets any timer that the screen needs.
	Update()
	// Close releases the screen's resources, once it has been replaced.
	Close()
}

// Event is a protocol.Request, a Change, or one of the types below. A request goes to the
// top screen. Hello and all other events go to every screen.
type Event any

type (
	// Disconnected says that the page has gone. It is back with the next protocol.Hello.
	Disconnected struct{}
	// Abandoned says that the page has been gone for a while.
	Abandoned struct{}
	// Covered says that the viewer has opened over a screen.
	Covered struct{}
	// Leaving says that the player is about to replace the screen.
	Leaving struct{}
	// BotReady says that a bot that was not ready has its move.
	BotReady struct{}
)

// Env is what a screen can reach of its session. It may be used only with the lock held,
// which is to say in a Screen's methods and in work passed to After.
type Env struct {
	Config *Config
	Conn   *Connection     // never nil; it sends nothing while the page is away
	Game   *playfield.Spec // the open game; nil on the front page
	// ReplayOnSave is the page's choice for the studio, which outlasts any one screen.
	ReplayOnSave bool
	// Unfocused says that the keyboard is in another window, such as the author's editor.
	Unfocused bool

	countsIn  bool   // the page's choice
	abandoned bool   // the page has been gone for a while
	lobby     *lobby // that the page hosts or has joined
	session   *Session
	bots      *BotLink
	workspace Workspace // nil unless the page may run projects
	// screens holds one screen, and after it the viewer if that has been opened over it.
	screens []Screen
}

// After runs work with the lock held, after a delay. The screen may be closed by then.
func (e *Env) After(delay time.Duration, work func() error) {
	time.AfterFunc(delay, func() { e.session.do(work) })
}

// Soon is After with no delay, for one slice of a long job. The page's messages get their turn first.
func (e *Env) Soon(work func() error) {
	go func() {
		yield()
		e.session.do(work)
	}()
}

// Log passes text to the terminal, if there is one.
func (e *Env) Log(text string) {
	if e.Config.Log != nil {
		e.Config.Log(text)
	}
}

// Reload applies a save to this session.
func (e *Env) Reload(change Change) error {
	e.Config = e.Config.After(change)
	e.Conn.sendFileErrors(e.Config)
	if message := announcement(change); message != nil {
		e.Conn.Send(message)
	}
	return e.broadcast(change)
}

// Reconfigure starts the session afresh under another configuration. stored is as in protocol.Hello.
func (e *Env) Reconfigure(config *Config, stored playfield.Values) error {
	first := &frontPage{env: e}
	e.show(first)
	e.Config, e.Game = config, nil
	e.Conn.sendArcade(config, config.Game)
	e.Conn.state = protocol.State{}
	return first.skipIfFixed(stored)
}

func (e *Env) releaseWorkspace() {
	if e.workspace != nil {
		e.workspace.Release()
	}
}

// Covered reports whether the viewer is open over another screen.
func (e *Env) Covered() bool { return len(e.screens) > 1 }

func (e *Env) top() Screen { return e.screens[len(e.screens)-1] }

// update brings the page up to date.
func (e *Env) update() {
	e.Conn.waitingGuests = 0
	if l := e.lobby; l != nil && !e.isGuest() && l.spec == nil {
		e.Conn.waitingGuests = len(l.members) - 1
	}
	e.Conn.offerGames(e.Config, e.Game)
	e.top().Update()
}

// isGuest reports whether the session exists only to take part in another's lobby.
func (e *Env) isGuest() bool { return e.lobby != nil && (e.lobby.host == nil || e.lobby.host.env != e) }

// show replaces all screens with one.
func (e *Env) show(screen Screen) {
	e.uncover()
	e.screens[0].Close()
	e.screens[0] = screen
}

// cover opens a viewer over the first screen, in place of any that is open.
func (e *Env) cover(viewer Screen) error {
	e.uncover()
	err := e.broadcast(Covered{})
	e.screens = append(e.screens, viewer)
	return err
}

func (e *Env) uncover() {
	if e.Covered() {
		e.top().Close()
		e.screens = slices.Delete(e.screens, 1, 2)
	}
}

func (e *Env) broadcast(event Event) (err error) {
	for _, screen := range slices.Clone(e.screens) {
		err = cmp.Or(err, screen.Handle(event))
	}
	return err
}

// handle carries out the requests that mean the same on every screen, and passes on the rest.
func (e *Env) handle(request protocol.Request) error {
	if screen, ok := e.screens[0].(*lobbyScreen); ok {
		if err := screen.refuses(request); err != nil {
			return err
		}
	}
	switch r := request.(type) {
	case protocol.Hello:
		e.abandoned = false
		e.Conn.greet(e.Config, r.View)
		return e.broadcast(r)
	case protocol.SetView:
		e.Conn.setView(r.View)
		return nil
	case protocol.Ack:
		e.Conn.acknowledge(r.Count)
		return nil
	case protocol.GetStockSound:
		sound := protocol.StockSound{Name: r.Name}
		if e.Config.StockSound != nil {
			sound.Data = e.Config.StockSound(r.Name)
		}
		e.Conn.Send(sound)
		return nil
	case protocol.SetReplayOnSave:
		e.ReplayOnSave = r.Replay
		return nil
	case protocol.SetCountIn:
		e.countsIn = r.On
		return nil
	case protocol.SetFocus:
		e.Unfocused = !r.Focused
		return nil
	case protocol.ProjectRequest:
		if e.workspace == nil {
			return errors.New("this host runs no projects")
		}
		return e.workspace.Handle(r)
	case protocol.Open:
		return e.open(r.Game)
	case protocol.Unwatch:
		e.uncover()
		return nil
	case protocol.Watch:
		if e.Config.viewsOnly() {
			return protocol.Text{ID: protocol.SingleSource}
		} else if r.File != nil {
			return e.watchFile(r.File)
		}
	}
	return e.top().Handle(request)
}

// open goes to a game's menu, or with no name to the front page.
func (e *Env) open(name string) (err error) {
	if e.Config.viewsOnly() {
		return nil
	}
	spec := e.Config.Game
	if spec == nil && name != "" {
		if spec, err = match.FindGame(e.Config.Games, name); err != nil {
			return err
		}
	}
	if err := e.broadcast(Leaving{}); err != nil {
		return err
	}
	e.Game = spec
	if spec == nil {
		e.show(&frontPage{env: e})
	} else {
		e.show(newMenu(e, spec))
	}
	return nil
}

// start begins a match of the open game.
func (e *Env) start(request protocol.Start) error {
	if e.Game == nil {
		return errors.New("open a game first")
	}
	spec := cmp.Or(e.Config.Game, e.Game)
	if plans, err := planMatch(e, spec, request); err == nil && hasGuests(plans) {
		return e.openLobby(spec, request, plans)
	}
	room, err := NewRoom(e, spec, request)
	if err != nil {
		return err
	}
	if err := e.broadcast(Leaving{}); err != nil {
		return err
	}
	room.Enter()
	room.SetPaused(false)
	if e.Config.Studio != nil {
		e.show(e.Config.Studio.NewScreen(e, room))
	} else {
		e.show(&play{env: e, room: room})
	}
	return nil
}

// showAfterCrash goes back to the menu without running any of the game's code, since that
// may panic again.
func (e *Env) showAfterCrash() {
	screen := &menu{env: e}
	e.show(screen)
	screen.Update()
}
