package blocks

import "github.com/playfield/playfield"

// The intermission between two rounds has three parts, in this order.
const (
	knockoutTicks   = 60  // the boards stand as the round left them
	scoreboardTicks = 105 // the wins are shown
	countInTicks    = 3 * countInBeat

	countInBeat       = tickRate / 2
	intermissionTicks = knockoutTicks + scoreboardTicks + countInTicks
)

const (
	maxFirstTo = 7
	maxRounds  = 3*(maxFirstTo-1) + 1
	nobody     = -1 // the winner of a draw
)

// rounds is the state of a versus match that outlasts a round.
type rounds struct {
	firstTo int
	seed    uint64
	round   int // from 1
	wins    [2]int
	draws   int
	// intermission is the number of ticks until play resumes, or 0 during play.
	intermission int
}

// record counts a finished round, and starts the intermission unless the match is decided.
func (r *rounds) record(winner int) {
	if winner == nobody {
		r.draws++
	} else {
		r.wins[winner]++
	}
	if !r.decided() {
		r.intermission = intermissionTicks
	}
}

// decided reports whether the match is over. Draws have a limit too, because two copies of
// one bot can draw every round.
func (r *rounds) decided() bool { return max(r.wins[0], r.wins[1], r.draws) >= r.firstTo }

// leader returns the player with more wins, or nobody.
func (r *rounds) leader() int {
	switch {
	case r.wins[0] > r.wins[1]:
		return 0
	case r.wins[1] > r.wins[0]:
		return 1
	}
	return nobody
}

// atMatchPoint reports whether a player needs one more round, in a match of several.
func (r *rounds) atMatchPoint(player int) bool { return r.firstTo > 1 && r.wins[player] == r.firstTo-1 }

func (r *rounds) countingIn() bool { return r.intermission > 0 && r.intermission <= countInTicks }

// sinceKnockout returns the ticks since a round ended, and whether its boards are still shown
// in an intermission.
func (r *rounds) sinceKnockout() (int, bool) {
	return intermissionTicks - r.intermission, r.intermission > countInTicks
}

// roundSeed returns the seed of this round's pieces and holes. The first round has the match's
// own, so it is the same for every value of firstTo.
func (r *rounds) roundSeed() uint64 {
	if r.round == 1 {
		return r.seed
	}
	var mixed playfield.Hash
	mixed.Uint64(r.seed, uint64(r.round), ^r.seed)
	return mixed.Sum()
}

// hashRounds writes nothing in a match of one round, whose state is all in its boards.
func (r *rounds) hashRounds(h *playfield.Hash) {
	if r.firstTo > 1 {
		h.Uint64(r.seed)
		h.Int(r.round, r.wins[0], r.wins[1], r.draws, r.intermission)
	}
}

// roundOf returns the number of the present round. Modes other than versus have only round 1.
func roundOf(state playfield.Game) int {
	if v, ok := state.(*versus); ok {
		return v.round
	}
	return 1
}
