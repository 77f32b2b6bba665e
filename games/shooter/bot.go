package shooter

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

const (
	thinkEvery = 5  // ticks between the pilot's decisions
	horizon    = 30 // ticks that it looks ahead
	postX      = 80 // where it waits
)

// courses are the nine ways to hold the pad. Standing still comes first, and wins ties.
var courses = [...]playfield.ActionSet{
	0, 1 << up, 1 << down, 1 << left, 1 << right,
	1<<up | 1<<left, 1<<up | 1<<right, 1<<down | 1<<left, 1<<down | 1<<right,
}

// threat is a box that the pilot expects to keep its velocity.
type threat struct {
	box fixed.Box
	vel fixed.Vec
}

// pilot tries each course for a short and a long dash, and takes the one that is
// safest and then nearest to its goal. It uses only what is in view.
type pilot struct {
	held    playfield.ActionSet
	threats []threat
	actions []playfield.Action
}

func (p *pilot) Act(match playfield.Game) (playfield.Move, error) {
	held := p.choose(match.(*game))
	p.actions = p.actions[:0]
	for a := range fire + 1 {
		if held.Has(a) {
			p.actions = append(p.actions, a)
		}
	}
	return playfield.Move{Actions: p.actions}, nil
}

func (p *pilot) choose(g *game) playfield.ActionSet {
	if g.tick%thinkEvery != 0 {
		return p.held
	}
	p.survey(g)
	from := g.fighter.pos
	goal, target := pilotGoal(g)
	best := fixed.Num(1 << 62)
	for _, course := range courses {
		vel := flight(&playfield.Input{Held: course})
		miss := goal.Sub(confine(from.Add(times(vel, thinkEvery))))
		cost := miss.X.Abs()/2 + miss.Y.Abs() + min(p.risk(from, vel, thinkEvery), p.risk(from, vel, 4*thinkEvery))
		if cost < best {
			best, p.held = cost, course
		}
	}
	if target {
		p.held = p.held.With(fire)
	}
	return p.held
}

func times(v fixed.Vec, n fixed.Num) fixed.Vec { return fixed.Vec{X: v.X * n, Y: v.Y * n} }

// survey lists the threats that could come near within the horizon.
func (p *pilot) survey(g *game) {
	p.threats = p.threats[:0]
	near := fixed.Around(g.fighter.pos, 56, 56)
	note := func(box fixed.Box, vel fixed.Vec) {
		if _, hit := box.Sweep(times(vel, horizon), near); hit {
			p.threats = append(p.threats, threat{box, vel})
		}
	}
	for _, e := range g.enemies.Items() {
		if e.inView() {
			note(e.box(), e.vel)
		}
	}
	for _, s := range g.shots.Items() {
		note(shotBox(&s), s.vel)
	}
}

// risk is the cost of flying at vel for dash ticks and then waiting. Sooner hits cost more.
func (p *pilot) risk(from, vel fixed.Vec, dash fixed.Num) (cost fixed.Num) {
	to := confine(from.Add(times(vel, dash)))
	start, end := fixed.Around(from, 8, 5), fixed.Around(to, 8, 5)
	for _, t := range p.threats {
		moved := times(t.vel, dash)
		if when, hit := t.box.Sweep(moved.Sub(to.Sub(from)), start); hit {
			cost += 20 * (fixed.Of(horizon+1) - when*dash)
			continue
		}
		later := fixed.Box{Min: t.box.Min.Add(moved), Max: t.box.Max.Add(moved)}
		if when, hit := later.Sweep(times(t.vel, horizon-dash), end); hit {
			cost += 20 * (fixed.One - when) * (horizon - dash)
		}
	}
	return cost
}

// pilotGoal returns where the pilot would like to be, and whether there is anything to shoot.
func pilotGoal(g *game) (goal fixed.Vec, target bool) {
	from := g.fighter.pos
	goal, nearest := at(postX, middle), fixed.Of(4*width)
	for _, e := range g.enemies.Items() {
		to := e.pos.Sub(from)
		if distance := to.X + 2*to.Y.Abs(); e.inView() && to.X > fixed.Of(16) && distance < nearest {
			lead := e.vel.Y * min(to.X/bulletSpeed, 20)
			goal.Y, nearest, target = e.pos.Y+lead, distance, true
		}
	}
	for _, p := range g.pickups.Items() {
		if p.pos.X < fixed.Of(width/2) {
			goal = p.pos
			break
		}
	}
	if boss := g.bossEnemy(); boss != nil {
		if c, _ := g.charging(); c != noCharge {
			lane, margin := chargeLane(boss, c), fixed.Of(18)
			goal.Y = lane.Min.Y - margin
			if goal.Y < fixed.Of(ceiling) || from.Y > boss.pos.Y && lane.Max.Y+margin < fixed.Of(floor) {
				goal.Y = lane.Max.Y + margin
			}
		}
	}
	return goal, target
}
