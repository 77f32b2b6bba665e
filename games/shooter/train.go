package shooter

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// The tensor is the fighter and the boss, and then the nearest of each kind of thing,
// nearest first. docs/training.md describes it.
const (
	ownFloats   = 10
	thingFloats = 6

	seenEnemies = 10
	seenShots   = 12
	seenPickups = 2

	topSpeed = 8 // pixels a tick, as a scale
)

func (g *game) TensorLayout() playfield.Layout {
	return playfield.Layout{Floats: ownFloats + thingFloats*(seenEnemies+seenShots+seenPickups)}
}

// share returns v as a part of the whole, from -1 to 1.
func share(v fixed.Num, whole int) float32 { return min(max(float32(v.Float())/float32(whole), -1), 1) }

func (g *game) WriteTensor(_ int, _ []byte, into []float32) {
	clear(into)
	f := &g.fighter
	*(*[ownFloats]float32)(into) = [ownFloats]float32{
		share(f.pos.X, width), share(f.pos.Y, height), share(fixed.Of(f.hp), maxHealth), share(fixed.Of(f.safe), 2*tickRate),
		share(fixed.Of(g.bullets.Free()), maxBullets), share(fixed.Of(int(f.weapon)), len(itemNames)),
	}
	if boss := g.bossEnemy(); boss != nil {
		into[6] = share(fixed.Of(boss.hp), max(g.boss.full, 1))
		if c, _ := g.charging(); c != noCharge {
			lane := chargeLane(boss, c)
			into[7], into[8], into[9] = 1, share(lane.Min.Y-f.pos.Y, height), share(lane.Max.Y-f.pos.Y, height)
		}
	}
	near := nearest{from: f.pos, rest: into[ownFloats:]}
	near.begin(seenEnemies)
	for i, enemies := 0, g.enemies.Items(); i < len(enemies); i++ {
		if e := &enemies[i]; e.inView() {
			near.add(&e.body, share(fixed.Of(kinds[e.kind].halfHeight), height/4))
		}
	}
	near.begin(seenShots)
	for i, shots := 0, g.shots.Items(); i < len(shots); i++ {
		near.add(&shots[i], 0)
	}
	near.begin(seenPickups)
	for i, pickups := 0, g.pickups.Items(); i < len(pickups); i++ {
		near.add(&pickups[i].body, share(fixed.Of(int(pickups[i].item)), len(itemNames)))
	}
}

// nearest fills lists of rows, each in order of distance.
type nearest struct {
	from       fixed.Vec
	rows, rest []float32
	distances  [max(seenEnemies, seenShots, seenPickups)]fixed.Num
	count      int
}

func (n *nearest) begin(rows int) {
	n.rows, n.rest, n.count = n.rest[:rows*thingFloats], n.rest[rows*thingFloats:], 0
}

func (n *nearest) add(b *body, extra float32) {
	dx, dy := b.pos.X-n.from.X, b.pos.Y-n.from.Y
	distance, room, at := dx.Abs()+dy.Abs(), len(n.rows)/thingFloats, n.count
	for at > 0 && n.distances[at-1] > distance {
		at--
	}
	if at == room {
		return
	}
	n.count = min(n.count+1, room)
	copy(n.distances[at+1:n.count], n.distances[at:])
	copy(n.rows[(at+1)*thingFloats:n.count*thingFloats], n.rows[at*thingFloats:])
	n.distances[at] = distance
	*(*[thingFloats]float32)(n.rows[at*thingFloats:]) = [thingFloats]float32{
		1, share(dx, width), share(dy, height), share(b.vel.X, topSpeed), share(b.vel.Y, topSpeed), extra,
	}
}
