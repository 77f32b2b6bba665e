package tbp

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

const width, height = 10, 40

type position struct {
	Board      []string `json:"board"` // top first
	Piece      string   `json:"piece"`
	Hold       *string  `json:"hold"`
	Queue      []string `json:"queue"`
	Combo      int      `json:"combo"`
	BackToBack bool     `json:"back_to_back"`
	Streak     *int     `json:"streak"`
	CanHold    *bool    `json:"can_hold"`

	bag []string // see fullObserver
}

// suggestedMove is a move as a bot suggests it.
type suggestedMove struct {
	Location struct {
		Type        string  `json:"type"`
		Orientation string  `json:"orientation"`
		X           float64 `json:"x"`
		Y           float64 `json:"y"`
	} `json:"location"`
	Spin string `json:"spin"`
}

// north holds each piece's cells, relative to the centre that the protocol rotates them around.
var north = map[string][4][2]int{
	"I": {{-1, 0}, {0, 0}, {1, 0}, {2, 0}}, "O": {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, "T": {{-1, 0}, {0, 0}, {1, 0}, {0, 1}},
	"S": {{-1, 0}, {0, 0}, {0, 1}, {1, 1}}, "Z": {{-1, 1}, {0, 1}, {0, 0}, {1, 0}},
	"J": {{-1, 1}, {-1, 0}, {0, 0}, {1, 0}}, "L": {{-1, 0}, {0, 0}, {1, 0}, {1, 1}},
}

func (m suggestedMove) cells() (cells [4][2]int, ok bool) {
	cells, ok = north[m.Location.Type]
	quarters := slices.Index([]string{"north", "east", "south", "west"}, m.Location.Orientation)
	x, y := int(m.Location.X), int(m.Location.Y)
	whole := float64(x) == m.Location.X && float64(y) == m.Location.Y
	for i, cell := range cells {
		for range quarters {
			cell = [2]int{cell[1], -cell[0]}
		}
		cells[i] = [2]int{x + cell[0], y + cell[1]}
	}
	return cells, ok && whole && quarters >= 0
}

// fullObserver is a game that tells what the protocol asks for and its observation leaves out.
type fullObserver interface {
	// FullBoard returns all the rows, top first, including those above the visible well.
	FullBoard(player int) []string
	// Bag returns the pieces in the 7-bag after the last preview, which are all seven if it has
	// just been emptied. It returns nil throughout a game whose pieces do not all come from 7-bags.
	Bag(player int) []string
}

// positionOf returns a player's position, whose queue begins with the current piece.
func positionOf(game playfield.Game, player int) (*position, error) {
	var p position
	data, err := match.ObserveJSON(game, player)
	_, places := game.(playfield.Placer)
	if err != nil || !places || json.Unmarshal(data, &p) != nil || p.Piece == "" || len(p.Board) > height ||
		slices.ContainsFunc(p.Board, func(row string) bool { return len(row) != width }) {
		return nil, errors.New("a tbp: bot plays only a falling-block game that takes placements")
	}
	if full, ok := game.(fullObserver); ok {
		p.Board, p.bag = full.FullBoard(player), full.Bag(player)
	}
	p.Queue = append([]string{p.Piece}, p.Queue...)
	p.Board = append(slices.Repeat([]string{strings.Repeat(".", width)}, height-len(p.Board)), p.Board...)
	return &p, nil
}

// CheckGame refuses a game that the protocol cannot describe.
func CheckGame(spec *playfield.Spec, setup playfield.Setup) error {
	p, err := positionOf(spec.New(setup), 0)
	if err == nil && (len(p.Queue) < 2 || p.CanHold != nil && !*p.CanHold) {
		return errors.New("a tbp: bot needs hold and previews, since the protocol cannot say that a game lacks them; choose a mode that has both")
	}
	return err
}

// randomizer returns the randomizer's state, as the start message has it.
func (p *position) randomizer() map[string]any {
	if p.bag == nil {
		return map[string]any{"type": "unknown"}
	}
	return map[string]any{"type": "seven_bag", "bag_state": p.bag}
}

// after returns the position that the bot reaches by a move that can be played.
func (p *position) after(move suggestedMove) *position {
	next := &position{Board: slices.Clone(p.Board), Hold: p.Hold, Queue: p.Queue[1:]}
	if move.Location.Type != p.Piece {
		next.Hold = &p.Piece
		if p.Hold == nil {
			next.Queue = next.Queue[min(1, len(next.Queue)):]
		}
	}
	cells, _ := move.cells()
	for _, cell := range cells {
		row := &next.Board[height-1-cell[1]]
		*row = (*row)[:cell[0]] + move.Location.Type + (*row)[cell[0]+1:]
	}
	next.Board = slices.DeleteFunc(next.Board, func(row string) bool { return !strings.Contains(row, ".") })
	next.Board = append(slices.Repeat([]string{strings.Repeat(".", width)}, height-len(next.Board)), next.Board...)
	return next
}
