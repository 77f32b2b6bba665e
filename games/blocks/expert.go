package blocks

import (
	"slices"

	"github.com/playfield/playfield"
)

// expert is the strongest bot. It searches once for each piece, and then steers
// the piece by keys for as long as that costs nothing, so that it can be watched.
type expert struct {
	player int
	search beam
	simple playfield.Bot // plays the research game

	plan    choice
	pieces  int // locked when the plan was made
	planned int // the tick on which it was made
	sinking bool
	keys    []playfield.Action
}

func expertSpec() playfield.BotSpec {
	return playfield.BotSpec{
		Name: "expert", Help: "searches the previews and hold for quads, T-spins and combos",
		New: func(player int, seed uint64) playfield.Bot {
			others := controllers()
			dt10 := others[slices.IndexFunc(others, func(b playfield.BotSpec) bool { return b.Name == "dt10" })]
			return &expert{player: player, search: beam{whim: playfield.NewRand(seed)}, simple: dt10.New(player, seed), pieces: -1}
		},
	}
}

func (e *expert) Act(playing playfield.Game) (playfield.Move, error) {
	g := boardOf(playing, e.player)
	if g == nil {
		return e.simple.Act(playing)
	}
	if e.pieces != g.pieces || !e.plan.possibleIn(g) {
		e.plan, e.pieces, e.planned = e.search.best(g), g.pieces, g.tick
	}
	if keys, ok := e.steer(g); ok {
		return playfield.Move{Actions: keys}, nil
	}
	e.sinking = false
	return playfield.Move{Value: e.plan.value(e.plan.hold), HasValue: true}, nil
}

// choice is a landing of the piece in play, or of the one that hold brings in.
type choice struct {
	landing
	hold bool
}

func (c choice) possibleIn(g *game) bool {
	_, _, _, ok := g.resolve(c.value(c.hold))
	return ok
}

// steer returns this tick's key, if any, on the way to the plan. It reports false
// when it is time to place the piece: it is there, or it would lose its turn or its way.
func (e *expert) steer(g *game) ([]playfield.Action, bool) {
	const freeKeyEvery, freeTicks = 3, 90 // with no limit on speed
	age, pace := g.tick-e.planned, g.rules.pace
	every, late := freeKeyEvery, age >= freeTicks
	if pace > 0 {
		every, late = min(max(pace/10, 1), 8), int(g.wait) <= 1-pace
	}
	if late {
		return nil, false
	}
	e.keys = e.keys[:0]
	plan := e.plan
	switch {
	case age%every != every-1 && !e.sinking:
	case plan.hold:
		e.keys, plan.hold = append(e.keys, hold), false
	default:
		e.keys = newRouter(&g.field.columns, landing{g.piece, g.lastKick}, g.rules.kickTries()).keys(e.keys, plan.landing)[:1]
	}
	in := playfield.Input{Presses: e.keys}
	sinks := slices.Contains(e.keys, softDrop)
	if sinks {
		if in.Held = in.Held.With(softDrop); e.sinking {
			in.Presses = nil
		}
	}
	after := *g
	if after.Step([]playfield.Input{in}); after.pieces != g.pieces || !plan.possibleIn(&after) {
		return nil, false
	}
	e.plan, e.sinking = plan, sinks
	return e.keys, true
}
