package bots

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// tbp is the Tetris Bot Protocol, for any Placer whose observation has the fields
// of position.
type tbp struct {
	*outsider
	// known is the game as the bot has been told it, or nil before its first start.
	known *position
}

const tbpWidth, tbpHeight = 10, 40

type position struct {
	Board      []string `json:"board"` // top first
	Piece      string   `json:"piece"`
	Hold       *string  `json:"hold"`
	Queue      []string `json:"queue"`
	Combo      int      `json:"combo"`
	BackToBack bool     `json:"back_to_back"`
	Streak     *int     `json:"streak"`
}

// tbpMove is a move as a bot suggests it.
type tbpMove struct {
	Location struct {
		Type        string `json:"type"`
		Orientation string `json:"orientation"`
		X           int    `json:"x"`
		Y           int    `json:"y"`
	} `json:"location"`
	Spin string `json:"spin"`
}

// north holds each piece's cells about its centre, which the protocol turns them about.
var north = map[string][4][2]int{
	"I": {{-1, 0}, {0, 0}, {1, 0}, {2, 0}}, "O": {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, "T": {{-1, 0}, {0, 0}, {1, 0}, {0, 1}},
	"S": {{-1, 0}, {0, 0}, {0, 1}, {1, 1}}, "Z": {{-1, 1}, {0, 1}, {0, 0}, {1, 0}},
	"J": {{-1, 1}, {-1, 0}, {0, 0}, {1, 0}}, "L": {{-1, 0}, {0, 0}, {1, 0}, {1, 1}},
}

func (m tbpMove) cells() (cells [4][2]int, ok bool) {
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

func (t *tbp) connect() (*Conn, error) {
	if _, err := t.position(); err != nil {
		return nil, err
	}
	c, err := t.bot.open(t.ctx, t.options)
	if err != nil {
		return nil, err
	}
	defer c.process.Within(t.options.LongTimeout(), "starting")()
	if _, err = await(c, "info"); err == nil {
		_, err = await(c, "ready", map[string]string{"type": "rules"})
	}
	if err != nil {
		c.process.Close(0)
		return nil, err
	}
	return c, nil
}

// await sends messages, and returns the bot's next of a type. It ignores others,
// as the protocol asks.
func await(c *Conn, kind string, messages ...any) ([]byte, error) {
	for _, message := range messages {
		if err := c.process.Send(message); err != nil {
			return nil, err
		}
	}
	for {
		line, err := c.receive()
		switch got := gjson.GetBytes(line, "type").Str; {
		case err != nil || got == kind:
			return line, err
		case got == "error":
			return nil, fmt.Errorf("it refused to play: %s", brief(gjson.GetBytes(line, "reason").Raw))
		}
	}
}

func (t *tbp) position() (*position, error) {
	var p position
	data, err := json.Marshal(match.Observe(t.match.Game, t.player))
	_, places := t.match.Game.(playfield.Placer)
	if err != nil || !places || json.Unmarshal(data, &p) != nil || p.Piece == "" || len(p.Board) > tbpHeight ||
		slices.ContainsFunc(p.Board, func(row string) bool { return len(row) != tbpWidth }) {
		return nil, errors.New("a tbp: bot plays only a falling-block game that takes placements")
	}
	p.Queue = append([]string{p.Piece}, p.Queue...)
	p.Board = append(slices.Repeat([]string{strings.Repeat(".", tbpWidth)}, tbpHeight-len(p.Board)), p.Board...)
	return &p, nil
}

// news returns the messages that bring the bot up to date. It starts afresh
// whenever the game has done more than the bot's move, as garbage does.
func (t *tbp) news(now *position) (messages []any) {
	if k := t.known; k != nil {
		if slices.Equal(k.Board, now.Board) && len(k.Queue) <= len(now.Queue) && slices.Equal(k.Queue, now.Queue[:len(k.Queue)]) &&
			(k.Hold == nil) == (now.Hold == nil) {
			for _, piece := range now.Queue[len(k.Queue):] {
				messages = append(messages, map[string]string{"type": "new_piece", "piece": piece})
			}
			return messages
		}
		messages = append(messages, map[string]string{"type": "stop"})
	}
	var board [tbpHeight][tbpWidth]*string
	for i, row := range now.Board {
		for x := range row {
			if row[x] != '.' {
				board[tbpHeight-1-i][x] = new(row[x : x+1])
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

func (t *tbp) move() (playfield.Move, error) {
	now, err := t.position()
	if err != nil {
		return playfield.Move{}, err
	}
	defer t.conn.process.Within(t.options.Timeout, "a move")()
	line, err := await(t.conn, "suggestion", append(t.news(now), map[string]string{"type": "suggest"})...)
	if err != nil {
		return playfield.Move{}, err
	}
	var suggestion struct{ Moves []tbpMove }
	if json.Unmarshal(line, &suggestion) != nil {
		return playfield.Move{}, fmt.Errorf("its suggestion is malformed: %s", brief(string(line)))
	}
	for _, move := range suggestion.Moves {
		if value, ok := t.place(move, now); ok {
			t.known = now.after(move)
			return playfield.Move{Value: value, HasValue: true}, t.conn.process.Send(map[string]any{"type": "play", "move": move})
		}
	}
	return playfield.Move{}, fmt.Errorf("it suggested no move that can be played: %s", brief(string(line)))
}

// place settles for a placement without its spin, since games judge spins differently.
func (t *tbp) place(move tbpMove, now *position) (value int32, ok bool) {
	cells, ok := move.cells()
	wanted := map[string]any{"piece": move.Location.Type, "cells": cells, "hold": move.Location.Type != now.Piece, "spin": move.Spin}
	for attempt := 0; ok && attempt < 2; attempt++ {
		description, _ := json.Marshal(wanted) // it is plain data
		if value, err := t.match.Game.(playfield.Placer).Place(t.player, description); err == nil {
			return value, true
		}
		delete(wanted, "spin")
	}
	return 0, false
}

// after returns the position that the bot reaches by a move that can be played.
func (p *position) after(move tbpMove) *position {
	next := &position{Board: slices.Clone(p.Board), Hold: p.Hold, Queue: p.Queue[1:]}
	if move.Location.Type != p.Piece {
		if next.Hold = &p.Piece; p.Hold == nil {
			next.Queue = next.Queue[min(1, len(next.Queue)):]
		}
	}
	cells, _ := move.cells()
	for _, cell := range cells {
		row := &next.Board[tbpHeight-1-cell[1]]
		*row = (*row)[:cell[0]] + move.Location.Type + (*row)[cell[0]+1:]
	}
	next.Board = slices.DeleteFunc(next.Board, func(row string) bool { return !strings.Contains(row, ".") })
	next.Board = append(slices.Repeat([]string{strings.Repeat(".", tbpWidth)}, tbpHeight-len(next.Board)), next.Board...)
	return next
}

func (t *tbp) end() error {
	defer t.conn.process.Within(t.options.Timeout, "ending")()
	return errors.Join(t.conn.process.Send(map[string]string{"type": "stop"}), t.conn.process.Send(map[string]string{"type": "quit"}))
}
