package session

import "github.com/playfield/playfield/internal/web/protocol"

// play is the screen of a match.
type play struct {
	env  *Env
	room *Room
}

func (p *play) Handle(event Event) error {
	switch event := event.(type) {
	case protocol.Hello:
		if err := p.rewindUnseen(event); err != nil {
			return err
		}
	case protocol.Start:
		return p.env.start(p.room.RestartRequest(event))
	case SettingChange:
		if event.Err == nil {
			delete(p.room.request.Settings, event.Setting) // the file wins over the practice form
			return p.restartAfterSave()
		}
	case BotChange:
		if event.Err == nil {
			return p.restartAfterSave()
		}
	}
	return p.room.Handle(event)
}

// rewindUnseen takes back the ticks that a returning player never saw. A connection that
// drops without closing takes seconds to notice, and the game runs meanwhile.
func (p *play) rewindUnseen(hello protocol.Hello) error {
	room := p.room
	if p.env.Covered() || hello.Match != room.id || hello.Tick >= room.Match.Tick || room.botsOnly() {
		return nil
	}
	return room.Rewind(max(hello.Tick, 0))
}

// restartAfterSave replaces the match after a setting's file or a bot has been saved. A
// person whose game was paused or over is probably in their editor, so the new match waits
// for them. A bot that had finished plays again.
func (p *play) restartAfterSave() error {
	old := p.room
	next, err := NewRoom(p.env, old.Match.Spec, old.request)
	if err != nil {
		return err
	}
	runs := !old.Paused() || old.botsOnly() && old.Ended()
	old.ReportUnfinished()
	old.Close()
	p.room = next
	next.Enter()
	next.SetPaused(!runs)
	return nil
}

func (p *play) Update() {
	room := p.room
	if room.Match.Check() != nil { // outside the studio, a script's fault ends its game
		room.stopped = true
	}
	room.Update()
	state := room.State()
	state.Fault = protocol.FaultOf(room.Match.Check())
	room.Show(state, room.Match, nil)
}

func (p *play) Close() { p.room.Close() }
