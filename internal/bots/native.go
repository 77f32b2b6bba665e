package bots

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// nativeProtocol is Playfield's own bot protocol, which docs/bots.md describes.
type nativeProtocol struct {
	conn   *Conn
	match  *match.Match
	player int

	overlay      scene.Layer
	unknownKinds []scene.Kind // of which the bot has been warned
	actions      []playfield.Action
	keys         []string          // those named that are not actions
	pointer      playfield.Pointer // stays where the bot last put it
}

// tickMessage is the message that asks for a move, or with the type "end" tells how the game ended.
type tickMessage struct {
	Type        string        `json:"type"`
	Frame       int           `json:"frame"`
	Status      string        `json:"status"`
	Outcome     match.Outcome `json:"outcome,omitempty"` // for this player, where Status is for the first
	Scores      []int         `json:"scores"`
	Observation any           `json:"observation"`
	Keyboard    []int         `json:"keyboard,omitempty"`
}

func (p *nativeProtocol) Start() error {
	m := p.match
	start := Start{
		Game: m.Spec.Name, Player: p.player, Players: len(m.Seats), Seed: uint32(match.BotSeed(m.Setup.Seed, p.player) >> 32),
		Settings: m.Setup.Settings, Actions: []string{},
	}
	_, start.Placements = m.Game.(playfield.Placer)
	for _, action := range m.Spec.Actions {
		if !action.Spare {
			start.Actions = append(start.Actions, action.Name)
		}
	}
	return p.conn.handshake(start)
}

func (p *nativeProtocol) message(kind string, observation any) tickMessage {
	m := p.match
	t := tickMessage{Type: kind, Frame: m.Tick, Status: m.Game.Status().String(), Observation: observation}
	for player := range m.Seats {
		t.Scores = append(t.Scores, m.Game.Score(player))
	}
	if kind == "end" {
		t.Outcome = m.Outcome(p.player)
	}
	if p.conn.options.Keyboard != nil {
		t.Keyboard = p.conn.options.Keyboard()
	}
	return t
}

// request sends a message of that kind and returns the answer. The bot may ask for the
// placements first.
func (p *nativeProtocol) request(kind string) (gjson.Result, error) {
	observation, err := match.Observe(p.match.Game, p.player)
	if err != nil {
		return gjson.Result{}, err
	}
	var message any = p.message(kind, observation)
	for {
		line, err := p.conn.Request(message)
		answer := gjson.ParseBytes(line)
		if err != nil || !answer.IsObject() || answer.Get("ask").Str != "placements" {
			return answer, err
		}
		placements := []playfield.Placement{}
		if placer, places := p.match.Game.(playfield.Placer); places && kind != "end" {
			placements = placer.Placements(p.player)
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

// End allows a program to exit without answering.
func (p *nativeProtocol) End() error {
	_, err := p.request("end")
	if p.conn.bot.Kind != Python {
		return nil
	}
	return err
}

func (p *nativeProtocol) Move() (playfield.Move, error) {
	answer, err := p.request("tick")
	if err != nil {
		return playfield.Move{}, err
	}
	move, err := p.read(answer)
	if err != nil {
		return move, fmt.Errorf("it answered %s: %w", textfmt.Printable(textfmt.Cut(answer.Raw, 200)), err)
	}
	return move, nil
}

func (p *nativeProtocol) read(answer gjson.Result) (move playfield.Move, err error) {
	p.actions = p.actions[:0]
	p.overlay, p.keys = nil, nil
	p.pointer.Down = false
	_, places := p.match.Game.(playfield.Placer)
	switch {
	case !answer.IsObject():
		err = p.readActions(answer)
	case places && (answer.Get("cells").Exists() || answer.Get("x").Exists()):
		err = p.readPlacement(answer, &move)
	default:
		answer.ForEach(func(key, value gjson.Result) bool {
			switch {
			case key.Str == "actions":
				err = p.readActions(value)
			case key.Str == "pointer":
				err = p.readPointer(value)
			case key.Str == "text":
				move.Events, err = p.readText(value)
			case key.Str == "draw":
				err = p.readDrawing(value)
			case key.Str != "placement":
				err = fmt.Errorf(`%s is unknown; an answer may have "actions", "placement", "pointer", "text" and "draw"`, textfmt.Quote(key.Str))
			case value.Type != gjson.Null:
				err = p.readPlacement(value, &move)
			}
			return err == nil
		})
	}
	move.Actions, move.Pointer, move.Keys = p.actions, p.pointer, p.keys
	return move, err
}

func (p *nativeProtocol) readActions(answer gjson.Result) error {
	for _, name := range answer.Array() { // one value is a list of one, and null of none
		action, err := p.match.Spec.Action(name.Str)
		switch {
		case name.Type == gjson.Null || err != nil && name.Str == "NONE": // MLGame's word for no action
		case name.Type != gjson.String:
			return errors.New("an answer is an action's name, a list of them, or nothing")
		case err != nil:
			var isKey bool
			p.keys, isKey = keys.Hold(p.match.Spec, name.Str, p.keys)
			if !isKey {
				return err
			}
		default:
			p.actions = append(p.actions, action)
		}
	}
	return nil
}

func (p *nativeProtocol) readText(answer gjson.Result) ([]playfield.Event, error) {
	switch answer.Type {
	case gjson.Null:
		return nil, nil
	case gjson.String:
		return keys.Type(p.match.Spec, answer.Str)
	default:
		return nil, errors.New(`"text" is a string of the characters to type`)
	}
}

func (p *nativeProtocol) readPointer(answer gjson.Result) error {
	given := struct {
		X, Y float64
		Down bool
	}{X: float64(p.pointer.X), Y: float64(p.pointer.Y)}
	whole := func(v float64) bool { return v == math.Trunc(v) && v >= math.MinInt32 && v <= math.MaxInt32 }
	if json.Unmarshal([]byte(answer.Raw), &given) != nil || !whole(given.X) || !whole(given.Y) {
		return errors.New(`a pointer is {"x": 10, "y": 20, "down": true}, in whole pixels`)
	}
	p.pointer = playfield.Pointer{X: int32(given.X), Y: int32(given.Y), Down: given.Down}
	return nil
}

func (p *nativeProtocol) readPlacement(answer gjson.Result, move *playfield.Move) (err error) {
	placer, places := p.match.Game.(playfield.Placer)
	if !places {
		return errors.New("this game takes no placements")
	}
	move.Value, err = placer.Place(p.player, []byte(answer.Raw))
	move.HasValue = err == nil
	return err
}

func (p *nativeProtocol) readDrawing(objects gjson.Result) error {
	if objects.Type == gjson.Null {
		return nil
	}
	var frame scene.Frame
	if err := frame.UnmarshalJSON([]byte(`{"object_list":` + objects.Raw + `}`)); err != nil {
		return fmt.Errorf("its drawing is faulty: %w", err)
	}
	p.overlay = frame.Objects
	for i := range p.overlay {
		p.checkKind(p.overlay[i].Kind)
	}
	return nil
}

var objectKinds = []scene.Kind{
	scene.KindRect, scene.KindCircle, scene.KindLine, scene.KindPolygon, scene.KindOutline, scene.KindText, scene.KindImage, scene.KindTiles,
}

// checkKind warns of a type of object that cannot be drawn, the first time that the bot uses it.
func (p *nativeProtocol) checkKind(kind scene.Kind) {
	const maxWarnings = 20
	if slices.Contains(objectKinds, kind) || slices.Contains(p.unknownKinds, kind) || len(p.unknownKinds) == maxWarnings {
		return
	}
	p.unknownKinds = append(p.unknownKinds, kind)
	_, err := textfmt.Find("type", string(kind), objectKinds, func(k scene.Kind) string { return string(k) })
	p.conn.process.Warn(fmt.Sprint(`warning: an object in "draw" is skipped: `, err))
}
