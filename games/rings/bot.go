package rings

import (
	"image"
	"math"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// rolloutBot is the bot named "pilot". It simulates each of a few short plans on a clone of
// the game, follows the one that gets furthest right unhurt, and plans again when that one
// ends.
type rolloutBot struct {
	plan    plan
	done    int // how many ticks of the plan have been played
	actions []playfield.Action
	// stalled counts the plans since the runner last got further than reached.
	reached fixed.Num
	stalled int
}

// plan is a sequence of key combinations, each held for some ticks. After its end, right is
// held.
type plan []keyHold

type keyHold struct {
	keys  playfield.ActionSet
	ticks int
}

const (
	keyLeft  playfield.ActionSet = 1 << left
	keyRight playfield.ActionSet = 1 << right
	keyDown  playfield.ActionSet = 1 << down
	keyJump  playfield.ActionSet = 1 << jump

	lookAhead = 150 // ticks
)

var (
	longJump = plan{{keyRight, 1}, {keyRight | keyJump, 24}}
	spinDash = plan{{0, 6}, {keyDown, 2}, {keyDown | keyJump, 1}, {keyDown, 1}, {keyDown | keyJump, 1}, {keyDown, 1}, {keyDown | keyJump, 1}, {keyRight, 20}}
	plans    = []plan{
		{{keyRight, 8}},
		longJump,
		{{keyRight, 1}, {keyRight | keyJump, 6}},
		{{keyRight, 12}, {keyRight | keyJump, 24}},
		{{keyDown, 8}},
		{{keyLeft, 8}},
		{{0, 20}},
		spinDash,
		append(plan{{keyLeft, 30}, {keyRight, 4}}, spinDash...),
		{{keyLeft, 40}, {keyRight, 20}, {keyRight | keyJump, 24}},
	}
)

// at returns the keys for a tick, and whether the plan is still going.
func (p plan) at(tick int) (playfield.ActionSet, bool) {
	for _, s := range p {
		tick -= s.ticks
		if tick < 0 {
			return s.keys, true
		}
	}
	return keyRight, false
}

func (p *rolloutBot) CloneBot() playfield.Bot {
	clone := *p
	clone.actions = nil
	return &clone
}

func (p *rolloutBot) Act(state playfield.Game) (playfield.Move, error) {
	g := state.(*game)
	p.actions = p.actions[:0]
	if g.walking {
		if g.tick%walkInterval == 0 {
			p.actions = append(p.actions, g.firstStepToGoal())
		}
		return playfield.Move{Actions: p.actions}, nil
	}
	keys, going := p.plan.at(p.done)
	if !going {
		best := math.MinInt
		for _, candidate := range p.candidates(g) {
			if value := rollout(g, candidate); value > best {
				best, p.plan = value, candidate
			}
		}
		p.done = 0
		keys, _ = p.plan.at(0)
	}
	p.done++
	for action := range jump + 1 {
		if keys.Has(action) {
			p.actions = append(p.actions, action)
		}
	}
	return playfield.Move{Actions: p.actions}, nil
}

// candidates returns the plans to try. In a generated level, waiting can look best again and
// again, so a bot that has stalled spends a while on only the plans that go forwards.
func (p *rolloutBot) candidates(g *game) []plan {
	const patience, forwards = 8, 4
	p.stalled++
	if g.furthest != p.reached {
		p.reached, p.stalled = g.furthest, 0
	}
	if g.generator != nil && p.stalled/patience%2 == 1 {
		return plans[:forwards]
	}
	return plans
}

// rollout simulates a plan and returns its value. A death or hit is penalised less the later
// it happens, since the bot will have planned again by then.
func rollout(from *game, p plan) int {
	g := from.Clone().(*game)
	inputs := []playfield.Input{{}}
	pressJump := []playfield.Action{jump}
	began := 0
	for tick := range lookAhead {
		keys, going := p.at(tick - began)
		// Generated levels have pits so close together that one jump seldom outlasts a rollout.
		if !going && g.generator != nil && g.isAtPit() {
			p, began = longJump, tick
		}
		in := &inputs[0]
		in.Presses = nil
		if keys.Has(jump) && !in.Held.Has(jump) {
			in.Presses = pressJump
		}
		in.Held = keys
		g.Step(inputs)
		gained := (g.runner.at[0] - from.runner.at[0]).Int()
		switch {
		case g.phase == tallying || g.status != playfield.Running:
			return 10_000 - tick
		case g.phase == dying || g.runner.at[1].Int() > g.level.height*cellSize:
			return gained - 30*max(110-tick, 2)
		case g.invulnerable > from.invulnerable:
			return gained - 20*max(60-tick, 0) + (lookAhead-tick)*3
		}
	}
	return (g.runner.at[0] - from.runner.at[0]).Int() + g.score/10 - from.score/10
}

// isAtPit reports whether the runner is on the ground, with nothing to land on just ahead.
func (g *game) isAtPit() bool {
	r := &g.runner
	if !r.grounded {
		return false
	}
	x := cellOf(r.at[0].Int()) + 1
	for y := cellOf(r.at[1].Int()); y < g.level.height; y++ {
		if g.level.terrain(x, y, r.layer) != empty {
			return false
		}
	}
	return true
}

// firstStepToGoal returns the walker's first step on a shortest path to the goal, by
// breadth-first search.
func (g *game) firstStepToGoal() playfield.Action {
	const searchRange = 40 // columns; any cell further right than this counts as a goal
	first := map[image.Point]playfield.Action{g.walker.cell: right}
	for open := []image.Point{g.walker.cell}; len(open) > 0; open = open[1:] {
		if g.level.At(open[0].X, open[0].Y).entity == goal || open[0].X > g.walker.cell.X+searchRange {
			return first[open[0]]
		}
		for action, step := range headings {
			next := open[0].Add(step)
			if _, seen := first[next]; seen || !g.level.Contains(next.X, next.Y) || g.level.At(next.X, next.Y).filled() {
				continue
			}
			first[next] = first[open[0]]
			open = append(open, next)
			if open[0] == g.walker.cell {
				first[next] = playfield.Action(action)
			}
		}
	}
	return right
}
