package blocks

import "math/bits"

// effects records recent events for Draw and for sound. The rules never read it and the hash
// leaves it out. A tick of 0 means that the event has not happened.
type effects struct {
	sounds uint32 // a bit for each sound of the last tick

	dropFrom  piece
	lockPiece piece
	dropRows  int8
	dropTick  int
	lockTick  int

	clearTick int
	clearRows uint64
	clearKind [4][width]kind // the lowest four cleared rows

	scoreTick int
	score     outcome
	levelTick int
}

func (e *effects) play(s sound) { e.sounds |= 1 << s }

// dropped notes a hard drop. to is where the piece landed.
func (e *effects) dropped(tick int, to piece, rows int8) {
	e.dropTick = tick
	e.dropFrom = to.moved(0, rows)
	e.dropRows = rows
	e.play(soundDrop)
}

// locked notes a lock, before its full rows leave the field.
func (e *effects) locked(tick int, p piece, rows uint64, f *field) {
	e.play(soundLock)
	if rows == 0 {
		e.lockTick, e.lockPiece = tick, p
		return
	}
	e.lockTick = 0
	e.clearTick = tick
	e.clearRows = rows
	for i := 0; i < len(e.clearKind) && rows != 0; i, rows = i+1, rows&(rows-1) {
		e.clearKind[i] = f.kinds[bits.TrailingZeros64(rows)]
	}
}

func (e *effects) scored(tick int, o outcome, levelUp bool) {
	if o.points == 0 {
		return
	}
	e.scoreTick, e.score = tick, o
	switch {
	case o.perfect:
		e.play(soundPerfect)
	case o.spin != noSpin:
		e.play(soundSpin)
	case o.lines >= 4:
		e.play(soundQuad)
	default:
		e.play(soundClear)
	}
	if o.combo > 0 {
		e.play(soundCombo)
	}
	if levelUp {
		e.levelTick = tick
		e.play(soundLevel)
	}
}
