package blocks

// spin says whether a lock was a T-spin.
type spin uint8

const (
	noSpin spin = iota
	miniSpin
	fullSpin
)

// spin classifies the current piece's spin as it is about to lock.
func (g *game) spin() spin {
	if g.rules.classic {
		return noSpin
	}
	return g.field.spinOf(g.piece, g.lastKick)
}

// spinOf classifies the spin of a piece whose last action was a rotation with the given kick;
// -1 means that it was not a rotation. A T-spin needs three of the four cells diagonal to the
// T's centre to be solid.
func (c *columns) spinOf(p piece, kick int8) spin {
	if p.kind != pieceT || kick < 0 {
		return noSpin
	}
	// Clockwise from the top left, so corners r and r+1 flank the T's point.
	corners := [4]uint64{c.solid(p.x-1, p.y+1), c.solid(p.x+1, p.y+1), c.solid(p.x+1, p.y-1), c.solid(p.x-1, p.y-1)}
	switch {
	case corners[0]+corners[1]+corners[2]+corners[3] < 3:
		return noSpin
	case corners[p.rotation&3]+corners[(p.rotation+1)&3] == 2 || kick == fifthKick:
		return fullSpin
	default:
		return miniSpin
	}
}

// outcome is what one lock achieved.
type outcome struct {
	lines   int
	spin    spin
	perfect bool
	// scoreState.addLock fills in the rest.
	backToBack bool
	combo      int // 1 for the second clear in a row
	points     int
}

// difficult reports whether a clear is one that makes a back-to-back chain.
func (o outcome) difficult() bool { return o.lines >= 4 || o.spin != noSpin }

// Points by lines cleared. A starting board with full rows can clear more lines at once than a
// piece normally can; such a clear scores as the largest normal one.
var (
	clearPoints = [...][5]int{
		noSpin:   {0, 100, 300, 500, 800},
		miniSpin: {100, 200, 400, 400, 400},
		fullSpin: {400, 800, 1200, 1600, 1600},
	}
	perfectPoints = [5]int{0, 800, 1200, 1800, 2000}
)

const (
	perfectBackToBackQuad = 3200
	comboPoints           = 50
	classicPoints         = 10
	linesPerLevel         = 10
)

// scoreState is the score and the counts that it depends on.
type scoreState struct {
	score, lines, level, pieces int

	streak       int   // locks in a row that cleared lines
	backToBack   bool  // the last clear was a quad or a T-spin
	longestCombo int32 // for results only
}

// addLock adds a lock, and writes its bonuses and points into c.
func (s *scoreState) addLock(c *outcome, r *rules) {
	s.pieces++
	s.lines += c.lines
	if r.classic {
		c.points = classicPoints * c.lines
		c.perfect = false
		s.score += c.points
		return
	}
	lines := min(c.lines, 4)
	points := clearPoints[c.spin][lines]
	if lines == 0 {
		s.streak = 0
	} else {
		c.backToBack = c.difficult() && s.backToBack
		c.combo = s.streak
		s.longestCombo = max(s.longestCombo, int32(c.combo))
		s.backToBack = c.difficult()
		s.streak++
	}
	if c.backToBack {
		points += points / 2
	}
	points += comboPoints * c.combo
	if c.perfect && c.backToBack && lines == 4 {
		points += perfectBackToBackQuad
	} else if c.perfect {
		points += perfectPoints[lines]
	}
	c.points = points * s.level
	s.score += c.points
	if r.levelsUp {
		s.level = max(s.level, 1+s.lines/linesPerLevel)
	}
}
