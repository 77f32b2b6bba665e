package shooter

import (
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

func TestABulletStartsAtTheFighterAndFliesRight(t *testing.T) {
	g := startWithoutWaves(t).tap(up, fire)
	expect(t, "fighter", g.fighters[0].pos, at(startX, middle-2))
	expect(t, "bullet", g.fighters[0].bullets.Items()[0].pos, g.fighters[0].pos)
	expect(t, "bullet, later", g.hold(3).fighters[0].bullets.Items()[0].pos, at(startX+21, middle-2))
}

func TestPressesFireAtOnceAndHoldingRepeats(t *testing.T) {
	expect(t, "after three presses", len(startWithoutWaves(t).tap(fire).tap(fire, fire).fighters[0].bullets.Items()), 3)
	g := startWithoutWaves(t)
	g.Step([]playfield.Input{{Held: 1 << fire, Presses: []playfield.Action{fire}}})
	expect(t, "before the repeat", len(g.hold(repeatTicks-1, fire).fighters[0].bullets.Items()), 1)
	expect(t, "at the repeat", len(g.hold(1, fire).fighters[0].bullets.Items()), 2)
}

func TestNeverMoreThanFiveBullets(t *testing.T) {
	for weapon := range homing + 1 {
		g := start(t, uint64(weapon), "mode=endless")
		random := playfield.NewRand(1)
		most := 0
		for range 6000 {
			g.fighters[0].hp = maxHealth
			g.fighters[0].weapon = weapon
			g.fighters[0].weaponTicks = weaponTicks
			in := playfield.Input{Held: playfield.ActionSet(random.IntN(32))}
			for range random.IntN(4) {
				in.Presses = append(in.Presses, fire)
			}
			g.Step([]playfield.Input{in})
			most = max(most, len(g.fighters[0].bullets.Items()))
		}
		expect(t, itemNames[weapon], most, 5)
	}
}

func TestSlotsAreFreedByHittingAndByLeaving(t *testing.T) {
	g := startWithoutWaves(t).tap(fire).tap(fire).tap(fire).tap(fire).tap(fire)
	expect(t, "sounds of a sixth press", len(g.tap(fire).AppendSounds(nil)), 0)
	g.addStillEnemy(drone, 200, middle)
	for g.fighters[0].score == 0 {
		expect(t, "free before the hit", g.fighters[0].bullets.Free(), 0)
		g.hold(1)
	}
	expect(t, "free after the hit", g.fighters[0].bullets.Free(), 1)
	for g.fighters[0].bullets.Items()[0].pos.X+bulletSpeed < fixed.Of(width) {
		g.hold(1)
	}
	expect(t, "free at the edge", g.fighters[0].bullets.Free(), 1)
	expect(t, "free past the edge", g.hold(1).fighters[0].bullets.Free(), 2)
}

func TestNothingTunnels(t *testing.T) {
	for _, speed := range []int{0, 3, 25, 60} {
		for offset := fixed.Num(0); offset < fixed.Of(speed)+bulletSpeed; offset += 37 {
			g := startWithoutWaves(t).tap(fire)
			e := g.addStillEnemy(drone, 300, middle)
			e.pos.X += offset
			e.vel.X = -fixed.Of(speed)
			g.hold(40)
			if g.fighters[0].score != kinds[drone].points {
				t.Fatalf("a bullet missed an enemy at speed %d from offset %d", speed, offset)
			}

			g = startWithoutWaves(t)
			g.shots.Add(body{pos: fixed.Vec{X: fixed.Of(120) + offset, Y: fixed.Of(middle)}, vel: at(-speed, 0)})
			g.hold(40, right)
			if g.fighters[0].hp != maxHealth-1 {
				t.Fatalf("a shot at speed %d from offset %d missed the fighter", speed, offset)
			}
		}
	}
}

func TestOneBulletDestroysTheFirstEnemyOnItsPath(t *testing.T) {
	for x := 200; x < 207; x++ {
		g := startWithoutWaves(t).tap(fire)
		g.addStillEnemy(drone, x+1, middle)
		g.addStillEnemy(pod, x, middle)
		g.addStillEnemy(drone, x+1, middle)
		g.hold(60)
		expect(t, "enemies left", len(g.enemies.Items()), 2)
		for _, e := range g.enemies.Items() {
			expect(t, "survivor", e.kind, drone)
		}
	}
}

func TestTwoBulletsDoNotShareAnEnemy(t *testing.T) {
	g := startWithoutWaves(t).tap(fire, fire)
	g.addStillEnemy(drone, 100, middle)
	expect(t, "bullets left", len(g.hold(10).fighters[0].bullets.Items()), 1)
	expect(t, "score", g.fighters[0].score, kinds[drone].points)
}

func TestPierceAndHoming(t *testing.T) {
	armed := func(weapon item) *game {
		g := startWithoutWaves(t)
		g.drop(weapon, g.fighters[0].pos)
		return g.tap(fire)
	}
	g := armed(pierce)
	g.addStillEnemy(drone, 150, middle)
	g.addStillEnemy(drone, 151, middle)
	g.addStillEnemy(rock, 200, middle)
	g.addStillEnemy(drone, 250, middle)
	expect(t, "enemies after a piercing bullet", len(g.hold(60).enemies.Items()), 2)
	expect(t, "the rock's hit points", g.enemies.Items()[0].hp, kinds[rock].hp-2)

	g = armed(homing)
	g.addStillEnemy(drone, 250, middle-70)
	expect(t, "enemies after a homing bullet", len(g.hold(60).enemies.Items()), 0)
	expect(t, "weapon in the end", g.hold(weaponTicks).fighters[0].weapon, plain)
}

func TestAHitGivesInvulnerabilityAndTheLastEndsTheGame(t *testing.T) {
	g := startWithoutWaves(t)
	g.fighters[0].chain = 30
	g.addStillEnemy(rock, startX, middle)
	expect(t, "health while safe", g.hold(invulnerableTicks).fighters[0].hp, maxHealth-1)
	expect(t, "multiplier", g.fighters[0].multiplier(), 1)
	expect(t, "health afterwards", g.hold(1).fighters[0].hp, maxHealth-2)
	expect(t, "health in the end", g.hold(3 * invulnerableTicks).fighters[0].hp, 0)
	expect(t, "while the wreck burns", g.hold(dyingTicks-2, fire).status, playfield.Running)
	expect(t, "bullets from the wreck", len(g.fighters[0].bullets.Items()), 0)
	expect(t, "status", g.hold(1).status, playfield.Over)
}

func TestDestroyingAWholeWaveDropsAGem(t *testing.T) {
	g := startWithoutWaves(t)
	g.launch(&wave{formation: row, count: squadSize, kind: drone})
	g.fighters[0].pos.Y = g.enemies.Items()[0].pos.Y
	expect(t, "score", g.hold(500, fire).fighters[0].score, squadSize*kinds[drone].points+gemPoints)
}
