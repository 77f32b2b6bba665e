package shooter

import "github.com/playfield/playfield/fixed"

// effectKind is the type of an effect: a short animation at the place where something
// happened.
type effectKind uint8

const (
	effectSpark effectKind = iota
	effectBlast
	effectBigBlast
	effectPoints // the value is the points
	effectItem   // the value is the item
)

const maxEffects = 64

type effect struct {
	kind        effectKind
	tick        int
	x, y, value int
}

// effects records recent events for Draw, Report and sound. The rules never read it and the
// hash leaves it out. A tick of 0 means that the event has not happened.
type effects struct {
	sounds uint16 // a bit for each sound of the last tick

	active [maxEffects]effect // a ring buffer, in which the newest replaces the oldest
	next   int

	fireTick, hurtTick, killTick int
	shakeTick, shakeSize         int

	bonus, kills, bestChain int
}

func (e *effects) play(s sound) { e.sounds |= 1 << s }

func (e *effects) add(tick int, k effectKind, where fixed.Vec, value int) {
	e.active[e.next] = effect{kind: k, tick: tick, x: where.X.Int(), y: where.Y.Int(), value: value}
	e.next = (e.next + 1) % maxEffects
}

func (e *effects) shake(tick, size int) { e.shakeTick, e.shakeSize = tick, size }

// blast is a large explosion.
func (e *effects) blast(tick int, where fixed.Vec) {
	e.add(tick, effectBigBlast, where, 0)
	e.shake(tick, 3)
	e.play(soundBlast)
}

func (e *effects) destroyed(tick int, victim *enemy, chain int) {
	e.killTick = tick
	e.kills++
	e.bestChain = max(e.bestChain, chain)
	if victim.kind >= cruiser {
		e.blast(tick, victim.pos)
		return
	}
	e.add(tick, effectBlast, victim.pos, 0)
	e.play(soundPop)
}

func (e *effects) hurt(tick int, f *fighter) {
	if f.hp == 0 {
		e.blast(tick, f.pos)
		e.play(soundOver)
	} else {
		e.add(tick, effectBlast, f.pos, 0)
		e.play(soundHurt)
	}
	e.hurtTick = tick
	e.shake(tick, 4)
}

// breakUp adds the explosions of a defeated boss. clock is the ticks since partClear began.
func (e *effects) breakUp(tick, clock int, wreck fixed.Vec) {
	switch {
	case clock == wreckTicks:
		for i := range 5 {
			e.blast(tick, wreck.Add(fixed.Angle(i*51).Vec(fixed.Of(22))))
		}
		e.shake(tick, 4)
	case clock == wreckTicks+30:
		e.play(soundClear)
	case clock < wreckTicks && clock%7 == 0:
		e.add(tick, effectBlast, wreck.Add(fixed.Angle(clock*23).Vec(fixed.Of(10+clock*5%24))), 0)
		e.shake(tick, 2)
		e.play(soundPop)
	}
}
