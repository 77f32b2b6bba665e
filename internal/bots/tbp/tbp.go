// Package tbp is the adapter for the Tetris Bot Protocol. It plays any Placer whose
// observation has the fields of position, and is the only part of the engine that
// knows about tetrominoes.
package tbp

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
)

// Conn is the bot's process, which takes and gives lines of JSON.
type Conn interface {
	// Request sends any number of messages, and returns the bot's next line.
	Request(messages ...any) ([]byte, error)
	// Send sends messages that get no answer.
	Send(messages ...any) error
}

// Frontend is the game's side of the protocol, for one seat of one match.
type Frontend struct {
	conn   Conn
	match  *match.Match
	player int
	// known is the game as the bot has been told it, or nil before its first start.
	known *position
}

// New refuses a game that the protocol cannot describe. It does not use conn yet.
func New(conn Conn, m *match.Match, player int) (*Frontend, error) {
	f := &Frontend{conn: conn, match: m, player: player}
	_, err := f.position()
	return f, err
}

const width, height = 10, 40

type position struct {
	Board      []string `json:"board"` // top first
	Piece      string   `json:"piece"`
	Hold       *string  `json:"hold"`
	Queue      []string `json:"queue"`
	Combo      int      `json:"combo"`
	BackToBack bool     `json:"back_to_back"`
	Streak     *int     `json:"streak"`
}

// suggestedMove is a move as a bot suggests it.
type suggestedMove struct {
	Location struct {
		Type        string `json:"type"`
		Orientation string `json:"orientation"`
		X           int    `json:"x"`
		Y           int    `json:"y"`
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
	for i, cell := range cells {
		for range quarters {
			cell = [2]int{cell[1], -cell[0]}
		}
		cells[i] = [2]int{m.Location.X + cell[0], m.Location.Y + cell[1]}
	}
	return cells, ok && quarters >= 0
}

// Start returns once the bot has accepted the rules.
func (f *Frontend) Start() error {
	if _, err := f.await("info"); err != nil {
		return err
	}
	_, err := f.await("ready", map[string]string{"type": "rules"})
	return err
}

// await sends messages, and returns the bot's next message of the given type. It ignores
// other types, as the protocol asks.
func (f *Frontend) await(kind string, messages ...any) ([]byte, error) {
	for {
		line, err := f.conn.Request(messages...)
		switch got := gjson.GetBytes(line, "type").Str; {
		case err != nil || got == kind:
			return line, err
		case got == "error":
			return nil, fmt.Errorf("it refused to play: %s", excerpt(gjson.GetBytes(line, "reason").Raw))
		}
		messages = nil
	}
}

func excerpt(text string) string { return textfmt.Printable(textfmt.Cut(text, 200)) }

func (f *Frontend) position() (*position, error) {
	var p position
	data, err := json.Marshal(match.Observe(f.match.Game, f.player))
	_, places := f.match.Game.(playfield.Placer)
	if err != nil || !places || json.Unmarshal(data, &p) != nil || p.Piece == "" || len(p.Board) > height ||
		slices.ContainsFunc(p.Board, func(row string) bool { return len(row) != width }) {
		return nil, errors.New("a tbp: bot plays only a falling-block game that takes placements")
	}
	p.Queue = append([]string{p.Piece}, p.Queue...)
	p.Board = append(slices.Repeat([]string{strings.Repeat(".", width)}, height-len(p.Board)), p.Board...)
	return &p, nil
}

// updates returns the messages that bring the bot up to date. It restarts the bot whenever
// the game has changed by more than the bot's own move, as when garbage arrives.
func (f *Frontend) updates(now *position) (messages []any) {
	if k := f.known; k != nil {
		if slices.Equal(k.Board, now.Board) && len(k.Queue) <= len(now.Queue) && slices.Equal(k.Queue, now.Queue[:len(k.Queue)]) &&
			(k.Hold == nil) == (now.Hold == nil) {
			for _, piece := range now.Queue[len(k.Queue):] {
				messages = append(messages, map[string]string{"type": "new_piece", "piece": piece})
			}
			return messages
		}
		messages = append(messages, map[string]string{"type": "stop"})
	}
	var board [height][width]*string
	for i, row := range now.Board {
		for x := range row {
			if row[x] != '.' {
				board[height-1-i][x] = new(row[x : x+1])
			}
		}
	}
	if now.Streak != nil { // the protocol counts the first clear too
		now.Combo = *now.Streak
	}
	return append(messages, map[string]any{
		"type": "start", "hold": now.Hold, "queue": now.Queue, "combo": now.Combo, "back_to_back": now.BackToBack, "board": board,
	})
}

// Move asks for a suggestion, and plays its first move that the game allows.
func (f *Frontend) Move() (playfield.Move, error) {
	now, err := f.position()
	if err != nil {
		return playfield.Move{}, err
	}
	line, err := f.await("suggestion", append(f.updates(now), map[string]string{"type": "suggest"})...)
	if err != nil {
		return playfield.Move{}, err
	}
	var suggestion struct{ Moves []suggestedMove }
	if json.Unmarshal(line, &suggestion) != nil {
		return playfield.Move{}, fmt.Errorf("its suggestion is malformed: %s", excerpt(string(line)))
	}
	for _, move := range suggestion.Moves {
		if value, ok := f.place(move, now); ok {
			f.known = now.after(move)
			return playfield.Move{Value: value, HasValue: true}, f.conn.Send(map[string]any{"type": "play", "move": move})
		}
	}
	return playfield.Move{}, fmt.Errorf("it suggested no move that can be played: %s", excerpt(string(line)))
}

// place returns the game's value for a move. If the game refuses the move's spin, it tries
// the same cells with any spin, since games judge spins differently.
func (f *Frontend) place(move suggestedMove, now *position) (value int32, ok bool) {
	cells, ok := move.cells()
	wanted := map[string]any{"piece": move.Location.Type, "cells": cells, "hold": move.Location.Type != now.Piece, "spin": move.Spin}
	for attempt := 0; ok && attempt < 2; attempt++ {
		description, _ := json.Marshal(wanted) // it is plain data
		if value, err := f.match.Game.(playfield.Placer).Place(f.player, description); err == nil {
			return value, true
		}
		delete(wanted, "spin")
	}
	return 0, false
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

// End tells the bot to exit.
func (f *Frontend) End() error {
	return f.conn.Send(map[string]string{"type": "stop"}, map[string]string{"type": "quit"})
}
