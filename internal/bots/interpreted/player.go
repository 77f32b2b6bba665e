// Package interpreted seats a class MLPlay that runs in Playfield's own interpreter, and so needs no process.
// It plays the same match as package bots does with real Python. Its limits are counted, never timed.
package interpreted

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/native"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/inspect"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// Player is a bot in one seat of one match. The errors of its code and its answers are of type *fault.Fault.
type Player struct {
	// Keyboard, if set, returns the keys that a watcher holds, as pygame's codes.
	Keyboard func() []int

	bot    *vm.Bot
	inputs match.Player // turns the moves of Act into inputs
	reader native.Reader

	match   *match.Match
	machine vm.BotMachine
	started bool
	ended   bool // it has failed, or has been told of the end
	asked   bool
	warning error
}

// New returns a player that has run none of the bot's code.
func New(bot *vm.Bot, player int) *Player {
	p := &Player{bot: bot, reader: native.Reader{Player: player}}
	p.connect()
	return p
}

func (p *Player) connect() {
	p.inputs = match.BotPlayer(p, p.reader.Player)
	p.reader.Warn = func(line string) { p.machine.Note(line) }
}

// Start runs the bot's file and its __init__. If it is not called, the first move does that.
func (p *Player) Start(m *match.Match) error {
	if p.bot.Fault != nil {
		p.ended = true
		return p.bot.Fault
	}
	p.machine = p.bot.New(native.Seed(m, p.reader.Player))
	return p.start(m)
}

func (p *Player) start(m *match.Match) error {
	p.started = true
	settings, _ := json.Marshal(m.Setup.Settings) // texts cannot fail
	if f := p.machine.Start(fmt.Sprintf("%dP", p.reader.Player+1), settings); f != nil {
		p.ended = true
		return f
	}
	return nil
}

// Input implements match.Player.
func (p *Player) Input(m *match.Match, in *playfield.Input) error {
	p.match, p.asked = m, false
	err := p.inputs.Input(m, in)
	if err == nil {
		return nil
	}
	p.ended = true
	if _, explained := errors.AsType[*fault.Fault](err); explained {
		return err
	}
	cause := "The bot" + strings.TrimPrefix(strings.TrimPrefix(err.Error(), "it"), "the bot")
	return p.machine.AtUpdate(fault.New(strings.TrimRight(cause, ".")+".", answerRemedy(m)))
}

func answerRemedy(m *match.Match) string {
	if _, places := m.Game.(playfield.Placer); places {
		return `Return one of scene_info["placements"], an action's name, a list of names, or None.`
	}
	return "Return an action's name, a list of names, or None."
}

// Act implements playfield.Bot.
func (p *Player) Act(playfield.Game) (playfield.Move, error) {
	if !p.started {
		if err := p.Start(p.match); err != nil {
			return playfield.Move{}, err
		}
	}
	answer, err := p.ask(native.Tick, p.match)
	if err != nil {
		return playfield.Move{}, err
	}
	if !gjson.Valid(answer) {
		return playfield.Move{}, fmt.Errorf("it answered %s, in which a number is NaN or infinite", textfmt.Cut(answer, 200))
	}
	return p.reader.Read(p.match, gjson.Parse(answer))
}

const maxAnswer = 4 << 20

func (p *Player) ask(kind string, m *match.Match) (string, error) {
	message, err := native.NewMessage(kind, m, p.reader.Player, p.Keyboard)
	if err != nil {
		return "", err
	}
	turn := vm.BotTurn{
		Frame: message.Frame, Status: status(message), Outcome: string(message.Outcome), Keyboard: message.Keyboard, Ending: kind == native.End,
	}
	if turn.Observation, err = json.Marshal(message.Observation); err != nil {
		return "", fmt.Errorf("it cannot be given the game's observation: %w", err)
	}
	if _, places := m.Game.(playfield.Placer); places {
		turn.Placements = func() []byte {
			data, _ := json.Marshal(native.Placements(kind, m, p.reader.Player)) // a Placer promises that they are JSON
			return data
		}
	}
	p.asked = true
	answer, f := p.machine.Ask(turn)
	if f != nil {
		return "", f
	} else if len(answer) > maxAnswer {
		return "", errors.New("it answered with more than 4 MB")
	}
	return answer, nil
}

// status says how the game stands, in MLGame's words.
func status(message native.Message) string {
	switch scores := message.Scores; {
	case message.Status == playfield.Running.String():
		return vm.BotAlive
	case len(scores) > 2 && message.Outcome == match.Draw:
		return "GAME_DRAW"
	case len(scores) > 2 && message.Outcome == match.Won, len(scores) < 2 && message.Status == playfield.Won.String():
		return "GAME_PASS"
	case len(scores) != 2:
		return "GAME_OVER"
	case scores[0] == scores[1]:
		return "GAME_DRAW"
	case scores[0] > scores[1]:
		return "GAME_1P_WIN"
	}
	return "GAME_2P_WIN"
}

// Close implements match.Closer. The match must not go on afterwards.
func (p *Player) Close(m *match.Match) {
	p.asked = false
	if p.started && !p.ended {
		p.ended = true
		_, p.warning = p.ask(native.End, m)
	}
}

// Warning implements match.Warner.
func (p *Player) Warning() error { return p.warning }

// Overlay implements match.OverlayDrawer.
func (p *Player) Overlay() scene.Layer { return p.reader.Overlay }

// Asked reports whether the last Input or Close ran the bot's code. A game that takes placements is not always ready for one.
func (p *Player) Asked() bool { return p.asked }

// Printed returns the lines of the last call that ran the bot's code.
func (p *Player) Printed() []string {
	if !p.started {
		return nil
	}
	return p.machine.Printed()
}

// Steps returns how many that call took.
func (p *Player) Steps() int64 { return p.machine.Steps() }

// Trace records what the bot does during run, which calls Input or Close. The player must have started.
func (p *Player) Trace(run func()) *vm.Trace { return p.machine.Trace(run) }

// TraceStart is Start with a trace, for a bot that has no Fault.
func (p *Player) TraceStart(m *match.Match) *vm.Trace {
	p.machine = p.bot.New(native.Seed(m, p.reader.Player))
	return p.Trace(func() { _ = p.start(m) }) // the trace shows how far it got
}

// Tree returns the bot's state, if it has begun to start.
func (p *Player) Tree() []inspect.Node {
	if !p.started {
		return nil
	}
	return p.machine.Tree()
}

// Snapshot is a Player between two ticks. It does not change.
type Snapshot struct {
	bot     *vm.Bot
	machine *vm.Snapshot
	reader  native.Reader
}

// Snapshot returns the state of a player that has started and has not ended.
func (p *Player) Snapshot() *Snapshot {
	s := &Snapshot{bot: p.bot, machine: p.machine.Snapshot(), reader: p.reader}
	s.reader.Warn = nil // which would keep the player in memory
	return s
}

// Size returns about how many bytes the snapshot keeps in memory.
func (s *Snapshot) Size() int { return s.machine.Size() }

// Restore returns a player that goes on as the original did, except that its first input counts every held action as just pressed.
func (s *Snapshot) Restore() *Player {
	p := &Player{bot: s.bot, machine: s.machine.RestoreBot(), reader: s.reader, started: true}
	p.connect()
	return p
}
