package bots

import (
	"context"
	"io"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/scene"
)

// outsider is the player whose moves come from a process.
type outsider struct {
	match.Player // turns its moves into inputs

	ctx     context.Context
	bot     Bot
	options Options
	player  int
	mind    mind

	match   *match.Match
	conn    *Conn // nil before it starts, and after it ends
	drawing scene.Layer
}

// mind is one protocol.
type mind interface {
	connect() (*Conn, error)
	move() (playfield.Move, error)
	end() error
}

// Input implements match.Player.
func (o *outsider) Input(m *match.Match, in *playfield.Input) error {
	o.match = m
	err := o.Player.Input(m, in)
	if err != nil {
		o.hangUp(true)
	}
	if o.ctx.Err() != nil {
		return io.EOF // being interrupted is no forfeit
	}
	return err
}

// Act implements playfield.Bot.
func (o *outsider) Act(playfield.Game) (move playfield.Move, err error) {
	if o.conn == nil {
		if o.conn, err = o.mind.connect(); err != nil {
			return move, err
		}
	}
	return o.mind.move()
}

// Leave implements match.Leaver. The score stands by now, so a failure is only printed.
func (o *outsider) Leave(m *match.Match) {
	if o.match = m; o.conn == nil {
		return
	}
	err := o.mind.end()
	if o.hangUp(err != nil); err != nil && o.ctx.Err() == nil && o.options.Output != nil {
		o.options.Output("After the game: " + err.Error())
	}
}

func (o *outsider) hangUp(failed bool) {
	if o.conn != nil {
		o.conn.failed = failed
		o.conn.Close()
		o.conn = nil
	}
}

// Drawing implements match.Artist.
func (o *outsider) Drawing() scene.Layer { return o.drawing }
