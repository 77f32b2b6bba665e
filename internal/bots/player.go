package bots

import (
	"cmp"
	"context"
	"io"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/tbp"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/scene"
)

// protocol is one way to talk to a bot's process, for one seat of one match. The
// caller sets the time allowed for each method.
type protocol interface {
	// Start returns once the bot is ready to be asked for moves.
	Start() error
	Move() (playfield.Move, error)
	// End tells the bot that the match is over.
	End() error
}

// instance is one process of a bot, from its start to its end. Its methods block.
type instance struct {
	conn     *Conn
	protocol protocol // nil until the process has started
}

func newInstance(bot Bot, options Options) *instance {
	return &instance{conn: &Conn{bot: bot, options: options}}
}

// move asks for a move, after starting the process if need be. After an error, the
// caller kills the instance.
func (i *instance) move(ctx context.Context, m *match.Match, player int) (move playfield.Move, err error) {
	if i.protocol == nil {
		if err := i.start(ctx, m, player); err != nil {
			return move, err
		}
	}
	i.conn.allowMove()
	return i.protocol.Move()
}

func (i *instance) start(ctx context.Context, m *match.Match, player int) (err error) {
	var chosen protocol = &nativeProtocol{conn: i.conn, match: m, player: player}
	if i.conn.bot.Kind == TBP {
		if chosen, err = tbp.New(i.conn, m, player, i.conn.options.Think, i.conn.options.Timeout); err != nil {
			return err
		}
	}
	if err := i.conn.open(ctx); err != nil {
		return err
	}
	i.conn.allow(i.conn.options.LongTimeout(), "starting")
	if err := chosen.Start(); err != nil {
		return err
	}
	i.protocol = chosen
	return nil
}

// end tells the bot that the match is over, and ends its process. The score is final
// by now, so the failure that it returns is no forfeit.
func (i *instance) end(ctx context.Context) error {
	defer i.conn.Close()
	limit := i.conn.options.LongTimeout()
	if i.conn.options.Background != nil {
		limit = cmp.Or(limit, backgroundEndLimit)
	}
	i.conn.allow(limit, "ending")
	err := i.protocol.End()
	if err != nil {
		i.conn.failed = true
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// kill ends the process without a word to it.
func (i *instance) kill() {
	i.conn.failed = true
	i.conn.Close()
}

func (i *instance) print(line string) {
	if output := i.conn.options.Output; output != nil {
		output(line)
	}
}

// overlay returns what the bot drew with its last move.
func (i *instance) overlay() scene.Layer {
	if native, ok := i.protocol.(*nativeProtocol); ok {
		return native.reader.Overlay
	}
	return nil
}

// processPlayer is a player whose moves come from a process. Input waits for them.
type processPlayer struct {
	ctx     context.Context
	bot     Bot
	options Options
	player  int
	inputs  match.Player // turns the moves of Act into inputs

	match   *match.Match
	running *instance // nil before the first move, and after Close
	overlay scene.Layer
	warning error
}

// Input implements match.Player.
func (p *processPlayer) Input(m *match.Match, in *playfield.Input) error {
	p.match = m
	err := p.inputs.Input(m, in)
	if err != nil && p.running != nil {
		p.running.kill()
		p.running = nil
	}
	if p.ctx.Err() != nil {
		return io.EOF // being interrupted is no forfeit
	}
	return err
}

// Act implements playfield.Bot.
func (p *processPlayer) Act(playfield.Game) (playfield.Move, error) {
	if p.running == nil {
		p.running = newInstance(p.bot, p.options)
	}
	move, err := p.running.move(p.ctx, p.match, p.player)
	p.overlay = p.running.overlay()
	return move, err
}

// Close implements match.Closer.
func (p *processPlayer) Close(*match.Match) {
	if p.running != nil {
		p.warning = p.running.end(p.ctx)
		p.running = nil
	}
}

// Warning implements match.Warner.
func (p *processPlayer) Warning() error { return p.warning }

// Overlay implements match.OverlayDrawer.
func (p *processPlayer) Overlay() scene.Layer { return p.overlay }
