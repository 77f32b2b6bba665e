package blocks

import (
	"slices"

	"github.com/playfield/playfield"
)

// expert is the strongest bot. It runs one search for each piece. So that a viewer can follow
// it, it then moves the piece with key presses for as long as that loses no time and keeps the
// planned placement reachable.
type expert struct {
	player      int
	search      beamSearch
	paths       pathfinder
	researchBot playfield.Bot // plays the research game

	plan         plannedMove
	planRound    int
	planPieces   int // the number of pieces locked when the plan was made
	planTick     int // the tick on which the plan was made
	softDropping bool
	keys         []playfield.Action
}

func expertSpec() playfield.BotSpec {
	return playfield.BotSpec{
		Name: "expert", Help: "searches the previews and hold for quads, T-spins and combos",
		New: func(player int, seed uint64) playfield.Bot {
			others := controllers()
			dt10 := others[slices.IndexFunc(others, func(b playfield.BotSpec) bool { return b.Name == "dt10" })]
			return &expert{player: player, search: beamSearch{tieBreakRand: playfield.NewRand(seed)}, researchBot: dt10.New(player, seed)}
		},
	}
}

func (e *expert) CloneBot() playfield.Bot {
	clone := *e
	clone.search, clone.paths, clone.keys = beamSearch{tieBreakRand: e.search.tieBreakRand}, pathfinder{}, nil
	clone.researchBot = e.researchBot.(playfield.BotCloner).CloneBot()
	return &clone
}

// Restart keeps only the buffers, and the research bot, which has no memory.
func (e *expert) Restart(seed uint64) {
	e.search.tieBreakRand = playfield.NewRand(seed)
	*e = expert{player: e.player, search: e.search, paths: e.paths, researchBot: e.researchBot, keys: e.keys}
}

func (e *expert) Act(state playfield.Game) (playfield.Move, error) {
	g := boardOf(state, e.player)
	if g == nil {
		return e.researchBot.Act(state)
	}
	if round := roundOf(state); round != e.planRound {
		e.planRound, e.planPieces, e.softDropping = round, -1, false
	}
	if e.planPieces != g.pieces || !e.plan.possibleIn(g) {
		e.plan = e.search.best(g)
		e.planPieces = g.pieces
		e.planTick = g.tick
	}
	if keys, ok := e.nextKeys(g); ok {
		return playfield.Move{Actions: keys}, nil
	}
	e.softDropping = false
	return playfield.Move{Value: e.plan.encode(e.plan.hold), HasValue: true}, nil
}

// plannedMove is a landing of the current piece, or of the piece that hold swaps in.
type plannedMove struct {
	landing
	hold bool
}

func (c plannedMove) possibleIn(g *game) bool {
	_, _, _, ok := g.resolve(c.encode(c.hold))
	return ok
}

// nextKeys returns this tick's key press, if any, towards the planned placement. It reports
// false when the piece should be placed directly instead: time has run out, or this tick would
// lock the piece or make the placement unreachable.
func (e *expert) nextKeys(g *game) ([]playfield.Action, bool) {
	const unlimitedKeyInterval, unlimitedTicks = 3, 90 // with no limit on speed
	age := g.tick - e.planTick
	botInterval := g.rules.botInterval
	interval := unlimitedKeyInterval
	late := age >= unlimitedTicks
	if botInterval > 0 {
		interval = min(max(botInterval/10, 1), 8)
		late = int(g.botCooldown) <= 1-botInterval
	}
	if late {
		return nil, false
	}
	e.keys = e.keys[:0]
	plan := e.plan
	switch {
	case age%interval != interval-1 && !e.softDropping:
	case plan.hold:
		e.keys = append(e.keys, hold)
		plan.hold = false
	default:
		e.paths.restart(&g.field.columns, landing{g.piece, g.lastKick}, g.rules.kickTries())
		e.keys = e.paths.keys(e.keys, plan.landing)[:1]
	}
	in := playfield.Input{Presses: e.keys}
	softDrops := slices.Contains(e.keys, softDrop)
	if softDrops {
		in.Held = in.Held.With(softDrop)
		if e.softDropping {
			in.Presses = nil
		}
	}
	after := *g
	after.Step([]playfield.Input{in})
	if after.pieces != g.pieces || !plan.possibleIn(&after) {
		return nil, false
	}
	e.plan = plan
	e.softDropping = softDrops
	return e.keys, true
}
