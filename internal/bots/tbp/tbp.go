// Package tbp is the adapter for the Tetris Bot Protocol. It plays any Placer whose
// observation has the fields of position, and is the only part of the engine that
// knows about tetrominoes.
package tbp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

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
	// Sleep waits while the bot works. As in the other methods, the match may change meanwhile.
	Sleep(time.Duration)
}

const (
	// retryInterval is the pause before a bot that had no move is asked again.
	retryInterval = 10 * time.Millisecond
	// defaultRetryLimit ends that if moves have no time limit, since a bot that has given up also suggests no move.
	defaultRetryLimit = 10 * time.Second
)

// Frontend is the game's side of the protocol, for one seat of one match.
type Frontend struct {
	conn              Conn
	match             *match.Match
	player            int
	think, retryLimit time.Duration

	// known is the game as the bot has been told it, or nil before its first start.
	known *position
	// searchBegan is when the bot was last given a position, by start or play.
	searchBegan time.Time
}

// New refuses a game that the protocol cannot describe. It does not use conn yet. The bot has the
// time think to search each position, and then, if it has no move, up to timeout more; 0 is the default.
func New(conn Conn, m *match.Match, player int, think, timeout time.Duration) (*Frontend, error) {
	f := &Frontend{conn: conn, match: m, player: player, think: think, retryLimit: cmp.Or(timeout, defaultRetryLimit)}
	return f, CheckGame(m.Spec, m.Setup)
}

// Start returns once the bot has accepted the rules.
func (f *Frontend) Start() error {
	now, err := positionOf(f.match.Game, f.player)
	if err != nil {
		return err
	}
	if _, err := f.await("info"); err != nil {
		return err
	}
	_, err = f.await("ready", map[string]any{"type": "rules", "randomizer": now.randomizer()["type"]})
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
	f.searchBegan = time.Now()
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
		"randomizer": now.randomizer(),
	})
}

// Move lets the bot think, asks for a suggestion, and plays its first move that the game allows.
func (f *Frontend) Move() (playfield.Move, error) {
	now, err := positionOf(f.match.Game, f.player)
	if err != nil {
		return playfield.Move{}, err
	}
	if err := f.conn.Send(f.updates(now)...); err != nil {
		return playfield.Move{}, err
	}
	f.known = now
	if left := f.think - time.Since(f.searchBegan); left > 0 {
		f.conn.Sleep(left)
	}
	moves, line, err := f.suggestion()
	if err != nil {
		return playfield.Move{}, err
	}
	for _, move := range moves {
		if value, ok := f.place(move, now); ok {
			f.known = now.after(move)
			f.searchBegan = time.Now()
			return playfield.Move{Value: value, HasValue: true}, f.conn.Send(map[string]any{"type": "play", "move": move})
		}
	}
	return playfield.Move{}, fmt.Errorf("it suggested no move that can be played: %s", excerpt(string(line)))
}

// suggestion asks until the bot suggests some moves. It also returns the line that has them.
func (f *Frontend) suggestion() (moves []suggestedMove, line []byte, err error) {
	for waited := time.Duration(0); ; waited += retryInterval {
		if line, err = f.await("suggestion", map[string]string{"type": "suggest"}); err != nil {
			return nil, nil, err
		}
		var suggestion struct{ Moves []suggestedMove }
		switch {
		case json.Unmarshal(line, &suggestion) != nil:
			return nil, nil, fmt.Errorf("its suggestion is malformed: %s", excerpt(string(line)))
		case len(suggestion.Moves) > 0:
			return suggestion.Moves, line, nil
		case waited >= f.retryLimit:
			return nil, nil, fmt.Errorf("it had no move to suggest, though it was asked again for %v", f.retryLimit)
		}
		f.conn.Sleep(retryInterval)
	}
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

// End tells the bot to exit.
func (f *Frontend) End() error {
	return f.conn.Send(map[string]string{"type": "stop"}, map[string]string{"type": "quit"})
}
