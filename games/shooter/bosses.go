package shooter

import "github.com/playfield/playfield/fixed"

// pattern is a way for a boss to fire.
type pattern uint8

const (
	aimed  pattern = iota // a fan at a fighter
	burst                 // a ring, turned at random
	spiral                // a ring that turns with time
	wall                  // a column with one gap
	escort                // enemies, in place of shots
)

// attack is a pattern that first fires at tick start of its phase's cycle, and fires times
// times in all, at intervals of every ticks.
type attack struct {
	pattern             pattern
	start, times, every int
	count               int       // shots each time
	speed               fixed.Num // in tenths of a pixel a tick
	kind                kind      // of an escort
}

// charge is a boss's heavy attack along the horizontal lane that it is in. It comes at the end
// of a cycle, and is telegraphed: the boss holds still while the lane is highlighted.
type charge uint8

const (
	noCharge charge = iota
	lunge
	beam
)

// phase is a boss's behaviour during one third of its health.
type phase struct {
	cycle     int       // ticks before the attacks repeat
	swaySpeed fixed.Num // the speed of its sway, in Angle steps per tick
	charge    charge
	attacks   []attack
}

const phaseCount = 3

// bossPhases is by stage.
var bossPhases = [len(stages)][phaseCount]phase{
	{
		{200, 150, noCharge, []attack{{aimed, 20, 2, 50, 3, 15, 0}, {aimed, 140, 3, 10, 1, 20, 0}}},
		{260, 190, noCharge, []attack{{aimed, 20, 2, 70, 5, 15, 0}, {escort, 60, 3, 20, 2, 0, drone}, {aimed, 190, 3, 10, 1, 21, 0}}},
		{380, 230, lunge, []attack{{burst, 70, 2, 60, 14, 14, 0}, {aimed, 100, 3, 50, 3, 18, 0}}},
	},
	{
		{220, 140, noCharge, []attack{{burst, 10, 3, 45, 16, 15, 0}, {aimed, 160, 4, 9, 1, 24, 0}}},
		{300, 110, noCharge, []attack{{spiral, 10, 20, 9, 4, 16, 0}, {escort, 200, 1, 1, 2, 0, mine}, {aimed, 240, 2, 25, 3, 21, 0}}},
		{420, 190, lunge, []attack{{spiral, 60, 20, 9, 5, 17, 0}, {aimed, 90, 3, 70, 3, 23, 0}}},
	},
	{
		{280, 150, noCharge, []attack{{wall, 10, 2, 100, 0, 16, 0}, {aimed, 50, 3, 80, 5, 21, 0}}},
		{400, 190, beam, []attack{{burst, 10, 4, 45, 20, 18, 0}, {escort, 100, 2, 60, 2, 0, darter}, {aimed, 300, 3, 35, 3, 22, 0}}},
		{460, 230, beam, []attack{{spiral, 10, 24, 8, 6, 18, 0}, {aimed, 40, 4, 55, 3, 26, 0}, {wall, 270, 1, 1, 0, 17, 0}, {burst, 400, 2, 30, 18, 17, 0}}},
	},
}

const (
	bossX          = width - 62
	bossSway       = 52
	arriveTicks    = 90
	restTicks      = 50 // after a change of phase
	telegraphTicks = 70 // of warning before a charge
	strikeTicks    = 60
	lowHealth      = 2  // at or below this health, a phase change drops a repair instead of a weapon
	beamHalfHeight = 11 // half its thickness
)

// bossState is the state that a boss has in addition to its entry in the enemy pool.
type bossState struct {
	maxHP  int // hit points at the start
	phase  int
	clock  int // into the phase's cycle; negative while it arrives or rests
	sway   fixed.Num
	beaten bool

	wreck fixed.Vec // where it was destroyed; only for drawing
}

func (g *game) launchBoss() {
	e := g.newEnemy(stages[g.stage()].boss, at(width+64, middle))
	e.hp += e.hp * (g.difficulty() / len(stages)) / 4
	if g.flying() > 1 {
		e.hp += e.hp / 2
	}
	g.boss = bossState{maxHP: e.hp, clock: -arriveTicks, sway: fixed.Of(g.rand.IntN(2) * int(fixed.Half))}
	g.enemies.Add(e)
	g.begin(partBoss)
}

// bossEnemy returns the boss, or nil. A boss is added to an empty pool, so it is always the
// first enemy.
func (g *game) bossEnemy() *enemy {
	if enemies := g.enemies.Items(); len(enemies) > 0 && enemies[0].kind.isBoss() {
		return &enemies[0]
	}
	return nil
}

func (g *game) phase() *phase { return &bossPhases[g.stage()][g.boss.phase] }

// charging returns the charge that is being telegraphed or is under way, and the ticks since
// its strike began. Those are negative during the telegraph.
func (g *game) charging() (c charge, ticks int) {
	p := g.phase()
	ticks = g.boss.clock - (p.cycle - strikeTicks)
	if ticks < -telegraphTicks {
		return noCharge, 0
	}
	return p.charge, ticks
}

// chargeLane returns the area that a charge strikes.
func chargeLane(boss *enemy, c charge) fixed.Box {
	lane := boss.box()
	if c == beam {
		lane = fixed.Around(boss.pos, 0, beamHalfHeight)
	}
	lane.Min.X = 0
	return lane
}

func (g *game) steerBoss(e *enemy) {
	b := &g.boss
	if due := (b.maxHP - e.hp) * phaseCount / b.maxHP; due > b.phase {
		b.phase = due
		b.clock = -restTicks
		if p := g.phase(); p.charge != noCharge {
			b.clock = p.cycle - strikeTicks - telegraphTicks - 1 // open with the charge
		}
		g.cancelShots()
		loot := pierce + item(g.rand.IntN(2))
		if f := g.target(); f.hp <= lowHealth || g.rival(f).hp > 0 && g.rival(f).hp <= lowHealth {
			loot = repair
		}
		g.drop(loot, e.pos.Sub(at(48, 0)))
		g.fx.blast(g.tick, e.pos)
	}
	p := g.phase()
	b.clock++
	if b.clock == p.cycle {
		b.clock = 0
	}
	for i := range p.attacks {
		a := &p.attacks[i]
		if since := b.clock - a.start; since >= 0 && since < a.times*a.every && since%a.every == 0 {
			g.attack(e, a)
		}
	}

	c, ticks := g.charging()
	e.vel = fixed.Vec{}
	switch {
	case c == noCharge:
		b.sway += p.swaySpeed
		e.vel.X = min(max((fixed.Of(bossX)-e.pos.X)/16, -2*fixed.One), 5*fixed.One)
		e.vel.Y = (fixed.Of(middle) + fixed.Angle(b.sway.Int()).Sin()*bossSway - e.pos.Y) / 8
	case ticks == -telegraphTicks:
		g.fx.play(soundCharge)
	case ticks == 0:
		g.fx.play(soundStrike)
		g.fx.shake(g.tick, 3)
	case ticks > 0 && c == lunge:
		e.vel.X = -9 * fixed.One / 2
	case ticks > 0:
		g.strike(chargeLane(e, c), e.vel)
	}
}

func (g *game) attack(boss *enemy, a *attack) {
	speed := a.speed * fixed.One * fixed.Num(8+g.difficulty()/len(stages)) / 80
	switch a.pattern {
	case aimed:
		muzzle := boss.pos.Sub(at(kinds[boss.kind].halfWidth-6, 0))
		g.fan(muzzle, g.hunt(g.target(), muzzle).Angle(), a.count, 14, speed)
	case burst:
		g.ring(boss.pos, fixed.Angle(g.rand.IntN(256)), a.count, speed)
	case spiral:
		g.ring(boss.pos, fixed.Angle(g.clock), a.count, speed)
	case wall:
		const spacing, halfGap = 9, 26
		gap := g.rand.Between(ceiling+40, floor-40)
		for y := ceiling - 2; y <= floor+2; y += spacing {
			if y < gap-halfGap || y > gap+halfGap {
				g.shots.Add(body{pos: at(width, y), vel: fixed.Vec{X: -speed}})
			}
		}
		g.fx.play(soundShot)
	case escort:
		for i := range a.count {
			g.enemies.Add(g.newEnemy(a.kind, at(width+16, middle+(2*i-a.count+1)*g.rand.Between(30, 70))))
		}
	}
}
