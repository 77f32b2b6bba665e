package bots

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/native"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/train/agent"
)

// arrayPolicy is a process that has asked for a training environment's arrays, and answers
// with the numbers of actions.
type arrayPolicy struct {
	conn   *Conn
	match  *match.Match
	space  *agent.Space
	player *agent.Player
}

// array is a NumPy array in a message. Its data is little-endian, in base64.
type array struct {
	Type  string `json:"dtype"`
	Shape []int  `json:"shape"`
	Data  []byte `json:"data"`
}

// newArrayPolicy takes the "arrays" of a bot's ready message.
func newArrayPolicy(conn *Conn, m *match.Match, seat int, request string) (*arrayPolicy, error) {
	const maxRequest = 1 << 20
	if len(request) > maxRequest {
		return nil, fmt.Errorf("its request for arrays is larger than the limit of %s", files.Size(maxRequest))
	}
	p := &arrayPolicy{conn: conn, match: m}
	var arguments agent.Arguments
	decoder := json.NewDecoder(strings.NewReader(request))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&arguments); err != nil {
		return nil, fmt.Errorf("its request for arrays is faulty: %s", textfmt.Printable(textfmt.Cut(files.ExplainJSON(request, 1, err).Error(), 200)))
	}
	options, err := arguments.Options()
	if err == nil {
		setup := m.Setup
		setup.Seed = 0 // as in training
		p.space, err = agent.NewSpace(m.Spec, setup, options)
	}
	if err != nil {
		return nil, fmt.Errorf("it cannot have the arrays that it asks for: %w", err)
	}
	for _, warning := range p.space.Warnings {
		conn.process.Warn("warning: " + warning)
	}
	p.player = p.space.NewPlayer(seat, p)
	return p, nil
}

// move returns the move of which match.BotPlayer makes the agent's input.
func (p *arrayPolicy) move() (playfield.Move, error) {
	var in playfield.Input
	err := p.player.Input(p.match, &in)
	move := playfield.Move{Actions: in.Presses, Pointer: in.Pointer, Value: in.Value, HasValue: in.HasValue}
	for i := range p.match.Spec.Actions {
		if action := playfield.Action(i); in.Held.Has(action) && !slices.Contains(in.Presses, action) {
			move.Actions = append(move.Actions, action)
		}
	}
	return move, err
}

// Act implements agent.Policy.
func (p *arrayPolicy) Act(seen *agent.Observation) (int, error) {
	line, err := p.conn.Request(map[string]any{"type": native.Tick, "frame": p.match.Tick, "arrays": p.arrays(seen)})
	if err != nil {
		return 0, err
	}
	answer, last := gjson.ParseBytes(line), len(p.space.Actions)-1
	if answer.Type != gjson.Number || answer.Num != math.Trunc(answer.Num) || answer.Num < 0 || answer.Num > float64(last) {
		return 0, fmt.Errorf("it answered %s, and an action is a whole number from 0 to %d", textfmt.Printable(textfmt.Cut(answer.Raw, 200)), last)
	}
	return int(answer.Num), nil
}

func (p *arrayPolicy) arrays(seen *agent.Observation) map[string]array {
	s := p.space
	state := array{"uint8", []int{s.Bytes}, seen.Bytes}
	if size := s.Pixels; size != (agent.Pixels{}) {
		state.Shape = []int{size.Height, size.Width, s.Bytes / size.Height / size.Width}
	} else if s.Bytes == 0 {
		state = floatArray(seen.Floats, s.Floats)
	}
	all := map[string]array{"state": state}
	if s.Placements {
		all["action_mask"] = array{"int8", []int{s.Slots}, seen.Mask}
		all["features"] = floatArray(seen.Features, s.Slots, s.Features)
	}
	if s.Boards {
		all["boards"] = array{"uint8", []int{s.Slots, s.BoardRows, s.BoardColumns}, seen.Boards}
	}
	return all
}

func floatArray(values []float32, shape ...int) array {
	data, _ := binary.Append([]byte{}, binary.LittleEndian, values) // floats have a fixed size
	return array{"float32", shape, data}
}
