package bots

import (
	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/native"
	"github.com/playfield/playfield/internal/match"
)

// nativeProtocol speaks Playfield's own bot protocol with a process.
type nativeProtocol struct {
	conn   *Conn
	match  *match.Match
	player int
	reader native.Reader
	policy *arrayPolicy // set if the bot has asked for arrays
}

func (p *nativeProtocol) Start() error {
	m := p.match
	p.reader = native.Reader{Player: p.player, Warn: p.conn.process.Warn}
	start := Start{
		Game: m.Spec.Name, Player: p.player, Players: len(m.Seats), Seed: native.Seed(m, p.player),
		Settings: m.Setup.Settings, Actions: []string{}, Arrays: true,
	}
	_, start.Placements = m.Game.(playfield.Placer)
	for _, action := range m.Spec.Actions {
		if !action.Spare {
			start.Actions = append(start.Actions, action.Name)
		}
	}
	ready, err := p.conn.handshake(start)
	if request := ready.Get("arrays"); err == nil && request.IsObject() {
		p.policy, err = newArrayPolicy(p.conn, m, p.player, request.Raw)
	}
	return err
}

// request sends a message of that kind and returns the answer. The bot may ask for the
// placements first.
func (p *nativeProtocol) request(kind string) (gjson.Result, error) {
	first, err := native.NewMessage(kind, p.match, p.player, p.conn.options.Keyboard)
	if err != nil {
		return gjson.Result{}, err
	}
	var message any = first
	for {
		line, err := p.conn.Request(message)
		answer := gjson.ParseBytes(line)
		if err != nil || !answer.IsObject() || answer.Get("ask").Str != "placements" {
			return answer, err
		}
		message = map[string]any{"type": "placements", "placements": native.Placements(kind, p.match, p.player)}
	}
}

// End allows a program to exit without answering.
func (p *nativeProtocol) End() error {
	_, err := p.request(native.End)
	if p.conn.bot.Kind != Python {
		return nil
	}
	return err
}

func (p *nativeProtocol) Move() (playfield.Move, error) {
	if p.policy != nil {
		return p.policy.move()
	}
	answer, err := p.request(native.Tick)
	if err != nil {
		return playfield.Move{}, err
	}
	return p.reader.Read(p.match, answer)
}
