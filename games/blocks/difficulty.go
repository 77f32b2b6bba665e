package blocks

import "github.com/playfield/playfield"

func difficulties() []playfield.Difficulty {
	speed := func(pieces string) playfield.Values { return playfield.Values{"speed": pieces} }
	return []playfield.Difficulty{
		{Name: "beginner", Label: "Beginner", Help: "Slow, and makes many mistakes.", Bot: "novice", Settings: speed("0.4")},
		{Name: "easy", Label: "Easy", Help: "Makes a few mistakes, and seldom attacks.", Bot: "amateur", Settings: speed("0.5")},
		{Name: "normal", Label: "Normal", Help: "Attacks with quads and T-spins.", Bot: "expert", Settings: speed(defaultVersusSpeed), Default: true},
		{Name: "hard", Label: "Hard", Help: "Twice as fast as Normal.", Bot: "expert", Settings: speed("1.5")},
		{Name: "brutal", Label: "Brutal", Help: "Three pieces a second, without a break.", Bot: "expert", Settings: speed("3")},
	}
}

// weakBots returns the bots that err on purpose. Left alone, the novice tops out after about 50 pieces.
func weakBots() []playfield.BotSpec {
	bot := func(name, help string, errorLimit int) playfield.BotSpec {
		return playfield.BotSpec{Name: name, Help: help, New: func(player int, seed uint64) playfield.Bot {
			return &controller{policy: &dellacherie, player: player, errors: misjudgement{seed, errorLimit}}
		}}
	}
	return []playfield.BotSpec{
		bot("amateur", "plays as dellacherie, but misjudges some placements", 4500),
		bot("novice", "misjudges most placements, and soon tops out", 11_000),
	}
}

// misjudgement is random noise, below limit, in the values that a controller gives placements.
type misjudgement struct {
	seed  uint64
	limit int
}

// of returns the error for a placement of the nth piece. It is the same on every call, so the
// bot keeps to its plan while the piece falls.
func (m misjudgement) of(p piece, n int) int64 {
	if m.limit == 0 {
		return 0
	}
	random := playfield.NewRand(m.seed ^ uint64(n)<<16 ^ uint64(p.rotation)<<8 ^ uint64(p.x+1))
	return int64(random.IntN(m.limit))
}
