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
	player      uint8 // who earned the points or the item
	tick        int
	x, y, value int
}

// effects records recent events for Draw, Report and sound. The rules never read it and the
// hash leaves it out. A tick of 0 means that the event has not happened.
type effects struct {
	sounds    uint16             // a bit for each sound of the last tick
	ownSounds [maxPlayers]uint16 // likewise, for those that concern one player

	active [maxEffects]effect // a ring buffer, in which the newest replaces the oldest
	next   int

	shakeTick, shakeSize int

	splits  [maxSplits]int32 // the tick on which each stage's bonus was paid
	cleared int              // how many splits there are
}

// flightLog is one fighter's part of the effects.
type flightLog struct {
	fireTick, hurtTick int
	bonus              int // for its health after the last boss

	scoreAfter [len(stages)]int // each stage, for a duel's result

	fired, hits, kills, bestChain, pickups, hurts int
}

const maxSplits = 100

func (e *effects) addSplit(tick int) {
	if e.cleared < maxSplits {
		e.splits[e.cleared] = int32(tick)
		e.cleared++
	}
}

func (e *effects) play(s sound) { e.sounds |= 1 << s }

func (e *effects) playFor(f *fighter, s sound) { e.ownSounds[f.player] |= 1 << s }

func (e *effects) add(tick int, k effectKind, where fixed.Vec, value int) {
	e.active[e.next] = effect{kind: k, tick: tick, x: where.X.Int(), y: where.Y.Int(), value: value}
	e.next = (e.next + 1) % maxEffects
}

// addFor adds an effect in a player's colour.
func (e *effects) addFor(f *fighter, tick int, k effectKind, where fixed.Vec, value int) {
	slot := e.next
	e.add(tick, k, where, value)
	e.active[slot].player = uint8(f.player)
}

func (e *effects) shake(tick, size int) { e.shakeTick, e.shakeSize = tick, size }

// blast is a large explosion.
func (e *effects) blast(tick int, where fixed.Vec) {
	e.add(tick, effectBigBlast, where, 0)
	e.shake(tick, 3)
	e.play(soundBlast)
}

func (e *effects) destroyed(tick int, victim *enemy, by *fighter) {
	by.log.kills++
	by.log.bestChain = max(by.log.bestChain, by.chain)
	if victim.kind >= cruiser {
		e.blast(tick, victim.pos)
		return
	}
	e.add(tick, effectBlast, victim.pos, 0)
	e.play(soundPop)
}

func (e *effects) hurt(tick int, f *fighter, last bool) {
	switch {
	case last:
		e.blast(tick, f.pos)
		e.play(soundOver)
	case f.hp == 0:
		e.blast(tick, f.pos)
	default:
		e.add(tick, effectBlast, f.pos, 0)
		e.playFor(f, soundHurt)
	}
	f.log.hurtTick = tick
	f.log.hurts++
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
