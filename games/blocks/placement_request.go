package blocks

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// placementRequest is a placement as a bot writes it: a placementDescription in which fields
// may be left out.
type placementRequest struct {
	Piece, Spin    *string
	Rotation, X, Y *int
	Cells          [][]int
	Hold           *bool
}

// pieceOption is a piece that the player may place now, with its landings: the current piece,
// or the one that hold swaps in.
type pieceOption struct {
	piece    piece // where it starts
	hold     bool
	landings []landing
}

var requestFieldTypes = map[string]string{
	"piece": "one of the letters " + pieceLetters, "rotation": "0, 1, 2 or 3", "x": "a whole number", "y": "a whole number",
	"cells": "four [x, y] pairs of whole numbers", "hold": "true or false", "spin": `"none", "mini" or "full"`,
}

func badField(name string) error {
	return fmt.Errorf("a placement's %q must be %s", name, requestFieldTypes[name])
}

// decodePlacementRequest reads the fields of a request. A whole number may be written as 4.0,
// as a division in Python gives it.
func decodePlacementRequest(text []byte) (req placementRequest, err error) {
	var given struct {
		Piece    *string      `json:"piece"`
		Rotation *float64     `json:"rotation"`
		X        *float64     `json:"x"`
		Y        *float64     `json:"y"`
		Cells    [][]*float64 `json:"cells"`
		Hold     *bool        `json:"hold"`
		Spin     *string      `json:"spin"`
	}
	err = json.Unmarshal(text, &given)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is && requestFieldTypes[mistyped.Field] != "" {
		return req, badField(mistyped.Field)
	} else if err != nil {
		return req, errNoPlacement
	}
	whole := func(field string, number *float64) *int {
		if number == nil {
			return nil
		}
		if *number != math.Trunc(*number) || math.Abs(*number) > math.MaxInt32 {
			err = badField(field)
		}
		return new(int(*number))
	}
	req = placementRequest{
		Piece: given.Piece, Spin: given.Spin, Hold: given.Hold,
		Rotation: whole("rotation", given.Rotation), X: whole("x", given.X), Y: whole("y", given.Y),
	}
	if given.Cells != nil && len(given.Cells) != 4 {
		return req, badField("cells")
	}
	for _, pair := range given.Cells {
		if len(pair) != 2 || slices.Contains(pair, nil) {
			return req, badField("cells")
		}
		req.Cells = append(req.Cells, []int{*whole("cells", pair[0]), *whole("cells", pair[1])})
	}
	return req, err
}

var errNoPlacement = errors.New(`a placement is a JSON object with "cells", or with "rotation" and "x"`)

func parsePlacementRequest(text []byte) (placementRequest, error) {
	req, err := decodePlacementRequest(text)
	switch {
	case err != nil:
		return req, err
	case req.Cells == nil && (req.Rotation == nil || req.X == nil):
		return req, errNoPlacement
	case req.Rotation != nil && (*req.Rotation < 0 || *req.Rotation > 3):
		return req, badField("rotation")
	case req.Piece != nil && (len(*req.Piece) != 1 || !strings.Contains(pieceLetters, *req.Piece)):
		return req, badField("piece")
	case req.Spin != nil && !slices.Contains(spinNames, *req.Spin):
		return req, badField("spin")
	}
	return req, nil
}

// matchRequest parses a placement request and returns the encoded landing that it names. If
// the request leaves out hold, the current piece is tried first.
func (c *columns) matchRequest(text []byte, options []pieceOption) (int32, error) {
	req, err := parsePlacementRequest(text)
	if err != nil {
		return 0, err
	}
	if len(options) == 0 {
		return 0, errors.New("the game has ended")
	}
	if req.Hold == nil && req.Cells == nil && req.Piece == nil {
		req.Hold = new(false) // nothing else would tell which piece is meant
	}
	if req.Hold != nil {
		options = slices.DeleteFunc(options, func(option pieceOption) bool { return option.hold != *req.Hold })
	}
	if len(options) == 0 {
		return 0, errors.New(`hold cannot be used now; leave "hold" out`)
	}
	var offered []string
	for _, option := range options {
		offered = append(offered, option.piece.kind.String())
		if !req.matchesKind(option.piece.kind) {
			continue
		}
		l, findErr := c.findLanding(req, option)
		if findErr == nil {
			return l.encode(option.hold), nil
		}
		if err == nil {
			err = findErr
		}
	}
	switch pieces := strings.Join(slices.Compact(offered), " or "); {
	case err != nil:
		return 0, err
	case req.Piece != nil && !slices.Contains(offered, *req.Piece):
		return 0, fmt.Errorf("the piece to place is %s, not %s", pieces, *req.Piece)
	case req.Piece != nil:
		return 0, fmt.Errorf("the cells %s are not the shape of %s", formatCells(req.Cells), *req.Piece)
	default:
		return 0, fmt.Errorf("the cells %s are not the shape of %s", formatCells(req.Cells), pieces)
	}
}

func formatCells(cells any) string {
	text, _ := json.Marshal(cells)
	return string(text)
}

// matchesKind reports whether the request could refer to a piece of that kind.
func (req placementRequest) matchesKind(k kind) bool {
	if req.Piece != nil && *req.Piece != k.String() {
		return false
	}
	for rotation := range uint8(4) {
		if req.Cells == nil || req.matchesShape(piece{kind: k, rotation: rotation}) {
			return true
		}
	}
	return false
}

// matchesShape reports whether the requested cells have the shape of p.
func (req placementRequest) matchesShape(p piece) bool {
	for _, first := range req.Cells {
		if req.containsCells(cellsAt(p, first[0]-int(p.cells()[0].x), first[1]-int(p.cells()[0].y))) {
			return true
		}
	}
	return false
}

func (req placementRequest) containsCells(cells [][]int) bool {
	for _, cell := range cells {
		if !slices.ContainsFunc(req.Cells, func(other []int) bool { return slices.Equal(cell, other) }) {
			return false
		}
	}
	return true
}

// cellsAt returns the cells of p's shape centred on x, y, which may be far outside the field.
func cellsAt(p piece, x, y int) (cells [][]int) {
	for _, o := range p.cells() {
		cells = append(cells, []int{x + int(o.x), y + int(o.y)})
	}
	return cells
}

// requestedCells returns the cells that the request names for an option's piece.
func (c *columns) requestedCells(req placementRequest, option pieceOption) ([][]int, error) {
	if req.Rotation == nil || req.X == nil || req.Cells != nil && req.Y == nil {
		return req.Cells, nil
	}
	p := piece{kind: option.piece.kind, rotation: uint8(*req.Rotation), x: int8(*req.X), y: option.piece.y}
	if req.Y != nil {
		cells := cellsAt(p, *req.X, *req.Y)
		if req.Cells != nil && !req.containsCells(cells) {
			return nil, fmt.Errorf("rotation, x and y give the cells %s, not %s; change them all, or send only some", formatCells(cells), formatCells(req.Cells))
		}
		return cells, nil
	}
	if lowest, highest := p.xRange(); *req.X < int(lowest) || *req.X > int(highest) {
		return nil, fmt.Errorf("x is %d; for %v in rotation %d it goes from %d to %d", *req.X, p.kind, p.rotation, lowest, highest)
	}
	for p.y < height && !c.fits(p) { // the piece may already be below the stack's top, so lift it first
		p.y++
	}
	if c.fits(p) {
		p.y -= c.dropDistance(p)
	}
	return cellsAt(p, int(p.x), int(p.y)), nil
}

// xRange returns the lowest and highest x at which p is between the walls.
func (p piece) xRange() (lowest, highest int8) {
	c := p.cells()
	return -min(c[0].x, c[1].x, c[2].x, c[3].x), width - 1 - max(c[0].x, c[1].x, c[2].x, c[3].x)
}

// findLanding returns the option's landing for a request that matches its kind. If the request
// leaves out the spin, a straight drop gets no spin, and any other placement gets the best one
// available.
func (c *columns) findLanding(req placementRequest, option pieceOption) (landing, error) {
	cells, err := c.requestedCells(req, option)
	if err != nil {
		return landing{}, err
	}
	var goal [4]offset
	grounded := false
	for i, cell := range cells {
		if cell[0] < 0 || cell[0] >= width || cell[1] < 0 || cell[1] >= height {
			return landing{}, fmt.Errorf("the cell %s is outside the field; x goes from 0 to 9, and y up from 0 at the floor", formatCells(cell))
		}
		goal[i] = offset{int8(cell[0]), int8(cell[1])}
		if c.solid(goal[i].x, goal[i].y) != 0 {
			return landing{}, fmt.Errorf("the cell %s is already filled", formatCells(cell))
		}
		grounded = grounded || c.solid(goal[i].x, goal[i].y-1) != 0
	}
	if !grounded {
		return landing{}, fmt.Errorf("the cells %s rest on nothing; y counts up from 0 at the floor", formatCells(cells))
	}
	var found []landing
	var spins []string
	for _, l := range option.landings {
		if filled := l.piece.footprint(); !slices.ContainsFunc(goal[:], func(o offset) bool { return !slices.Contains(filled[:], o) }) {
			found, spins = append(found, l), append(spins, spinNames[c.spinOf(l.piece, l.kick)])
		}
	}
	switch {
	case len(found) == 0:
		return landing{}, fmt.Errorf("%v has no way to the cells %s", option.piece.kind, formatCells(cells))
	case req.Spin == nil && req.Cells == nil && req.Y == nil:
		return found[0], nil
	case req.Spin == nil:
		return found[len(found)-1], nil
	case !slices.Contains(spins, *req.Spin):
		return landing{}, fmt.Errorf("%v gets to the cells %s with the spin %s, not %s", option.piece.kind, formatCells(cells), strings.Join(spins, " or "), *req.Spin)
	}
	return found[slices.Index(spins, *req.Spin)], nil
}
