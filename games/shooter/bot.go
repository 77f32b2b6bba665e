package shooter

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

const (
	horizon   = 30 // ticks that the bot looks ahead
	longDash  = 20 // ticks of its long move
	claimCost = 80 // how much further away, in pixels, an enemy seems if the rival is better placed for it
)

// skill is how well a dodgeBot plays.
type skill struct {
	interval int // ticks between its decisions
	homeX    int // the x that it returns to when idle
	reach    int // the x up to which it goes for pick-ups
	rest     int // ticks of each second in which it holds its fire
	lapse    int // ticks of each second in which it overlooks threats
}

var (
	rookie = skill{interval: 16, homeX: 50, reach: 90, rest: 30, lapse: 48}
	cadet  = skill{interval: 8, homeX: 72, reach: 140, rest: 6, lapse: 24}
	pilot  = skill{interval: 5, homeX: 80, reach: width / 2}
	ace    = skill{interval: 3, homeX: 120, reach: 260}
)

func (s skill) newBot(player int, _ uint64) playfield.Bot { return &dodgeBot{skill: s, player: player} }

// directions are the nine states of the direction pad. Standing still comes first, so it wins
// ties.
var directions = [...]playfield.ActionSet{
	0, 1 << up, 1 << down, 1 << left, 1 << right,
	1<<up | 1<<left, 1<<up | 1<<right, 1<<down | 1<<left, 1<<down | 1<<right,
}

// threat is a hit box that the bot assumes will keep its velocity.
type threat struct {
	box fixed.Box
	vel fixed.Vec
}

// dodgeBot is each of the built-in bots. It evaluates a short and a long move in each direction,
// and takes the direction with the lowest sum of collision risk and distance to its goal. It
// uses only what is on screen.
type dodgeBot struct {
	skill
	player  int
	held    playfield.ActionSet
	threats []threat
	actions []playfield.Action
}

func (p *dodgeBot) CloneBot() playfield.Bot {
	return &dodgeBot{skill: p.skill, player: p.player, held: p.held}
}

func (p *dodgeBot) Act(state playfield.Game) (playfield.Move, error) {
	held := p.choose(state.(*game))
	p.actions = p.actions[:0]
	for a := range fire + 1 {
		if held.Has(a) {
			p.actions = append(p.actions, a)
		}
	}
	return playfield.Move{Actions: p.actions}, nil
}

func (p *dodgeBot) choose(g *game) playfield.ActionSet {
	if g.tick%p.interval != 0 {
		return p.held
	}
	from := g.fighters[p.player].pos
	p.findThreats(g, from)
	goal, target := p.chooseGoal(g)
	dash := fixed.Num(p.interval)
	best := fixed.Num(1 << 62)
	for _, direction := range directions {
		vel := inputVelocity(&playfield.Input{Held: direction})
		toGoal := goal.Sub(clampToBounds(from.Add(scaled(vel, dash))))
		cost := toGoal.X.Abs()/2 + toGoal.Y.Abs() + min(p.risk(from, vel, dash), p.risk(from, vel, longDash))
		if cost < best {
			best, p.held = cost, direction
		}
	}
	if target && g.tick%tickRate >= p.rest {
		p.held = p.held.With(fire)
	}
	return p.held
}

func scaled(v fixed.Vec, n fixed.Num) fixed.Vec { return fixed.Vec{X: v.X * n, Y: v.Y * n} }

// findThreats lists the threats that could come near within the horizon.
func (p *dodgeBot) findThreats(g *game, from fixed.Vec) {
	p.threats = p.threats[:0]
	if g.tick%tickRate < p.lapse {
		return
	}
	near := fixed.Around(from, 56, 56)
	note := func(box fixed.Box, vel fixed.Vec) {
		if _, hit := box.Sweep(scaled(vel, horizon), near); hit {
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
func (p *dodgeBot) risk(from, vel fixed.Vec, dash fixed.Num) (cost fixed.Num) {
	to := clampToBounds(from.Add(scaled(vel, dash)))
	start, end := fixed.Around(from, 8, 5), fixed.Around(to, 8, 5)
	for _, t := range p.threats {
		moved := scaled(t.vel, dash)
		if when, hit := t.box.Sweep(moved.Sub(to.Sub(from)), start); hit {
			cost += 20 * (fixed.Of(horizon+1) - when*dash)
			continue
		}
		later := fixed.Box{Min: t.box.Min.Add(moved), Max: t.box.Max.Add(moved)}
		if when, hit := later.Sweep(scaled(t.vel, horizon-dash), end); hit {
			cost += 20 * (fixed.One - when) * (horizon - dash)
		}
	}
	return cost
}

// chooseGoal returns the position that the bot moves towards, and whether there is anything to
// shoot.
func (p *dodgeBot) chooseGoal(g *game) (goal fixed.Vec, target bool) {
	f := &g.fighters[p.player]
	from, rival := f.pos, g.rival(f)
	goal = at(p.homeX, g.lane(p.player))
	nearest := fixed.Of(4 * width)
	for _, e := range g.enemies.Items() {
		to := e.pos.Sub(from)
		distance := to.X + 2*to.Y.Abs()
		if rival.hp > 0 && (e.pos.Y-rival.pos.Y).Abs() < to.Y.Abs() {
			distance += fixed.Of(claimCost)
		}
		if e.inView() && to.X > fixed.Of(16) && distance < nearest {
			lead := e.vel.Y * min(to.X/bulletSpeed, 20)
			goal.Y = e.pos.Y + lead
			nearest = distance
			target = true
		}
	}
	for _, it := range g.pickups.Items() {
		if it.pos.X < fixed.Of(p.reach) {
			goal = it.pos
			break
		}
	}
	if boss := g.bossEnemy(); boss != nil {
		if c, _ := g.charging(); c != noCharge {
			lane := chargeLane(boss, c)
			margin := fixed.Of(18)
			goal.Y = lane.Min.Y - margin
			if goal.Y < fixed.Of(ceiling) || from.Y > boss.pos.Y && lane.Max.Y+margin < fixed.Of(floor) {
				goal.Y = lane.Max.Y + margin
			}
		}
	}
	return goal, target
}
