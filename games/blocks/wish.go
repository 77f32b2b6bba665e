package blocks

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// wish is a placement as a bot writes it: a description with parts left out.
type wish struct {
	Piece    *string `json:"piece"`
	Rotation *int    `json:"rotation"`
	X        *int    `json:"x"`
	Y        *int    `json:"y"`
	Cells    [][]int `json:"cells"`
	Hold     *bool   `json:"hold"`
	Spin     *string `json:"spin"`
}

// hand is a piece that a player may place, and where it can go.
type hand struct {
	piece    piece // where it starts
	hold     bool
	landings []landing
}

var wishTypes = map[string]string{
	"piece": "one of the letters " + pieceLetters, "rotation": "0, 1, 2 or 3", "x": "a whole number", "y": "a whole number",
	"cells": "four [x, y] pairs of whole numbers", "hold": "true or false", "spin": `"none", "mini" or "full"`,
}

func badPart(name string) error {
	return fmt.Errorf("a placement's %q must be %s", name, wishTypes[name])
}

func parseWish(text []byte) (w wish, err error) {
	var mistyped *json.UnmarshalTypeError
	if err = json.Unmarshal(text, &w); errors.As(err, &mistyped) && wishTypes[mistyped.Field] != "" {
		return w, badPart(mistyped.Field)
	}
	switch {
	case err != nil, w.Cells == nil && (w.Rotation == nil || w.X == nil):
		return w, errors.New(`a placement is a JSON object with "cells", or with "rotation" and "x"`)
	case w.Cells != nil && (len(w.Cells) != 4 || slices.ContainsFunc(w.Cells, func(pair []int) bool { return len(pair) != 2 })):
		return w, badPart("cells")
	case w.Rotation != nil && (*w.Rotation < 0 || *w.Rotation > 3):
		return w, badPart("rotation")
	case w.Piece != nil && (len(*w.Piece) != 1 || !strings.Contains(pieceLetters, *w.Piece)):
		return w, badPart("piece")
	case w.Spin != nil && !slices.Contains(spinNames, *w.Spin):
		return w, badPart("spin")
	}
	return w, nil
}

// choose returns the value of the landing that a wish names. If hold is left
// open, the piece in play comes first.
func (c *columns) choose(text []byte, hands []hand) (int32, error) {
	w, err := parseWish(text)
	if err != nil {
		return 0, err
	}
	if len(hands) == 0 {
		return 0, errors.New("the game has ended")
	}
	if w.Hold == nil && w.Cells == nil && w.Piece == nil {
		w.Hold = new(false) // nothing else would tell which piece is meant
	}
	if w.Hold != nil {
		hands = slices.DeleteFunc(hands, func(h hand) bool { return h.hold != *w.Hold })
	}
	if len(hands) == 0 {
		return 0, errors.New(`hold cannot be used now; leave "hold" out`)
	}
	var offered []string
	for _, h := range hands {
		if offered = append(offered, h.piece.kind.String()); !w.suits(h.piece.kind) {
			continue
		}
		l, fault := c.find(w, h)
		if fault == nil {
			return l.value(h.hold), nil
		}
		if err == nil {
			err = fault
		}
	}
	switch pieces := strings.Join(slices.Compact(offered), " or "); {
	case err != nil:
		return 0, err
	case w.Piece != nil && !slices.Contains(offered, *w.Piece):
		return 0, fmt.Errorf("the piece to place is %s, not %s", pieces, *w.Piece)
	case w.Piece != nil:
		return 0, fmt.Errorf("the cells %s are not the shape of %s", pairs(w.Cells), *w.Piece)
	default:
		return 0, fmt.Errorf("the cells %s are not the shape of %s", pairs(w.Cells), pieces)
	}
}

func pairs(cells any) string {
	text, _ := json.Marshal(cells)
	return string(text)
}

// suits reports whether the wish could be about a piece of that kind.
func (w wish) suits(k kind) bool {
	if w.Piece != nil && *w.Piece != k.String() {
		return false
	}
	for rotation := range uint8(4) {
		if w.Cells == nil || w.covers(piece{kind: k, rotation: rotation}) {
			return true
		}
	}
	return false
}

// covers reports whether the wish's cells have the shape of p.
func (w wish) covers(p piece) bool {
	for _, first := range w.Cells {
		if w.fills(cellsAt(p, first[0]-int(p.cells()[0].x), first[1]-int(p.cells()[0].y))) {
			return true
		}
	}
	return false
}

func (w wish) fills(cells [][]int) bool {
	for _, cell := range cells {
		if !slices.ContainsFunc(w.Cells, func(other []int) bool { return slices.Equal(cell, other) }) {
			return false
		}
	}
	return true
}

// cellsAt returns the cells of p's shape about x and y, which may be far off the field.
func cellsAt(p piece, x, y int) (cells [][]int) {
	for _, o := range p.cells() {
		cells = append(cells, []int{x + int(o.x), y + int(o.y)})
	}
	return cells
}

// target returns the cells that the wish names for a hand's piece.
func (c *columns) target(w wish, h hand) ([][]int, error) {
	if w.Rotation == nil || w.X == nil || w.Cells != nil && w.Y == nil {
		return w.Cells, nil
	}
	p := piece{kind: h.piece.kind, rotation: uint8(*w.Rotation), x: int8(*w.X), y: h.piece.y}
	if w.Y != nil {
		cells := cellsAt(p, *w.X, *w.Y)
		if w.Cells != nil && !w.fills(cells) {
			return nil, fmt.Errorf("rotation, x and y give the cells %s, not %s; change them all, or send only some", pairs(cells), pairs(w.Cells))
		}
		return cells, nil
	}
	if lowest, highest := p.xRange(); *w.X < int(lowest) || *w.X > int(highest) {
		return nil, fmt.Errorf("x is %d; for %v in rotation %d it goes from %d to %d", *w.X, p.kind, p.rotation, lowest, highest)
	}
	for p.y < height && !c.fits(p) { // a piece that is already low still drops from above
		p.y++
	}
	if c.fits(p) {
		p.y -= c.room(p)
	}
	return cellsAt(p, int(p.x), int(p.y)), nil
}

// xRange returns the lowest and highest x at which p is between the walls.
func (p piece) xRange() (lowest, highest int8) {
	c := p.cells()
	return -min(c[0].x, c[1].x, c[2].x, c[3].x), width - 1 - max(c[0].x, c[1].x, c[2].x, c[3].x)
}

// find returns the hand's landing for a wish that suits it. If the spin is left
// open, a straight drop has none, and any other placement the best there is.
func (c *columns) find(w wish, h hand) (landing, error) {
	cells, err := c.target(w, h)
	if err != nil {
		return landing{}, err
	}
	var goal [4]offset
	grounded := false
	for i, cell := range cells {
		if cell[0] < 0 || cell[0] >= width || cell[1] < 0 || cell[1] >= height {
			return landing{}, fmt.Errorf("the cell %s is outside the field; x goes from 0 to 9, and y up from 0 at the floor", pairs(cell))
		}
		goal[i] = offset{int8(cell[0]), int8(cell[1])}
		if c.solid(goal[i].x, goal[i].y) != 0 {
			return landing{}, fmt.Errorf("the cell %s is already filled", pairs(cell))
		}
		grounded = grounded || c.solid(goal[i].x, goal[i].y-1) != 0
	}
	if !grounded {
		return landing{}, fmt.Errorf("the cells %s rest on nothing; y counts up from 0 at the floor", pairs(cells))
	}
	var found []landing
	var spins []string
	for _, l := range h.landings {
		if filled := l.piece.footprint(); !slices.ContainsFunc(goal[:], func(o offset) bool { return !slices.Contains(filled[:], o) }) {
			found, spins = append(found, l), append(spins, spinNames[c.spinOf(l.piece, l.kick)])
		}
	}
	switch {
	case len(found) == 0:
		return landing{}, fmt.Errorf("%v has no way to the cells %s", h.piece.kind, pairs(cells))
	case w.Spin == nil && w.Cells == nil && w.Y == nil:
		return found[0], nil
	case w.Spin == nil:
		return found[len(found)-1], nil
	case !slices.Contains(spins, *w.Spin):
		return landing{}, fmt.Errorf("%v gets to the cells %s with the spin %s, not %s", h.piece.kind, pairs(cells), strings.Join(spins, " or "), *w.Spin)
	}
	return found[slices.Index(spins, *w.Spin)], nil
}
