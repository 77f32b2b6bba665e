package bots

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// lines is Playfield's own protocol.
type lines struct {
	*outsider
	actions []playfield.Action
	pointer playfield.Pointer // stays where the bot last put it
}

// tick is the message that asks for a move, or with the type "end" tells how the game ended.
type tick struct {
	Type        string `json:"type"`
	Frame       int    `json:"frame"`
	Status      string `json:"status"`
	Scores      []int  `json:"scores"`
	Observation any    `json:"observation"`
	Keyboard    []int  `json:"keyboard,omitempty"`
}

func (l *lines) connect() (*Conn, error) {
	m := l.match
	start := Start{
		Game: m.Spec.Name, Player: l.player, Players: len(m.Seats), Seed: uint32(match.BotSeed(m.Setup.Seed, l.player) >> 32),
		Settings: m.Setup.Settings, Actions: []string{},
	}
	_, start.Placements = m.Game.(playfield.Placer)
	for _, action := range m.Spec.Actions {
		if !action.Spare {
			start.Actions = append(start.Actions, action.Name)
		}
	}
	return l.bot.Connect(l.ctx, l.options, start)
}

func (l *lines) message(kind string) tick {
	m := l.match
	t := tick{Type: kind, Frame: m.Tick, Status: m.Game.Status().String(), Observation: match.Observe(m.Game, l.player)}
	for player := range m.Seats {
		t.Scores = append(t.Scores, m.Game.Score(player))
	}
	if l.options.Keyboard != nil {
		t.Keyboard = l.options.Keyboard()
	}
	return t
}

// converse sends a message, and answers the bot's questions until it has its answer.
func (l *lines) converse(kind string) (gjson.Result, error) {
	limit, work := l.options.Timeout, "a move"
	if kind == "end" {
		limit, work = l.options.LongTimeout(), "ending"
	}
	var message any = l.message(kind)
	defer l.conn.process.Within(limit, work)()
	for {
		if err := l.conn.process.Send(message); err != nil {
			return gjson.Result{}, err
		}
		line, err := l.conn.receive()
		answer := gjson.ParseBytes(line)
		if err != nil || !answer.IsObject() || answer.Get("ask").Str != "placements" {
			return answer, err
		}
		placements := []playfield.Placement{}
		if placer, places := l.match.Game.(playfield.Placer); places && kind != "end" {
			placements = placer.Placements(l.player)
		}
		message = map[string]any{"type": "placements", "placements": descriptions(placements)}
	}
}

func descriptions(placements []playfield.Placement) []any {
	all := make([]any, len(placements))
	for i, placement := range placements {
		all[i] = placement.Description
	}
	return all
}

// end lets a program exit without an answer.
func (l *lines) end() error {
	if _, err := l.converse("end"); l.bot.Kind == Python {
		return err
	}
	return nil
}

func (l *lines) move() (playfield.Move, error) {
	answer, err := l.converse("tick")
	if err != nil {
		return playfield.Move{}, err
	}
	move, err := l.read(answer)
	if err != nil {
		return move, fmt.Errorf("it answered %s: %w", brief(answer.Raw), err)
	}
	return move, nil
}

func brief(text string) string { return textfmt.Printable(textfmt.Cut(text, 200)) }

func (l *lines) read(answer gjson.Result) (move playfield.Move, err error) {
	l.actions, l.drawing, l.pointer.Down = l.actions[:0], l.drawing[:0], false
	_, places := l.match.Game.(playfield.Placer)
	switch {
	case !answer.IsObject():
		err = l.readActions(answer)
	case places && (answer.Get("cells").Exists() || answer.Get("x").Exists()):
		err = l.readPlacement(answer, &move)
	default:
		answer.ForEach(func(key, value gjson.Result) bool {
			switch {
			case key.Str == "actions":
				err = l.readActions(value)
			case key.Str == "pointer":
				if json.Unmarshal([]byte(value.Raw), &l.pointer) != nil {
					err = errors.New(`a pointer is {"x": 10, "y": 20, "down": true}, in whole pixels`)
				}
			case key.Str == "draw":
				err = l.readDrawing(value)
			case key.Str != "placement":
				err = fmt.Errorf(`%s is unknown; an answer may have "actions", "placement", "pointer" and "draw"`, textfmt.Quote(key.Str))
			case value.Type != gjson.Null:
				err = l.readPlacement(value, &move)
			}
			return err == nil
		})
	}
	move.Actions, move.Pointer = l.actions, l.pointer
	return move, err
}

func (l *lines) readActions(answer gjson.Result) error {
	for _, name := range answer.Array() { // one value is a list of one, and null of none
		action, err := l.match.Spec.Action(name.Str)
		switch {
		case name.Type == gjson.Null || err != nil && name.Str == "NONE": // MLGame's word for no action
		case name.Type != gjson.String:
			return errors.New("an answer is an action's name, a list of them, or nothing")
		case err != nil:
			return err
		default:
			l.actions = append(l.actions, action)
		}
	}
	return nil
}

func (l *lines) readPlacement(answer gjson.Result, move *playfield.Move) (err error) {
	placer, places := l.match.Game.(playfield.Placer)
	if !places {
		return errors.New("this game takes no placements")
	}
	move.Value, err = placer.Place(l.player, []byte(answer.Raw))
	move.HasValue = err == nil
	return err
}

func (l *lines) readDrawing(objects gjson.Result) error {
	if objects.Type == gjson.Null {
		return nil
	}
	var frame scene.Frame
	if err := frame.UnmarshalJSON([]byte(`{"object_list":` + objects.Raw + `}`)); err != nil {
		return fmt.Errorf("its drawing is faulty: %w", err)
	}
	l.drawing = frame.Objects
	return nil
}
