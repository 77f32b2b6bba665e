package blocks

import (
	"slices"

	"github.com/playfield/playfield"
)

// Sudden death makes every round end. From suddenDeathStart on, both players receive garbage
// at intervals: one line at first, and twice as many after each suddenDeathDoubling.
const (
	suddenDeathStart    = 180 * tickRate
	suddenDeathInterval = 5 * tickRate
	suddenDeathDoubling = 30 * tickRate
)

// winPoints, times the loser's speed limit in pieces per second, is the winner's bonus.
const winPoints = 1000

// versus is a match between two boards, which get the same pieces and garbage holes. Attacks
// are delivered only after both boards have stepped, so neither seat has an advantage.
type versus struct {
	rounds
	boards [2]game
	fx     [2]garbageEffects
	// sentEarlier and earlier cover the rounds before this one. Only the first is hashed.
	sentEarlier [2]int
	earlier     [2]totals
	log         [maxRounds]roundResult // for the result only
}

// sent returns the lines that a player has sent in the whole match.
func (v *versus) sent(player int) int {
	return v.sentEarlier[player] + int(v.boards[player].garbageQueue.sent)
}

// garbageEffects records a board's latest garbage events, for Draw and for sound.
type garbageEffects struct {
	sentTick, sentLines         int
	insertedTick, insertedLines int
}

func newVersus(setup playfield.Setup) *versus {
	v := &versus{boards: [2]game{{rules: rulesFor(setup.Settings, 0)}, {rules: rulesFor(setup.Settings, 1)}}}
	v.firstTo = setup.Settings.Int("first_to")
	v.Restart(setup.Seed)
	return v
}

func (v *versus) Restart(seed uint64) {
	v.rounds = rounds{firstTo: v.firstTo, seed: seed}
	v.sentEarlier, v.earlier, v.log = [2]int{}, [2]totals{}, [maxRounds]roundResult{}
	v.startRound()
}

func (v *versus) startRound() {
	v.round++
	seed := v.roundSeed()
	for i := range v.boards {
		g := &v.boards[i]
		g.Restart(seed)
		g.garbageQueue.holes = playfield.NewRand(^seed)
	}
	v.fx = [2]garbageEffects{}
	if v.roundOver() { // the board setting leaves no room for the first piece
		v.draws, v.intermission = v.firstTo, 0
	}
}

// boardOf returns a player's board, or nil in the research game.
func boardOf(state playfield.Game, player int) *game {
	switch g := state.(type) {
	case *game:
		return g
	case *versus:
		return &g.boards[player]
	}
	return nil
}

func (v *versus) Step(inputs []playfield.Input) { v.step(&[2]*playfield.Input{&inputs[0], &inputs[1]}) }

func (v *versus) step(inputs *[2]*playfield.Input) {
	if v.intermission > 0 {
		v.stepIntermission(inputs)
		return
	}
	var sent [2]int
	for i := range v.boards {
		g := &v.boards[i]
		fx := &v.fx[i]
		g.garbageQueue.tickDelays()
		sentBefore, insertedBefore := g.garbageQueue.sent, g.garbageQueue.inserted
		g.step(inputs[i])
		sent[i] = int(g.garbageQueue.sent - sentBefore)
		if sent[i] > 0 {
			fx.sentTick, fx.sentLines = g.tick, sent[i]
		}
		if inserted := int(g.garbageQueue.inserted - insertedBefore); inserted > 0 {
			fx.insertedTick, fx.insertedLines = g.tick, inserted
		}
	}
	if sent[0]|sent[1] != 0 || v.boards[0].tick >= suddenDeathStart {
		for i := range v.boards {
			g := &v.boards[i]
			g.garbageQueue.receive(sent[1-i])
			g.garbageQueue.receive(suddenDeathLines(g.tick))
		}
	}
	if v.roundOver() {
		v.record(v.survivor())
		v.log[v.round-1] = roundResult{int32(v.survivor()), int32(v.boards[0].tick)}
	}
}

// stepIntermission deals the next round as its count-in begins. Of the inputs, only left and
// right count, to charge their key repeat.
func (v *versus) stepIntermission(inputs *[2]*playfield.Input) {
	v.intermission--
	if v.intermission == countInTicks {
		v.sentEarlier = [2]int{v.sent(0), v.sent(1)}
		v.earlier = [2]totals{v.totals(0), v.totals(1)}
		v.startRound()
	}
	if v.intermission <= countInTicks {
		for i := range v.boards {
			v.boards[i].chargeRepeat(inputs[i])
		}
	}
}

// suddenDeathLines returns the lines of garbage that both players receive on a tick.
func suddenDeathLines(tick int) int {
	if tick < suddenDeathStart || tick%suddenDeathInterval != 0 {
		return 0
	}
	return 1 << min((tick-suddenDeathStart)/suddenDeathDoubling, 8)
}

func (v *versus) toppedOut(player int) bool { return v.boards[player].status != playfield.Running }

func (v *versus) roundOver() bool { return v.toppedOut(0) || v.toppedOut(1) }

// survivor returns the winner of a round that is over, or nobody.
func (v *versus) survivor() int {
	return slices.Index([]bool{v.toppedOut(0), v.toppedOut(1)}, false)
}

func (v *versus) Status() playfield.Status {
	switch {
	case !v.decided():
		return playfield.Running
	case v.leader() == 0:
		return playfield.Won
	}
	return playfield.Over
}

// Score is the lines that the player sent in an average round, so that it does not grow with
// the length of the match. The leader also gets the opponent's lines, and a share of the bonus
// for each win, and so is ahead even if the match is cut short. In a drawn match both get both
// players' lines.
func (v *versus) Score(player int) int {
	lines, bonus := v.sent(player), 0
	leader := v.leader()
	if leader == player {
		bonus = winPoints * tickRate / v.boards[1-player].rules.botInterval * v.wins[player] / v.firstTo
	}
	if leader == player || leader == nobody && v.decided() {
		lines += v.sent(1 - player)
	}
	if v.round > 1 { // training reads the score on every tick, and division is slow
		lines /= v.round
	}
	return lines + bonus
}

func (v *versus) Hash(h *playfield.Hash) {
	for i := range v.boards {
		v.boards[i].Hash(h)
		v.boards[i].garbageQueue.hash(h)
	}
	v.hashRounds(h)
	if v.round > 1 {
		h.Int(v.sentEarlier[0], v.sentEarlier[1])
	}
}

func (v *versus) Clone() playfield.Game {
	clone := *v
	return &clone
}

func (v *versus) Ready(player int) bool { return v.intermission == 0 && v.boards[player].Ready(0) }

func (v *versus) Placements(player int) []playfield.Placement { return v.boards[player].Placements(0) }

func (v *versus) Place(player int, description []byte) (int32, error) {
	return v.boards[player].Place(0, description)
}

// sideObservation is one board of a versus match.
type sideObservation struct {
	observation
	Garbage int `json:"garbage"`
	Sent    int `json:"sent"`
	// Round and Wins are left out in a match of one round.
	Round    int              `json:"round,omitempty"`
	Wins     *int             `json:"wins,omitempty"`
	Opponent *sideObservation `json:"opponent,omitempty"`
}

func (v *versus) Observe(player int) any {
	o := v.observeSide(player)
	o.Opponent = new(v.observeSide(1 - player))
	return o
}

func (v *versus) observeSide(player int) sideObservation {
	g := &v.boards[player]
	o := sideObservation{observation: g.observe(), Garbage: g.garbageQueue.pending(), Sent: int(g.garbageQueue.sent)}
	if v.firstTo > 1 {
		o.Round, o.Wins = v.round, new(v.wins[player])
	}
	return o
}
