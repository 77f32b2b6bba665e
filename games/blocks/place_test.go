package blocks

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

// startOnRandomBoard starts a game on a random board full of overhangs, and moves the piece about.
func startOnRandomBoard(t *testing.T, seed uint64, settings ...string) *game {
	r := playfield.NewRand(seed)
	g := start(t, seed, append(settings, "queue="+string("TTTIOSZJL"[seed%9]))...)
	rows := r.IntN(22)
	fill := r.Between(2, 6)
	for x := range width {
		for y := range rows - r.IntN(4) {
			if r.IntN(10) < fill && (y < 18 || x < 3 || x > 6) {
				g.field.set(x, y, garbage)
			}
		}
	}
	g.shaft = g.field.shaftOf(g.piece)
	for range r.IntN(2) * r.IntN(60) {
		g.press([]playfield.Action{left, right, softDrop, softDrop, rotateCW, rotateCCW, rotate180}[r.IntN(7)], 0)
	}
	return g
}

// referenceLandings finds the landings by a breadth-first search over the game's own key
// presses.
func referenceLandings(g game) map[landingKey]bool {
	first := landing{g.piece, g.lastKick}
	seen := map[landing]bool{first: true}
	ends := map[landingKey]bool{}
	for open := []landing{first}; len(open) > 0; open = open[1:] {
		for _, action := range []playfield.Action{left, right, softDrop, rotateCW, rotateCCW, rotate180} {
			g.piece, g.lastKick = open[0].piece, open[0].kick
			g.shaft = g.field.shaftOf(g.piece)
			if g.grounded() {
				ends[landingKey{g.piece.footprint(), g.spin()}] = true
			}
			g.press(action, 0)
			if next := (landing{g.piece, g.lastKick}); !seen[next] {
				seen[next] = true
				open = append(open, next)
			}
		}
	}
	return ends
}

func TestLandingsAgreeWithAReferenceSearch(t *testing.T) {
	var spins [fullSpin + 1]int
	fifthKicks := 0
	for seed := range uint64(700) {
		g := startOnRandomBoard(t, seed, "mode="+[]string{"marathon", "marathon", "marathon", "classic"}[seed%4])
		got := map[landingKey]bool{}
		landings := g.field.appendLandings(nil, landing{g.piece, g.lastKick}, g.rules.kickTries())
		for _, l := range landings {
			spin := g.field.spinOf(l.piece, l.kick)
			got[landingKey{l.piece.footprint(), spin}] = true
			spins[spin]++
			if l.kick == fifthKick {
				fifthKicks++
			}
		}
		if want := referenceLandings(*g); len(landings) != len(want) || !maps.Equal(got, want) {
			t.Fatalf("seed %d: %d landings of %v, want %d, on\n%s", seed, len(landings), g.piece, len(want), strings.ReplaceAll(g.stack(), "/", "\n"))
		}
	}
	if slices.Contains(spins[:], 0) || fifthKicks == 0 {
		t.Errorf("the boards miss a kind of spin: %v, and %d by the last kick", spins, fifthKicks)
	}
}

func actionsOf(keys []string) (actions []playfield.Action) {
	for _, key := range keys {
		actions = append(actions, playfield.Action(slices.Index(keyNames(), key)))
	}
	return actions
}

func TestKeysValuesAndDescriptionsGiveThePlacement(t *testing.T) {
	for seed := range uint64(70) {
		g := startOnRandomBoard(t, seed, "mode="+[]string{"marathon", "marathon", "marathon", "classic"}[seed%4])
		for _, placement := range g.Placements(0) {
			d := placement.Description.(*placementDescription)
			text, _ := json.Marshal(d)
			want := g.field
			for _, cell := range d.Cells {
				want.set(cell[0], cell[1], kindOf(d.Piece[0]))
			}
			want.remove(want.fullRows())

			keyed := *g
			placed := *g
			keys := actionsOf(d.Keys)
			for _, key := range keys[:len(keys)-1] {
				keyed.press(key, 0)
			}
			keyed.moveDown(height, 0)
			spin := spinNames[keyed.spin()]
			keyed = *g
			keyed.tap(keys...)
			placed.Step([]playfield.Input{{Value: placement.Value, HasValue: true}})
			for _, after := range []*game{&keyed, &placed} {
				if after.field != want || after.lines != d.Lines || after.pieces != 1 || (after.held != none) != d.Hold || spin != d.Spin ||
					after.backToBack != (d.Lines > 0 && (d.Lines >= 4 || d.Spin != "none") && !g.rules.classic) {
					t.Fatalf("seed %d: %s gave the spin %s and\n%s", seed, text, spin, after.stack())
				}
			}
			if value, err := g.Place(0, text); err != nil || value != placement.Value {
				t.Fatalf("seed %d: %s is the value %d, %v; want %d", seed, text, value, err, placement.Value)
			}
		}
	}
}

func TestEmptyFieldHasEveryPlacement(t *testing.T) {
	for letter, want := range map[string]int{"O": 9, "I": 17, "S": 17, "Z": 17, "T": 34, "J": 34, "L": 34} {
		expect(t, letter+" in classic", len(start(t, 0, "mode=classic", "queue="+letter).Placements(0)), want)
		expect(t, letter+" and O", len(start(t, 0, "queue="+letter+"O").Placements(0)), want+9)
		expect(t, letter+" in research", len(startResearch(t, 0, "queue="+letter).Placements(0)), want)
	}
}

const spinBoard = "board=GGGG....../GGG...GGGG/GGGG.GGGGG"

func TestKeysToASpinWorkAtAnySoftDropSpeed(t *testing.T) {
	g := start(t, 0, spinBoard, "queue=T", "soft_drop=0")
	for _, placement := range g.Placements(0) {
		if d := placement.Description.(*placementDescription); d.Lines == 2 {
			expect(t, "spin", d.Spin, "full")
			g.tap(actionsOf(d.Keys)...)
		}
	}
	expect(t, "stack", g.stack(), "GGGG......")
}

func TestOnlyReachableValuesResolve(t *testing.T) {
	for seed := range uint64(6) {
		g := startOnRandomBoard(t, seed)
		swapped := *g
		swapped.swapHold()
		want := map[bool]map[landingKey]bool{false: referenceLandings(*g), true: referenceLandings(swapped)}
		got := map[bool]map[landingKey]bool{false: {}, true: {}}
		for value := int32(-1000); value < 1<<18+1000; value++ {
			if l, held, _ := decodeLanding(value); l.piece.y > 25 && value%16 != 0 || l.piece.kind != g.piece.kind && !held {
				continue // skip most values, to save time
			}
			if to, kick, held, ok := g.resolve(value); ok {
				got[held][landingKey{to.footprint(), g.field.spinOf(to, kick)}] = true
			}
		}
		if !maps.Equal(got[false], want[false]) || !maps.Equal(got[true], want[true]) {
			t.Errorf("seed %d: %d and %d placements resolve, want %d and %d", seed, len(got[false]), len(got[true]), len(want[false]), len(want[true]))
		}
	}
}

func TestPlacementEncodingIsStable(t *testing.T) {
	expect(t, "I at the left wall", landing{piece{pieceI, 1, -1, 2}, notRotated}.encode(false), 0x01420)
	expect(t, "a spin through hold", landing{piece{pieceT, 2, 4, 1}, anyKick}.encode(true), 0x1b815)
	expect(t, "a spin by the last kick", landing{piece{pieceT, 3, 9, 33}, fifthKick}.encode(false), 0x23e1a)
}

func TestGeneratorAllocatesNothing(t *testing.T) {
	g := start(t, 0, spinBoard, "queue=T")
	var buffer [maxLandings]landing
	expect(t, "allocations", testing.AllocsPerRun(5, func() {
		g.resolve(g.field.appendLandings(buffer[:0], landing{g.piece, notRotated}, 5)[0].encode(false))
	}), 0)
}

func TestPartialDescriptions(t *testing.T) {
	g := start(t, 0, spinBoard, "queue=TI")
	const slot = `"cells": [[4,0],[5,1],[3,1],[4,1]]`
	for text, want := range map[string]string{
		`{` + slot + `}`: "T 2 4 1 0 false",
		`{` + slot + `, "piece": "T", "spin": "full"}`: "T 2 4 1 0 false",
		`{"rotation": 2, "x": 4, "y": 1}`:              "T 2 4 1 0 false",
		`{"rotation": 0, "x": 8}`:                      "T 0 8 2 -1 false",
		`{"rotation": 1, "x": -1, "hold": true}`:       "I 1 -1 5 -1 true",
		`{"rotation": 3, "x": 0, "piece": "I"}`:        "I 1 -1 5 -1 true",
		`{"cells": [[9,2],[8,2],[7,2],[6,2]]}`:         "I 0 7 2 -1 true",

		`[1]`:                                      `a JSON object with "cells", or with "rotation" and "x"`,
		`{"x": 3}`:                                 `a JSON object with "cells", or with "rotation" and "x"`,
		`{"rotation": 4, "x": 3}`:                  `"rotation" must be 0, 1, 2 or 3`,
		`{"rotation": 0.0, "x": 8.0}`:              "T 0 8 2 -1 false",
		`{"rotation": 0, "x": 8e0, "y": 2.0}`:      "T 0 8 2 -1 false",
		`{"cells": [[9.0,2.0],[8,2],[7,2],[6,2]]}`: "I 0 7 2 -1 true",
		`{"rotation": 0, "x": 3.5}`:                `"x" must be a whole number`,
		`{"rotation": 0, "x": 3, "y": 1e300}`:      `"y" must be a whole number`,
		`{"rotation": 0.5, "x": 3}`:                `"rotation" must be 0, 1, 2 or 3`,
		`{"cells": [[9,2],[8,2],[7,2],[6,2.5]]}`:   `"cells" must be four [x, y] pairs`,
		`{"cells": [[9,2],[8,2],[7,2],[6,null]]}`:  `"cells" must be four [x, y] pairs`,
		`{"rotation": 0, "x": "3"}`:                `"x" must be a whole number`,
		`{"cells": [[1,2],[3]]}`:                   `"cells" must be four [x, y] pairs`,
		`{` + slot + `, "spin": "big"}`:            `"spin" must be "none", "mini" or "full"`,
		`{` + slot + `, "spin": "none"}`:           "with the spin full, not none",
		`{` + slot + `, "piece": "L"}`:             "the piece to place is T or I, not L",
		`{` + slot + `, "hold": true}`:             "are not the shape of I",
		`{` + slot + `, "piece": ""}`:              `"piece" must be one of the letters`,
		`{"rotation": 0, "x": 260}`:                "x is 260; for T in rotation 0 it goes from 1 to 8",
		`{"rotation": 0, "x": 4, "y": 259}`:        "outside the field",
		`{"rotation": 0, "x": 4, "y": 9}`:          "rest on nothing",
		`{"rotation": 0, "x": 4, "y": 0}`:          "the cell [3,0] is already filled",
		`{"cells": [[9,2],[9,2],[9,2],[9,2]]}`:     "are not the shape of T or I",
		`{` + slot + `,"rotation":0,"x":4,"y":9}`:  "change them all",
	} {
		value, err := g.Place(0, []byte(text))
		l, held, _ := decodeLanding(value)
		got := fmt.Sprint(l.piece.kind, l.piece.rotation, l.piece.x, l.piece.y, l.kick, held)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	_, err := start(t, 0, "queue=O", "board=GGG......./..G......./..G.......").Place(0, []byte(`{"rotation": 0, "x": 0, "y": 0}`))
	expect(t, "a sealed cave", fmt.Sprint(err), "O has no way to the cells [[0,0],[1,0],[0,1],[1,1]]")
	_, err = g.tap(hold).Place(0, []byte(`{"rotation": 0, "x": 4, "hold": true}`))
	expect(t, "a second hold", fmt.Sprint(err), `hold cannot be used now; leave "hold" out`)
}

func FuzzPlace(f *testing.F) {
	f.Add(`{"cells": [[4,0],[5,1],[3,1],[4,1]], "spin": "full", "piece": "T"}`)
	f.Add(`{"rotation": 1, "x": -1, "hold": true}`)
	f.Fuzz(func(t *testing.T, text string) {
		g := start(t, 0, spinBoard, "queue=TI")
		if value, err := g.Place(0, []byte(text)); err == nil && !g.accepts(value) {
			t.Errorf("the value %d does not resolve", value)
		}
	})
}

func BenchmarkPlacements(b *testing.B) {
	g := start(b, 0, spinBoard, "queue=TL")
	for b.Loop() {
		g.Placements(0)
	}
}

func BenchmarkLandings(b *testing.B) {
	g := start(b, 0, spinBoard, "queue=T")
	var buffer [maxLandings]landing
	for b.Loop() {
		g.field.appendLandings(buffer[:0], landing{g.piece, notRotated}, 5)
	}
}
