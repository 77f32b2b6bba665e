package shooter

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// The tensor holds the state of the fighter and the boss, and then the nearest enemies, enemy
// bullets and pick-ups, each list nearest first. In a duel the rival follows.
// docs/training.md describes it.
const (
	playerFloats = 10
	objectFloats = 6
	rivalFloats  = 7

	aloneFloats = playerFloats + objectFloats*(tensorEnemies+tensorShots+tensorPickups)

	tensorEnemies = 10
	tensorShots   = 12
	tensorPickups = 2

	leadScale  = 50_000 // points
	speedScale = 8      // pixels a tick; velocities are divided by it
)

func (g *game) TensorLayout() playfield.Layout {
	return playfield.Layout{Floats: aloneFloats + (g.players-1)*rivalFloats}
}

// normalize returns v divided by whole, clamped to the range -1 to 1.
func normalize(v fixed.Num, whole int) float32 {
	return min(max(float32(v.Float())/float32(whole), -1), 1)
}

func (g *game) WriteTensor(player int, _ []byte, into []float32) {
	clear(into)
	f := &g.fighters[player]
	*(*[playerFloats]float32)(into) = [playerFloats]float32{
		normalize(f.pos.X, width), normalize(f.pos.Y, height), normalize(fixed.Of(f.hp), maxHealth), normalize(fixed.Of(f.invulnerable), 2*tickRate),
		normalize(fixed.Of(f.bullets.Free()), maxBullets), normalize(fixed.Of(int(f.weapon)), len(itemNames)),
	}
	if boss := g.bossEnemy(); boss != nil {
		into[6] = normalize(fixed.Of(boss.hp), max(g.boss.maxHP, 1))
		if c, _ := g.charging(); c != noCharge {
			lane := chargeLane(boss, c)
			into[7], into[8], into[9] = 1, normalize(lane.Min.Y-f.pos.Y, height), normalize(lane.Max.Y-f.pos.Y, height)
		}
	}
	near := nearestWriter{from: f.pos, rest: into[playerFloats:]}
	near.begin(tensorEnemies)
	enemies := g.enemies.Items()
	for i := range enemies {
		if e := &enemies[i]; e.inView() {
			near.add(&e.body, normalize(fixed.Of(kinds[e.kind].halfHeight), height/4))
		}
	}
	near.begin(tensorShots)
	shots := g.shots.Items()
	for i := range shots {
		near.add(&shots[i], 0)
	}
	near.begin(tensorPickups)
	pickups := g.pickups.Items()
	for i := range pickups {
		near.add(&pickups[i].body, normalize(fixed.Of(int(pickups[i].item)), len(itemNames)))
	}
	if g.isDuel() {
		r := g.rival(f)
		*(*[rivalFloats]float32)(into[aloneFloats:]) = [rivalFloats]float32{
			normalize(r.pos.X-f.pos.X, width), normalize(r.pos.Y-f.pos.Y, height), normalize(fixed.Of(r.hp), maxHealth), normalize(fixed.Of(r.invulnerable), 2*tickRate),
			normalize(fixed.Of(r.bullets.Free()), maxBullets), normalize(fixed.Of(int(r.weapon)), len(itemNames)), normalize(fixed.Of(f.score-r.score), leadScale),
		}
	}
}

func (g *game) MeasureNames() []string { return []string{"progress", "lives", "kills"} }

func (g *game) WriteMeasures(player int, values []float32) {
	f := &g.fighters[player]
	rounds := len(stages) - g.first
	if g.endless {
		rounds = len(stages)
	}
	values[0] = float32((float64(g.round-g.first) + g.stageProgress()) / float64(rounds))
	values[1], values[2] = float32(f.hp), float32(f.log.kills)
}

// stageProgress goes from 0 to 1: half for the waves launched, and half for the damage to the boss.
func (g *game) stageProgress() float64 {
	if g.part <= partWarning {
		return float64(g.launched) / float64(2*len(stages[g.stage()].waves))
	}
	if boss := g.bossEnemy(); boss != nil && g.part == partBoss {
		return 1 - float64(max(boss.hp, 0))/float64(2*g.boss.maxHP)
	}
	return 1
}

// Reseed also draws again what was drawn for each enemy that is still out of sight: when it
// first fires and, in a scattered wave, its path.
func (g *game) Reseed(seed uint64) {
	g.rand = playfield.NewRand(seed)
	enemies := g.enemies.Items()
	for i := range enemies {
		e := &enemies[i]
		if e.kind.isBoss() || e.age > 0 {
			continue
		}
		e.reload = g.firstReload()
		if e.scattered && e.pos.X >= fixed.Of(launchX) {
			y := g.pickLane(0)
			e.pos.Y, e.lane = fixed.Of(y), fixed.Of(y)
			if e.kind == rock {
				e.vel.Y = g.pickDrift(y)
			}
		}
	}
}

// nearestWriter fills consecutive lists of tensor rows, keeping the nearest objects in each by
// insertion sort.
type nearestWriter struct {
	from       fixed.Vec
	rows, rest []float32
	distances  [max(tensorEnemies, tensorShots, tensorPickups)]fixed.Num
	count      int
}

func (n *nearestWriter) begin(rows int) {
	n.rows = n.rest[:rows*objectFloats]
	n.rest = n.rest[rows*objectFloats:]
	n.count = 0
}

func (n *nearestWriter) add(b *body, extra float32) {
	dx, dy := b.pos.X-n.from.X, b.pos.Y-n.from.Y
	distance := dx.Abs() + dy.Abs()
	capacity := len(n.rows) / objectFloats
	at := n.count
	for at > 0 && n.distances[at-1] > distance {
		at--
	}
	if at == capacity {
		return
	}
	n.count = min(n.count+1, capacity)
	copy(n.distances[at+1:n.count], n.distances[at:])
	copy(n.rows[(at+1)*objectFloats:n.count*objectFloats], n.rows[at*objectFloats:])
	n.distances[at] = distance
	*(*[objectFloats]float32)(n.rows[at*objectFloats:]) = [objectFloats]float32{
		1, normalize(dx, width), normalize(dy, height), normalize(b.vel.X, speedScale), normalize(b.vel.Y, speedScale), extra,
	}
}
