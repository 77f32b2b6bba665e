package rings

import (
	"image"

	"github.com/playfield/playfield/fixed"
)

// enemy patrols around its home cell. Its position is a function of the tick alone, so enemies
// that are off screen need no updating.
type enemy struct {
	kind        entity
	home        image.Point
	first, last int // the columns at the ends of its patrol
}

const (
	enemyRange = 3 // cells to each side
	enemyHalf  = 9
)

func newEnemy(l *level, kind entity, x, y int) enemy {
	e := enemy{kind: kind, home: image.Pt(x, y), first: x, last: x}
	open := func(x int) bool {
		floor := l.terrain(x, y+1, layerA)
		return kind != hopper && l.terrain(x, y, layerA) == empty && (kind == wasp || floor == solid || floor == platform)
	}
	for e.first > x-enemyRange && open(e.first-1) {
		e.first--
	}
	for e.last < x+enemyRange && open(e.last+1) {
		e.last++
	}
	return e
}

func (e enemy) column() int { return e.home.X }

// at returns the enemy's centre on a tick, and whether it faces left.
func (e enemy) at(tick int) (centre fixed.Vec, facesLeft bool) {
	tick += e.home.X * 37 // so that neighbours are out of step
	centre = fixed.Vec{X: fixed.Of(e.first*cellSize + cellSize/2), Y: fixed.Of((e.home.Y+1)*cellSize - enemyHalf)}
	speed := fixed.One / 2
	switch e.kind {
	case wasp:
		speed = fixed.One * 3 / 4
		centre.Y += 6 * fixed.Angle(3*tick).Sin()
	case hopper:
		const leap, pause, height = 70, 50, 72
		t := min(tick%(leap+pause), leap)
		centre.Y -= fixed.Of(4*height*t*(leap-t)) / (leap * leap)
	}
	patrolLength := fixed.Of((e.last - e.first) * cellSize)
	if patrolLength == 0 {
		return centre, true
	}
	along := fixed.Num(tick) * speed % (2 * patrolLength)
	centre.X += min(along, 2*patrolLength-along)
	return centre, along > patrolLength
}
