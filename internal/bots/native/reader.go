package native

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

// Reader turns one bot's answers into moves. A copy goes on apart from the original.
type Reader struct {
	Player int
	// Warn takes a line about something in an answer that is skipped.
	Warn func(line string)
	// Overlay is what the last answer draws.
	Overlay scene.Layer

	unknownKinds []scene.Kind // of which the bot has been warned
	actions      []playfield.Action
	keys         []string          // those named that are not actions
	pointer      playfield.Pointer // stays where the bot last put it
}

// Read returns the move of an answer for the match's present tick.
func (r *Reader) Read(m *match.Match, answer gjson.Result) (playfield.Move, error) {
	move, err := r.read(m, answer)
	if err != nil {
		return move, fmt.Errorf("it answered %s: %w", textfmt.Printable(textfmt.Cut(answer.Raw, 200)), err)
	}
	return move, nil
}

func (r *Reader) read(m *match.Match, answer gjson.Result) (move playfield.Move, err error) {
	r.Overlay, r.actions, r.keys = nil, nil, nil
	r.pointer.Down = false
	_, places := m.Game.(playfield.Placer)
	switch {
	case !answer.IsObject():
		err = r.readActions(m, answer)
	case places && (answer.Get("cells").Exists() || answer.Get("x").Exists()):
		err = r.readPlacement(m, answer, &move)
	default:
		answer.ForEach(func(key, value gjson.Result) bool {
			switch {
			case key.Str == "actions":
				err = r.readActions(m, value)
			case key.Str == "pointer":
				err = r.readPointer(value)
			case key.Str == "text":
				move.Events, err = readText(m, value)
			case key.Str == "draw":
				err = r.readDrawing(value)
			case key.Str != "placement":
				err = fmt.Errorf(`%s is unknown; an answer may have "actions", "placement", "pointer", "text" and "draw"`, textfmt.Quote(key.Str))
			case value.Type != gjson.Null:
				err = r.readPlacement(m, value, &move)
			}
			return err == nil
		})
	}
	move.Actions, move.Pointer, move.Keys = r.actions, r.pointer, r.keys
	return move, err
}

func (r *Reader) readActions(m *match.Match, answer gjson.Result) error {
	for _, name := range answer.Array() { // one value is a list of one, and null of none
		action, err := m.Spec.Action(name.Str)
		switch {
		case name.Type == gjson.Null || err != nil && name.Str == "NONE": // MLGame's word for no action
		case name.Type != gjson.String:
			return errors.New("an answer is an action's name, a list of them, or nothing")
		case err != nil:
			var isKey bool
			r.keys, isKey = keys.Hold(m.Spec, name.Str, r.keys)
			if !isKey {
				return err
			}
		default:
			r.actions = append(r.actions, action)
		}
	}
	return nil
}

func readText(m *match.Match, answer gjson.Result) ([]playfield.Event, error) {
	switch answer.Type {
	case gjson.Null:
		return nil, nil
	case gjson.String:
		return keys.Type(m.Spec, answer.Str)
	default:
		return nil, errors.New(`"text" is a string of the characters to type`)
	}
}

func (r *Reader) readPointer(answer gjson.Result) error {
	given := struct {
		X, Y float64
		Down bool
	}{X: float64(r.pointer.X), Y: float64(r.pointer.Y)}
	whole := func(v float64) bool { return v == math.Trunc(v) && v >= math.MinInt32 && v <= math.MaxInt32 }
	if json.Unmarshal([]byte(answer.Raw), &given) != nil || !whole(given.X) || !whole(given.Y) {
		return errors.New(`a pointer is {"x": 10, "y": 20, "down": true}, in whole pixels`)
	}
	r.pointer = playfield.Pointer{X: int32(given.X), Y: int32(given.Y), Down: given.Down}
	return nil
}

func (r *Reader) readPlacement(m *match.Match, answer gjson.Result, move *playfield.Move) (err error) {
	placer, places := m.Game.(playfield.Placer)
	if !places {
		return errors.New("this game takes no placements")
	}
	move.Value, err = placer.Place(r.Player, []byte(answer.Raw))
	move.HasValue = err == nil
	return err
}

func (r *Reader) readDrawing(objects gjson.Result) error {
	if objects.Type == gjson.Null {
		return nil
	}
	var frame scene.Frame
	if err := frame.UnmarshalJSON([]byte(`{"object_list":` + objects.Raw + `}`)); err != nil {
		return fmt.Errorf("its drawing is faulty: %w", err)
	}
	r.Overlay = frame.Objects
	for i := range r.Overlay {
		r.checkKind(r.Overlay[i].Kind)
	}
	return nil
}

var objectKinds = []scene.Kind{
	scene.KindRect, scene.KindCircle, scene.KindLine, scene.KindPolygon, scene.KindOutline, scene.KindText, scene.KindImage, scene.KindTiles,
}

// checkKind warns of a type of object that cannot be drawn, the first time that the bot uses it.
func (r *Reader) checkKind(kind scene.Kind) {
	const maxWarnings = 20
	if slices.Contains(objectKinds, kind) || slices.Contains(r.unknownKinds, kind) || len(r.unknownKinds) == maxWarnings {
		return
	}
	r.unknownKinds = append(slices.Clip(r.unknownKinds), kind)
	_, err := textfmt.Find("type", string(kind), objectKinds, func(k scene.Kind) string { return string(k) })
	r.Warn(fmt.Sprint(`warning: an object in "draw" is skipped: `, err))
}
